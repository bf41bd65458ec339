//! A scene as SVG, in which text stays text.

use super::font::FAMILY;
use super::scene::{Anchor, Ink, PALE, Place, Scene, Shape, Text, WIDTH};
use crate::render::style::Colour;
use itertools::Itertools;

fn hex((red, green, blue): Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn shape((shape, ink): &(Shape, Ink)) -> String {
    let points = |corners: &[Place]| {
        let pairs = corners.iter().map(|(x, y)| format!("{x:.1},{y:.1}"));
        pairs.format(" ").to_string()
    };
    let mut tag = match shape {
        Shape::Line(corners) => format!(r#"<polyline points="{}""#, points(corners)),
        Shape::Polygon(corners) => format!(r#"<polygon points="{}""#, points(corners)),
        Shape::Circle((x, y), radius) => format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}""#),
    };
    let colour = hex(ink.colour);
    tag += &match ink.stroke {
        Some(width) => format!(r#" stroke="{colour}" stroke-width="{width}""#),
        None => format!(r#" fill="{colour}""#),
    };
    if let Some([dash, gap]) = ink.dashes {
        tag += &format!(r#" stroke-dasharray="{dash} {gap}""#);
    }
    if ink.is_pale {
        tag += &format!(r#" opacity="{PALE}""#);
    }
    tag + "/>\n"
}

fn text(text: &Text) -> String {
    let anchor = match text.anchor {
        Anchor::Start => "start",
        Anchor::Middle => "middle",
        Anchor::End => "end",
    };
    let (x, y) = text.place;
    let turn = match text.angle.to_degrees() {
        0.0 => String::new(),
        degrees => format!(r#" transform="rotate({degrees:.1} {x:.1} {y:.1})""#),
    };
    format!(
        "<text x=\"{x:.1}\" y=\"{:.1}\" text-anchor=\"{anchor}\" font-size=\"{}\" fill=\"{}\"{turn}>{}</text>\n",
        y + text.drop(),
        text.size,
        hex(text.colour),
        html_escape::encode_text(&text.words)
    )
}

impl Scene {
    pub fn svg(&self) -> String {
        let height = self.height;
        format!(
            r#"<svg width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" xmlns="http://www.w3.org/2000/svg" font-family="{FAMILY}" fill="none" stroke-linejoin="round">
<rect width="{WIDTH}" height="{height}" fill="white"/>
{}{}</svg>
"#,
            self.shapes.iter().map(shape).format(""),
            self.texts.iter().map(text).format("")
        )
    }
}

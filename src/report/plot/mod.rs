//! A figure as data, from which its SVG, PNG and CSV are made. All figures share this one look.

mod draw;
mod marks;
mod scale;

use super::sheet::csv;
use itertools::Itertools;
use serde_json::json;

/// Okabe and Ito's colours, which survive colour blindness. Dashes and markers serve grey print.
pub type Colour = (u8, u8, u8);
pub const BLACK: Colour = (20, 20, 20);
pub const BLUE: Colour = (0, 114, 178);
pub const VERMILION: Colour = (213, 94, 0);
pub const GREEN: Colour = (0, 158, 115);
pub const PURPLE: Colour = (204, 121, 167);
pub const ORANGE: Colour = (230, 159, 0);
pub const SKY: Colour = (86, 180, 233);
pub const GREY: Colour = (125, 125, 125);

#[derive(Clone, Copy, PartialEq)]
pub enum Line {
    None,
    Solid,
    Long,
    Short,
    Dotted,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Marker {
    None,
    Disc,
    Ring,
    Square,
    Triangle,
    Diamond,
    Cross,
    /// A large ring, to go around another marker.
    Halo,
    /// No marker: the ranges are joined into a band.
    Band,
    /// No marker: the points are the corners of a shaded polygon.
    Area,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Style(pub Colour, pub Line, pub Marker);

impl Style {
    /// For curves that have no style of their own.
    pub fn nth(index: usize) -> Self {
        const COLOURS: [Colour; 8] = [BLACK, BLUE, VERMILION, GREEN, PURPLE, ORANGE, SKY, GREY];
        const MARKERS: [Marker; 6] = [
            Marker::Disc,
            Marker::Square,
            Marker::Triangle,
            Marker::Diamond,
            Marker::Ring,
            Marker::Cross,
        ];
        Self(
            COLOURS[index % COLOURS.len()],
            Line::Solid,
            MARKERS[index % MARKERS.len()],
        )
    }
}

/// A value, or with `low` below `high`, a range that is drawn as a bar.
#[derive(Clone, Copy)]
pub struct Point {
    pub x: f64,
    pub low: f64,
    pub high: f64,
}

impl From<(f64, f64)> for Point {
    fn from((x, y): (f64, f64)) -> Self {
        Self { x, low: y, high: y }
    }
}

impl From<(f64, f64, f64)> for Point {
    fn from((x, low, high): (f64, f64, f64)) -> Self {
        Self { x, low, high }
    }
}

/// Curves with one label share an entry in the legend.
pub struct Curve {
    pub label: String,
    pub style: Style,
    pub points: Vec<Point>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Spacing {
    Linear,
    /// Linear, with 0 in view.
    FromZero,
    /// Linear, with ticks at whole numbers only.
    Whole,
    Log10,
    Log2,
}

pub struct Axis {
    pub label: String,
    pub spacing: Spacing,
}

pub struct Figure {
    /// The stem of its files.
    pub name: String,
    title: String,
    caption: String,
    x: Axis,
    y: Axis,
    curves: Vec<Curve>,
}

/// Users' text as XML can hold it.
fn printable(text: &str) -> String {
    text.chars()
        .map(|character| {
            if character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}') {
                ' '
            } else {
                character
            }
        })
        .collect()
}

impl Figure {
    pub(super) fn new(
        name: impl Into<String>,
        title: impl AsRef<str>,
        x: (&str, Spacing),
        y: (&str, Spacing),
    ) -> Self {
        let axis = |(label, spacing): (&str, Spacing)| Axis {
            label: printable(label),
            spacing,
        };
        Self {
            name: name.into(),
            title: printable(title.as_ref()),
            caption: String::new(),
            x: axis(x),
            y: axis(y),
            curves: Vec::new(),
        }
    }

    pub(super) fn caption(self, caption: impl AsRef<str>) -> Self {
        Self {
            caption: printable(caption.as_ref()),
            ..self
        }
    }

    /// Adds a curve, without the points that the axes cannot show, unless none is left.
    pub(super) fn curve(
        mut self,
        label: impl AsRef<str>,
        style: Style,
        points: impl IntoIterator<Item = impl Into<Point>>,
    ) -> Self {
        let is_shown = |point: &Point| {
            self.x.shows(point.x) && self.y.shows(point.low) && self.y.shows(point.high)
        };
        let points = points
            .into_iter()
            .map(Into::into)
            .filter(is_shown)
            .collect_vec();
        if !points.is_empty() {
            self.curves.push(Curve {
                label: printable(label.as_ref()),
                style,
                points,
            });
        }
        self
    }

    pub(super) fn is_empty(&self) -> bool {
        self.curves.is_empty()
    }

    /// The numbers that are drawn. A plain value has `y_low` equal to `y_high`.
    pub fn csv(&self) -> String {
        let points = self
            .curves
            .iter()
            .flat_map(|curve| curve.points.iter().map(|point| (&curve.label, point)));
        csv(&points
            .map(|(label, point)| json!({"curve": label, "x": point.x, "y_low": point.low, "y_high": point.high}))
            .collect_vec())
    }
}

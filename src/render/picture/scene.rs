//! A picture as a list of shapes and letters, in pixels from its top left corner.

use super::font;
use crate::render::style::Colour;
use tiny_skia::{Path, PathBuilder, Transform};
use ttf_parser::GlyphId;

/// One column of a paper, 3.4 inches, at which no letter is below 6 points.
pub const WIDTH: f32 = 900.0;
pub const WIDTH_IN_POINTS: f32 = 3.4 * 72.0;
pub const TEXT_SIZE: f32 = 23.0;
/// The opacity of pale ink.
pub const PALE: f32 = 0.3;

pub type Place = (f32, f32);

pub enum Shape {
    Line(Vec<Place>),
    Polygon(Vec<Place>),
    Circle(Place, f32),
}

impl Shape {
    pub fn rectangle((left, top): Place, (right, bottom): Place) -> Self {
        let corners = [(left, top), (right, top), (right, bottom), (left, bottom)];
        Self::Polygon(corners.into())
    }

    /// Absent if there is nothing to draw.
    pub fn path(&self) -> Option<Path> {
        let corners = match self {
            Self::Circle((x, y), radius) => return PathBuilder::from_circle(*x, *y, *radius),
            Self::Line(corners) | Self::Polygon(corners) => corners,
        };
        let (&(x, y), others) = corners.split_first()?;
        let mut path = PathBuilder::new();
        path.move_to(x, y);
        others.iter().for_each(|&(x, y)| path.line_to(x, y));
        if matches!(self, Self::Polygon(_)) {
            path.close();
        }
        path.finish()
    }
}

#[derive(Clone, Copy)]
pub struct Ink {
    pub colour: Colour,
    pub is_pale: bool,
    /// The width of the line along the shape. Without one the shape is filled.
    pub stroke: Option<f32>,
    /// The lengths of a dash and of a gap.
    pub dashes: Option<[f32; 2]>,
}

impl Ink {
    pub fn fill(colour: Colour) -> Self {
        Self {
            colour,
            is_pale: false,
            stroke: None,
            dashes: None,
        }
    }

    pub fn stroke(colour: Colour, width: f32) -> Self {
        Self {
            stroke: Some(width),
            ..Self::fill(colour)
        }
    }

    pub fn pale(self) -> Self {
        Self {
            is_pale: true,
            ..self
        }
    }
}

/// The point of a text that stands at its place, halfway up its capitals.
#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

pub struct Text {
    pub words: String,
    pub place: Place,
    pub anchor: Anchor,
    pub size: f32,
    pub colour: Colour,
    /// In radians, clockwise about its place.
    pub angle: f32,
}

impl Text {
    pub fn new(words: impl Into<String>, place: Place, anchor: Anchor) -> Self {
        Self {
            words: words.into(),
            place,
            anchor,
            size: TEXT_SIZE,
            colour: (0, 0, 0),
            angle: 0.0,
        }
    }

    /// How far the baseline lies below its place.
    pub fn drop(&self) -> f32 {
        0.36 * self.size
    }

    /// The glyphs, each with the map from the font's units to the scene.
    pub fn glyphs(&self) -> impl Iterator<Item = (GlyphId, Transform)> {
        let share = match self.anchor {
            Anchor::Start => 0.0,
            Anchor::Middle => 0.5,
            Anchor::End => 1.0,
        };
        let ((sin, cos), scale) = (libm::sincosf(self.angle), font::scale(self.size));
        let start = Transform::from_row(cos, sin, -sin, cos, self.place.0, self.place.1)
            .pre_translate(-share * font::width(&self.words, self.size), self.drop())
            .pre_scale(scale, -scale);
        font::glyphs(&self.words).scan(0.0, move |x, (glyph, width)| {
            let placed = start.pre_translate(*x, 0.0);
            *x += width;
            Some((glyph, placed))
        })
    }
}

/// The texts lie above the shapes, on a white ground.
#[derive(Default)]
pub struct Scene {
    pub height: f32,
    pub shapes: Vec<(Shape, Ink)>,
    pub texts: Vec<Text>,
}

impl Scene {
    pub fn draw(&mut self, shape: Shape, ink: Ink) {
        self.shapes.push((shape, ink));
    }

    pub fn line(&mut self, from: Place, to: Place, ink: Ink) {
        self.draw(Shape::Line(vec![from, to]), ink);
    }
}

//! Draws one curve, in pixels. The legend's samples are drawn the same way.

use super::scene::{Ink, Place, Scene, Shape};
use crate::render::style::{Colour, Line, Marker, Style};
use itertools::Itertools;

/// A point's column, and the rows of its two ends.
pub type Bar = (f32, f32, f32);

/// Half the width of a marker, unless there are many.
pub const MARKER_SIZE: f32 = 8.0;

fn pen(colour: Colour, line: Line) -> Option<Ink> {
    let dashed = |lengths| Ink {
        dashes: Some(lengths),
        ..Ink::stroke(colour, 3.0)
    };
    Some(match line {
        Line::None => return None,
        Line::Solid => Ink::stroke(colour, 3.0),
        Line::Heavy => Ink::stroke(colour, 5.5),

        Line::Long => dashed([22.0, 9.0]),
        Line::Short => dashed([10.0, 8.0]),
        Line::Dotted => dashed([4.0, 7.0]),
    })
}

impl Scene {
    fn marker(&mut self, marker: Marker, colour: Colour, (x, y): Place, size: f32) {
        let (fill, circle) = (Ink::fill(colour), |radius| Shape::Circle((x, y), radius));
        let stroke = Ink::stroke(colour, if size > 4.0 { 3.0 } else { 1.0 });
        let (wide, near) = (1.25 * size, size - 1.0);
        let polygon = |corners: &[Place]| {
            let moved = corners.iter().map(|(right, down)| (x + right, y + down));
            Shape::Polygon(moved.collect())
        };
        match marker {
            Marker::Disc => self.draw(circle(size), fill),
            Marker::Ring => {
                self.draw(circle(near), Ink::fill((255, 255, 255)));
                self.draw(circle(near), stroke);
            }
            Marker::Halo => self.draw(circle(2.0 * size), stroke),
            Marker::Square => {
                self.draw(
                    Shape::rectangle((x - near, y - near), (x + near, y + near)),
                    fill,
                );
            }
            Marker::Triangle => {
                self.draw(polygon(&[(0.0, -wide), (wide, near), (-wide, near)]), fill);
            }
            Marker::Diamond => {
                let corners = [(0.0, -wide), (wide, 0.0), (0.0, wide), (-wide, 0.0)];
                self.draw(polygon(&corners), fill);
            }
            Marker::Cross => {
                self.line((x - near, y - near), (x + near, y + near), stroke);
                self.line((x - near, y + near), (x + near, y - near), stroke);
            }
            Marker::None | Marker::Band | Marker::Area | Marker::Column => {}
        }
    }

    /// `column` is the width of a [`Marker::Column`].
    pub fn curve(&mut self, Style(colour, line, mark): Style, bars: &[Bar], column: f32) {
        let lows = bars.iter().map(|&(x, low, _)| (x, low));
        let highs = bars.iter().map(|&(x, _, high)| (x, high));
        let pale = Ink::fill(colour).pale();
        match (mark, bars) {
            (Marker::Area, _) => return self.draw(Shape::Polygon(lows.collect()), pale),
            // A band through one point would have no area.
            (Marker::Band, &[(x, low, high)]) => {
                let corners = ((x - 14.0, high - 2.0), (x + 14.0, low + 2.0));
                return self.draw(Shape::rectangle(corners.0, corners.1), pale);
            }
            (Marker::Band, _) => {
                return self.draw(Shape::Polygon(lows.chain(highs.rev()).collect()), pale);
            }
            (Marker::Column, _) => {
                for &(x, low, high) in bars {
                    let block =
                        || Shape::rectangle((x - column / 2.0, high), (x + column / 2.0, low));
                    self.draw(
                        block(),
                        if line == Line::None {
                            Ink::fill(colour)
                        } else {
                            pale
                        },
                    );
                    self.shapes
                        .extend(pen(colour, line).map(|pen| (block(), pen)));
                }
                return;
            }
            _ => {}
        }
        // A range has no middle that we know of, so a line follows its upper ends, which networks achieve.
        if let Some(pen) = pen(colour, line) {
            self.draw(Shape::Line(highs.dedup().collect()), pen);
        }
        let size = match bars.len() {
            151.. => 3.0,
            41.. if line != Line::None => 5.0,
            _ => MARKER_SIZE,
        };
        for &(x, low, high) in bars {
            if low != high {
                let pen = Ink::stroke(colour, 3.0);
                self.line((x, high), (x, low), pen);
                self.line((x - size, low), (x + size, low), pen);
            }
            self.marker(mark, colour, (x, high), size);
        }
    }
}

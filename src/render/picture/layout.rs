//! Lays a figure out from the top down: its title, its chart, its legend and its caption.

use super::font;
use super::labels::{Names, Trace};
use super::marks::Bar;
use super::scale::AxisScale;
use super::scene::{Anchor, Ink, Place, Scene, TEXT_SIZE, Text, WIDTH};
use crate::render::figure::{Curve, Figure, Point};
use crate::render::style::{Line, Marker, Style};
use crate::render::words::fill;
use itertools::Itertools;
use std::f32::consts::FRAC_PI_2;

const PLOT_HEIGHT: f32 = 540.0;
const LINE_HEIGHT: f32 = 32.0;
const MARGIN: f32 = 24.0;
const TITLE_SIZE: f32 = 26.0;
const TICK: f32 = 6.0;
/// How far apart the bars at one x stand, where a figure asks for that.
const DODGE: f32 = 12.0;
/// The width of a curve's sample in the legend.
const SAMPLE: f32 = 56.0;
/// The characters that fit a line of the title, and of the caption.
const TITLE_CHARACTERS: usize = 58;
const CAPTION_CHARACTERS: usize = 70;
const LEGEND_ENTRIES: usize = 24;

fn shortened(text: &str, most: usize) -> String {
    if text.chars().count() <= most {
        text.into()
    } else {
        text.chars().take(most - 1).chain(['…']).collect()
    }
}

/// The axes, and the corners of the area between them.
struct Frame {
    x: AxisScale,
    y: AxisScale,
    top_left: Place,
    bottom_right: Place,
}

impl Frame {
    fn column(&self, x: f64) -> f32 {
        self.top_left.0 + self.x.share(x) * (self.bottom_right.0 - self.top_left.0)
    }

    fn row(&self, y: f64) -> f32 {
        self.bottom_right.1 - self.y.share(y) * PLOT_HEIGHT
    }

    fn bars(&self, curve: &Curve) -> Vec<Bar> {
        let bar = |point: &Point| {
            (
                self.column(point.x),
                self.row(point.low),
                self.row(point.high),
            )
        };
        curve.points.iter().map(bar).collect()
    }
}

impl Scene {
    /// Adds a line's height to the scene, and returns the row of its middle.
    fn next_line(&mut self) -> f32 {
        self.height += LINE_HEIGHT;
        self.height - LINE_HEIGHT / 2.0
    }

    fn axes(&mut self, frame: &Frame, x_label: &str, y_label: &str) {
        let ((left, top), (right, bottom)) = (frame.top_left, frame.bottom_right);
        let (grid, axis) = (
            Ink::stroke((228, 228, 228), 1.0),
            Ink::stroke((0, 0, 0), 1.0),
        );
        // A thin line is sharp through the middles of pixels.
        let sharp = |position: f32| position.floor() + 0.5;
        for (value, label) in frame.x.ticks() {
            let x = sharp(frame.column(value));
            self.line((x, top), (x, bottom), grid);
            self.line((x, bottom), (x, bottom + TICK), axis);
            self.texts
                .push(Text::new(label, (x, bottom + 22.0), Anchor::Middle));
        }
        for (value, label) in frame.y.ticks() {
            let y = sharp(frame.row(value));
            self.line((left, y), (right, y), grid);
            self.line((left - TICK, y), (left, y), axis);
            self.texts
                .push(Text::new(label, (left - TICK - 4.0, y), Anchor::End));
        }
        let corner = (sharp(left), sharp(bottom));
        self.line((corner.0, top), corner, axis);
        self.line(corner, (right, corner.1), axis);
        let below = ((left + right) / 2.0, bottom + 56.0);
        self.texts
            .push(Text::new(shortened(x_label, 54), below, Anchor::Middle));
        self.texts.push(Text {
            angle: -FRAC_PI_2,
            ..Text::new(
                shortened(y_label, 42),
                (MARGIN, (top + bottom) / 2.0),
                Anchor::Middle,
            )
        });
        self.height = bottom + 80.0;
    }

    /// A curve's sample, from its left end.
    fn sample(&mut self, curve: &Curve, (x, y): Place) {
        let Style(colour, line, marker) = curve.style;
        let middle = x + SAMPLE / 2.0;
        if marker == Marker::Column {
            self.curve(curve.style, &[(middle, y + 10.0, y - 10.0)], SAMPLE);
        } else if marker.is_shading() {
            let band = [x, x + SAMPLE].map(|x| (x, y + 10.0, y - 10.0));
            self.curve(Style(colour, line, Marker::Band), &band, 0.0);
        } else {
            let (low, high) = if curve.has_bars() {
                (y + 13.0, y - 6.0)
            } else {
                (y, y)
            };
            let ends = [x, x + SAMPLE].map(|x| (x, high, high));
            self.curve(Style(colour, line, Marker::None), &ends, 0.0);
            self.curve(
                Style(colour, Line::None, marker),
                &[(middle, low, high)],
                0.0,
            );
        }
    }

    /// In as many columns as the longest entry allows.
    fn legend(&mut self, entries: &[&Curve]) {
        let label = |curve: &Curve| shortened(&curve.label, 60);
        let widths = entries
            .iter()
            .map(|curve| font::width(&label(curve), TEXT_SIZE));
        let (room, width) = (
            WIDTH - 2.0 * MARGIN,
            widths.fold(0.0, f32::max) + SAMPLE + 24.0,
        );
        let columns = (room / width).floor().max(1.0);
        for row in entries.chunks(columns as usize) {
            let y = self.next_line();
            for (column, curve) in row.iter().enumerate() {
                let x = MARGIN + column as f32 * room / columns;
                self.sample(curve, (x, y));
                self.texts.push(Text::new(
                    label(curve),
                    (x + SAMPLE + 10.0, y),
                    Anchor::Start,
                ));
            }
        }
    }
}

impl Figure {
    fn frame(&self, top: f32) -> Frame {
        let points = || self.curves.iter().flat_map(|curve| &curve.points);
        let mut x = AxisScale::new(self.x.spacing, points().map(|point| point.x));
        if self
            .curves
            .iter()
            .any(|curve| curve.style.2 == Marker::Column)
        {
            x.widen(0.3);
        }
        let heights = points().flat_map(|point| [point.low, point.high]);
        let y = AxisScale::new(self.y.spacing, heights);
        let widest = |scale: &AxisScale| {
            let widths = scale
                .ticks()
                .map(|(_, label)| font::width(&label, TEXT_SIZE));
            widths.fold(0.0, f32::max).ceil()
        };
        // Half of the last tick's label may stand past the axis.
        let right = WIDTH - MARGIN.max(widest(&x) / 2.0);
        Frame {
            top_left: (MARGIN + 34.0 + widest(&y), top),
            bottom_right: (right, top + PLOT_HEIGHT),
            x,
            y,
        }
    }

    /// Draws the curves, and returns those that are left for the legend to name.
    fn chart(&self, scene: &mut Scene) -> Vec<&Curve> {
        let frame = self.frame(scene.height + 12.0);
        scene.axes(&frame, &self.x.label, &self.y.label);
        let mut bars = self
            .curves
            .iter()
            .map(|curve| frame.bars(curve))
            .collect_vec();
        if self.is_dodged {
            let barred = self.curves.iter().positions(Curve::has_bars).collect_vec();
            for (place, &index) in barred.iter().enumerate() {
                let shift = DODGE * (place as f32 - (barred.len() - 1) as f32 / 2.0);
                bars[index].iter_mut().for_each(|bar| bar.0 += shift);
            }
        }
        let column = 0.7 * (frame.bottom_right.0 - frame.top_left.0) / frame.x.length();
        for (curve, bars) in self.curves.iter().zip(&bars) {
            scene.curve(curve.style, bars, column);
        }
        let mut unnamed = self.curves.iter().enumerate().collect_vec();
        if self.is_labelled_directly {
            let traces = self.curves.iter().zip(&bars);
            let mut names = Names {
                traces: traces
                    .map(|(curve, bars)| Trace::of(curve.style, bars))
                    .collect(),
                room: (frame.top_left, frame.bottom_right),
            };
            unnamed.retain(|&(index, curve)| {
                let (name, colour) = (names.place(index, &curve.label), curve.style.0);
                let is_left = name.is_none();
                scene.texts.extend(name.map(|name| Text { colour, ..name }));
                is_left
            });
        }
        let entries = unnamed.into_iter().map(|(_, curve)| curve);
        entries
            .unique_by(|curve| &curve.label)
            .take(LEGEND_ENTRIES)
            .collect()
    }

    pub(super) fn scene(&self) -> Scene {
        let mut scene = Scene {
            height: 8.0,
            ..Scene::default()
        };
        let title = shortened(self.title(), 3 * TITLE_CHARACTERS);
        // A long title reads best when it is broken before its domain.
        let is_long = title.chars().count() > TITLE_CHARACTERS;
        let title = match title.rsplit_once(": ").filter(|_| is_long) {
            Some((subject, domain)) => format!("{subject}:\n{domain}"),
            None => title,
        };
        for line in fill(&title, TITLE_CHARACTERS.into()).lines() {
            let place = (WIDTH / 2.0, scene.next_line());
            scene.texts.push(Text {
                size: TITLE_SIZE,
                ..Text::new(line, place, Anchor::Middle)
            });
        }
        let entries = self.chart(&mut scene);
        scene.legend(&entries);
        scene.height += 6.0;
        for line in fill(self.caption_text(), CAPTION_CHARACTERS.into()).lines() {
            let place = (MARGIN, scene.next_line());
            scene.texts.push(Text {
                colour: (70, 70, 70),
                ..Text::new(line, place, Anchor::Start)
            });
        }
        scene.height += 6.0;
        scene
    }
}

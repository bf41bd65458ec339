//! Writes the names of curves along them, where there is room.

use super::font;
use super::marks::{Bar, MARKER_SIZE};
use super::scene::{Anchor, Place, TEXT_SIZE, Text};
use crate::render::style::{Line, Marker, Style};
use itertools::Itertools;

/// The pixels between the dots that stand for ink.
const STEP: f32 = 6.0;
/// Half the height of a name.
const HALF: f32 = 0.5 * TEXT_SIZE;
/// The least distance of a name from other ink, and the distance that cannot be bettered.
const CLEARANCE: (f32, f32) = (7.0, 35.0);
/// In radians. A steeper name is hard to read.
const STEEPEST: f32 = 1.0;

fn dots_between((x, y): Place, (to_x, to_y): Place) -> impl Iterator<Item = Place> {
    let steps = (libm::hypotf(to_x - x, to_y - y) / STEP).ceil().max(1.0);
    (0..steps as usize).map(move |step| {
        let share = step as f32 / steps;
        (x + share * (to_x - x), y + share * (to_y - y))
    })
}

/// Where a curve has ink. A name may lie on a pale band, which has none.
#[derive(Default)]
pub struct Trace {
    line: Vec<Place>,
    marks: Vec<Place>,
}

impl Trace {
    pub fn of(Style(_, line, marker): Style, bars: &[Bar]) -> Self {
        let mut trace = Self::default();
        if marker.is_shading() {
            return trace;
        }
        if line != Line::None {
            let segments = bars.iter().map(|&(x, _, high)| (x, high)).tuple_windows();
            trace
                .line
                .extend(segments.flat_map(|(from, to)| dots_between(from, to)));
        }
        let size = if marker == Marker::None {
            0.0
        } else {
            MARKER_SIZE
        };
        for &(x, low, high) in bars {
            trace.marks.extend(dots_between((x, high - size), (x, low)));
            trace
                .marks
                .extend([(x - size, high), (x + size, high), (x, low + size)]);
        }
        trace
    }

    fn dots(&self) -> impl Iterator<Item = Place> {
        self.line.iter().chain(&self.marks).copied()
    }
}

/// A possible place for a name: its centre, and the sine and cosine of its slope.
#[derive(Clone, Copy)]
struct Spot {
    centre: Place,
    turn: (f32, f32),
    half_width: f32,
}

impl Spot {
    /// A place of the scene, as distances along the name and below it.
    fn local(self, (x, y): Place) -> Place {
        let ((sin, cos), x, y) = (self.turn, x - self.centre.0, y - self.centre.1);
        (x * cos + y * sin, y * cos - x * sin)
    }

    fn global(self, (along, below): Place) -> Place {
        let ((sin, cos), (x, y)) = (self.turn, self.centre);
        (x + along * cos - below * sin, y + along * sin + below * cos)
    }

    fn corners(self) -> [Place; 4] {
        let half = self.half_width;
        [(-half, -HALF), (half, -HALF), (half, HALF), (-half, HALF)]
            .map(|corner| self.global(corner))
    }

    fn distance(self, dot: Place) -> f32 {
        let (along, below) = self.local(dot);
        (along.abs() - self.half_width).max(below.abs() - HALF)
    }
}

/// The curves of a chart, and the names that have been placed among them.
pub struct Names {
    pub traces: Vec<Trace>,
    /// The top left and the bottom right corner of the room for names.
    pub room: (Place, Place),
}

impl Names {
    /// The best place for the name of curve number `own`, which later names then avoid.
    pub fn place(&mut self, own: usize, name: &str) -> Option<Text> {
        let (trace, half_width) = (&self.traces[own], font::width(name, TEXT_SIZE) / 2.0);
        let others = self
            .traces
            .iter()
            .enumerate()
            .filter(|(index, _)| *index != own);
        let others = others.flat_map(|(_, trace)| trace.dots()).collect_vec();
        let ((left, top), (right, bottom)) = self.room;
        let is_inside = |(x, y): Place| (left..right).contains(&x) && (top..bottom).contains(&y);
        // A name runs parallel to a chord that is about as long as itself.
        let span = ((2.0 * half_width / STEP) as usize).min(trace.line.len().checked_sub(1)?);
        let chords = trace.line.iter().zip(&trace.line[span..]).step_by(3);
        let candidate = |((from, to), side): ((&Place, &Place), f32)| {
            let angle = libm::atan2f(to.1 - from.1, to.0 - from.0);
            let chord = Spot {
                centre: ((from.0 + to.0) / 2.0, (from.1 + to.1) / 2.0),
                turn: libm::sincosf(angle),
                half_width,
            };
            let beside = trace.dots().map(|dot| chord.local(dot));
            let beside = beside.filter(|(along, _)| along.abs() <= half_width + STEP);
            let bulge = beside.map(|(_, below)| side * below).fold(0.0, f32::max);
            let centre = chord.global((0.0, side * (bulge + 6.0 + HALF)));
            let spot = Spot { centre, ..chord };
            if angle.abs() > STEEPEST
                || bulge > 3.0 * HALF
                || !spot.corners().into_iter().all(is_inside)
            {
                return None;
            }
            let distances = others.iter().map(|&dot| spot.distance(dot));
            let clearance = distances.fold(CLEARANCE.1, f32::min);
            (clearance >= CLEARANCE.0).then_some((clearance - bulge - side, spot, angle))
        };
        let candidates = chords.cartesian_product([-1.0, 1.0]).filter_map(candidate);
        let (_, spot, angle) = candidates.max_by(|a, b| a.0.total_cmp(&b.0))?;
        let edges = spot.corners().into_iter().circular_tuple_windows();
        self.traces.push(Trace {
            marks: edges
                .flat_map(|(from, to)| dots_between(from, to))
                .collect(),
            ..Trace::default()
        });
        Some(Text {
            angle,
            ..Text::new(name, spot.centre, Anchor::Middle)
        })
    }
}

//! A floating-point filter for the sweep, where exact numbers are long.
//!
//! The quotients are taken in doubles, with a bound on their error. Where that leaves a zero or an
//! order in doubt, the exact frames are brought up to that axis, and take over from there.

use super::frame::Frame;
use super::integer::Integer;
use super::pencil::{Pencil, cross_error};
use std::ops::{ControlFlow, Range};

/// A linear image of a frame. Each entry is at most 1 in size, and within `error` of the true one.
#[derive(Clone, Default)]
pub struct Rounded {
    width: usize,
    entries: Vec<f64>,
    error: f64,
}

/// The power of two that brings `largest` into [½, 1).
fn normaliser(largest: f64) -> f64 {
    libm::ldexp(1.0, -libm::frexp(largest).1)
}

impl Rounded {
    /// For lifted points. `None` if their entries outgrow doubles.
    pub fn new<T: Integer>(frame: &Frame<T>) -> Option<Self> {
        let mut entries: Vec<f64> = frame.entries.iter().map(T::rounded).collect();
        for column in 0..frame.width {
            let sizes = entries[column..].iter().step_by(frame.width);
            let largest = sizes.fold(1f64, |largest, entry| largest.max(entry.abs()));
            let factor = largest.is_finite().then(|| normaliser(largest))?;
            // A point at the origin would lie on a coordinate axis of many quotients, and so be in doubt.
            let scaled = entries[column..]
                .iter()
                .step_by(frame.width)
                .map(|entry| entry * factor);
            let mean = if column == 0 {
                0.0
            } else {
                scaled.sum::<f64>() / frame.len() as f64
            };
            let column = entries[column..].iter_mut().step_by(frame.width);
            column.for_each(|entry| *entry = (*entry * factor - mean.clamp(-1.0, 1.0)) / 2.0);
        }
        Some(Self {
            width: frame.width,
            entries,
            error: f64::EPSILON,
        })
    }

    /// Puts the vectors modulo vector `by` into `out`. Returns whether exactly `zeros` of them may be 0.
    fn quotient(&self, by: usize, zeros: usize, out: &mut Self) -> bool {
        let (width, len) = (self.width, self.entries.len() / self.width);
        let pivot = &self.entries[by * width..][..width];
        let by_size = |&column: &usize| pivot[column].abs().to_bits();
        let column = (0..width)
            .max_by_key(by_size)
            .expect("a frame has a column");
        out.width = width - 1;
        out.entries.resize(len * out.width, 0.0);
        // Above the error, so that nothing is scaled up without end.
        let mut largest = self.error;
        for (place, other) in (0..width).filter(|&other| other != column).enumerate() {
            let vectors = self.entries.chunks_exact(width);
            for (vector, reduced) in vectors.zip(out.entries.chunks_exact_mut(width - 1)) {
                reduced[place] = vector[other] * pivot[column] - vector[column] * pivot[other];
                let size = reduced[place].abs();
                largest = if size > largest { size } else { largest };
            }
        }
        let factor = normaliser(largest);
        out.error = cross_error(self.error) * factor;
        out.entries.iter_mut().for_each(|entry| *entry *= factor);
        let may_be_zero = |vector: &&[f64]| {
            vector
                .iter()
                .fold(true, |all, x| all & (x.abs() <= out.error))
        };
        out.entries
            .chunks_exact(width - 1)
            .filter(may_be_zero)
            .count()
            == zeros
            && out.error < 0.5
    }
}

struct Walk<'a, T> {
    frame: &'a Frame<T>,
    /// The vectors that span the axis so far. They are independent, and it holds no other.
    axis: Vec<usize>,
    /// The frame modulo the first 1, 2, … of those. Only so many as `known` are up to date.
    exact: Vec<Frame<T>>,
    known: usize,
    pencil: Pencil,
    visit: &'a mut dyn FnMut(&Pencil) -> ControlFlow<()>,
}

/// As [`Frame::pencils`], for a frame of width 3 or more and its `rounded` image.
pub fn pencils<T: Integer>(
    frame: &Frame<T>,
    rounded: &Rounded,
    first: usize,
    visit: &mut dyn FnMut(&Pencil) -> ControlFlow<()>,
) {
    let mut walk = Walk {
        frame,
        axis: Vec::new(),
        exact: frame.scratch(),
        known: 0,
        pencil: Pencil::default(),
        visit,
    };
    let _ = walk.through(
        rounded,
        first..first + 1,
        &mut vec![Rounded::default(); frame.width],
    );
}

impl<T: Integer> Walk<'_, T> {
    fn through(
        &mut self,
        rounded: &Rounded,
        choices: Range<usize>,
        scratch: &mut [Rounded],
    ) -> ControlFlow<()> {
        let (quotient, deeper) = scratch
            .split_first_mut()
            .expect("there is a frame for each level");
        let len = self.frame.len();
        for by in choices.take_while(|by| by + rounded.width - 2 < len) {
            self.known = self.known.min(self.axis.len());
            self.axis.push(by);
            let is_clear = rounded.quotient(by, self.axis.len(), quotient);
            if is_clear && quotient.width > 2 {
                self.through(quotient, by + 1..len, deeper)?;
            } else if is_clear
                && self
                    .pencil
                    .arrange_rounded(&quotient.entries, quotient.error, &self.axis)
            {
                (self.visit)(&self.pencil)?;
            } else {
                self.exactly(by + 1..len)?;
            }
            self.axis.pop();
        }
        ControlFlow::Continue(())
    }

    fn exactly(&mut self, choices: Range<usize>) -> ControlFlow<()> {
        for (depth, &by) in self.axis.iter().enumerate().skip(self.known) {
            let (before, rest) = self.exact.split_at_mut(depth);
            let from = before.last().unwrap_or(self.frame);
            if !from.quotient(by, from.len(), &mut rest[0]) {
                return ControlFlow::Continue(());
            }
            self.known = depth + 1;
        }
        let (known, scratch) = self.exact.split_at_mut(self.known);
        let (frame, first_free) = (&known[self.known - 1], choices.start);
        frame.pencils_through(choices, first_free, scratch, &mut self.pencil, self.visit)
    }
}

//! Distinct points in coordinates of their own affine span.

use super::frame::{Basis, Frame};
use super::pencil::Pencil;
use crate::control::Context;
use crate::domain::Domain;
use crate::error::Result;
use dashu_base::BitTest;
use dashu_int::IBig;
use itertools::Itertools;
use rayon::prelude::*;
use std::ops::ControlFlow;

/// Exact elimination takes seconds at this rank, and grows with its fifth power.
const MOST_RANK: usize = 130;

/// The lifted points (1, x), cut down to as many coordinates as their rank.
pub struct Geometry {
    vectors: Vectors,
    general_position: bool,
}

enum Vectors {
    Narrow(Frame<i64>),
    Wide(Frame<i128>),
    Big(Frame<IBig>),
}

macro_rules! with_frame {
    ($geometry:expr, $frame:ident => $body:expr) => {
        match &$geometry.vectors {
            Vectors::Narrow($frame) => $body,
            Vectors::Wide($frame) => $body,
            Vectors::Big($frame) => $body,
        }
    };
}

/// The points lifted, with the first at the origin, on the columns of a basis; and that basis.
pub(super) fn lift(domain: &Domain) -> Option<(Frame<IBig>, Basis)> {
    let (m, origin) = (domain.m(), &domain.numerators(0));
    let lifted = |point| {
        let shifted = move |axis| domain.numerator(point, axis) - &origin[axis];
        std::iter::once(IBig::ONE).chain((0..domain.d()).map(shifted))
    };
    let frame = Frame::new(domain.d() + 1, (0..m).flat_map(lifted).collect());
    // A prime stride meets independent points early, also on a grid.
    let basis = frame.basis(
        (0..m as u64).map(|index| (index * 2_654_435_761 % m as u64) as usize),
        MOST_RANK,
    )?;
    Some((frame.select(0..m, &basis.columns), basis))
}

/// The bits that a predicate can need. The last step multiplies two minors of order k = rank − 2
/// in differences of points, and Hadamard's inequality bounds each by k^(k/2) times the product
/// of the k largest ranges of a coordinate.
fn predicate_bits(frame: &Frame<IBig>) -> usize {
    let range_bits = |column: usize| {
        let (least, most) = frame.entries[column..]
            .iter()
            .step_by(frame.width)
            .minmax()
            .into_option()
            .expect("there are points");
        (most - least).bit_len()
    };
    let order = frame.width.saturating_sub(2).max(1);
    let product: usize = (1..frame.width).map(range_bits).k_largest(order).sum();
    2 * product + IBig::from(order).pow(order).bit_len() + 1
}

fn narrowed<T: for<'a> TryFrom<&'a IBig> + super::integer::Integer>(
    frame: &Frame<IBig>,
) -> Frame<T> {
    Frame::new(
        frame.width,
        frame
            .entries
            .iter()
            .map(|entry| {
                T::try_from(entry)
                    .ok()
                    .expect("the bound covers the entries")
            })
            .collect(),
    )
}

impl Geometry {
    /// The geometry of distinct points, or `None` if their rank is beyond exact arithmetic.
    pub fn new(domain: &Domain) -> Option<Self> {
        let (frame, _) = lift(domain)?;
        let vectors = match predicate_bits(&frame) {
            ..=63 => Vectors::Narrow(narrowed(&frame)),
            64..=127 => Vectors::Wide(narrowed(&frame)),
            _ => Vectors::Big(frame),
        };
        Some(Self {
            vectors,
            general_position: domain.in_general_position(),
        })
    }

    /// The geometry of some points that lie on one hyperplane.
    pub fn of_flat(&self, points: &[usize]) -> Self {
        fn cut<T: super::integer::Integer>(frame: &Frame<T>, points: &[usize]) -> Frame<T> {
            let basis = frame
                .basis(points.iter().copied(), usize::MAX)
                .expect("there is no limit");
            frame.select(points.iter().copied(), &basis.columns)
        }
        let vectors = match &self.vectors {
            Vectors::Narrow(frame) => Vectors::Narrow(cut(frame, points)),
            Vectors::Wide(frame) => Vectors::Wide(cut(frame, points)),
            Vectors::Big(frame) => Vectors::Big(cut(frame, points)),
        };
        Self {
            vectors,
            general_position: false,
        }
    }

    pub fn len(&self) -> usize {
        with_frame!(self, frame => frame.len())
    }

    /// One more than the dimension of the points' affine span.
    pub fn rank(&self) -> usize {
        with_frame!(self, frame => frame.width)
    }

    /// Whether the points are affinely independent, so that one unit fits any function.
    pub fn is_shattered(&self) -> bool {
        self.len() == self.rank()
    }

    /// The sweep over all spanned hyperplanes comes in this many independent parts.
    pub fn parts(&self) -> usize {
        match self.rank() {
            1 => 0,
            2 => 1,
            _ => self.len(),
        }
    }

    /// Visits the pencils of one part. Each spanned hyperplane is owned by one pencil of one part.
    pub fn pencils(&self, part: usize, mut visit: impl FnMut(&Pencil) -> ControlFlow<()>) {
        with_frame!(self, frame => frame.pencils(part, &mut visit));
    }

    /// The work of sweeping `points` of these points: the rays sorted, dearer in wide numbers.
    pub fn sweep_work(&self, points: usize) -> f64 {
        let price = match self.vectors {
            Vectors::Narrow(_) => 1.0,
            Vectors::Wide(_) => 2.0,
            Vectors::Big(_) => 2.0 * self.rank() as f64,
        };
        price * points as f64 * choose(points, self.rank().min(points).saturating_sub(2))
    }

    /// The most units that `points` points of this rank can have, which general position attains.
    pub fn most_units(&self, points: usize) -> f64 {
        2.0 * (0..self.rank().min(points))
            .map(|size| choose(points - 1, size))
            .sum::<f64>()
    }

    /// Whether [`Self::most_units`] is known to be the number of units.
    pub fn has_most_units(&self) -> bool {
        self.general_position || self.is_shattered() || self.rank() <= 2
    }

    /// The number of units, without listing them.
    pub fn count_units(&self, context: &Context) -> Result<u64> {
        let split = |index| {
            if context.stopped() {
                0
            } else {
                with_frame!(self, frame => frame.chambers_split_by(index, context))
            }
        };
        let count = 1
            + (0..self.len())
                .into_par_iter()
                .with_max_len(1)
                .map(split)
                .sum::<u64>();
        context.check().map(|()| count)
    }
}

/// A binomial coefficient for budgets. It uses only operations that round alike on every CPU.
fn choose(from: usize, size: usize) -> f64 {
    (0..size).fold(1.0, |product, taken| {
        product * (from - taken) as f64 / (taken + 1) as f64
    })
}

//! Distinct points in coordinates of their own affine span.

use super::cube::Cube;
use super::filter::{self, Rounded};
use super::frame::Frame;
use super::pencil::Pencil;
use super::span;
use crate::control::Context;
use crate::domain::Domain;
use crate::error::Result;
use dashu_base::BitTest;
use dashu_int::IBig;
use itertools::Itertools;
use rayon::prelude::*;
use std::ops::ControlFlow;
use std::sync::{LazyLock, OnceLock};

/// The lifted points (1, x), cut down to as many coordinates as their rank.
pub struct Geometry {
    len: usize,
    /// Axes of the domain that tell the points apart, and among which they obey no affine law.
    axes: Vec<usize>,
    precision: Precision,
    /// Whether doubles leave many orders to long exact numbers.
    is_clustered: bool,
    general_position: bool,
    /// A domain that is too large to sweep never needs these.
    vectors: LazyLock<Vectors, Box<dyn FnOnce() -> Vectors + Send>>,
    rounded: OnceLock<Option<Rounded>>,
}

/// The integers that the predicates need.
#[derive(Clone, Copy)]
enum Precision {
    Narrow,
    Wide,
    Big,
}

enum Vectors {
    Narrow(Frame<i64>),
    Wide(Frame<i128>),
    Big(Frame<IBig>),
}

macro_rules! with_frame {
    ($geometry:expr, $frame:ident => $body:expr) => {
        match &*$geometry.vectors {
            Vectors::Narrow($frame) => $body,
            Vectors::Wide($frame) => $body,
            Vectors::Big($frame) => $body,
        }
    };
}

/// Hadamard's inequality gives the bits that a predicate can need. The last step multiplies two
/// minors of order k = rank − 2 in differences of points, and each is at most k^(k/2) times the
/// product of the k largest ranges of a coordinate.
fn precision(domain: &Domain, axes: &[usize]) -> Precision {
    let range_bits = |&axis: &usize| {
        let (least, most) = span::range(domain, axis);
        (most - least).bit_len()
    };
    let order = axes.len().saturating_sub(1).max(1);
    let product: usize = axes.iter().map(range_bits).k_largest(order).sum();
    match 2 * product + IBig::from(order).pow(order).bit_len() + 1 {
        ..=63 => Precision::Narrow,
        64..=127 => Precision::Wide,
        _ => Precision::Big,
    }
}

fn narrowed<T: TryFrom<IBig>>(entry: IBig) -> T {
    T::try_from(entry)
        .ok()
        .expect("the precision covers the entries")
}

impl Geometry {
    /// The geometry of distinct points, or `None` if their rank is beyond exact arithmetic.
    pub fn new(domain: &Domain) -> Option<Self> {
        Self::within(domain, &Context::default())
    }

    /// As [`Self::new`], and `None` after a stop.
    pub fn within(domain: &Domain, context: &Context) -> Option<Self> {
        let columns = span::basis(domain, context)?.columns;
        let axes = columns[1..].iter().map(|column| column - 1).collect_vec();
        let (precision, points) = (precision(domain, &axes), domain.clone());
        let is_clustered = matches!(precision, Precision::Big) && span::is_clustered(domain, &axes);
        let vectors = move || match precision {
            Precision::Narrow => Vectors::Narrow(span::lifted(&points, &columns, narrowed)),
            Precision::Wide => Vectors::Wide(span::lifted(&points, &columns, narrowed)),
            Precision::Big => Vectors::Big(span::lifted(&points, &columns, |entry| entry)),
        };
        Some(Self {
            len: domain.m(),
            axes,
            precision,
            is_clustered,
            general_position: domain.in_general_position(),
            vectors: LazyLock::new(Box::new(vectors)),
            rounded: OnceLock::new(),
        })
    }

    /// The geometry of some points that lie on one hyperplane.
    pub fn of_flat(&self, points: &[usize]) -> Self {
        let basis = with_frame!(self, frame => frame.basis(points.iter().copied(), usize::MAX));
        let columns = &basis.expect("there is no limit").columns;
        let points = points.iter().copied();
        let (len, vectors) = (
            points.len(),
            match &*self.vectors {
                Vectors::Narrow(frame) => Vectors::Narrow(frame.select(points, columns)),
                Vectors::Wide(frame) => Vectors::Wide(frame.select(points, columns)),
                Vectors::Big(frame) => Vectors::Big(frame.select(points, columns)),
            },
        );
        Self {
            len,
            axes: columns[1..]
                .iter()
                .map(|column| self.axes[column - 1])
                .collect(),
            precision: self.precision,
            is_clustered: self.is_clustered,
            general_position: false,
            vectors: LazyLock::new(Box::new(|| vectors)),
            rounded: OnceLock::new(),
        }
    }

    pub fn axes(&self) -> &[usize] {
        &self.axes
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// One more than the dimension of the points' affine span.
    pub fn rank(&self) -> usize {
        self.axes.len() + 1
    }

    /// Whether the points are affinely independent, so that one unit fits any function.
    pub fn is_shattered(&self) -> bool {
        self.len() == self.rank()
    }

    /// Visits pencils that between them own each spanned hyperplane once. They come in fixed parts,
    /// which threads share. A part has a state of its own, and ends early where `visit` breaks.
    /// Returns what `finish` makes of each state, in order. The only error is a stop.
    pub fn sweep<State, T: Send>(
        &self,
        context: &Context,
        start: impl Fn() -> State + Sync,
        visit: impl Fn(&mut State, &Pencil) -> ControlFlow<()> + Sync,
        finish: impl Fn(State) -> T + Sync,
    ) -> Result<Vec<T>> {
        /// Fewer rays than this are sorted sooner than threads wake.
        const SHARED_RAYS: f64 = 1e5;
        let part = |part| {
            context.check()?;
            let mut state = start();
            self.pencils(part, |pencil| match context.stopped() {
                true => ControlFlow::Break(()),
                false => visit(&mut state, pencil),
            });
            context.check().map(|()| finish(state))
        };
        if self.sweep_work(self.len) < SHARED_RAYS {
            return (0..self.parts()).map(part).collect();
        }
        (0..self.parts())
            .into_par_iter()
            .with_max_len(1)
            .map(part)
            .collect()
    }

    pub fn parts(&self) -> usize {
        match self.rank() {
            1 => 0,
            2 => 1,
            _ => self.len(),
        }
    }

    /// Visits the pencils of one part of [`Self::sweep`].
    pub fn pencils(&self, part: usize, mut visit: impl FnMut(&Pencil) -> ControlFlow<()>) {
        let is_long = !matches!(self.precision, Precision::Narrow);
        let rounded = self.rounded.get_or_init(|| {
            let is_worth_it = is_long && self.rank() > 3;
            is_worth_it.then(|| with_frame!(self, frame => Rounded::new(frame)))?
        });
        with_frame!(self, frame => match rounded {
            Some(rounded) => filter::pencils(frame, rounded, part, &mut visit),
            None => frame.pencils(part, &mut visit),
        });
    }

    /// Whether symmetry lists the units.
    pub fn is_cube(&self) -> bool {
        self.cube().is_some()
    }

    /// The points as the corners of a Boolean cube, if they are all those of a small one.
    pub(super) fn cube(&self) -> Option<Cube> {
        let d = self.axes.len();
        if !(4..=Cube::MOST_DIMENSIONS).contains(&d) || self.len != 1 << d {
            return None;
        }
        with_frame!(self, frame => frame.corners()).map(Cube::new)
    }

    /// The work of sweeping `points` of these points: the rays sorted, dearer in wide numbers.
    pub fn sweep_work(&self, points: usize) -> f64 {
        let price = match self.precision {
            Precision::Narrow => 1.0,
            Precision::Wide => 2.0,
            Precision::Big if self.is_clustered => 8.0 * self.rank() as f64,
            Precision::Big => 2.0 * self.rank() as f64,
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

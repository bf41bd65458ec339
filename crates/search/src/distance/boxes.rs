//! Interval arithmetic on boxes of hyperplanes, for the searches of `one_unit` and `weighted`.
//!
//! Up to scale, a form in the conditioned rows has one factor ±1 and the others in [−1, 1]. So the
//! faces of a cube hold every unit. Within a box of factors each point's height lies in an interval,
//! and halving the box narrows it. Intervals are integers that are rounded outwards, so a point
//! that they *settle* has that side for every unit of the box. The others are *open*.

use super::coordinates::Coordinates;
use crate::bits::{Intervals, Job, Kernel, Simd};

/// Heights fit 32 bits, and [`ROUNDING`] holds, up to this rank.
pub const MOST_RANK: usize = Coordinates::MOST_ACCURATE_RANK;
/// The binary places of an entry.
pub const PLACES: u32 = 26;
/// An entry is less than this many last places from the true one.
pub const ROUNDING: i32 = (Coordinates::ERROR * (1 << PLACES) as f64) as i32 + 1;
const _: () = assert!(MOST_RANK << PLACES <= i32::MAX as usize);

/// Rows in integers, negated at the points labelled −1. A unit is right on a positive point,
/// and wrong on a negative one. An error is always below the margin, so neither has a true height of 0.
pub struct SignedRows {
    pub columns: Vec<Vec<i32>>,
}

impl SignedRows {
    /// `columns` are of [`Coordinates`].
    pub fn new(columns: &[Vec<f32>], is_positive: impl Fn(usize) -> bool) -> Self {
        debug_assert!(columns.len() <= MOST_RANK);
        let whole = |(point, &x): (usize, &f32)| {
            debug_assert!(x.abs() <= 1.0 + Coordinates::ERROR as f32 * 2.0);
            let size = (f64::from(x) * f64::from(1 << PLACES)).round() as i32;
            if is_positive(point) { size } else { -size }
        };
        let column = |column: &Vec<f32>| column.iter().enumerate().map(whole).collect();
        Self {
            columns: columns.iter().map(column).collect(),
        }
    }

    pub fn rank(&self) -> usize {
        self.columns.len()
    }

    /// How far a computed height may be from the true one.
    pub fn margin(&self) -> i32 {
        ROUNDING * self.rank() as i32
    }

    /// `points` on the face where the factor of `axis` is `sign`.
    pub fn face(&self, axis: usize, sign: i32, points: &[usize]) -> Intervals {
        let ends = |&point: &usize| {
            let sizes: i32 = self.columns.iter().map(|column| column[point].abs()).sum();
            let middle = sign * self.columns[axis][point];
            let radius = sizes - middle.abs() + self.margin();
            [point as i32, middle - radius, middle + radius]
        };
        Intervals::new(points.iter().map(ends))
    }

    /// Splits a box across `axis`, which has been halved so many times before. The lower half is the first.
    #[inline]
    pub fn halve<const LISTS_RIGHT: bool>(
        &self,
        kernel: Kernel,
        from: &Intervals,
        (axis, halvings): (usize, u32),
        halves: &mut [Intervals; 2],
    ) {
        kernel.run(Halving::<LISTS_RIGHT>(
            from,
            &self.columns[axis],
            halvings,
            halves,
        ));
    }
}

struct Halving<'a, const LISTS_RIGHT: bool>(&'a Intervals, &'a [i32], u32, &'a mut [Intervals; 2]);

impl<const LISTS_RIGHT: bool> Job for Halving<'_, LISTS_RIGHT> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        simd.enter(
            #[inline(always)]
            || simd.halve::<LISTS_RIGHT>(self.0, self.1, self.2, self.3),
        );
    }
}

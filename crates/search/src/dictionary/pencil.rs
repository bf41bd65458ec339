//! The rotating sweep: all the hyperplanes that contain one flat of codimension 2, in turning order.

use super::integer::Integer;
use crate::limits;
use std::cmp::Ordering;

const POINT_BITS: u32 = limits::POINTS.ilog2();
const ANGLE_SHIFT: u32 = POINT_BITS + 1;
/// An angle is two digits of this many bits.
const DIGIT_BITS: u32 = 11;
/// From this many rays on, sorting by digits beats sorting by comparisons.
const MANY_RAYS: usize = 256;

/// A point off the axis: its rounded angle, its index, and its side before the turn reaches it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ray(u64);

impl Ray {
    pub fn point(self) -> usize {
        (self.0 >> 1 & ((1 << POINT_BITS) - 1)) as usize
    }

    /// Whether the point is on the positive side until the hyperplane passes it.
    pub fn starts_above(self) -> bool {
        self.0 & 1 == 1
    }

    /// `side` has the sign of the vector (`x`, `y`) in the order of the angles.
    fn new(point: usize, x: f64, y: f64, side: f64) -> Self {
        const HALF_TURN: i32 = 1 << (2 * DIGIT_BITS);
        let turn = 1.0 - x / (x.abs() + y.abs()).copysign(side);
        let angle = ((turn * f64::from(HALF_TURN / 2)) as i32).min(HALF_TURN - 1) as u64;
        Self(angle << ANGLE_SHIFT | (point as u64) << 1 | u64::from(side > 0.0))
    }

    fn angle(self) -> u64 {
        self.0 >> ANGLE_SHIFT
    }
}

#[derive(Default)]
pub struct Pencil {
    /// The points that lie on every hyperplane of the pencil.
    pub axis: Vec<usize>,
    /// The other points, in the order in which the turning hyperplane passes them.
    pub rays: Vec<Ray>,
    /// Where each hyperplane's rays start, and then where the last ends.
    bounds: Vec<u32>,
    first_free: usize,
    spare: Vec<Ray>,
}

/// How far a·b − c·d in doubles may be off, for numbers of size at most 1 that are off by at most
/// `error` < ½. Each product is off by at most 2e + e², and three results are rounded.
pub fn cross_error(error: f64) -> f64 {
    5.0 * error + 2.0 * f64::EPSILON
}

impl Pencil {
    /// For each hyperplane in turn, the points on it besides the axis.
    pub fn hyperplanes(&self) -> impl Iterator<Item = &[Ray]> {
        self.bounds
            .windows(2)
            .map(|ends| &self.rays[ends[0] as usize..ends[1] as usize])
    }

    /// Whether this is the one pencil, of all that hold the hyperplane, that should handle it.
    pub fn owns(&self, hyperplane: &[Ray]) -> bool {
        hyperplane.iter().all(|ray| ray.point() >= self.first_free)
    }

    /// The points on a hyperplane of the pencil.
    pub fn points_on<'a>(&'a self, hyperplane: &'a [Ray]) -> impl Iterator<Item = usize> + 'a {
        self.axis
            .iter()
            .copied()
            .chain(hyperplane.iter().map(|ray| ray.point()))
    }

    /// Sorts the plane vectors in `entries` by angle modulo π.
    ///
    /// A rounded angle is within 2^−50 of the true one and is cut to 21 binary places, so two that
    /// differ by more than one last place are in their true order. Closer ones are compared exactly.
    pub(super) fn arrange<T: Integer>(&mut self, entries: &[T], first_free: usize) {
        self.first_free = first_free;
        let (mut overflowed, axis) = (false, &mut self.axis);
        axis.clear();
        self.rays.resize(entries.len() / 2, Ray(0));
        for (point, vector) in entries.chunks_exact(2).enumerate() {
            let (x, y) = (vector[0].rounded(), vector[1].rounded());
            let length = x.abs() + y.abs();
            if length == 0.0 {
                axis.push(point);
                continue;
            }
            overflowed |= length.is_infinite();
            // Rounding an integer keeps its sign, and it is 0 or at least 1 in size, so this is exact.
            let side = y + 0.5f64.copysign(x);
            self.rays[point - axis.len()] = Ray::new(point, x, y, side);
        }
        self.rays.truncate(entries.len() / 2 - self.axis.len());
        self.sort_by_rounded_angle();

        let exactly = |a: &Ray, b: &Ray| -> Ordering {
            let (u, v) = (&entries[2 * a.point()..], &entries[2 * b.point()..]);
            let turn = T::cross(&u[1], &v[0], &u[0], &v[1]).sign();
            if a.starts_above() == b.starts_above() {
                turn
            } else {
                turn.reverse()
            }
        };
        self.bounds.clear();
        self.bounds.push(0);
        let mut end = 0;
        for close in self
            .rays
            .chunk_by_mut(|a, b| overflowed || b.angle() - a.angle() <= 1)
        {
            if close.len() == 1 {
                end += 1;
                self.bounds.push(end);
                continue;
            }
            close.sort_by(exactly);
            for parallel in close.chunk_by(|a, b| exactly(a, b).is_eq()) {
                end += parallel.len() as u32;
                self.bounds.push(end);
            }
        }
    }

    /// As [`Self::arrange`], for `entries` of size at most 1 that are within `error` of the true ones.
    /// Only those of `axis` are 0. Returns false if the order is in doubt.
    pub(super) fn arrange_rounded(&mut self, entries: &[f64], error: f64, axis: &[usize]) -> bool {
        self.axis.clear();
        self.axis.extend(axis);
        self.first_free = axis[axis.len() - 1] + 1;
        self.rays.clear();
        let vectors = entries.as_chunks().0;
        for (point, &[x, y]) in vectors.iter().enumerate() {
            if y.abs() > error {
                self.rays.push(Ray::new(point, x, y, y));
            }
        }
        self.sort_by_rounded_angle();
        self.bounds.clear();
        self.bounds.extend(0..=self.rays.len() as u32);
        let turn = |a: &Ray, b: &Ray| {
            let ([x, y], [u, v]) = (vectors[a.point()], vectors[b.point()]);
            (x * v - y * u)
                * if a.starts_above() == b.starts_above() {
                    1.0
                } else {
                    -1.0
                }
        };
        let is_clear = |rays: &[Ray]| rays.is_sorted_by(|a, b| turn(a, b) > cross_error(error));
        if !is_clear(&self.rays) {
            // Rounded angles tie in pairs far more often than the doubles do.
            for place in 1..self.rays.len() {
                if turn(&self.rays[place - 1], &self.rays[place]) < 0.0 {
                    self.rays.swap(place - 1, place);
                }
            }
            if !is_clear(&self.rays) {
                return false;
            }
        }
        self.rays.len() + axis.len() == vectors.len()
    }

    fn sort_by_rounded_angle(&mut self) {
        if self.rays.len() < MANY_RAYS {
            return self.rays.sort_unstable();
        }
        self.spare.resize(self.rays.len(), Ray(0));
        for shift in [0, DIGIT_BITS] {
            let digit = |ray: &Ray| (ray.angle() >> shift) as usize % (1 << DIGIT_BITS);
            let mut starts = [0u32; 1 << DIGIT_BITS];
            self.rays.iter().for_each(|ray| starts[digit(ray)] += 1);
            starts
                .iter_mut()
                .fold(0, |before, count| before + std::mem::replace(count, before));
            for ray in &self.rays {
                self.spare[starts[digit(ray)] as usize] = *ray;
                starts[digit(ray)] += 1;
            }
            std::mem::swap(&mut self.rays, &mut self.spare);
        }
    }
}

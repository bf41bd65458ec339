//! Least squares on a growing and shrinking set of units, for every candidate at once.
//!
//! It is the fraction-free elimination of Bareiss, *Sylvester's identity and multistep integer-preserving
//! Gaussian elimination*, on the Gram matrix. After k units every number is a minor of order k + 1, and
//! so an integer of at most m^(k+1), by Hadamard's inequality. Doubles hold those and their products
//! exactly where [`is_exact`] says so. Beyond that they only guide a heuristic.

use super::pool::Masks;
use crate::bits::words;

/// A unit whose squared distance to the span is below this lies in it. Where the numbers are exact,
/// any other is at least 2^−27 away.
const DEPENDENT: f64 = 1e-9;
/// Larger minors are divided by this, so that their products stay finite.
const LARGE: f64 = 1e60;

/// Whether every number is exact on the way to `n` units on `m` rows.
pub fn is_exact(m: usize, n: usize) -> bool {
    let square = (m as u64).checked_pow(2 * n as u32);
    square.is_some_and(|square| square <= 1 << 53)
}

/// What is left after some units. Each product is of the parts orthogonal to them, times `volume`.
#[derive(Default)]
pub struct Level {
    /// The Gram determinant of those units.
    pub volume: f64,
    /// The target with itself.
    pub residual: f64,
    /// Each candidate with the target.
    pub correlations: Vec<f64>,
    /// Each candidate with itself.
    pub norms: Vec<f64>,
    /// Each candidate with the unit that was taken next.
    products: Vec<f64>,
}

impl Level {
    pub fn is_independent(&self, unit: usize) -> bool {
        self.norms[unit] > DEPENDENT * self.volume
    }

    /// The squared distance with `unit` too, as a numerator and a denominator.
    pub fn distance_with(&self, unit: usize) -> (f64, f64) {
        let (correlation, norm) = (self.correlations[unit], self.norms[unit]);
        let numerator = self.residual * norm - correlation * correlation;
        (numerator, self.volume * norm)
    }

    /// The candidate that lowers the distance most; the first of equals.
    pub fn best(&self) -> Option<usize> {
        let (mut best, mut gain) = (None, -1.0);
        for (unit, (correlation, norm)) in self.correlations.iter().zip(&self.norms).enumerate() {
            if correlation * correlation > gain * norm && self.is_independent(unit) {
                (best, gain) = (Some(unit), correlation * correlation / norm);
            }
        }
        best
    }

    /// The next level's entry from this level's, and the two products with the unit that is taken.
    fn eliminating(&self, unit: usize) -> impl Fn(f64, f64, f64) -> f64 + use<> {
        let pivot = self.norms[unit];
        let divisor = self.volume * if pivot > LARGE { LARGE } else { 1.0 };
        move |entry, first, second| (pivot * entry - first * second) / divisor
    }
}

/// A stack of independent units.
pub struct Span<'a> {
    masks: &'a Masks,
    pub units: Vec<usize>,
    /// One more than the most units so far.
    levels: Vec<Level>,
    /// The entries that have been updated.
    pub work: f64,
}

impl<'a> Span<'a> {
    pub fn new(masks: &'a Masks, target: &[u64]) -> Self {
        let m = masks.rows as f64;
        let correlation = |mask| m - 2.0 * words::distance(mask, target) as f64;
        let first = Level {
            volume: 1.0,
            residual: m,
            correlations: masks.from(0).map(correlation).collect(),
            norms: vec![m; masks.len()],
            products: Vec::new(),
        };
        Self {
            masks,
            units: Vec::new(),
            levels: vec![first],
            work: 0.0,
        }
    }

    pub fn candidates(&self) -> usize {
        self.masks.len()
    }

    pub fn top(&self) -> &Level {
        &self.levels[self.units.len()]
    }

    pub fn distance(&self) -> f64 {
        self.top().residual / self.top().volume
    }

    /// Takes `unit`, unless it lies in the span. Only the candidates from `first` on stay up to date.
    pub fn push(&mut self, unit: usize, first: usize) -> bool {
        if !self.top().is_independent(unit) {
            return false;
        }
        let (depth, count, m) = (self.units.len(), self.candidates(), self.masks.rows as f64);
        self.levels
            .resize_with(self.levels.len().max(depth + 2), Level::default);
        let (earlier, rest) = self.levels.split_at_mut(depth);
        let [level, next, ..] = rest else {
            unreachable!("the levels were just made")
        };
        for list in [&mut level.products, &mut next.correlations, &mut next.norms] {
            list.resize(count, 0.0);
        }
        let (products, own) = (&mut level.products[first..], self.masks.get(unit));
        for (product, mask) in products.iter_mut().zip(self.masks.from(first)) {
            *product = m - 2.0 * words::distance(mask, own) as f64;
        }
        for (earlier, &taken) in earlier.iter().zip(&self.units) {
            let (eliminated, shared) = (earlier.eliminating(taken), earlier.products[unit]);
            for (product, &other) in products.iter_mut().zip(&earlier.products[first..]) {
                *product = eliminated(*product, shared, other);
            }
        }
        let (eliminated, correlation) = (level.eliminating(unit), level.correlations[unit]);
        next.volume = eliminated(level.volume, 0.0, 0.0);
        next.residual = eliminated(level.residual, correlation, correlation);
        for other in first..count {
            let product = level.products[other];
            next.correlations[other] = eliminated(level.correlations[other], correlation, product);
            next.norms[other] = eliminated(level.norms[other], product, product);
        }
        self.units.push(unit);
        self.work += ((count - first + 20) * (depth + 2 * own.len() + 4)) as f64;
        true
    }
}

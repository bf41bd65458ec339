//! Which units to take, by the methods of Miller, *Subset selection in regression*: forward selection,
//! sequential replacement with random restarts, and the search of all subsets.

use super::elimination::Span;
use crate::control::{Context, Stream};
use crate::error::Result;

/// A restart replaces this many units by random ones.
const KICKED: usize = 2;
/// Distances within this of each other may be equal.
const TIE: f64 = 1e-9;

impl Span<'_> {
    /// Holds `units` alone, less any that depend on those before.
    pub fn reset_to(&mut self, units: &[usize]) {
        self.units.clear();
        self.extend(units);
    }

    fn extend(&mut self, units: &[usize]) {
        for &unit in units {
            self.push(unit, 0);
        }
    }

    /// Forward selection, up to `n` units or until none is independent.
    pub fn fill(&mut self, n: usize) {
        while self.units.len() < n
            && let Some(unit) = self.top().best()
        {
            self.push(unit, 0);
        }
    }

    /// Replaces each of `units` by the best beside the others and the stack. By halves, that takes
    /// n·log n eliminations and not n².
    fn replace_each(&mut self, units: &mut [usize]) {
        if units.len() < 2 {
            units.fill(self.top().best().unwrap_or(0));
            return;
        }
        let depth = self.units.len();
        let (mut held, mut free) = units.split_at_mut(units.len() / 2);
        for _ in 0..2 {
            self.extend(held);
            self.replace_each(free);
            self.units.truncate(depth);
            (held, free) = (free, held);
        }
    }

    /// Replaces units until that gains nothing.
    fn descend(&mut self, context: &Context) {
        while !context.stopped() {
            let (before, mut units) = (self.distance(), std::mem::take(&mut self.units));
            self.replace_each(&mut units);
            self.reset_to(&units);
            if self.distance() > before - TIE {
                break;
            }
        }
    }

    /// Improves the units that are held, with at least one descent and about `work` in all. Returns
    /// the best.
    pub fn improved(&mut self, work: f64, stream: &mut Stream, context: &Context) -> Vec<usize> {
        let (end, n) = (self.work + work, self.units.len());
        let mut best = (self.distance(), self.units.clone());
        loop {
            self.descend(context);
            if self.distance() < best.0 - TIE {
                best = (self.distance(), self.units.clone());
            }
            if self.work >= end || best.0 < TIE || context.stopped() {
                return best.1;
            }
            let mut units = best.1.clone();
            stream.shuffle(&mut units);
            units
                .iter_mut()
                .take(KICKED)
                .for_each(|unit| *unit = stream.below(self.candidates()));
            self.reset_to(&units);
            self.fill(n);
        }
    }

    /// The best `n` independent units of all, if there are so many. It is a proof where the
    /// elimination is exact.
    pub fn best_of_all(&mut self, n: usize, context: &Context) -> Result<Option<Vec<usize>>> {
        self.units.clear();
        let mut best = (self.distance() as u128 + 1, 1, None);
        self.search(n, 0, &mut best, context)?;
        Ok(best.2)
    }

    fn search(&mut self, n: usize, first: usize, best: &mut Best, context: &Context) -> Result<()> {
        if self.units.len() + 1 < n {
            for unit in first..self.candidates() {
                context.check()?;
                if self.push(unit, unit + 1) {
                    self.search(n, unit + 1, best, context)?;
                    self.units.pop();
                }
            }
            return Ok(());
        }
        // Floats only sift, with room to spare. Integers decide.
        let level = self.top();
        let needed = level.residual * (1.0 - TIE) - level.volume * (best.0 as f64 / best.1 as f64);
        for unit in first..self.candidates() {
            let correlation = level.correlations[unit];
            if correlation * correlation >= needed * level.norms[unit] && level.is_independent(unit)
            {
                let (above, below) = level.distance_with(unit);
                let (above, below) = (above as u128, below as u128);
                if above * best.1 < best.0 * below {
                    *best = (above, below, Some([&self.units[..], &[unit]].concat()));
                }
            }
        }
        Ok(())
    }
}

/// The least squared distance so far as a fraction, and its units.
type Best = (u128, u128, Option<Vec<usize>>);

//! The constraints of the covering problem: sets of variables, one of which every solution sets to 1.
//!
//! Output weights are positive. So for any weighting μ of the points with some of it on a point
//! labelled −1, a network that is right wherever μ > 0 has a unit g with Σ μ·f·g > 0. With a bias,
//! μ must weigh both labels equally. For two points of equal weights, that is a unit that is right
//! on both; an arbitrary output gate needs only one that parts two points of opposite labels.

use crate::bits::words;
use crate::certificate::{Variable, Weighting};
use crate::distance::search::variables::Variables;
use std::sync::Arc;

/// Two points in order. Their labels are opposite or, in the plain class, both −1.
pub type Ends = [u32; 2];

#[derive(Debug)]
pub struct FarkasCut {
    pub weighting: Weighting,
    pub units: Vec<u64>,
    pub points: Vec<u64>,
}

/// Constraints, each with the multiplier that it has in the bound.
#[derive(Clone, Default)]
pub struct Constraints {
    pub pairs: Vec<Ends>,
    pub cuts: Vec<Arc<FarkasCut>>,
    /// Those of the pairs come first.
    pub multipliers: Vec<i32>,
}

impl Constraints {
    pub fn with_zero_multipliers(pairs: Vec<Ends>, cuts: Vec<Arc<FarkasCut>>) -> Self {
        let multipliers = vec![0; pairs.len() + cuts.len()];
        Self {
            pairs,
            cuts,
            multipliers,
        }
    }

    pub fn len(&self) -> usize {
        self.multipliers.len()
    }

    pub fn add(&mut self, more: &Self) {
        let (of_pairs, of_cuts) = more.multipliers.split_at(more.pairs.len());
        let end_of_pairs = self.pairs.len();
        self.multipliers
            .splice(end_of_pairs..end_of_pairs, of_pairs.iter().copied());
        self.multipliers.extend(of_cuts);
        self.pairs.extend(&more.pairs);
        self.cuts.extend_from_slice(&more.cuts);
    }

    /// The constraints that do not hold `variable`.
    #[inline(always)]
    pub fn missed_by(&self, variable: Variable, variables: &Variables) -> Self {
        match variable {
            Variable::Point(point) => self.filtered(
                |ends, _| !ends.contains(&(point as u32)),
                |constraint| !words::get(&constraint.points, point),
            ),
            Variable::Unit(unit) => {
                let right = variables.right(unit / 64);
                let serving =
                    |[p, q]: Ends| variables.serving(right[p as usize], right[q as usize]);
                self.filtered(
                    |ends, _| serving(ends) >> (unit % 64) & 1 == 0,
                    |constraint| !words::get(&constraint.units, unit),
                )
            }
        }
    }

    /// The pairs that pass `keep_pair`, which is also given their multiplier, and the others that pass
    /// `keep_cut`.
    #[inline(always)]
    pub fn filtered(
        &self,
        keep_pair: impl Fn(Ends, i32) -> bool,
        keep_cut: impl Fn(&FarkasCut) -> bool,
    ) -> Self {
        let (mut pairs, mut multipliers) = (self.pairs.clone(), self.multipliers.clone());
        let mut count = 0;
        // Every constraint is stored and only a kept one advances, which avoids a branch.
        for (&ends, &multiplier) in self.pairs.iter().zip(&self.multipliers) {
            (pairs[count], multipliers[count]) = (ends, multiplier);
            count += usize::from(keep_pair(ends, multiplier));
        }
        pairs.truncate(count);
        multipliers.truncate(count);
        let mut cuts = Vec::new();
        for (constraint, &multiplier) in self.cuts.iter().zip(&self.multipliers[self.pairs.len()..])
        {
            if keep_cut(constraint) {
                cuts.push(constraint.clone());
                multipliers.push(multiplier);
            }
        }
        Self {
            pairs,
            cuts,
            multipliers,
        }
    }

    /// The μ of the constraint at `place`.
    pub fn weighting(&self, place: usize) -> Weighting {
        match self.pairs.get(place) {
            Some(ends) => ends.map(|point| (point as usize, 1u8.into())).into(),
            None => self.cuts[place - self.pairs.len()].weighting.clone(),
        }
    }
}

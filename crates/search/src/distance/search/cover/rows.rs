//! Rows: sets of items, one of which every cover takes.
//!
//! Output weights are positive. So for any weighting μ of the points with some of it on a point
//! labelled −1, a network that is right wherever μ > 0 has a unit g with Σ μ·f·g > 0. With a bias,
//! μ must weigh both labels equally. For two points of equal weights, that is a unit that is right
//! on both; an arbitrary output gate needs only one that parts two points of opposite labels.

use crate::bits::words;
use crate::certificate::{Item, Weighting};
use crate::distance::search::items::Items;
use std::sync::Arc;

/// Two points in order. Their labels are opposite or, in the plain class, both −1.
pub type Ends = [u32; 2];

#[derive(Debug)]
pub struct WeightedRow {
    pub weighting: Weighting,
    pub units: Vec<u64>,
    pub points: Vec<u64>,
}

/// Rows, each with the weight that it has in the bound.
#[derive(Clone, Default)]
pub struct Rows {
    pub pairs: Vec<Ends>,
    pub weighted: Vec<Arc<WeightedRow>>,
    /// Those of the pairs come first.
    pub weights: Vec<i32>,
}

impl Rows {
    pub fn unweighed(pairs: Vec<Ends>, weighted: Vec<Arc<WeightedRow>>) -> Self {
        let weights = vec![0; pairs.len() + weighted.len()];
        Self {
            pairs,
            weighted,
            weights,
        }
    }

    pub fn len(&self) -> usize {
        self.weights.len()
    }

    pub fn add(&mut self, more: &Self) {
        let (of_pairs, of_weighted) = more.weights.split_at(more.pairs.len());
        let end_of_pairs = self.pairs.len();
        self.weights
            .splice(end_of_pairs..end_of_pairs, of_pairs.iter().copied());
        self.weights.extend(of_weighted);
        self.pairs.extend(&more.pairs);
        self.weighted.extend_from_slice(&more.weighted);
    }

    /// The rows that do not hold `item`.
    #[inline(always)]
    pub fn missed_by(&self, item: Item, items: &Items) -> Self {
        match item {
            Item::Point(point) => self.filtered(
                |ends, _| !ends.contains(&(point as u32)),
                |row| !words::get(&row.points, point),
            ),
            Item::Unit(unit) => {
                let right = items.right(unit / 64);
                let serving = |[p, q]: Ends| items.serving(right[p as usize], right[q as usize]);
                self.filtered(
                    |ends, _| serving(ends) >> (unit % 64) & 1 == 0,
                    |row| !words::get(&row.units, unit),
                )
            }
        }
    }

    /// The pairs that pass `keep_pair`, which is also given their weight, and the others that pass
    /// `keep_weighted`.
    #[inline(always)]
    pub fn filtered(
        &self,
        keep_pair: impl Fn(Ends, i32) -> bool,
        keep_weighted: impl Fn(&WeightedRow) -> bool,
    ) -> Self {
        let (mut pairs, mut weights) = (self.pairs.clone(), self.weights.clone());
        let mut count = 0;
        // Every row is stored and only a kept one advances, which avoids a branch.
        for (&ends, &weight) in self.pairs.iter().zip(&self.weights) {
            (pairs[count], weights[count]) = (ends, weight);
            count += usize::from(keep_pair(ends, weight));
        }
        pairs.truncate(count);
        weights.truncate(count);
        let mut weighted = Vec::new();
        for (row, &weight) in self.weighted.iter().zip(&self.weights[self.pairs.len()..]) {
            if keep_weighted(row) {
                weighted.push(row.clone());
                weights.push(weight);
            }
        }
        Self {
            pairs,
            weighted,
            weights,
        }
    }

    /// The μ of the row at `place`.
    pub fn weighting(&self, place: usize) -> Weighting {
        match self.pairs.get(place) {
            Some(ends) => ends.map(|point| (point as usize, 1u8.into())).into(),
            None => self.weighted[place - self.pairs.len()].weighting.clone(),
        }
    }
}

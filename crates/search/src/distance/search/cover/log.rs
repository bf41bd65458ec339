//! Writes down a search as a proof.

use super::bound::Slack;
use super::rows::Rows;
use crate::bits::Weight;
use crate::certificate::{Bound, Item, Proof, Step, Weighting};
use hashbrown::HashMap;

#[derive(Default)]
pub struct Log {
    /// The part that has not been handed over yet.
    pub proof: Proof,
    positions: HashMap<Weighting, usize>,
}

impl Log {
    pub fn take(&mut self, item: Item) {
        self.proof.steps.push(Step::Take(item));
    }

    /// Adds the bound that gave `outcome` with these weights on `rows`.
    pub fn bound(&mut self, rows: &Rows, weights: &[Weight], outcome: Slack) {
        let used = weights
            .iter()
            .enumerate()
            .filter(|(_, weight)| weight.get() > 0);
        let weighed = |(place, weight): (usize, &Weight)| {
            let position = self.position(rows.weighting(place));
            (position, u64::from(weight.get()) * outcome.per)
        };
        let bound = Bound {
            rows: used.map(weighed).collect(),
            unit_price: outcome.unit_price,
            point_price: outcome.point_price,
        };
        self.proof.steps.push(Step::Bound(bound));
    }

    /// Closes a node by a row that has no free item.
    pub fn empty_row(&mut self, rows: &Rows, place: usize) {
        let outcome = Slack {
            slack: -1,
            unit_price: 0,
            point_price: 0,
            per: 1,
        };
        let mut weights = vec![Weight::default(); place];
        weights.push(Weight::new(1));
        self.bound(rows, &weights, outcome);
    }

    fn position(&mut self, row: Weighting) -> usize {
        let next = self.positions.len();
        *self.positions.entry(row).or_insert_with_key(|row| {
            self.proof.rows.push(row.clone());
            next
        })
    }
}

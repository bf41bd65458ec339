//! Writes down a search as a proof.

use super::constraints::Constraints;
use super::lagrangian::Slack;
use crate::bits::Weight;
use crate::certificate::{Bound, Proof, Step, Variable, Weighting};
use hashbrown::HashMap;

#[derive(Default)]
pub struct Log {
    /// The part that has not been handed over yet.
    pub proof: Proof,
    positions: HashMap<Weighting, usize>,
}

impl Log {
    pub fn take(&mut self, variable: Variable) {
        self.proof.steps.push(Step::Take(variable));
    }

    /// Adds the bound that gave `outcome` with these multipliers on `constraints`.
    pub fn bound(&mut self, constraints: &Constraints, multipliers: &[Weight], outcome: Slack) {
        let used = multipliers
            .iter()
            .enumerate()
            .filter(|(_, multiplier)| multiplier.get() > 0);
        let weighed = |(place, multiplier): (usize, &Weight)| {
            let position = self.position(constraints.weighting(place));
            (position, u64::from(multiplier.get()) * outcome.per)
        };
        let bound = Bound {
            constraints: used.map(weighed).collect(),
            unit_price: outcome.unit_price,
            point_price: outcome.point_price,
        };
        self.proof.steps.push(Step::Bound(bound));
    }

    /// Closes a node by a constraint that has no free variable.
    pub fn empty_constraint(&mut self, constraints: &Constraints, place: usize) {
        let outcome = Slack {
            slack: -1,
            unit_price: 0,
            point_price: 0,
            per: 1,
        };
        let mut multipliers = vec![Weight::default(); place];
        multipliers.push(Weight::new(1));
        self.bound(constraints, &multipliers, outcome);
    }

    fn position(&mut self, constraint: Weighting) -> usize {
        let next = self.positions.len();
        *self
            .positions
            .entry(constraint)
            .or_insert_with_key(|constraint| {
                self.proof.constraints.push(constraint.clone());
                next
            })
    }
}

//! What every technique is given: one target on one domain, in one output class.

use super::bracket::{Bracket, Reason};
use super::prepared::PreparedDomain;
use super::problem::Problem;
use super::staircase::Staircase;
use crate::domain::Target;
use crate::error::{Error, Result};
use crate::network::{Readout, SignumNetwork, SignumUnit};
use itertools::Itertools;

#[derive(Clone, Copy)]
pub struct Instance<'a> {
    pub prepared: &'a PreparedDomain,
    pub readout: Readout,
    pub target: &'a Target,
    pub problem: &'a Problem,
}

impl Instance<'_> {
    /// The rows that `network` misses, by the checker. `None` if a stop cuts a long count short.
    pub fn errors(&self, network: &SignumNetwork) -> Result<Option<usize>> {
        /// Terms to add between two looks at the clock, and before the first.
        const BATCH: usize = 4_000_000;
        let (rows, units) = (&self.prepared.rows, network.units.len().max(1));
        let size = (BATCH / (units * (rows.d() + 2))).max(64);
        if rows.m() <= size {
            return network.errors(rows, self.target).map(Some);
        }
        let mut errors = 0;
        for first in (0..rows.m()).step_by(size) {
            if first > 0 && self.prepared.context.stopped() {
                return Ok(None);
            }
            let batch = (first..rows.m().min(first + size)).collect_vec();
            let labels = batch.iter().map(|&row| self.target.is_positive(row));
            errors += network.errors(&rows.subset(&batch), &labels.collect())?;
        }
        Ok(Some(errors))
    }

    /// Fails unless the network of `bracket`, which makes `errors`, is of the class and `holds`.
    pub fn confirm(&self, bracket: &Bracket, errors: usize, holds: bool) -> Result<()> {
        if holds && bracket.lower <= bracket.upper && bracket.network.readout() == self.readout {
            return Ok(());
        }
        Err(Error::Failed(format!(
            "the checker rejects the bracket [{}, {}], whose network has {} units and {errors} errors; \
             this is a fault in lbexplore, so please report the command",
            bracket.lower,
            bracket.upper,
            bracket.network.units.len()
        )))
    }

    /// The staircase that fits the target along the prepared domain's projection.
    pub fn exact_staircase(&self) -> Staircase {
        let in_order = self.prepared.projection().order.iter();
        let labels = in_order.map(|&point| self.problem.is_positive(point));
        Staircase::new(&labels.collect_vec(), self.readout)
    }

    /// The bracket that needs no search.
    pub fn trivial(&self) -> Bracket {
        let problem = self.problem;
        let (cost, sign) = (problem.constant_cost(true), 1).min((problem.constant_cost(false), -1));
        let constant = vec![SignumUnit::constant(self.prepared.points.d(), sign.into())];
        let positive = |_: &_| Ok(Vec::from_iter((sign > 0).then(|| vec![true])));
        let network = SignumNetwork::of_class(self.readout, constant, 0.into(), positive)
            .expect("the patterns are given");
        Bracket {
            lower: problem.offset,
            upper: problem.offset + cost as usize,
            reason: Reason::Trivial,
            weights: None,
            network,
        }
    }
}

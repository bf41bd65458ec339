//! Proves lower ends for one unit again by boxes, and has the checker follow them.

use super::fault;
use crate::certificate::Places;
use crate::control::{Context, Effort};
use crate::distance::one_unit;
use crate::distance::prepared::PreparedDomain;
use crate::distance::problem::Problem;
use crate::domain::{Domain, Target};
use crate::error::Result;

/// What the proofs on one domain share. The search and the checker each have their own.
pub struct BoxProver {
    prepared: PreparedDomain,
    places: Places,
}

impl BoxProver {
    pub fn new(domain: &Domain, context: &Context) -> Self {
        Self {
            prepared: PreparedDomain::new(domain, 1, Effort::default(), context),
            places: Places::of(domain),
        }
    }

    /// Checks that one unit makes at least `lower` errors, in any class. The search gets `patience`
    /// times the work of a run at the default effort, and then ends with `Error::OutOfReach`.
    pub fn check(&self, target: &Target, lower: usize, patience: f64) -> Result<()> {
        let Self { prepared, places } = self;
        target.check_length(prepared.rows.m())?;
        let problem = Problem::new(target, &prepared.places, prepared.points.m());
        let cost = u32::try_from(lower.saturating_sub(problem.offset)).unwrap_or(u32::MAX);
        let proof = one_unit::prove(prepared, &problem, cost, patience)?;
        proof
            .check(
                &places.points,
                &places.tally(target),
                lower,
                &prepared.context,
            )
            .map_err(fault)
    }
}

//! Proves lower ends for one unit again by boxes, and has the checker follow them.

use super::fault;
use crate::certificate::Places;
use crate::control::{Context, Effort};
use crate::distance::one_unit;
use crate::distance::prepared::PreparedDomain;
use crate::distance::problem::Problem;
use crate::domain::{Domain, Target};
use crate::error::Result;

/// A proof gets this many times the work of the run, which another release may have made.
const PATIENCE: f64 = 4.0;

/// What the proofs on one domain share. The search and the checker each have their own. A proof that
/// runs out of work ends with `Error::OutOfReach`.
pub struct BoxProver {
    prepared: PreparedDomain,
    places: Places,
}

impl BoxProver {
    pub fn new(domain: &Domain, effort: Effort, context: &Context) -> Self {
        Self {
            prepared: PreparedDomain::new(domain, 1, effort, context),
            places: Places::of(domain),
        }
    }

    /// Checks that one unit makes at least `lower` errors, in any class.
    pub fn check(&self, target: &Target, lower: usize) -> Result<()> {
        let Self { prepared, places } = self;
        target.check_length(prepared.rows.m())?;
        let problem = Problem::new(target, &prepared.places, prepared.points.m());
        let cost = u32::try_from(lower.saturating_sub(problem.offset)).unwrap_or(u32::MAX);
        let proof = one_unit::prove(prepared, &problem, cost, prepared.effort.limit(PATIENCE))?;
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

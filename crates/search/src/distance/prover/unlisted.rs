//! Proves again the lower ends that boxes or fixing gave, and has the checker follow them.

use super::{fault, refute};
use crate::certificate::{Checker, LowerClaim, Places, Units, Weights};
use crate::control::{Context, Effort};
use crate::distance::instance::Instance;
use crate::distance::prepared::PreparedDomain;
use crate::distance::problem::Problem;
use crate::distance::search::Searcher;
use crate::distance::tuning::weights::FIXING_WORK;
use crate::distance::{one_unit, weighted};
use crate::domain::{Domain, Target};
use crate::error::{Error, Result};
use crate::network::Readout;

/// A proof gets this many times the work of the run, which had more shortcuts.
const PATIENCE: f64 = 4.0;

/// What the proofs on one domain share. The search and the checker each have their own. A proof that
/// runs out of work ends with [`Error::OutOfReach`].
pub struct UnlistedProver {
    prepared: PreparedDomain,
    places: Places,
}

impl UnlistedProver {
    pub fn new(domain: &Domain, effort: Effort, context: &Context) -> Self {
        Self {
            prepared: PreparedDomain::new(domain, 1, effort, context),
            places: Places::of(domain),
        }
    }

    /// The problem, and the cost that `lower` errors stand for.
    fn problem(&self, target: &Target, lower: usize) -> Result<(Problem, u32)> {
        target.check_length(self.prepared.rows.m())?;
        let problem = Problem::new(target, &self.prepared.places, self.prepared.points.m());
        let cost = u32::try_from(lower.saturating_sub(problem.offset)).unwrap_or(u32::MAX);
        Ok((problem, cost))
    }

    /// Checks that one unit makes at least `lower` errors, in any class.
    pub fn check_one_unit(&self, target: &Target, lower: usize) -> Result<()> {
        let (Self { prepared, places }, (problem, cost)) = (self, self.problem(target, lower)?);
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

    /// The checker's own list of units, which [`Self::check_fixing`] needs.
    pub fn units(&self) -> Result<Units> {
        Units::of(&self.places.points, &self.prepared.context)
    }

    /// Checks `claim` by covering on the units that `weights` leave. Those must have passed their check.
    pub fn check_fixing(
        &self,
        all: &Units,
        (target, readout): (&Target, Readout),
        weights: &Weights,
        claim: LowerClaim,
    ) -> Result<()> {
        let (prepared, (problem, cost)) = (&self.prepared, self.problem(target, claim.lower)?);
        let (instance, context) = (
            Instance {
                prepared,
                readout,
                target,
                problem: &problem,
            },
            &prepared.context,
        );
        let Some(kept) = weighted::kept_units(
            instance,
            weights,
            claim.n,
            cost.saturating_sub(1),
            f64::INFINITY,
        ) else {
            return context.check().and(Err(Error::OutOfReach(
                "the weights leave too many units".into(),
            )));
        };
        // The search needs a unit, and one more does no harm.
        let kept = if kept.is_empty() {
            vec![vec![0; problem.positive.len()]]
        } else {
            kept
        };
        let mut searcher = Searcher::on_units(&kept, &problem, readout, context);
        let formula = weights
            .formula(
                (&self.places, all),
                (target, readout),
                claim,
                searcher.units(),
            )
            .map_err(fault)?;
        let mut checker = Checker::new(&formula, claim);
        let mut follow = |part| checker.follow(&part, context).map_err(fault);
        let work = prepared.effort.limit(PATIENCE * FIXING_WORK);
        refute(&mut searcher, problem.offset, claim, work, &mut follow)?;
        checker.finish().map_err(fault)
    }
}

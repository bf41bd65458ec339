//! Proves lower ends again, from nothing but the points and the targets.

use super::journal::Slot;
use crate::commands::shared::fail;
use crate::control::{Context, Effort, in_order};
use crate::distance::Solver;
use crate::domain::{Domain, Target};
use crate::error::Result;
use itertools::Itertools;

/// Another release may have proved more at the same effort, so the effort is raised twice.
const EFFORTS: [f64; 3] = [1.0, 4.0, 16.0];

/// The lower ends that are stated for one target.
pub struct LowerEnds {
    pub slot: Slot,
    pub target: Target,
    /// One for each n.
    pub distances: Vec<usize>,
    /// That of `until`.
    pub units: Option<usize>,
}

/// The search that some lower ends came from.
pub struct Reproof<'a> {
    pub domain: &'a Domain,
    pub ns: &'a [usize],
    pub until: Option<usize>,
    pub most_units: usize,
    pub effort: Effort,
}

impl Reproof<'_> {
    /// Fails if a network beats a lower end, and otherwise describes the first that stays unproved.
    fn unproved(&self, solver: &Solver, stated: &LowerEnds) -> Result<Option<String>> {
        let distances = solver.distances(&stated.target, self.ns)?;
        let ns = self.ns.iter().copied().map(Some);
        let mut rows =
            itertools::izip!(ns, stated.distances.iter().copied(), distances).collect_vec();
        if let Some((lower, errors)) = stated.units.zip(self.until) {
            rows.push((None, lower, solver.least_units(&stated.target, errors)?));
        }
        let mut first_short = None;
        for (n, lower, found) in rows {
            let name = stated.slot.name(n);
            if found.upper < lower {
                fail!(
                    "{name}: the lower end {lower} is false, since a network reaches {}",
                    found.upper
                );
            }
            if found.lower < lower {
                first_short.get_or_insert(format!(
                    "{name}: the lower end {lower} could be proved again only up to {}",
                    found.lower
                ));
            }
        }
        Ok(first_short)
    }

    /// Returns the number of lower ends.
    pub fn prove(&self, all: &[LowerEnds], context: &Context) -> Result<usize> {
        let mut open = all.iter().collect_vec();
        let mut first_fault = String::new();
        for factor in EFFORTS {
            let effort = if self.effort.is_exact() {
                self.effort
            } else {
                Effort::times(self.effort.scale(factor).min(1e9))?
            };
            let solver = Solver::within(self.domain, self.most_units, effort, context)?;
            context.progress.begin("targets", open.len());
            let attempt = |(): &mut (), task: usize| {
                let fault = self.unproved(&solver, open[task])?;
                context.progress.advance();
                context.check().map(|()| Some(fault))
            };
            let faults = in_order(open.len(), || (), attempt)?;
            let Some(fault) = faults.iter().flatten().next() else {
                let ends = |stated: &LowerEnds| stated.distances.len() + stated.units.iter().len();
                return Ok(all.iter().map(ends).sum());
            };
            first_fault.clone_from(fault);
            open = faults
                .iter()
                .positions(Option::is_some)
                .map(|task| open[task])
                .collect();
        }
        fail!("{first_fault}")
    }
}

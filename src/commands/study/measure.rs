//! Brackets the targets of a study in parallel, taking up what earlier runs finished.

use super::journal::{Earlier, Outcome, REVISION, Slot, StudyEntry};
use super::plan::StudyPlan;
use super::result::Study;
use super::sizes::sizes_of_cheap_sets;
use crate::commands::shared::Ledger;
use crate::control::{Context, in_order};
use crate::distance::{Bracket, Solver};
use crate::domain::Target;
use crate::error::{Error, Result};
use crate::exact::Rational;
use crate::limits;
use crate::network::ReluNetwork;

impl StudyPlan {
    pub fn run(&self, ledger: &Ledger<StudyEntry>, context: &Context) -> Result<Study> {
        let effort = self.settings.effort;
        let slots = self.slots();
        let bytes = slots.len() as f64 * self.bytes_per_sample();
        context.reserve(bytes, "the result", "lower `samples` or `n`")?;

        let journal = Earlier::by_slot(&ledger.finished, effort);
        let known = slots.iter().filter_map(|slot| journal.get(slot));
        let finished = known.filter(|earlier| earlier.finished.is_some()).count();
        if finished > 0 {
            context.progress.note(&format!(
                "resuming: {finished} of {} targets are in the journal",
                slots.len()
            ));
        }
        // A stop must not keep the easy targets and drop the hard ones. So every target up to the
        // last that was ever begun is reported, with whatever bracket it has. The first target
        // begins with the set-up.
        let last_begun = slots.iter().rposition(|slot| journal.contains_key(slot));
        let begun = last_begun.unwrap_or(0) + 1;

        let domain = &self.input.domain;
        let solver = match Solver::within(domain, self.most_units(), effort, context) {
            Err(Error::Stopped) => {
                Solver::without_table(domain, self.most_units(), effort, context)
            }
            other => other?,
        };
        let proofs = slots.len() as f64 * solver.proof_bytes(self.settings.n.len());
        context.reserve(bytes + proofs, "the result", "lower `samples` or `n`")?;
        let sizes = sizes_of_cheap_sets(self, context)?;
        let for_own_targets = self.for_own_targets(&solver)?;
        let nothing = Earlier::default();
        let work = |(): &mut (), task: usize| {
            if task >= begun && context.stopped() {
                return Ok(None);
            }
            let earlier = journal.get(&slots[task]).unwrap_or(&nothing);
            let solver = if slots[task].control {
                &solver
            } else {
                &for_own_targets
            };
            let outcome = match earlier.finished {
                Some(outcome) => outcome.clone(),
                None => self.finish(solver, slots[task], earlier, ledger, context)?,
            };
            context.progress.advance();
            Ok(Some(outcome))
        };
        context.progress.begin("targets", slots.len());
        let outcomes = in_order(slots.len(), || (), work)?;
        self.assemble(outcomes, sizes, !context.stopped())
    }

    /// The random labellings get neither the start nor the extra work of a single target.
    fn for_own_targets(&self, solver: &Solver) -> Result<Solver> {
        let solver = match &self.settings.start {
            Some(start) => solver.with_start(start)?,
            None => solver.clone(),
        };
        let is_single = self.settings.targets.is_single();
        Ok(if is_single {
            solver.for_one_target()
        } else {
            solver
        })
    }

    /// Generous: a network is held by its outcome and again by its row.
    fn bytes_per_sample(&self) -> f64 {
        let (d, m) = (self.input.domain.d(), self.input.domain.m());
        let most_units = m / 2 + 1;
        let rows = self.settings.n.iter().map(|&n| n.min(most_units));
        let networks = rows.chain(self.settings.until.map(|_| most_units));
        let bytes = |units| 300 + m.min(limits::LISTED_POINTS) / 8 + units * (d + 2) * 100;
        networks.map(|units| bytes(units) as f64).sum()
    }

    /// Measures a target that the journal has not finished, and adds it there.
    fn finish(
        &self,
        solver: &Solver,
        slot: Slot,
        earlier: &Earlier,
        ledger: &Ledger<StudyEntry>,
        context: &Context,
    ) -> Result<Outcome> {
        let effort = self.settings.effort;
        let best = earlier.best();
        // Exact brackets close on the same values from any start.
        let start = best.as_ref().filter(|_| effort.is_exact());
        let mut outcome = self.measure(solver, slot, start)?;
        if context.stopped() {
            best.iter().for_each(|best| outcome.tighten(best));
            return Ok(outcome);
        }
        for promised in &earlier.promised {
            outcome.tighten(promised);
        }
        ledger.save(&StudyEntry::Sample {
            effort: Some(effort),
            revision: REVISION,
            outcome: outcome.clone(),
        })?;
        Ok(outcome)
    }

    fn measure(&self, solver: &Solver, slot: Slot, start: Option<&Outcome>) -> Result<Outcome> {
        let target = self.target(slot)?;
        let known = start.map_or(&[][..], |start| &start.brackets);
        let brackets = solver.narrow(&target, &self.settings.n, known)?;
        let known_until = start.and_then(|start| start.until.as_ref());
        let until = match self.settings.until.filter(|_| !slot.control) {
            Some(_) if known_until.is_some_and(Bracket::is_proved) => known_until.cloned(),
            Some(errors) => Some(solver.least_units(&target, errors)?),
            None => None,
        };
        if self.builds_memorisers() {
            self.memorise(&target)?;
        }
        Ok(Outcome {
            slot,
            brackets,
            until,
        })
    }

    /// Builds a target's ReLU memoriser, to see that it makes no error.
    pub fn memorise(&self, target: &Target) -> Result<()> {
        let domain = &self.input.domain;
        let outputs = ReluNetwork::memorising(domain, target)?.values(domain.points())?;
        let labels = target
            .iter()
            .map(|positive| Rational::from(if positive { 1 } else { -1 }));
        if !outputs.into_iter().eq(labels) {
            return Err(Error::Failed(format!(
                "the memoriser misses the target {target}; please report this fault"
            )));
        }
        Ok(())
    }
}

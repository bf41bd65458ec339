//! Brackets the targets of a study in parallel, taking up what earlier runs finished.

use super::journal::{Earlier, Outcome, REVISION, Slot, StudyEntry};
use super::plan::StudyPlan;
use super::result::Study;
use super::sizes::sizes_of_cheap_sets;
use super::until::share_ends;
use crate::commands::shared::Ledger;
use crate::control::{Context, Effort, in_order};
use crate::distance::{Bracket, Solver};
use crate::domain::Target;
use crate::error::{Error, Result};
use crate::exact::Rational;
use crate::limits;
use crate::network::ReluNetwork;
use itertools::Itertools;
use std::collections::BTreeMap;

impl StudyPlan {
    pub fn run(&self, ledger: &Ledger<StudyEntry>, context: &Context) -> Result<Study> {
        let (effort, slots) = (self.settings.effort, self.slots());
        let journal = Earlier::by_slot(&ledger.finished, effort);
        let is_finished = |slot: &Slot| {
            journal
                .get(slot)
                .is_some_and(|earlier| earlier.finished.is_some())
        };
        let unfinished = slots
            .iter()
            .copied()
            .filter(|slot| !is_finished(slot))
            .collect_vec();
        if unfinished.len() < slots.len() {
            context.progress.note(&format!(
                "resuming: {} of {} targets are in the journal",
                slots.len() - unfinished.len(),
                slots.len()
            ));
        }
        self.reserve(0.0, context)?;
        // An exact run first does what the default effort would, on every target. So no stop
        // leaves it the worse of the two.
        let is_in_two_passes = effort.is_exact() && !unfinished.is_empty();
        if is_in_two_passes {
            Solver::check_room(&self.input.domain, self.most_units(), effort, context)?;
        }
        let sizes = sizes_of_cheap_sets(self, context)?;
        let mut first_pass = Vec::new();
        if is_in_two_passes {
            let effort = Effort::default();
            let journal = Earlier::by_slot(&ledger.finished, effort);
            let outcomes = self.pass(&unfinished, effort, &journal, ledger, context)?;
            let entry = |outcome| StudyEntry::Sample {
                effort: None,
                revision: REVISION,
                outcome,
            };
            first_pass = outcomes.into_iter().map(entry).collect();
        }
        let journal = Earlier::by_slot(ledger.finished.iter().chain(&first_pass), effort);
        let outcomes = self.pass(&slots, effort, &journal, ledger, context)?;
        self.assemble(outcomes, sizes, !context.stopped())
    }

    /// Refuses a result that would not fit, with these further bytes for each sample.
    fn reserve(&self, more: f64, context: &Context) -> Result<()> {
        let bytes = self.slots().len() as f64 * (self.bytes_per_sample() + more);
        context.reserve(bytes, "the result", "lower `samples` or `n`")
    }

    /// The outcomes of `slots` at one effort. A stop may leave out the last ones.
    fn pass(
        &self,
        slots: &[Slot],
        effort: Effort,
        journal: &BTreeMap<Slot, Earlier>,
        ledger: &Ledger<StudyEntry>,
        context: &Context,
    ) -> Result<Vec<Outcome>> {
        let finished = |slot: &Slot| journal.get(slot)?.finished.cloned();
        if let Some(outcomes) = slots.iter().map(finished).collect() {
            return Ok(outcomes);
        }
        // A stop must not keep the easy targets and drop the hard ones. So every target up to the
        // last that was ever begun is reported, with whatever bracket it has. The first target
        // begins with the set-up.
        let last_begun = slots.iter().rposition(|slot| journal.contains_key(slot));
        let begun = last_begun.unwrap_or(0) + 1;

        let (domain, most_units) = (&self.input.domain, self.most_units());
        // The rest of a stopped series must not begin a table each.
        let prepare = |()| Solver::within(domain, most_units, effort, context);
        let solver = match context.with_grace().check().and_then(prepare) {
            Err(Error::Stopped) => Solver::without_dictionary(domain, most_units, effort, context),
            other => other?,
        };
        let solver = solver.with_readout(self.settings.readout);
        self.reserve(solver.proof_bytes(self.settings.n.len()), context)?;
        let for_own_targets = self.for_own_targets(&solver)?;
        let nothing = Earlier::default();
        let work = |(): &mut (), task: usize| {
            if task >= begun && context.stopped() {
                return Ok(None);
            }
            let slot = slots[task];
            let earlier = journal.get(&slot).unwrap_or(&nothing);
            let solver = if slot.control {
                &solver
            } else {
                &for_own_targets
            };
            let outcome = match earlier.finished {
                Some(outcome) => outcome.clone(),
                None => self.finish(solver, effort, slot, earlier, ledger, context)?,
            };
            context.progress.advance();
            Ok(Some(outcome))
        };
        context.progress.begin("targets", slots.len());
        in_order(slots.len(), || (), work)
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
        effort: Effort,
        slot: Slot,
        earlier: &Earlier,
        ledger: &Ledger<StudyEntry>,
        context: &Context,
    ) -> Result<Outcome> {
        let best = earlier.best();
        if let Some(best) = best.as_ref().filter(|_| context.stopped()) {
            return Ok(best.clone());
        }
        // Exact brackets close on the same values from any start.
        let start = best.as_ref().filter(|_| effort.is_exact());
        let mut outcome = self.measure(solver, slot, start)?;
        let is_stopped = context.stopped();
        if is_stopped {
            best.iter().for_each(|best| outcome.tighten(best));
        }
        for promised in &earlier.promised {
            outcome.tighten(promised);
        }
        if let Some((errors, least)) = self.settings.until.zip(outcome.until.as_mut()) {
            let (ns, domain, target) = (&self.settings.n, &self.input.domain, self.target(slot)?);
            share_ends(ns, &mut outcome.brackets, errors, least, domain, &target)?;
        }
        if is_stopped {
            return Ok(outcome);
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

//! Brackets the targets of a study in parallel, taking up what earlier runs finished.

use super::{Plan, sizes};
use crate::control::{Context, Effort, in_order};
use crate::distance::{Bracket, Solver};
use crate::domain::Target;
use crate::error::{Error, Result};
use crate::exact::Rational;
use crate::network::ReluNetwork;
use crate::record::{Entry, Ledger, Outcome, Slot, Study};
use itertools::Itertools;
use std::collections::BTreeMap;

/// Up to this m, each random target also gets its ReLU memoriser.
pub const MEMORISED_UP_TO: usize = 256;

/// For each target, the outcome of the highest effort up to `effort`, and whether it is final.
/// Outcomes of higher effort are passed over, so that they never change what a command gives.
fn reusable(entries: &[Entry], effort: Effort) -> BTreeMap<Slot, (&Outcome, bool)> {
    let samples = entries.iter().filter_map(|entry| match entry {
        Entry::Sample { effort, outcome } => Some((effort.map(Effort::rank), outcome)),
        _ => None,
    });
    let wanted = Some(effort.rank());
    let ascending = samples
        .filter(|(rank, _)| *rank <= wanted)
        .sorted_by_key(|(rank, _)| *rank);
    ascending
        .map(|(rank, outcome)| {
            (
                outcome.slot,
                (outcome, rank == wanted || outcome.is_proved()),
            )
        })
        .collect()
}

fn tighter(new: Bracket, old: Option<&Bracket>) -> Bracket {
    let Some(old) = old else { return new };
    Bracket {
        lower: new.lower.max(old.lower),
        ..if old.upper < new.upper {
            old.clone()
        } else {
            new
        }
    }
}

impl Plan {
    pub(super) fn run(&self, ledger: &Ledger, context: &Context) -> Result<Study> {
        let (slots, known) = (
            self.slots(),
            reusable(&ledger.finished, self.settings.effort),
        );
        context.reserve(
            slots.len() as f64 * self.bytes_per_sample(),
            "the result",
            "lower --samples or --n",
        )?;
        let is_final = |slot: &Slot| known.get(slot).is_some_and(|(_, is_final)| *is_final);
        let finished = slots.iter().filter(|slot| is_final(slot)).count();
        if finished > 0 {
            context.progress.note(&format!(
                "resuming: {finished} of {} targets are in the journal",
                slots.len()
            ));
        }
        // A stop must not keep the easy targets and drop the hard ones. So every target up to the
        // last that was ever begun is reported, with whatever bracket it has.
        let begun = slots
            .iter()
            .rposition(|slot| known.contains_key(slot))
            .map_or(0, |last| last + 1);
        let (domain, effort) = (&self.input.domain, self.settings.effort);
        let solver = match Solver::within(domain, self.most_units(), effort, context) {
            Err(Error::Stopped) => {
                Solver::without_table(domain, self.most_units(), effort, context)
            }
            other => other?,
        };
        let sizes = sizes::of_cheap_sets(self, context)?;
        context.progress.begin("targets", slots.len());
        let work = |(): &mut (), task: usize| {
            let outcome = match known.get(&slots[task]) {
                _ if task >= begun && context.stopped() => return Ok(None),
                Some((outcome, true)) => (*outcome).clone(),
                start => {
                    let outcome =
                        self.measure(&solver, slots[task], start.map(|(outcome, _)| *outcome))?;
                    if !context.stopped() {
                        (ledger.save)(&Entry::Sample {
                            effort: Some(self.settings.effort),
                            outcome: outcome.clone(),
                        })?;
                    }
                    outcome
                }
            };
            context.progress.advance();
            Ok(Some(outcome))
        };
        let outcomes = in_order(slots.len(), || (), work)?;
        self.assemble(outcomes, sizes, !context.stopped())
    }

    /// Generous: a network is held by its outcome and again by its row.
    fn bytes_per_sample(&self) -> f64 {
        let (d, m) = (self.input.domain.d(), self.input.domain.m());
        let units = self
            .settings
            .n
            .iter()
            .map(|&n| n.min(m / 2 + 1))
            .chain(self.settings.until.map(|_| m / 2 + 1));
        units
            .map(|units| {
                (300 + m.min(crate::limits::LISTED_POINTS) / 8 + units * (d + 2) * 100) as f64
            })
            .sum()
    }

    pub(super) fn measure(
        &self,
        solver: &Solver,
        slot: Slot,
        start: Option<&Outcome>,
    ) -> Result<Outcome> {
        let target = self.target(slot)?;
        let brackets = solver.narrow(
            &target,
            &self.settings.n,
            start.map_or(&[], |start| &start.brackets),
        )?;
        let earlier = start.and_then(|start| start.until.as_ref());
        let until = match self.settings.until.filter(|_| !slot.control) {
            Some(_) if earlier.is_some_and(Bracket::is_proved) => earlier.cloned(),
            Some(errors) => Some(tighter(solver.least_units(&target, errors)?, earlier)),
            None => None,
        };
        if self.is_random() && target.m() <= MEMORISED_UP_TO {
            self.memorise(&target)?;
        }
        Ok(Outcome {
            slot,
            brackets,
            until,
        })
    }

    fn memorise(&self, target: &Target) -> Result<()> {
        let domain = &self.input.domain;
        let outputs = ReluNetwork::memorising(domain, target)?.values(domain.points())?;
        if !outputs.into_iter().eq(target
            .iter()
            .map(|positive| Rational::from(if positive { 1 } else { -1 })))
        {
            return Err(Error::Failed(format!(
                "the memoriser misses the target {target}; please report this fault"
            )));
        }
        Ok(())
    }
}

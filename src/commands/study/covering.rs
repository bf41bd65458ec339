//! Takes each stated lower end to the covering search, and gives up where that is hopeless.

use super::journal::Slot;
use super::stated::{End, LowerEnds, StatedEnds};
use crate::certificate::LowerClaim;
use crate::commands::shared::fail;
use crate::control::{Context, Effort, in_order};
use crate::distance::{Proofs, Prover};
use crate::error::{Error, Result};
use std::collections::{BTreeMap, BTreeSet};

/// What covering proved once it proves again, but on one thread and with fewer shortcuts. So it
/// gets this many times a run's work for one bracket.
const PATIENCE_AGAIN: f64 = 8.0;
/// An n at which this many targets all stay unproved is not tried for the others.
const PILOTS: usize = 8;
const NOT_TRIED: &str = "covering did not finish on any of the first targets; raise `effort`";
const STOPPED: &str = "a stop came first";

/// The ends that stay unproved, each with the cause.
pub type Unproved = BTreeMap<(Slot, Option<usize>), String>;

/// One lower end to prove.
pub struct ProofTask {
    pub slot: Slot,
    /// Absent under `until`.
    pub n: Option<usize>,
    pub claim: LowerClaim,
    /// In a run's work for one bracket.
    pub patience: f64,
}

pub struct Reproof<'a, F> {
    pub stated: &'a StatedEnds<'a>,
    /// At least that of the result is used.
    pub effort: Effort,
    /// For an end that another technique proved.
    pub patience: f64,
    pub prove: F,
    pub context: &'a Context,
}

impl<F: Fn(&mut Proofs, ProofTask) -> Result<()> + Sync> Reproof<'_, F> {
    /// Fails if an end is false. After a stop, the rest stay unproved.
    pub fn run(&self) -> Result<Unproved> {
        let targets = &self.stated.targets;
        if targets.is_empty() {
            return Ok(Unproved::new());
        }
        let factor = self.effort.factor().max(self.stated.effort.factor());
        let is_exact = self.effort.is_exact() || self.stated.effort.is_exact();
        let table = if is_exact {
            Effort::EXACT
        } else {
            Effort::times(factor)?
        };
        let prover = match Prover::new(&self.stated.domain, table, self.context) {
            Ok(prover) => prover,
            Err(error) => {
                let cause = cause_of(error)?;
                let with_cause = |key| (key, cause.clone());
                return Ok(targets.iter().flat_map(keys).map(with_cause).collect());
            }
        };
        self.context.progress.begin("proofs", targets.len());
        let (pilots, others) = targets.split_at(PILOTS.min(targets.len()));
        let mut unproved = self.prove_all(&prover, pilots, factor, &BTreeSet::new())?;
        let mut hopeless: BTreeSet<_> = unproved.keys().map(|&(_, n)| n).collect();
        for (_, n) in pilots
            .iter()
            .flat_map(keys)
            .filter(|key| !unproved.contains_key(key))
        {
            hopeless.remove(&n);
        }
        unproved.extend(self.prove_all(&prover, others, factor, &hopeless)?);
        Ok(unproved)
    }

    fn prove_all(
        &self,
        prover: &Prover,
        targets: &[LowerEnds],
        factor: f64,
        hopeless: &BTreeSet<Option<usize>>,
    ) -> Result<Unproved> {
        let prove_target = |(): &mut (), index: usize| {
            let LowerEnds { slot, target, ends } = &targets[index];
            let (slot, mut unproved) = (*slot, Vec::new());
            if self.context.stopped() {
                let stopped = |key| (key, STOPPED.into());
                return Ok(Some(keys(&targets[index]).map(stopped).collect()));
            }
            let mut proofs = prover.about(target, self.stated.readout)?;
            for end in ends {
                let (n, Some(claim)) = (end.n, end.claim) else {
                    continue;
                };
                let patience = factor * self.patience_for(end);
                let outcome = match hopeless.contains(&n) && !end.is_by_covering() {
                    true => Err(Error::OutOfReach(NOT_TRIED.into())),
                    false => (self.prove)(
                        &mut proofs,
                        ProofTask {
                            slot,
                            n,
                            claim,
                            patience,
                        },
                    ),
                };
                match outcome {
                    Ok(()) => {}
                    Err(Error::Failed(cause)) => {
                        // Under `until` the claim counts errors, and the end that was stated units.
                        let [claimed, stated] =
                            [claim.lower, end.sample.lower].map(|end| format!("lower end {end} "));
                        fail!("{}: {}", slot.name(n), cause.replacen(&claimed, &stated, 1))
                    }
                    Err(error) => unproved.push(((slot, n), cause_of(error)?)),
                }
            }
            self.context.progress.advance();
            Ok(Some(unproved))
        };
        let unproved = in_order(targets.len(), || (), prove_target)?;
        Ok(unproved.into_iter().flatten().collect())
    }

    fn patience_for(&self, end: &End) -> f64 {
        match end.is_by_covering() {
            _ if self.effort.is_exact() => f64::INFINITY,
            true if self.stated.effort.is_exact() => f64::INFINITY,
            true => PATIENCE_AGAIN,
            false => self.patience,
        }
    }
}

fn keys(target: &LowerEnds) -> impl Iterator<Item = (Slot, Option<usize>)> {
    target.ends.iter().map(|end| (target.slot, end.n))
}

/// The message of an error that is only a lack of work, memory or time.
fn cause_of(error: Error) -> Result<String> {
    match error {
        Error::OutOfReach(cause) | Error::Input(cause) => Ok(cause),
        Error::Stopped => Ok(STOPPED.into()),
        other => Err(other),
    }
}

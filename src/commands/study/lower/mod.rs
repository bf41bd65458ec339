//! Proves lower ends again, from nothing but the points and the targets: by counting repeated rows,
//! by checking their stored weights, boxes or a covering proof, and failing those by the search that
//! found them.

mod reasons;
mod unlisted;

use super::covering::{ProofTask, Reproof};
use super::journal::Slot;
use super::stated::{End, LowerEnds, StatedEnds};
use super::until::share_ends;
use crate::certificate::{Places, Weights};
use crate::commands::shared::{Verifier, fail};
use crate::control::{Context, Effort, in_order};
use crate::distance::{Bracket, Proofs, Prover, Reason, Solver};
use crate::error::{Error, Result};
use crate::render::plural;
use itertools::Itertools;
use reasons::check_reasons;
use std::collections::BTreeSet;
use unlisted::proved_with_no_list;

const TRUSTED_LOWER_ENDS: &str = "lower ends, which `lower` proves again";
/// Covering's work on an end that another technique proved, in a run's work for one bracket.
const PATIENCE: f64 = 0.25;
/// The same on a line, where the run took no time and covering soon has no end.
const PATIENCE_ON_A_LINE: f64 = 0.03;
/// Another release may have proved more at the same effort, so the effort is raised twice.
const EFFORTS: [f64; 3] = [1.0, 4.0, 16.0];

pub fn check_lower_ends(mut stated: StatedEnds, verifier: &mut Verifier) -> Result<()> {
    let (all, context) = (stated.count(), verifier.context);
    let places = Places::of(&stated.domain);
    verifier.checked(
        check_reasons(&stated, &places)?,
        "reasons, each naming a technique that can prove such a lower end",
    );
    if !verifier.lower {
        verifier.trusted(all, TRUSTED_LOWER_ENDS);
        return Ok(());
    }
    stated.retain(|_, end| end.claim.is_some());
    let trivial = all - stated.count();
    for own in &mut stated.targets {
        let forced = places.tally(&own.target).forced_errors() as usize;
        own.ends
            .retain(|end| end.claim.is_some_and(|claim| claim.lower > forced));
    }
    let by_weights = proved_by_weights(&stated, context)?;
    stated.retain(|slot, end| !by_weights.contains(&(slot, end.n)));
    let with_no_list = proved_with_no_list(&stated, context)?;
    stated.retain(|slot, end| !with_no_list.contains(&(slot, end.n)));
    let mut ends = stated.targets.iter().flat_map(|target| &target.ends);
    let is_on_a_line = stated.domain.d() == 1 || ends.any(|end| end.sample.reason == Reason::Line);
    let covering = Reproof {
        stated: &stated,
        effort: Effort::default(),
        patience: if is_on_a_line {
            PATIENCE_ON_A_LINE
        } else {
            PATIENCE
        },
        prove: |proofs: &mut Proofs, task: ProofTask| proofs.check(task.claim, task.patience),
        context,
    };
    // The checker takes a minute to list a large dictionary. That is worth it where the run used one.
    let mut ends = stated.targets.iter().flat_map(|target| &target.ends);
    if ends.any(End::is_by_dictionary) || Prover::is_quick(&stated.domain, context) {
        let unproved = covering.run()?;
        context.check()?;
        stated.retain(|slot, end| unproved.contains_key(&(slot, end.n)));
    }
    compute_again(&stated, context)?;
    let computed = stated.count();
    verifier.lower_ends(trivial, all - trivial - computed, computed);
    Ok(())
}

fn proved_by_weights(
    stated: &StatedEnds,
    context: &Context,
) -> Result<BTreeSet<(Slot, Option<usize>)>> {
    let check_target = |(): &mut (), index: usize| {
        let LowerEnds { slot, target, ends } = &stated.targets[index];
        // Several n often share their weights, whose check is a sweep.
        let mut checked: Option<(&Weights, usize)> = None;
        let mut proved = Vec::new();
        for end in ends {
            let (Some(weights), Some(claim)) = (&end.sample.weights, end.claim) else {
                continue;
            };
            let forced = match checked {
                Some((same, forced)) if same == weights => forced,
                _ => match weights.check_within(
                    &stated.domain,
                    target,
                    stated.readout,
                    claim.n,
                    context,
                ) {
                    Ok(lower) => lower - weights.errors(claim.n),
                    Err(Error::Failed(cause)) => fail!("{}: {cause}", slot.name(end.n)),
                    Err(other) => return Err(other),
                },
            };
            checked = Some((weights, forced));
            if forced + weights.errors(claim.n) >= claim.lower {
                proved.push((*slot, end.n));
            }
        }
        context.progress.advance();
        Ok(Some(proved))
    };
    context.progress.begin("weights", stated.targets.len());
    let proved = in_order(stated.targets.len(), || (), check_target)?;
    Ok(proved.into_iter().flatten().collect())
}

fn compute_again(stated: &StatedEnds, context: &Context) -> Result<()> {
    let mut open = stated.targets.iter().collect_vec();
    let mut first_fault = None;
    for factor in EFFORTS {
        if open.is_empty() {
            break;
        }
        let effort = if stated.effort.is_exact() {
            stated.effort
        } else {
            Effort::times(stated.effort.scale(factor).min(1e9))?
        };
        let solver = Solver::within(&stated.domain, stated.most_units, effort, context)?;
        let solver = solver.with_readout(stated.readout);
        context.progress.begin("targets", open.len());
        let attempt = |(): &mut (), task: usize| {
            let fault = first_unproved(stated, &solver, open[task])?;
            context.progress.advance();
            context.check().map(|()| Some(fault))
        };
        let faults = in_order(open.len(), || (), attempt)?;
        let still_open = faults.iter().positions(Option::is_some);
        open = still_open.map(|task| open[task]).collect();
        first_fault = faults.into_iter().flatten().next();
    }
    match first_fault {
        Some(fault) => fail!("{fault}"),
        None => Ok(()),
    }
}

/// Fails if a network beats a lower end, and otherwise describes the first that stays unproved.
fn first_unproved(stated: &StatedEnds, solver: &Solver, own: &LowerEnds) -> Result<Option<String>> {
    // Every n is searched, as in the run, since each starts from the one before.
    // For the same reason `until` is searched with them: each part narrows the other.
    let (ns, target) = (&stated.ns[..], &own.target);
    let mut distances = match ns {
        [] => Vec::new(),
        _ => solver.distances(target, ns)?,
    };
    let mut found: Vec<(Option<usize>, Bracket)> = Vec::new();
    if let Some(errors) = stated.until {
        let mut least = solver.least_units(target, errors)?;
        share_ends(
            ns,
            &mut distances,
            errors,
            &mut least,
            &stated.domain,
            target,
        )?;
        found.push((None, least));
    }
    found.extend(ns.iter().copied().map(Some).zip(distances));
    let mut first_short = None;
    for (n, found) in found {
        let Some(End { sample, .. }) = own.ends.iter().find(|end| end.n == n) else {
            continue;
        };
        let (name, lower) = (own.slot.name(n), sample.lower);
        if found.upper < lower {
            let better = match n {
                Some(_) => format!("a network reaches {}", found.upper),
                None => format!("a network of {} is enough", plural(found.upper, "unit")),
            };
            fail!("{name}: the lower end {lower} is false, since {better}");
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

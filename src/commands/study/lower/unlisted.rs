//! Proves the lower ends that no list of the dictionary gave: by boxes for one unit, and by fixing.

use crate::certificate::{Places, Units};
use crate::commands::shared::fail;
use crate::commands::study::journal::Slot;
use crate::commands::study::stated::{End, LowerEnds, StatedEnds};
use crate::control::{Context, in_order};
use crate::distance::{BoxProver, Reason};
use crate::error::{Error, Result};
use std::collections::BTreeSet;

fn is_for_boxes(end: &End) -> bool {
    let is_for_one_unit = end.claim.is_some_and(|claim| claim.n == 1);
    is_for_one_unit && !end.is_by_dictionary() && end.sample.reason != Reason::Line
}

fn is_by_fixing(end: &End) -> bool {
    end.sample.reason == Reason::Fixing && end.sample.weights.is_some()
}

/// Returns the ends that passed the checker, and fails if one is false. The stored weights must have
/// passed their own check.
pub fn proved_with_no_list(
    stated: &StatedEnds,
    context: &Context,
) -> Result<BTreeSet<(Slot, Option<usize>)>> {
    let any = |test: fn(&End) -> bool| stated.targets.iter().flat_map(|own| &own.ends).any(test);
    if !any(is_for_boxes) && !any(is_by_fixing) {
        return Ok(BTreeSet::new());
    }
    let prover = BoxProver::new(&stated.domain, stated.effort, context);
    // Where the checker cannot list the units, the search computes those ends again.
    let places = Places::of(&stated.domain);
    let units = any(is_by_fixing)
        .then(|| Units::of(&places.points, context).ok())
        .flatten();
    let check_target = |(): &mut (), index: usize| {
        let LowerEnds { slot, target, ends } = &stated.targets[index];
        let mut proved = Vec::new();
        for end in ends {
            let outcome = match (end.claim, &end.sample.weights, &units) {
                (Some(claim), ..) if is_for_boxes(end) => prover.check(target, claim.lower),
                (Some(claim), Some(weights), Some(units)) if is_by_fixing(end) => {
                    weights.check_fixing((&places, units), (target, stated.readout), claim, context)
                }
                _ => continue,
            };
            match outcome {
                Ok(()) => proved.push((*slot, end.n)),
                Err(Error::Failed(cause)) => fail!("{}: {cause}", slot.name(end.n)),
                Err(Error::OutOfReach(_)) => {}
                Err(other) => return Err(other),
            }
        }
        context.progress.advance();
        Ok(Some(proved))
    };
    context.progress.begin("proofs", stated.targets.len());
    let proved = in_order(stated.targets.len(), || (), check_target)?;
    Ok(proved.into_iter().flatten().collect())
}

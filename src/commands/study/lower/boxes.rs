//! Proves the lower ends for one unit that no list of the dictionary gave, by boxes of hyperplanes.

use crate::commands::shared::fail;
use crate::commands::study::journal::Slot;
use crate::commands::study::stated::{End, LowerEnds, StatedEnds};
use crate::control::{Context, in_order};
use crate::distance::{BoxProver, Reason};
use crate::error::{Error, Result};
use std::collections::BTreeSet;

/// The boxes' work on one end, in a run's work for it.
const PATIENCE: f64 = 4.0;

/// Returns the ends that passed the checker. Fails if one is false.
pub fn proved_by_boxes(
    stated: &StatedEnds,
    context: &Context,
) -> Result<BTreeSet<(Slot, Option<usize>)>> {
    let is_for_boxes = |end: &&End| {
        end.claim.is_some_and(|claim| claim.n == 1)
            && !end.is_by_dictionary()
            && end.sample.reason != Reason::Line
    };
    if !stated
        .targets
        .iter()
        .flat_map(|own| &own.ends)
        .any(|end| is_for_boxes(&end))
    {
        return Ok(BTreeSet::new());
    }
    let prover = BoxProver::new(&stated.domain, context);
    let check_target = |(): &mut (), index: usize| {
        let LowerEnds { slot, target, ends } = &stated.targets[index];
        let mut proved = Vec::new();
        for end in ends.iter().filter(is_for_boxes) {
            let Some(claim) = end.claim else {
                continue;
            };
            match prover.check(target, claim.lower, stated.effort.limit(PATIENCE)) {
                Ok(()) => proved.push((*slot, end.n)),
                Err(Error::Failed(cause)) => fail!("{}: {cause}", slot.name(end.n)),
                Err(Error::OutOfReach(_)) => {}
                Err(other) => return Err(other),
            }
        }
        context.progress.advance();
        Ok(Some(proved))
    };
    context.progress.begin("boxes", stated.targets.len());
    let proved = in_order(stated.targets.len(), || (), check_target)?;
    Ok(proved.into_iter().flatten().collect())
}

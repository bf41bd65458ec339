//! Drops the steps and rows that a proof does not use.
//!
//! Every step but the last ends in refusals. A bound relies on the refusal of an item only if that
//! item's load is above its price, since no other changes the slack. So one pass from the end finds
//! the refusals that are relied on, and the steps that make them.

use super::checker::{Checker, LowerClaim};
use super::formula::CoverFormula;
use super::item_set::ItemSet;
use super::proof::{Bound, Proof, Step};
use crate::control::Context;
use crate::error::Result;
use itertools::Itertools;

/// What a step does for later ones.
enum Effect {
    Opens,
    Strikes {
        struck: ItemSet,
        relied_on: ItemSet,
    },
    /// With the place of the step that opened the node, and the item that it took.
    Closes {
        opened: Option<(usize, usize)>,
        relied_on: ItemSet,
    },
}

/// Checks `proof`, and returns what is used of it.
pub fn trimmed(
    formula: &CoverFormula,
    claim: LowerClaim,
    proof: Proof,
    context: &Context,
) -> Result<Proof> {
    let effects = effects(formula, claim, &proof, context)?;
    let mut is_kept = vec![true; effects.len()];
    let mut wanted = ItemSet::of(formula.items(), []);
    let mut place = effects.len();
    while place > 0 {
        place -= 1;
        let relied_on = match &effects[place] {
            Effect::Opens => continue,
            Effect::Strikes { struck, .. } if !struck.meets(&wanted) => {
                is_kept[place] = false;
                continue;
            }
            Effect::Strikes { struck, relied_on } => {
                wanted = wanted.without(struck);
                relied_on
            }
            Effect::Closes { opened, relied_on } => {
                if let Some((start, item)) = *opened {
                    if !wanted.contains(item) {
                        is_kept[start..=place].fill(false);
                        place = start;
                        continue;
                    }
                    wanted.remove(item);
                }
                relied_on
            }
        };
        wanted = wanted.combined(relied_on, |a, b| a | b);
    }
    let steps = proof.steps.into_iter().zip(is_kept);
    Ok(without_unused_rows(Proof {
        rows: proof.rows,
        steps: steps
            .filter_map(|(step, kept)| kept.then_some(step))
            .collect(),
    }))
}

fn effects(
    formula: &CoverFormula,
    claim: LowerClaim,
    proof: &Proof,
    context: &Context,
) -> Result<Vec<Effect>> {
    let mut checker = Checker::new(formula, claim);
    checker.add_rows(&proof.rows, context)?;
    let everything = ItemSet::of(formula.items(), 0..formula.items());
    let (mut effects, mut openings) = (Vec::new(), Vec::new());
    for (place, step) in proof.steps.iter().enumerate() {
        context.check()?;
        let (depth, node) = (checker.open.len(), checker.open.last().cloned());
        checker.step(step)?;
        let node = node.expect("the checker allows a step only at an open node");
        let bound = match step {
            Step::Bound(bound) => bound,
            Step::Take(item) => {
                openings.extend(formula.number(*item).map(|item| (place, item)));
                effects.push(Effect::Opens);
                continue;
            }
        };
        let refused = node.affordable(&everything.without(&node.free), formula);
        let relied_on = above_their_price(&refused, bound, &checker.rows, formula);
        effects.push(match checker.open.get(depth - 1) {
            Some(after) => Effect::Strikes {
                struck: node.free.without(&after.free),
                relied_on,
            },
            None => Effect::Closes {
                opened: openings.pop(),
                relied_on,
            },
        });
    }
    checker.finish().map(|()| effects)
}

fn above_their_price(
    items: &ItemSet,
    bound: &Bound,
    rows: &[ItemSet],
    formula: &CoverFormula,
) -> ItemSet {
    let mut loads = vec![0i128; formula.items()];
    for &(row, weight) in &bound.rows {
        rows[row].for_each_within(items, |item| loads[item] += i128::from(weight));
    }
    let is_above = |&item: &usize| loads[item] > bound.price(item, formula);
    ItemSet::of(formula.items(), (0..formula.items()).filter(is_above))
}

/// The rows that are used most come first, where their numbers are shortest.
fn without_unused_rows(mut proof: Proof) -> Proof {
    let mut uses = vec![0usize; proof.rows.len()];
    for bound in bounds(&mut proof.steps) {
        bound.rows.retain(|&(_, weight)| weight > 0);
        bound.rows.iter().for_each(|&(row, _)| uses[row] += 1);
    }
    let used = (0..uses.len()).filter(|&row| uses[row] > 0);
    let (mut positions, mut rows) = (vec![0; uses.len()], Vec::new());
    for row in used.sorted_by_key(|&row| std::cmp::Reverse(uses[row])) {
        positions[row] = rows.len();
        rows.push(std::mem::take(&mut proof.rows[row]));
    }
    for (row, _) in bounds(&mut proof.steps).flat_map(|bound| &mut bound.rows) {
        *row = positions[*row];
    }
    Proof { rows, ..proof }
}

fn bounds(steps: &mut [Step]) -> impl Iterator<Item = &mut Bound> {
    steps.iter_mut().filter_map(|step| match step {
        Step::Bound(bound) => Some(bound),
        Step::Take(_) => None,
    })
}

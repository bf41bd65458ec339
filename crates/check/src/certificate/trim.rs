//! Drops the steps and constraints that a proof does not use.
//!
//! Every step but the last ends in refusals. A bound relies on the refusal of a variable only if that
//! variable's load is above its price, since no other changes the slack. So one pass from the end finds
//! the refusals that are relied on, and the steps that make them.

use super::checker::{Checker, LowerClaim};
use super::formula::CoverFormula;
use super::proof::{Bound, Proof, Step};
use super::variable_set::VariableSet;
use crate::control::Context;
use crate::error::Result;
use itertools::Itertools;

/// What a step does for later ones.
enum Effect {
    Opens,
    Fixes {
        fixed: VariableSet,
        relied_on: VariableSet,
    },
    /// With the place of the step that opened the node, and the variable that it took.
    Closes {
        opened: Option<(usize, usize)>,
        relied_on: VariableSet,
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
    let mut wanted = VariableSet::of(formula.variables(), []);
    let mut place = effects.len();
    while place > 0 {
        place -= 1;
        let relied_on = match &effects[place] {
            Effect::Opens => continue,
            Effect::Fixes { fixed, .. } if !fixed.meets(&wanted) => {
                is_kept[place] = false;
                continue;
            }
            Effect::Fixes { fixed, relied_on } => {
                wanted = wanted.without(fixed);
                relied_on
            }
            Effect::Closes { opened, relied_on } => {
                if let Some((start, variable)) = *opened {
                    if !wanted.contains(variable) {
                        is_kept[start..=place].fill(false);
                        place = start;
                        continue;
                    }
                    wanted.remove(variable);
                }
                relied_on
            }
        };
        wanted = wanted.combined(relied_on, |a, b| a | b);
    }
    let steps = proof.steps.into_iter().zip(is_kept);
    Ok(without_unused_constraints(Proof {
        constraints: proof.constraints,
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
    checker.add_constraints(&proof.constraints, context)?;
    let everything = VariableSet::of(formula.variables(), 0..formula.variables());
    let (mut effects, mut openings) = (Vec::new(), Vec::new());
    for (place, step) in proof.steps.iter().enumerate() {
        context.check()?;
        let (depth, node) = (checker.open.len(), checker.open.last().cloned());
        checker.step(step)?;
        let node = node.expect("the checker allows a step only at an open node");
        let bound = match step {
            Step::Bound(bound) => bound,
            Step::Take(variable) => {
                openings.extend(formula.number(*variable).map(|variable| (place, variable)));
                effects.push(Effect::Opens);
                continue;
            }
        };
        let refused = node.affordable(&everything.without(&node.free), formula);
        let relied_on = above_their_price(&refused, bound, &checker.constraints, formula);
        effects.push(match checker.open.get(depth - 1) {
            Some(after) => Effect::Fixes {
                fixed: node.free.without(&after.free),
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
    variables: &VariableSet,
    bound: &Bound,
    constraints: &[VariableSet],
    formula: &CoverFormula,
) -> VariableSet {
    let mut loads = vec![0i128; formula.variables()];
    for &(constraint, weight) in &bound.constraints {
        constraints[constraint]
            .for_each_within(variables, |variable| loads[variable] += i128::from(weight));
    }
    let is_above = |&variable: &usize| loads[variable] > bound.price(variable, formula);
    VariableSet::of(
        formula.variables(),
        (0..formula.variables()).filter(is_above),
    )
}

/// The constraints that are used most come first, where their numbers are shortest.
fn without_unused_constraints(mut proof: Proof) -> Proof {
    let mut uses = vec![0usize; proof.constraints.len()];
    for bound in bounds(&mut proof.steps) {
        bound.constraints.retain(|&(_, weight)| weight > 0);
        bound
            .constraints
            .iter()
            .for_each(|&(constraint, _)| uses[constraint] += 1);
    }
    let used = (0..uses.len()).filter(|&constraint| uses[constraint] > 0);
    let (mut positions, mut constraints) = (vec![0; uses.len()], Vec::new());
    for constraint in used.sorted_by_key(|&constraint| std::cmp::Reverse(uses[constraint])) {
        positions[constraint] = constraints.len();
        constraints.push(std::mem::take(&mut proof.constraints[constraint]));
    }
    for (constraint, _) in bounds(&mut proof.steps).flat_map(|bound| &mut bound.constraints) {
        *constraint = positions[*constraint];
    }
    Proof {
        constraints,
        ..proof
    }
}

fn bounds(steps: &mut [Step]) -> impl Iterator<Item = &mut Bound> {
    steps.iter_mut().filter_map(|step| match step {
        Step::Bound(bound) => Some(bound),
        Step::Take(_) => None,
    })
}

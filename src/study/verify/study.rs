//! Confirms a study's upper ends, and all that follows from its samples.

use super::{agree, domain, fail};
use crate::domain::{Domain, Named, Target};
use crate::error::Result;
use crate::record::{Head, Sample, Slot, Source, Study, Targets};
use crate::study::Plan;
use crate::study::sizes::Known;
use itertools::Itertools;
use rayon::prelude::*;

/// What a sample's network must achieve: with `Units`, `upper` counts errors; with `Errors`, units.
#[derive(Clone, Copy)]
pub enum Within {
    Units(usize),
    Errors(usize),
}

pub fn sample(sample: &Sample, domain: &Domain, target: &Target, within: Within) -> Result<()> {
    let Sample {
        lower,
        upper,
        network,
        ..
    } = sample;
    if sample
        .target
        .as_ref()
        .is_some_and(|stated| stated != target)
    {
        fail!("the target is not the one that the seed, or the sample's other rows, give");
    }
    let (errors, units) = (network.errors(domain, target)?, network.units.len());
    match within {
        Within::Units(n) if units > n => fail!("the network has {units} units"),
        Within::Units(_) if errors != *upper => {
            fail!("the network makes {errors} errors, and the upper end is {upper}")
        }
        Within::Errors(most) if errors > most => {
            fail!("the network makes {errors} errors, and {most} are allowed")
        }
        Within::Errors(_) if units != *upper => {
            fail!("the network has {units} units, and the upper end is {upper}")
        }
        _ if lower > upper => fail!("the lower end {lower} is above the upper end {upper}"),
        _ => Ok(()),
    }
}

pub fn name(slot: Slot, n: Option<usize>) -> String {
    let row = n.map_or("--until".into(), |n| format!("n = {n}"));
    format!(
        "{} {}, {row}",
        if slot.control {
            "random labelling"
        } else {
            "sample"
        },
        slot.index
    )
}

/// Every list must hold the same leading targets of the plan, and all of them if the run is complete.
fn layout(study: &Study, plan: &Plan) -> Result<()> {
    let settings = &study.settings;
    let has_controls = study
        .results
        .iter()
        .all(|row| row.against_random.is_some() == (settings.against_random > 0));
    if !study.results.iter().map(|row| &row.n).eq(&settings.n)
        || study.until.is_some() != settings.until.is_some()
        || !has_controls
    {
        fail!("the rows are not those that the settings ask for");
    }
    let slots = plan.slots();
    let present = study.outcomes().len();
    let expected = &slots[..if study.head.complete {
        slots.len()
    } else {
        present.min(slots.len())
    }];
    for (n, control, samples) in study.lists() {
        let found = samples.iter().map(|sample| Slot {
            control,
            index: sample.index,
        });
        let wanted = expected
            .iter()
            .copied()
            .filter(|slot| slot.control == control);
        if let Some(pair) = wanted
            .zip_longest(found)
            .find(|pair| pair.as_ref().both().is_none_or(|(a, b)| a != b))
        {
            fail!(
                "{} is missing, repeated or out of place",
                name(pair.into_left(), n)
            );
        }
    }
    Ok(())
}

fn given_targets(plan: &Plan) -> Result<()> {
    let matches = |sha256: &str| Targets::hash(plan.given.values()) == sha256;
    let are_right = match &plan.settings.targets {
        Source::Random => true,
        Source::File { sha256, count } => plan.given.len() != *count || matches(sha256),
        Source::Label { sha256, .. } => plan.given.is_empty() || matches(sha256),
        Source::Function { names } => plan.given.iter().all(|(&index, target)| {
            let function = Named::ALL
                .into_iter()
                .find(|function| names.get(index).is_some_and(|name| name == function.name()));
            function.is_some_and(|function| {
                function
                    .on(&plan.input.domain)
                    .is_ok_and(|values| values == *target)
            })
        }),
    };
    if are_right {
        Ok(())
    } else {
        fail!("the targets are not those that the settings name")
    }
}

/// Evaluates every network, and returns how many there are.
pub fn networks(study: &Study) -> Result<usize> {
    let (domain, plan) = (
        domain(&study.domain, study.settings.seed)?,
        Plan::of(study)?,
    );
    layout(study, &plan)?;
    let all = study
        .lists()
        .flat_map(|(n, control, samples)| samples.iter().map(move |sample| (n, control, sample)));
    let all = all
        .sorted_by_key(|(_, control, sample)| (*control, sample.index))
        .collect_vec();
    let fault = |&(n, control, one): &(Option<usize>, bool, &Sample)| {
        let slot = Slot {
            control,
            index: one.index,
        };
        let within = n.map_or(
            Within::Errors(study.settings.until.unwrap_or(0)),
            Within::Units,
        );
        plan.target(slot)
            .and_then(|target| sample(one, &domain, &target, within))
            .err()
            .map(|error| error.about(name(slot, n)))
    };
    all.par_iter().find_map_first(fault).map_or(Ok(()), Err)?;
    given_targets(&plan)?;
    for outcome in study.outcomes() {
        let rises = |(a, b): (&crate::distance::Bracket, &crate::distance::Bracket)| {
            b.lower > a.lower || b.upper > a.upper
        };
        if let Some(row) = outcome.brackets.iter().tuple_windows().position(rises) {
            fail!(
                "{}: an end rises with n",
                name(outcome.slot, Some(study.settings.n[row + 1]))
            );
        }
    }
    if study
        .results
        .iter()
        .any(|row| row.k.card.as_ref().is_some_and(|card| *card < 1.into()))
    {
        fail!("a set has no members");
    }
    Ok(all.len())
}

/// Computes the summaries, floors and verdicts again from the samples.
pub fn figures(study: &Study) -> Result<()> {
    let sizes = study.results.iter().map(Known::of).collect();
    let found = Plan::of(study)?.assemble(study.outcomes(), sizes, study.head.complete)?;
    for (stated, found) in study.results.iter().zip(&found.results) {
        agree(
            &format!("n = {}", stated.n),
            &stated.summary,
            &found.summary,
        )
        .map_err(|error| error.about("the summary"))?;
        agree(&format!("n = {}", stated.n), stated, found)?;
    }
    let head = Head {
        command: found.head.command,
        ..study.head.clone()
    };
    agree("the result", study, &Study { head, ..found })
}

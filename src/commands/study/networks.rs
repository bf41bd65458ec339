//! Confirms a study's upper ends. The plain evaluation shares no code with the search.

use super::journal::Slot;
use super::plan::StudyPlan;
use super::result::{Study, StudyRow};
use super::sample::Sample;
use crate::commands::shared::fail;
use crate::distance::Bracket;
use crate::domain::{Domain, Target};
use crate::error::{Error, Result};
use crate::network::Readout;
use itertools::Itertools;
use rayon::prelude::*;

/// What a sample's network must achieve: with `Units`, `upper` counts errors; with `Errors`, units.
#[derive(Clone, Copy)]
pub enum Within {
    Units(usize),
    Errors(usize),
}

pub fn check_sample(
    sample: &Sample,
    domain: &Domain,
    target: &Target,
    readout: Readout,
    within: Within,
) -> Result<()> {
    let (lower, upper) = (sample.lower, sample.upper);
    if sample
        .target
        .as_ref()
        .is_some_and(|stated| stated != target)
    {
        fail!("the target is not the one that the seed, or the sample's other rows, give");
    }
    let class = sample.network.readout();
    if class != readout {
        fail!("the network is of the class {class}, and the result of the class {readout}");
    }
    let errors = sample.network.errors(domain, target)?;
    let units = sample.network.units.len();
    match within {
        Within::Units(n) if units > n => fail!("the network has {units} units"),
        Within::Units(_) if errors != upper => {
            fail!("the network makes {errors} errors, and the upper end is {upper}")
        }
        Within::Errors(most) if errors > most => {
            fail!("the network makes {errors} errors, and {most} are allowed")
        }
        Within::Errors(_) if units.max(1) != upper => {
            fail!("the network has {units} units, and the upper end is {upper}")
        }
        _ if lower > upper => fail!("the lower end {lower} is above the upper end {upper}"),
        _ => Ok(()),
    }
}

/// Every list must hold the same leading targets of the plan, and all of them if the run is complete.
fn check_layout(study: &Study, plan: &StudyPlan) -> Result<()> {
    let settings = &study.settings;
    let has_its_controls =
        |row: &StudyRow| row.against_random.is_some() == (settings.against_random > 0);
    if !study.results.iter().map(|row| &row.n).eq(&settings.n)
        || study.until.is_some() != settings.until.is_some()
        || !study.results.iter().all(has_its_controls)
    {
        fail!("the rows are not those that the settings ask for");
    }
    let mut expected = plan.slots();
    if !study.head.complete {
        expected.truncate(study.outcomes().len());
    }
    for list in study.lists() {
        let found = list.samples.iter().map(|sample| list.slot(sample));
        let wanted = expected
            .iter()
            .copied()
            .filter(|slot| slot.control == list.control);
        for pair in wanted.zip_longest(found) {
            if pair.as_ref().both().is_none_or(|(a, b)| a != b) {
                fail!(
                    "{} is missing, repeated or out of place",
                    pair.into_left().name(list.n)
                );
            }
        }
    }
    Ok(())
}

fn check_no_end_rises(study: &Study) -> Result<()> {
    let rises = |(a, b): (&Bracket, &Bracket)| b.lower > a.lower || b.upper > a.upper;
    for outcome in study.outcomes() {
        if let Some(row) = outcome.brackets.iter().tuple_windows().position(rises) {
            let n = study.settings.n[row + 1];
            fail!("{}: an end rises with n", outcome.slot.name(Some(n)));
        }
    }
    Ok(())
}

/// Evaluates every network, and returns how many there are. A study that passes can be assembled
/// again.
pub fn check_networks(study: &Study, plan: &StudyPlan) -> Result<usize> {
    check_layout(study, plan)?;
    let mut all = Vec::new();
    for list in study.lists() {
        all.extend(
            list.samples
                .iter()
                .map(|sample| (list.slot(sample), list.n, sample)),
        );
    }
    all.sort_by_key(|(slot, ..)| *slot);
    let until = Within::Errors(study.settings.until.unwrap_or(0));
    let fault = |&(slot, n, sample): &(Slot, Option<usize>, &Sample)| {
        let within = n.map_or(until, Within::Units);
        let readout = study.settings.readout;
        let check = |target| check_sample(sample, &plan.input.domain, &target, readout, within);
        let error = plan.target(slot).and_then(check).err()?;
        Some(placed(&slot.name(n), error))
    };
    all.par_iter().find_map_first(fault).map_or(Ok(()), Err)?;
    check_no_end_rises(study)?;
    let is_empty = |row: &StudyRow| row.k.card.as_ref().is_some_and(|card| *card < 1.into());
    if study.results.iter().any(is_empty) {
        fail!("a set has no members");
    }
    Ok(all.len())
}

/// As [`Error::about`], for a place that names a setting.
fn placed(place: &str, error: Error) -> Error {
    Error::Failed(format!("{place}: {error}"))
}

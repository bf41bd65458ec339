//! `verify` for the memorisers.

use super::result::{Checked, MemoriseResult, MemoriseSettings, Memorised};
use crate::commands::shared::{TargetSource, Verifier, agree, at_most, fail};
use crate::control::Context;
use crate::domain::{Domain, Target};
use crate::error::Result;
use std::collections::BTreeMap;

fn check_row(
    row: &Memorised,
    domain: &Domain,
    settings: &MemoriseSettings,
    context: &Context,
) -> Result<()> {
    let is_random = settings.targets == TargetSource::Random;
    if is_random && row.target != Target::random(domain.m(), settings.seed, row.index as u64) {
        fail!("the target is not the one that the seed gives");
    }
    for (name, stated, layers) in [
        ("the network", &row.deep, 2),
        ("the control", &row.control, 1),
    ] {
        let found = Checked::new(stated.network.clone(), domain, &row.target, context)
            .map_err(|error| error.about(name))?;
        at_most(
            "the number of hidden layers",
            found.size.widths.len(),
            layers,
        )?;
        agree(name, stated, &found)?;
    }
    Ok(())
}

pub fn verify(result: &MemoriseResult, verifier: &mut Verifier) -> Result<()> {
    let (settings, rows) = (&result.settings, &result.results);
    let domain = result.domain.verified(settings.seed)?;
    let expected = if result.head.complete {
        settings.samples
    } else {
        rows.len().min(settings.samples)
    };
    if !rows.iter().map(|row| row.index).eq(0..expected) {
        fail!("the rows are not those that the settings ask for");
    }
    for row in rows {
        check_row(row, &domain, settings, verifier.context)
            .map_err(|error| error.about(format!("sample {}", row.index)))?;
    }
    let targets: BTreeMap<_, _> = rows
        .iter()
        .map(|row| (row.index, row.target.clone()))
        .collect();
    settings.targets.verify(&targets, &domain, verifier)?;
    verifier.networks(2 * rows.len());
    Ok(())
}

//! `verify` for a study.

use super::claims::check_claims;
use super::lower::check_lower_ends;
use super::networks::check_networks;
use super::plan::StudyPlan;
use super::result::{Study, StudyRow};
use super::sizes::KnownSize;
use super::stated::StatedEnds;
use crate::commands::shared::{Verifier, agree};
use crate::error::{Error, Result};

/// The seconds of a typical core that counting one set again may take: far more than a study spends.
const RECOUNT_SECONDS: f64 = 3600.0;

/// The floors rest on the exact sizes.
fn check_sizes(study: &Study, plan: &StudyPlan, verifier: &mut Verifier) -> Result<()> {
    let domain = plan.input.domain.distinct();
    let is_counted = |row: &&StudyRow| row.k.card.is_some();
    let everything = KnownSize::everything(domain.m(), true);
    let mut is_full = false;
    for row in study.results.iter().filter(is_counted) {
        let stated = KnownSize::of(row);
        is_full |= row.n >= domain.m();
        let found = if is_full {
            everything.clone()
        } else if verifier.lower {
            let wants_histogram = stated.histogram.is_some();
            KnownSize::compute(
                &domain,
                row.n,
                study.settings.readout,
                RECOUNT_SECONDS,
                wants_histogram,
                verifier.context,
            )?
        } else {
            verifier.trusted(1, "exact sizes of S_n, which `lower` counts again");
            continue;
        };
        let place = |error: Error| error.about(format!("n = {}", row.n));
        agree("card S_n", &stated.card, &found.card).map_err(place)?;
        agree("the histogram", &stated.histogram, &found.histogram).map_err(place)?;
        verifier.checked(1, "exact sizes of S_n, counted again");
        is_full = found.card == everything.card;
    }
    Ok(())
}

fn check_memorisers(study: &Study, plan: &StudyPlan, verifier: &mut Verifier) -> Result<()> {
    if !study
        .contrast
        .as_ref()
        .is_some_and(|contrast| contrast.built)
    {
        return Ok(());
    }
    if !verifier.lower {
        verifier.trusted(
            study.targets(),
            "ReLU memorisers, which are not stored, and which `lower` builds again",
        );
        return Ok(());
    }
    for slot in plan.slots().into_iter().take(study.targets()) {
        verifier.context.check()?;
        plan.memorise(&plan.target(slot)?)?;
    }
    verifier.checked(study.targets(), "ReLU memorisers, built again");
    Ok(())
}

pub fn verify_study(study: &Study, verifier: &mut Verifier) -> Result<()> {
    let plan = StudyPlan::of(study)?;
    verifier.networks(check_networks(study, &plan)?);
    study
        .settings
        .targets
        .verify(&plan.given, &plan.input.domain, verifier)?;
    check_claims(study, &plan, verifier)?;
    check_lower_ends(StatedEnds::of_study(study, &plan)?, verifier)?;
    check_sizes(study, &plan, verifier)?;
    check_memorisers(study, &plan, verifier)
}

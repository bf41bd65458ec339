//! `verify` for the formulas, which are all cheap to evaluate again.

use super::compute::compute;
use super::result::{BoundsResult, BoundsRow, RangeCurve};
use crate::commands::shared::{
    Verifier, agree, at_most, check_floors, check_least_m, check_promise, check_set_size,
    check_size_bounds, fail,
};
use crate::error::Result;
use crate::theory::{Case, Claim};

/// The item of `shown` that is about the same statement as a stated one.
fn counterpart<T>(shown: &[T], claim: Claim, claim_of: fn(&T) -> Claim) -> Result<&T> {
    match shown.iter().find(|one| claim_of(one) == claim) {
        Some(one) => Ok(one),
        None => fail!(
            "{} is no statement of its own at this p and in this class",
            claim.name()
        ),
    }
}

fn check_row(row: &BoundsRow, shown: &BoundsRow, case: Case) -> Result<()> {
    agree("k.source", &row.k.source, &shown.k.source)?;
    agree("k.card", &row.k.card, &shown.k.card)?;
    check_set_size(&row.k, case)?;
    check_floors(row.floor, shown.floor)?;
    check_size_bounds(row.bounds, shown.bounds)?;
    for stated in &row.statements {
        let claim = stated.promise.claim;
        let shown = counterpart(&shown.statements, claim, |one| one.promise.claim)?;
        check_promise(stated.promise, shown.promise)
            .and_then(|()| check_least_m("least_m", stated.least_m, shown.least_m))
            .map_err(|error| error.about(claim.name()))?;
    }
    Ok(())
}

fn check_curves(stated: &[RangeCurve], shown: &[RangeCurve]) -> Result<()> {
    for curve in stated {
        let is_alike = |other: &&RangeCurve| (other.lambda, &other.m) == (curve.lambda, &curve.m);
        let Some(shown) = shown.iter().find(is_alike) else {
            fail!(
                "the curve for λ = {} is not one that the settings ask for",
                curve.lambda
            );
        };
        agree("curves.equation_8", &curve.equation_8, &shown.equation_8)?;
        for (stated, shown) in curve.counting.iter().zip(&shown.counting) {
            at_most("curves.counting", stated, shown)?;
        }
    }
    Ok(())
}

pub fn verify(bounds: &BoundsResult, verifier: &mut Verifier) -> Result<()> {
    let settings = &bounds.settings;
    settings.check()?;
    if !bounds.results.iter().map(|row| &row.n).eq(&settings.n) {
        fail!("the rows are not those that the settings ask for");
    }
    let shown = compute(settings);
    for (row, shown) in bounds.results.iter().zip(&shown.results) {
        let case = settings.case(row.n);
        check_row(row, shown, case).map_err(|error| error.about(format!("n = {}", row.n)))?;
    }
    agree("equation_1", &bounds.equation_1, &shown.equation_1)?;
    agree("ranges", &bounds.ranges, &shown.ranges)?;
    for (stated, shown) in bounds.corollary_5_2.into_iter().zip(shown.corollary_5_2) {
        check_size_bounds(stated, shown).map_err(|error| error.about("corollary_5_2"))?;
    }
    for stated in &bounds.most_units {
        let shown = counterpart(&shown.most_units, stated.claim, |one| one.claim)?;
        at_most("most_units.at_all", stated.at_all, shown.at_all)?;
        at_most(
            "most_units.at_confidence",
            stated.at_confidence,
            shown.at_confidence,
        )?;
    }
    at_most("units_needed", bounds.units_needed, shown.units_needed)?;
    check_curves(&bounds.curves, &shown.curves)?;
    verifier.checked(
        bounds.results.len(),
        "rows of floors, bounds and promises, each no stronger than can be shown",
    );
    verifier.trusted(
        settings.k.iter().len(),
        "size of a set, which was given as `k`",
    );
    Ok(())
}

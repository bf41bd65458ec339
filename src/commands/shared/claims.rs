//! Checks of the theory in a result. Each passes a claim that is weaker than can be shown.

use super::size::{SetSize, SizeSource};
use super::verifier::{agree, at_least, at_most, fail};
use crate::error::Result;
use crate::exact::Rational;
use crate::theory::{Case, Floors, Promise, SizeBounds, log2_of};
use dashu_int::UBig;
use dashu_ratio::RBig;
use std::f64::consts::LN_2;

pub fn check_floors(stated: Floors, shown: Floors) -> Result<()> {
    at_most("floor.theorem_3_3", stated.theorem_3_3, shown.theorem_3_3)?;
    at_most(
        "floor.corollary_6_2",
        stated.corollary_6_2,
        shown.corollary_6_2,
    )?;
    at_most("floor.counting", stated.counting, shown.counting)
}

/// The paper's formulas have one value each, and the counting bound may be looser.
pub fn check_size_bounds(stated: SizeBounds, shown: SizeBounds) -> Result<()> {
    at_least("bounds.counting", stated.counting, shown.counting)?;
    let printed = SizeBounds {
        counting: shown.counting,
        ..stated
    };
    agree("bounds", &printed, &shown)
}

pub fn check_promise(stated: Promise, shown: Promise) -> Result<()> {
    if stated.proven && !shown.proven {
        fail!("it is called proven, and is not");
    }
    at_most("norm", stated.norm, shown.norm)?;
    at_most("distance", stated.distance, shown.distance)?;
    at_least("log10_failure", stated.log10_failure, shown.log10_failure)?;
    at_most("floor", stated.floor, shown.floor)
}

/// The m from which something holds. An absent one is never.
pub fn check_least_m(name: &str, stated: Option<u64>, shown: Option<u64>) -> Result<()> {
    match (stated, shown) {
        (None, _) => Ok(()),
        (Some(stated), Some(shown)) => at_least(name, stated, shown),
        (Some(stated), None) => fail!("{name} is {stated}, and no such m can be shown"),
    }
}

/// Checks all of a size but an exact count itself.
pub fn check_set_size(size: &SetSize, case: Case) -> Result<()> {
    let counting = case.ln_counting() / LN_2;
    let Some(card) = &size.card else {
        agree("k.source", &size.source, &SizeSource::Counting)?;
        return at_least("k.log2", size.log2, counting);
    };
    if *card < 1.into() {
        fail!("a set has no members");
    }
    agree("log2", &size.log2, &log2_of(card))?;
    if size.source == SizeSource::Given {
        return Ok(());
    }
    if !card.0.is_int() {
        fail!("a set has {card} members");
    }
    at_most("log2", size.log2, counting.min(case.m as f64))
}

/// The numbers of targets at each distance must start with the members, and cover all 2^m.
pub fn check_histogram(histogram: &[Rational], card: Option<&Rational>, m: usize) -> Result<()> {
    let total = histogram
        .iter()
        .fold(RBig::ZERO, |sum, count| sum + &count.0);
    let are_counts = histogram
        .iter()
        .all(|count| count.0.is_int() && count.0 >= RBig::ONE);
    if !are_counts || histogram.first() != card || total != RBig::from(UBig::ONE << m) {
        fail!("the histogram does not start with card S_n and add up to 2^{m}");
    }
    Ok(())
}

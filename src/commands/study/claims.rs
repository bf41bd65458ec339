//! Checks what a study says of its samples and of the theory.

use super::plan::StudyPlan;
use super::result::{Judged, Study, StudyRow};
use super::sizes::KnownSize;
use super::tail::{Distribution, TailPoint};
use crate::commands::shared::{
    Verifier, agree, at_least, at_most, check_floors, check_histogram, check_least_m,
    check_promise, check_set_size, check_size_bounds, fail,
};
use crate::error::Result;
use crate::relu::crossover;
use crate::theory::{Case, Verdict};
use std::f64::consts::LN_2;

fn check_statement(stated: &Judged, row: &StudyRow, ln_k: f64, plan: &StudyPlan) -> Result<()> {
    let claim = stated.promise.claim;
    let case = plan.case(row.n);
    let level = plan.settings.level;
    let shown = claim.promise(case, Some(ln_k), level);
    check_promise(stated.promise, shown)?;
    check_least_m("least_m", stated.least_m, claim.least_m(case, None, level))?;
    at_most(
        "linear_output_norm",
        stated.linear_output_norm,
        shown.norm / 2.0,
    )?;
    agree(
        "verdict",
        &stated.verdict,
        &Verdict::of(&stated.promise, &row.ends()),
    )
}

fn check_tail_point(stated: &TailPoint, shown: TailPoint) -> Result<()> {
    agree("measured", &stated.measured, &shown.measured)?;
    agree("exact", &stated.exact, &shown.exact)?;
    at_most("the lower limit", stated.limits.0, shown.limits.0)?;
    at_least("the upper limit", stated.limits.1, shown.limits.1)?;
    at_most("theorem_3_3", stated.theorem_3_3, shown.theorem_3_3)?;
    at_most("corollary_6_2", stated.corollary_6_2, shown.corollary_6_2)?;
    at_most("counting", stated.counting, shown.counting)
}

/// `shown` is the row as this release would write it from the same samples and exact sizes.
fn check_theory(row: &StudyRow, shown: &StudyRow, plan: &StudyPlan) -> Result<()> {
    let (Some(floors), Some(bounds)) = (shown.floor, shown.bounds) else {
        let is_silent = row.floor.is_none()
            && row.bounds.is_none()
            && row.statements.is_empty()
            && row.tail.is_empty();
        if !is_silent {
            fail!("the theory speaks only of random targets");
        }
        return Ok(());
    };
    row.floor
        .map_or(Ok(()), |stated| check_floors(stated, floors))?;
    row.bounds
        .map_or(Ok(()), |stated| check_size_bounds(stated, bounds))?;
    let ln_k = shown.k.log2 * LN_2;
    for stated in &row.statements {
        check_statement(stated, row, ln_k, plan)
            .map_err(|error| error.about(stated.promise.claim.name()))?;
    }
    let ends = row.ends();
    let distribution = Distribution::new(plan.case(row.n), ln_k, &ends, row.histogram.as_deref());
    for stated in &row.tail {
        if ends.is_empty() {
            fail!("there is a tail, and no sample");
        }
        check_tail_point(stated, distribution.at(stated.t))
            .map_err(|error| error.about(format!("the tail at t = {}", stated.t)))?;
    }
    Ok(())
}

fn check_enclosure(row: &StudyRow, shown: &StudyRow, distinct: usize) -> Result<()> {
    if let Some(stated) = row.enclosure {
        let Some(shown) = shown.enclosure else {
            fail!("only samples of random targets give an enclosure")
        };
        at_most("enclosure.least", stated.least, shown.least)?;
        at_least("enclosure.most", stated.most, shown.most)?;
    }
    let own = row.enclosure.zip(row.floor);
    let own = own.map(|(enclosure, floors)| enclosure.looseness(floors, distinct));
    agree("looseness", &row.looseness, &own)
}

fn check_row(row: &StudyRow, shown: &StudyRow, distinct: usize, plan: &StudyPlan) -> Result<()> {
    agree("summary", &row.summary, &shown.summary)?;
    agree("samples", &row.samples, &shown.samples)?;
    agree("against_random", &row.against_random, &shown.against_random)?;
    agree("k.source", &row.k.source, &shown.k.source)?;
    check_set_size(
        &row.k,
        Case {
            m: distinct as u64,
            ..plan.case(row.n)
        },
    )?;
    if let Some(histogram) = &row.histogram {
        check_histogram(histogram, row.k.card.as_ref(), distinct)?;
    }
    check_theory(row, shown, plan)?;
    check_enclosure(row, shown, distinct)
}

/// The networks must have passed their check.
pub fn check_claims(study: &Study, plan: &StudyPlan, verifier: &mut Verifier) -> Result<()> {
    let sizes = study.results.iter().map(KnownSize::of).collect();
    let shown = plan.assemble(study.outcomes(), sizes, study.head.complete)?;
    agree("command", &study.head.command, &shown.head.command)?;
    let distinct = plan.distinct_points();
    for (row, shown) in study.results.iter().zip(&shown.results) {
        check_row(row, shown, distinct, plan)
            .map_err(|error| error.about(format!("n = {}", row.n)))?;
    }
    agree("until", &study.until, &shown.until)?;
    match (&study.contrast, &shown.contrast) {
        (Some(stated), Some(shown)) => {
            agree("contrast", &stated.size, &shown.size)?;
            check_least_m(
                "contrast.crossover",
                stated.crossover,
                crossover(study.domain.d),
            )?;
        }
        (Some(_), None) => fail!("only random targets have a contrast"),
        (None, _) => {}
    }
    let lists = study.lists().filter(|list| !list.samples.is_empty());
    verifier.checked(lists.count(), "summaries, against their samples");
    let with_theory = study.results.iter().filter(|row| row.floor.is_some());
    verifier.checked(
        with_theory.count(),
        "rows of floors, promises and verdicts, each no stronger than can be shown",
    );
    Ok(())
}

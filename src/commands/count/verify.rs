//! `verify` for a count.

use super::counter::CountPlan;
use super::largest;
use super::result::{CountResult, CountRow};
use super::settings::CountSettings;
use crate::commands::shared::{
    DescribedDomain, Ledger, SetSize, SizeSource, Verifier, agree, check_floors, check_histogram,
    check_set_size, check_size_bounds, check_units, fail,
};
use crate::control::{Context, Effort};
use crate::distance::Solver;
use crate::domain::Domain;
use crate::error::Result;
use crate::theory::Case;
use itertools::Itertools;

/// Checks all that follows from a row's size.
fn check_row(row: &CountRow, case: Case) -> Result<()> {
    let shown = match (&row.card, row.estimate, &row.partial) {
        (Some(card), None, None) => {
            let size = SetSize {
                source: SizeSource::Exact,
                log2: row.log2.unwrap_or(f64::MAX),
                card: Some(card.clone()),
            };
            check_set_size(&size, case)?;
            CountRow::exact(case, card.clone())
        }
        (None, Some(estimate), None) if (estimate.low..=estimate.high).contains(&estimate.log2) => {
            CountRow::estimated(case, estimate)
        }
        (None, None, Some(partial)) if partial.parts_done < partial.parts => {
            CountRow::unknown(case)
        }
        _ => fail!("the row is not one of a count, an estimate in its interval, or a share"),
    };
    agree("log2", &row.log2, &shown.log2)?;
    check_size_bounds(row.bounds, shown.bounds)?;
    for floors in [
        (row.floor, shown.floor),
        (row.estimated_floor, shown.estimated_floor),
    ] {
        match floors {
            (Some(stated), Some(shown)) => check_floors(stated, shown)?,
            (Some(_), None) => fail!("a floor has no size to rest on"),
            (None, _) => {}
        }
    }
    if let Some(histogram) = &row.histogram {
        check_histogram(histogram, row.card.as_ref(), case.m as usize)?;
    }
    let radius = row.histogram.as_ref().map(|histogram| histogram.len() - 1);
    agree("covering_radius", &row.covering_radius, &radius)
}

fn check_layout(count: &CountResult) -> Result<()> {
    check_units(&count.settings.n)?;
    let ns = count.results.iter().map(|row| row.n).collect_vec();
    let is_cut_short = ns.len() < count.settings.n.len();
    if !count.settings.n.starts_with(&ns) || (count.head.complete && is_cut_short) {
        fail!("the rows are not those that the settings ask for");
    }
    let cards = count.results.iter().filter_map(|row| row.card.as_ref());
    if !count.settings.largest && !cards.is_sorted() {
        fail!("a set shrinks as n grows");
    }
    Ok(())
}

fn check_hardest(row: &CountRow, plan: &CountPlan, context: &Context) -> Result<()> {
    let Some((hardest, radius)) = row.hardest.as_ref().zip(row.covering_radius) else {
        return Ok(());
    };
    let solver = Solver::within(&plan.input.domain, row.n, Effort::EXACT, context)?;
    let solver = solver.with_readout(plan.settings.readout);
    let found = solver.distances(hardest, &[row.n])?.remove(0);
    context.check()?;
    agree("the distance of the hardest target", &radius, &found.upper)
}

/// Counts the exact rows again, with no limit on the work: it is known to end.
fn count_again(count: &CountResult, domain: Domain, context: &Context) -> Result<()> {
    let exact = count.results.iter().filter(|row| row.card.is_some());
    let settings = CountSettings {
        n: exact.clone().map(|row| row.n).collect(),
        effort: Effort::EXACT,
        estimate: false,
        shard: None,
        ..count.settings
    };
    let input = DescribedDomain {
        domain,
        record: count.domain.clone(),
    };
    let plan = CountPlan {
        settings,
        input,
        list: None,
        prefers_exact: false,
    };
    let again = plan.run(&Ledger::new(Vec::new(), None), context)?;
    context.check()?;
    for (row, found) in exact.zip(&again.results) {
        agree("card", &row.card, &found.card)
            .and_then(|()| agree("histogram", &row.histogram, &found.histogram))
            .and_then(|()| check_hardest(row, &plan, context))
            .map_err(|error| error.about(format!("n = {}", row.n)))?;
    }
    Ok(())
}

pub fn verify(count: &CountResult, verifier: &mut Verifier) -> Result<()> {
    let domain = count.domain.verified(count.settings.seed)?;
    check_layout(count)?;
    for row in &count.results {
        check_row(row, count.case(row.n)).map_err(|error| error.about(format!("n = {}", row.n)))?;
    }
    verifier.checked(
        count.results.len(),
        "rows of floors and bounds, against their sizes",
    );
    let rows_with = |has: fn(&&CountRow) -> bool| count.results.iter().filter(has).count();
    let exact = rows_with(|row| row.card.is_some());
    if count.settings.largest {
        largest::verify(count, verifier)?;
    } else if verifier.lower {
        count_again(count, domain, verifier.context)?;
    }
    if verifier.lower {
        verifier.checked(exact, "exact sizes of S_n, counted again");
    } else {
        verifier.trusted(exact, "exact sizes of S_n, which `lower` counts again");
    }
    verifier.trusted(
        rows_with(|row| row.estimate.is_some()),
        "estimates, which prove nothing",
    );
    verifier.trusted(
        rows_with(|row| row.partial.is_some()),
        "shares of a count, which can be checked once it is whole",
    );
    Ok(())
}

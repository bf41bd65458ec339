//! `verify` for a contrast.

use super::result::{ContrastPoint, ContrastResult};
use super::settings::Contrast;
use crate::commands::shared::{Verifier, agree, at_most, check_least_m, fail};
use crate::commands::study::{
    End, LowerEnds, Measured, Slot, StatedEnds, Within, check_lower_ends, check_sample,
};
use crate::error::Result;
use crate::limits;
use crate::network::Readout;
use crate::relu::crossover;
use crate::theory::{Case, Level};

/// The lower ends of one search, whose networks are checked.
fn stated<'a>(
    search: &'a Measured,
    d: usize,
    m: usize,
    settings: &Contrast,
) -> Result<StatedEnds<'a>> {
    let (domain, mut targets) = (settings.domain(d, m)?, Vec::new());
    for (index, sample) in search.samples.iter().enumerate() {
        let target = settings.target(m, index);
        agree("index", &sample.index, &index)
            .and_then(|()| {
                check_sample(sample, &domain, &target, Readout::Plain, Within::Errors(0))
            })
            .map_err(|error| error.about(format!("sample {index}")))?;
        let slot = Slot {
            control: false,
            index,
        };
        let ends = vec![End::until(0, sample)];
        targets.push(LowerEnds { slot, target, ends });
    }
    Ok(StatedEnds {
        domain,
        readout: Readout::Plain,
        ns: Vec::new(),
        until: Some(0),
        most_units: 2,
        effort: settings.effort,
        targets,
    })
}

/// The lower ends on each domain that was searched.
pub fn lower_ends(result: &ContrastResult) -> Result<Vec<StatedEnds<'_>>> {
    let settings = result.settings.checked()?;
    let mut all = Vec::new();
    for (d, point) in result.points() {
        if let Some(search) = &point.search {
            all.push(stated(search, d, point.m, &settings)?);
        }
    }
    Ok(all)
}

fn check_search(
    search: &Measured,
    d: usize,
    m: usize,
    settings: &Contrast,
    verifier: &mut Verifier,
) -> Result<()> {
    let stated = stated(search, d, m, settings)?;
    let again = Measured::new(search.samples.clone(), Level::default().confidence);
    agree("summary", &search.summary, &again.summary)?;
    verifier.networks(stated.count());
    check_lower_ends(stated, verifier)
}

fn check_point(
    point: &ContrastPoint,
    d: usize,
    result: &ContrastResult,
    verifier: &mut Verifier,
) -> Result<()> {
    Case::new(d as u64, point.m as u64, 1, Readout::Plain)?;
    at_most("m", point.m, limits::POINTS)?;
    let shown = ContrastPoint::new(d, point.m);
    at_most("counting", point.counting, shown.counting)?;
    agree("one_layer", &point.one_layer, &shown.one_layer)?;
    agree("two_layers", &point.two_layers, &shown.two_layers)?;
    verifier.checked(1, "rows of sizes, against the formulas");
    let settings = &result.settings;
    let samples = point
        .search
        .as_ref()
        .map_or(0, |search| search.samples.len());
    if result.head.complete && settings.m.contains(&point.m) {
        agree("the number of samples", &samples, &settings.samples)?;
    }
    match &point.search {
        Some(search) => check_search(search, d, point.m, settings, verifier),
        None => Ok(()),
    }
}

pub fn verify(result: &ContrastResult, verifier: &mut Verifier) -> Result<()> {
    let settings = result.settings.checked()?;
    let ds: Vec<_> = result.results.iter().map(|row| row.d).collect();
    if !settings.d.starts_with(&ds) || (result.head.complete && ds != settings.d) {
        fail!("the rows are not those that the settings ask for");
    }
    for row in &result.results {
        check_least_m("crossover", row.crossover, crossover(row.d))?;
    }
    for (d, point) in result.points() {
        check_point(point, d, result, verifier)
            .map_err(|error| error.about(format!("d = {d}, m = {}", point.m)))?;
    }
    Ok(())
}

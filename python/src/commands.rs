//! Each command's settings, from its keywords.

use crate::errors::exception;
use crate::keywords::Keywords;
use crate::network::signum_network;
use crate::points::{points, targets};
use crate::record::NativeRecord;
use crate::work::with_runner;
use lbexplore::commands::bounds::Bounds;
use lbexplore::commands::count::{Count, MemberList};
use lbexplore::commands::depth::Depth;
use lbexplore::commands::explore::Explore;
use lbexplore::commands::fit::{Fit, NullKind};
use lbexplore::commands::linear::Linear;
use lbexplore::commands::memorise::Memorise;
use lbexplore::commands::study::{Search, StudySettings};
use lbexplore::{Command, Readout, Setting};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use std::path::PathBuf;

fn readouts(keywords: &Keywords) -> PyResult<Vec<Readout>> {
    let options = Readout::ALL
        .iter()
        .map(|&readout| (readout.name(), readout));
    let chosen = keywords.choices(Setting::Readout, options)?;
    Ok(if chosen.is_empty() {
        vec![Readout::Plain]
    } else {
        chosen
    })
}

fn search(keywords: &Keywords) -> PyResult<Search> {
    let mut search = Search::new(keywords.sizes(Setting::N)?);
    search.until = keywords.parsed(Setting::Until)?;
    search.readout = readouts(keywords)?;
    search.effort = keywords.effort()?;
    search.shard = keywords.parsed(Setting::Shard)?;
    Ok(search)
}

fn explore(keywords: &Keywords) -> PyResult<Explore> {
    let mut explore = Explore::new(points(keywords)?, []);
    explore.search = search(keywords)?;
    explore.level = keywords.level()?;
    keywords.set(Setting::Samples, &mut explore.samples)?;
    keywords.set(Setting::Seed, &mut explore.seed)?;
    Ok(explore)
}

/// `against_random` is a count, or `True` for the usual one.
#[derive(FromPyObject)]
enum Controls {
    Wanted(bool),
    Counted(usize),
}

fn fit(keywords: &Keywords) -> PyResult<Fit> {
    let mut fit = Fit::new(points(keywords)?, targets(keywords)?, []);
    fit.search = search(keywords)?;
    fit.samples = keywords.take(Setting::Samples)?;
    keywords.set(Setting::Seed, &mut fit.seed)?;
    fit.against_random = match keywords.take(Setting::AgainstRandom)? {
        None | Some(Controls::Wanted(false)) => 0,
        Some(Controls::Wanted(true)) => fit.samples.unwrap_or(StudySettings::DEFAULT_SAMPLES),
        Some(Controls::Counted(count)) => count,
    };
    let kinds = [
        ("uniform", NullKind::Uniform),
        ("shuffled", NullKind::Shuffled),
    ];
    fit.null = keywords.choice(Setting::Null, kinds)?.unwrap_or_default();
    let start = keywords.take::<String>(Setting::Start)?;
    fit.start = start
        .map(|json| signum_network(&json).map_err(exception))
        .transpose()?;
    Ok(fit)
}

fn depth(keywords: &Keywords) -> PyResult<Depth> {
    let mut depth = Depth::new(points(keywords)?, keywords.sizes(Setting::N)?);
    depth.targets = targets(keywords)?;
    depth.until = keywords.parsed(Setting::Until)?;
    depth.samples = keywords.take(Setting::Samples)?;
    depth.effort = keywords.effort()?;
    depth.shard = keywords.parsed(Setting::Shard)?;
    keywords.set(Setting::Seed, &mut depth.seed)?;
    Ok(depth)
}

fn linear(keywords: &Keywords) -> PyResult<Linear> {
    let mut linear = Linear::new(points(keywords)?, keywords.sizes(Setting::N)?);
    linear.targets = targets(keywords)?;
    linear.samples = keywords.take(Setting::Samples)?;
    linear.effort = keywords.effort()?;
    linear.shard = keywords.parsed(Setting::Shard)?;
    keywords.set(Setting::Seed, &mut linear.seed)?;
    Ok(linear)
}

fn count(keywords: &Keywords) -> PyResult<Count> {
    let mut count = Count::new(points(keywords)?, keywords.sizes(Setting::N)?);
    count.readout = readouts(keywords)?;
    count.effort = keywords.effort()?;
    count.shard = keywords.parsed(Setting::Shard)?;
    count.list = keywords.take(Setting::List)?.map(MemberList::File);
    keywords.set(Setting::Seed, &mut count.seed)?;
    keywords.set(Setting::Histogram, &mut count.histogram)?;
    keywords.set(Setting::Estimate, &mut count.estimate)?;
    keywords.set(Setting::Largest, &mut count.largest)?;
    Ok(count)
}

fn bounds(keywords: &Keywords) -> PyResult<Bounds> {
    let mut bounds = Bounds::new(1, 1, keywords.numbers(Setting::N)?);
    bounds.d = keywords.numbers(Setting::D)?;
    bounds.m = keywords.numbers(Setting::M)?;
    bounds.readout = readouts(keywords)?;
    bounds.level = keywords.level()?;
    bounds.k = keywords.parsed(Setting::K)?;
    keywords.set(Setting::R, &mut bounds.r)?;
    keywords.set(Setting::Figures, &mut bounds.figures)?;
    Ok(bounds)
}

fn memorise(keywords: &Keywords) -> PyResult<Memorise> {
    let mut memorise = Memorise::new(points(keywords)?, targets(keywords)?);
    memorise.samples = keywords.take(Setting::Samples)?;
    keywords.set(Setting::Seed, &mut memorise.seed)?;
    Ok(memorise)
}

fn run_command(
    command: impl Command + Send,
    keywords: Keywords,
    display: &Bound<'_, PyAny>,
) -> PyResult<NativeRecord> {
    let out = keywords.take::<PathBuf>(Setting::Out)?;
    with_runner(keywords, display, move |runner| {
        let request = runner.prepare(&command)?;
        runner.execute(&request, out.as_deref()).map(NativeRecord)
    })
}

#[pyfunction]
pub fn run(name: &str, keywords: Keywords, display: &Bound<'_, PyAny>) -> PyResult<NativeRecord> {
    match name {
        "explore" => run_command(explore(&keywords)?, keywords, display),
        "fit" => run_command(fit(&keywords)?, keywords, display),
        "depth" => run_command(depth(&keywords)?, keywords, display),
        "linear" => run_command(linear(&keywords)?, keywords, display),
        "count" => run_command(count(&keywords)?, keywords, display),
        "bounds" => run_command(bounds(&keywords)?, keywords, display),
        "memorise" => run_command(memorise(&keywords)?, keywords, display),
        _ => Err(PyValueError::new_err(format!(
            "there is no command {name:?}"
        ))),
    }
}

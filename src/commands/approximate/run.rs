//! Builds and measures the network for each N.

use super::result::{ApproximateResult, Approximation};
use super::settings::Approximate;
use crate::commands::shared::until_stopped;
use crate::control::Context;
use crate::error::Result;
use crate::relu::{Approximant, Formula, Size, steepest_ratio};
use crate::store::Head;
use itertools::Itertools;

const DIAGONAL_POINTS: usize = 400;
/// An exact weight, and its copies while it is evaluated.
const BYTES_PER_WEIGHT: f64 = 150.0;

fn diagonal(d: usize) -> impl Iterator<Item = Vec<f64>> {
    (0..DIAGONAL_POINTS).map(move |step| vec![(step as f64 + 0.5) / DIAGONAL_POINTS as f64; d])
}

/// Errors that are all rounding have no slope worth fitting.
pub fn slope(results: &[Approximation]) -> Option<f64> {
    let measurable = results
        .iter()
        .filter(|row| row.errors.l1_error > 10.0 * row.errors.float_drift + 1e-14);
    let points = measurable
        .map(|row| (libm::log(row.n as f64), libm::log(row.errors.l1_error)))
        .collect_vec();
    let mean = points.iter().map(|(x, _)| x).sum::<f64>() / points.len() as f64;
    let (rise, spread) = points.iter().fold((0.0, 0.0), |(rise, spread), (x, y)| {
        (rise + (x - mean) * y, spread + (x - mean) * (x - mean))
    });
    (points.len() > 1).then(|| rise / spread)
}

impl Approximation {
    pub(super) fn measure(
        approximant: Approximant,
        n: usize,
        bound: Option<f64>,
        formula: &Formula,
        context: &Context,
    ) -> Result<Self> {
        let d = approximant.d;
        Ok(Self {
            n,
            errors: approximant.errors(&formula.within(context), context)?,
            bound,
            size: Size::new(d, approximant.network.widths()),
            cells: approximant.side,
            delta: approximant.delta,
            diagonal: approximant.network.values_in_f64(diagonal(d))?,
            network: approximant.network,
        })
    }
}

/// The theorem's bound at N = `n`, unless a ratio this steep refutes its premise.
pub fn bound(settings: &Approximate, steepest_ratio: f64, n: usize) -> Option<f64> {
    let Approximate { d, holder, .. } = *settings;
    (steepest_ratio <= holder.nu * (1.0 + 1e-9)).then(|| holder.bound(d, n))
}

pub fn run(settings: &Approximate, context: &Context) -> Result<ApproximateResult> {
    let Approximate { d, holder, .. } = *settings;
    let formula = Formula::parse(&settings.function, d)?;
    let weights = settings
        .n
        .iter()
        .map(|&n| Approximant::most_parameters(d, n));
    context.reserve(
        weights.sum::<usize>() as f64 * BYTES_PER_WEIGHT,
        "the result",
        "shorten `n`",
    )?;
    let for_any_result = context.with_grace();
    let steepest_ratio = steepest_ratio(&formula.within(&for_any_result), d, holder.alpha)?;
    let diagonal = diagonal(d).map(|point| formula.at(&point)).try_collect()?;
    let approximate = |row: usize| {
        let n = settings.n[row];
        let approximant = Approximant::new(&formula.within(context), d, n, context)?;
        Approximation::measure(
            approximant,
            n,
            bound(settings, steepest_ratio, n),
            &formula,
            context,
        )
    };
    let results = until_stopped("networks", settings.n.len(), context, approximate)?;
    Ok(ApproximateResult {
        head: Head::new(Approximate::COMMAND, results.len() == settings.n.len()),
        settings: settings.clone(),
        steepest_ratio,
        slope: slope(&results),
        results,
        diagonal,
    })
}

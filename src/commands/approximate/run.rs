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
    ) -> Result<Self> {
        let d = approximant.d;
        Ok(Self {
            n,
            errors: approximant.errors(&|point| formula.at(point), &Context::default())?,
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
    let function = |point: &[f64]| formula.at(point);
    let steepest_ratio = steepest_ratio(&function, d, holder.alpha)?;
    let approximate = |row: usize| {
        let n = settings.n[row];
        let approximant = Approximant::new(&function, d, n, &Context::default())?;
        Approximation::measure(approximant, n, bound(settings, steepest_ratio, n), &formula)
    };
    let results = until_stopped("networks", settings.n.len(), context, approximate)?;
    Ok(ApproximateResult {
        head: Head::new(Approximate::COMMAND, results.len() == settings.n.len()),
        settings: settings.clone(),
        steepest_ratio,
        slope: slope(&results),
        results,
        diagonal: diagonal(d)
            .map(|point| function(&point))
            .collect::<Result<_>>()?,
    })
}

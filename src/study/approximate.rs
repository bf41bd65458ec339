//! `relu approximate`: Theorem 3.1's network for each N, and its measured errors.

use crate::control::{Context, in_order};
use crate::error::Result;
use crate::record::{Approximate, ApproximateSettings, Approximation, Command, Head};
use crate::relu::{Approximant, Formula, Size, steepest_ratio};
use itertools::Itertools;

const DIAGONAL_POINTS: usize = 400;

pub fn check(settings: &ApproximateSettings) -> Result<()> {
    settings.holder.checked()?;
    settings
        .n
        .iter()
        .try_for_each(|&n| Approximant::check_size(settings.d, n))?;
    Formula::parse(&settings.function, settings.d).map(drop)
}

fn diagonal(d: usize) -> impl Iterator<Item = Vec<f64>> {
    (0..DIAGONAL_POINTS).map(move |step| vec![(step as f64 + 0.5) / DIAGONAL_POINTS as f64; d])
}

/// Errors that are all rounding have no slope worth fitting.
fn slope(results: &[Approximation]) -> Option<f64> {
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
        let errors = approximant.errors(&|point| formula.at(point), &Context::default())?;
        let Approximant {
            network,
            d,
            side,
            delta,
        } = approximant;
        let (size, diagonal) = (
            Size::new(d, network.widths()),
            network.values_in_f64(diagonal(d))?,
        );
        Ok(Self {
            n,
            errors,
            bound,
            size,
            cells: side,
            delta,
            diagonal,
            network,
        })
    }
}

pub fn run(settings: &ApproximateSettings, context: &Context) -> Result<Approximate> {
    let ApproximateSettings { d, holder, .. } = *settings;
    let formula = Formula::parse(&settings.function, d)?;
    let function = |point: &[f64]| formula.at(point);
    let steepest_ratio = steepest_ratio(&function, d, holder.alpha)?;
    context.progress.begin("networks", settings.n.len());
    let results = in_order(
        settings.n.len(),
        || (),
        |(), row| {
            if context.stopped() {
                return Ok(None);
            }
            let n = settings.n[row];
            let bound = (steepest_ratio <= holder.nu * (1.0 + 1e-9)).then(|| holder.bound(d, n));
            let result = Approximation::measure(
                Approximant::new(&function, d, n, &Context::default())?,
                n,
                bound,
                &formula,
            )?;
            context.progress.advance();
            Ok(Some(result))
        },
    )?;
    Ok(Approximate {
        head: Head::new(Command::Approximate, results.len() == settings.n.len()),
        settings: settings.clone(),
        steepest_ratio,
        slope: slope(&results),
        results,
        diagonal: diagonal(d)
            .map(|point| function(&point))
            .collect::<Result<_>>()?,
    })
}

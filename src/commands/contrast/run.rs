//! Evaluates the formulas at many m, and searches at a few.

use super::result::{ContrastPoint, ContrastResult, ContrastRow};
use super::settings::Contrast;
use crate::commands::shared::until_stopped;
use crate::commands::study::{Measured, Sample};
use crate::control::Context;
use crate::distance::Solver;
use crate::error::{Error, Result};
use crate::relu::crossover;
use crate::store::Head;
use crate::theory::Level;
use itertools::Itertools;

/// The formulas are evaluated at every half power of two in this range of exponents.
const POWERS: std::ops::RangeInclusive<u32> = 3..=20;

/// Nothing, if the run was stopped first.
fn search(settings: &Contrast, d: usize, m: usize, context: &Context) -> Result<Option<Measured>> {
    let prepare = |()| Solver::within(&settings.domain(d, m)?, 2, settings.effort, context);
    let solver = match context.check().and_then(prepare) {
        Err(Error::Stopped) => return Ok(None),
        solver => solver?,
    };
    let sample = |index: usize| {
        let target = settings.target(m, index);
        let bracket = solver.least_units(&target, 0)?;
        Ok(Sample::new(index, Some(target), bracket))
    };
    let phase = format!("targets at d = {d}, m = {m}");
    let samples = until_stopped(&phase, settings.samples, context, sample)?;
    Ok(Some(Measured::new(samples, Level::default().confidence)))
}

pub fn run(settings: &Contrast, context: &Context) -> Result<ContrastResult> {
    let half_powers = POWERS.flat_map(|power| [1 << power, 3 << (power - 1)]);
    let ms = half_powers
        .chain(settings.m.iter().copied())
        .sorted()
        .dedup()
        .collect_vec();
    let mut results = Vec::new();
    let for_formulas = context.with_grace();
    for &d in &settings.d {
        let point = |&m: &usize| for_formulas.check().map(|()| ContrastPoint::new(d, m));
        let Ok(mut sizes) = ms.iter().map(point).collect::<Result<Vec<_>>>() else {
            break;
        };
        for point in sizes
            .iter_mut()
            .filter(|point| settings.m.contains(&point.m))
        {
            point.search = search(settings, d, point.m, context)?;
        }
        results.push(ContrastRow {
            d,
            crossover: crossover(d),
            sizes,
        });
    }
    Ok(ContrastResult {
        head: Head::new(Contrast::COMMAND, !context.stopped()),
        settings: settings.clone(),
        results,
    })
}

//! `relu contrast`: the units that fit a random labelling, shallow and deep, as m grows.

use crate::control::{Context, in_order};
use crate::distance::{Bracket, Solver};
use crate::domain::{Domain, Shape, Target};
use crate::error::{Error, Result};
use crate::record::{
    Command, Contrast, ContrastPoint, ContrastRow, ContrastSettings, Head, Measured, Sample,
};
use crate::relu::{Size, crossover};
use crate::theory::{Level, units_needed};
use itertools::{Itertools, iproduct};

/// The formulas are evaluated at every half power of two in this range of exponents.
const POWERS: std::ops::RangeInclusive<u32> = 3..=20;

pub fn check(settings: &ContrastSettings) -> Result<()> {
    iproduct!(&settings.d, &settings.m).try_for_each(|(&d, &m)| {
        Solver::check_size_for_until(m)?;
        Domain::generate(Shape::Uniform, d, m, settings.seed).map(drop)
    })
}

/// Nothing, if the run was stopped first.
fn search(
    settings: &ContrastSettings,
    d: usize,
    m: usize,
    context: &Context,
) -> Result<Option<Measured>> {
    let domain = Domain::generate(Shape::Uniform, d, m, settings.seed)?;
    let solver = match context
        .check()
        .and_then(|()| Solver::within(&domain, 2, settings.effort, context))
    {
        Err(Error::Stopped) => return Ok(None),
        solver => solver?,
    };
    context
        .progress
        .begin(&format!("targets at d = {d}, m = {m}"), settings.samples);
    let samples = in_order(
        settings.samples,
        || (),
        |(), index| {
            if context.stopped() {
                return Ok(None);
            }
            let target = Target::random(m, settings.seed, index as u64);
            let Bracket {
                lower,
                upper,
                network,
                ..
            } = solver.least_units(&target, 0)?;
            context.progress.advance();
            Ok(Some(Sample {
                index,
                name: None,
                target: Some(target),
                lower,
                upper,
                network,
                wrong_rows: None,
                p_value: None,
            }))
        },
    )?;
    Ok(Some(Measured::new(samples, Level::default().confidence)))
}

pub fn run(settings: &ContrastSettings, context: &Context) -> Result<Contrast> {
    let ms = POWERS
        .flat_map(|power| [1 << power, 3 << (power - 1)])
        .chain(settings.m.iter().copied());
    let ms = ms.sorted().dedup().collect_vec();
    let row = |&d: &usize| {
        let point = |&m: &usize| {
            Ok(ContrastPoint {
                m,
                counting: units_needed(d as u64, m as u64, Level::default()),
                one_layer: Size::of_one_layer(d, m),
                two_layers: Size::of_two_layers(d, m),
                search: if settings.m.contains(&m) {
                    search(settings, d, m, context)?
                } else {
                    None
                },
            })
        };
        Ok(ContrastRow {
            d,
            crossover: crossover(d),
            sizes: ms.iter().map(point).collect::<Result<_>>()?,
        })
    };
    let results = settings.d.iter().map(row).collect::<Result<_>>()?;
    Ok(Contrast {
        head: Head::new(Command::Contrast, !context.stopped()),
        settings: settings.clone(),
        results,
    })
}

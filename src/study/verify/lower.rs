//! Proves lower ends again, from nothing but the points and the targets.

use super::study::name;
use super::{agree, fail};
use crate::control::{Context, Effort, in_order};
use crate::distance::Solver;
use crate::domain::{Domain, Shape, Target};
use crate::error::Result;
use crate::record::{Contrast, Slot, Study};
use crate::study::{Plan, sizes};
use itertools::Itertools;

/// A resumed run may have proved more than a fresh one does, so the effort is raised twice.
const EFFORTS: [f64; 3] = [1.0, 4.0, 16.0];

/// The lower ends that are stated for one target.
struct Stated {
    slot: Slot,
    target: Target,
    distances: Vec<usize>,
    units: Option<usize>,
}

struct Question<'a> {
    domain: &'a Domain,
    ns: &'a [usize],
    until: Option<usize>,
    most_units: usize,
    effort: Effort,
}

impl Question<'_> {
    /// Fails if a network beats a lower end, and otherwise describes the first that stays unproved.
    fn unproved(&self, solver: &Solver, stated: &Stated) -> Result<Option<String>> {
        let distances = solver.distances(&stated.target, self.ns)?;
        let units = stated
            .units
            .and(self.until)
            .map(|errors| solver.least_units(&stated.target, errors))
            .transpose()?;
        let rows = self
            .ns
            .iter()
            .map(|&n| Some(n))
            .zip(distances)
            .zip(stated.distances.iter().copied());
        let rows = rows
            .chain(units.map(|bracket| (None, bracket)).zip(stated.units))
            .collect_vec();
        if let Some(((n, found), lower)) =
            rows.iter().find(|((_, found), lower)| found.upper < *lower)
        {
            fail!(
                "{}: the lower end {lower} is false, since a network reaches {}",
                name(stated.slot, *n),
                found.upper
            );
        }
        let short = rows.iter().find(|((_, found), lower)| found.lower < *lower);
        Ok(short.map(|((n, found), lower)| {
            format!(
                "{}: the lower end {lower} could be proved again only up to {}",
                name(stated.slot, *n),
                found.lower
            )
        }))
    }

    fn prove(&self, all: &[Stated], context: &Context) -> Result<usize> {
        let (mut open, mut first_fault) = (all.iter().collect_vec(), String::new());
        for factor in EFFORTS {
            let effort = if self.effort.is_exact() {
                self.effort
            } else {
                Effort::times(self.effort.scale(factor).min(1e9))?
            };
            let solver = Solver::within(self.domain, self.most_units, effort, context)?;
            context.progress.begin("targets", open.len());
            let faults = in_order(
                open.len(),
                || (),
                |(), task| {
                    let fault = self.unproved(&solver, open[task])?;
                    context.progress.advance();
                    context.check().map(|()| Some(fault))
                },
            )?;
            open = open
                .into_iter()
                .zip(&faults)
                .filter(|(_, fault)| fault.is_some())
                .map(|(stated, _)| stated)
                .collect();
            match faults.into_iter().flatten().next() {
                Some(fault) => first_fault = fault,
                None => {
                    return Ok(all
                        .iter()
                        .map(|stated| stated.distances.len() + stated.units.iter().len())
                        .sum());
                }
            }
        }
        fail!("{first_fault}")
    }
}

pub fn of_study(study: &Study, context: &Context) -> Result<usize> {
    let (plan, settings) = (Plan::of(study)?, &study.settings);
    let stated = study.outcomes().into_iter().map(|outcome| {
        let distances = outcome
            .brackets
            .iter()
            .map(|bracket| bracket.lower)
            .collect();
        let units = outcome.until.map(|bracket| bracket.lower);
        Ok(Stated {
            slot: outcome.slot,
            target: plan.target(outcome.slot)?,
            distances,
            units,
        })
    });
    let (domain, most_units) = (&plan.input.domain, plan.most_units());
    let question = Question {
        domain,
        ns: &settings.n,
        until: settings.until,
        most_units,
        effort: settings.effort,
    };
    let proved = question.prove(&stated.collect::<Result<Vec<_>>>()?, context)?;
    // The floors rest on the exact sizes, so those are counted again.
    let sizes = sizes::of_cheap_sets(&plan, context)?;
    context.check()?;
    for (row, found) in study
        .results
        .iter()
        .zip(sizes)
        .filter(|(row, _)| row.k.card.is_some())
    {
        agree(
            &format!("n = {}, card S_n", row.n),
            &row.k.card,
            &found.card,
        )?;
        agree(
            &format!("n = {}, the histogram", row.n),
            &row.histogram,
            &found.histogram,
        )?;
    }
    Ok(proved)
}

pub fn of_contrast(contrast: &Contrast, context: &Context) -> Result<usize> {
    let (seed, mut proved) = (contrast.settings.seed, 0);
    for (d, point) in contrast
        .results
        .iter()
        .flat_map(|row| row.sizes.iter().map(|point| (row.d, point)))
    {
        let Some(search) = &point.search else {
            continue;
        };
        let stated = search.samples.iter().map(|sample| Stated {
            slot: Slot {
                control: false,
                index: sample.index,
            },
            target: Target::random(point.m, seed, sample.index as u64),
            distances: Vec::new(),
            units: Some(sample.lower),
        });
        let domain = &Domain::generate(Shape::Uniform, d, point.m, seed)?;
        let question = Question {
            domain,
            ns: &[],
            until: Some(0),
            most_units: 2,
            effort: contrast.settings.effort,
        };
        let place = format!("d = {d}, m = {}", point.m);
        proved += question
            .prove(&stated.collect_vec(), context)
            .map_err(|error| error.about(place))?;
    }
    Ok(proved)
}

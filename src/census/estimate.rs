//! Estimates card S_n where it cannot be listed.
//!
//! The members on k + 1 points are extensions of those on the first k, each of which extends one
//! way or both. A population of members is extended a point at a time, and thinned at random when
//! it grows too large. The product of its growth factors is an unbiased estimate of card S_n.

use crate::bits::words;
use crate::control::{Context, Effort, Purpose, Stream};
use crate::distance::Membership;
use crate::domain::Domain;
use crate::error::Result;
use itertools::Itertools;
use rayon::prelude::*;
use statrs::distribution::{ContinuousCDF, StudentsT};

const REPEATS: usize = 32;
/// A small first run measures the variance, and sizes the one that is reported.
const PILOT_POPULATION: usize = 8;
/// The width of the interval that the population is sized for, in bits, at effort 1.
const INTENDED_WIDTH: f64 = 0.55;
const POPULATIONS: (f64, f64) = (64.0, 1024.0);
/// On a line, growth comes from rare members that a pilot misses; and membership is cheap there.
const LINE_FACTOR: f64 = 8.0;

/// log₂ of an estimated size, with a 95% interval. It proves nothing.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Estimate {
    /// The estimate.
    pub log2: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

struct Repeat {
    members: Vec<Vec<u64>>,
    log2: f64,
    stream: Stream,
}

impl Repeat {
    fn extend(
        &mut self,
        point: usize,
        membership: &Membership,
        population: usize,
        context: &Context,
    ) {
        let extensions = |member: &Vec<u64>| {
            let mut negative = member.clone();
            negative.resize(words::needed(point + 1), 0);
            let mut positive = negative.clone();
            words::flip(&mut positive, point);
            // One of the two is a member, so a first no saves the second search.
            let has_negative = !context.stopped() && membership.contains(&negative);
            let has_positive = !has_negative || membership.contains(&positive);
            [
                has_negative.then_some(negative),
                has_positive.then_some(positive),
            ]
        };
        let extended: Vec<_> = self
            .members
            .par_iter()
            .with_max_len(4)
            .flat_map_iter(extensions)
            .flatten()
            .collect();
        self.log2 += libm::log2(extended.len() as f64 / self.members.len() as f64);
        // Relatives are neighbours, so an even comb keeps more families alive than a free draw.
        let (kept, offset) = (
            population.min(extended.len()),
            self.stream.below(extended.len()),
        );
        self.members = (0..kept)
            .map(|tooth| extended[(tooth * extended.len() + offset) / kept].clone())
            .collect();
    }
}

fn run(
    domain: &Domain,
    n: usize,
    population: usize,
    streams: impl Iterator<Item = Stream>,
    context: &Context,
) -> Result<Estimate> {
    let mut repeats = streams
        .map(|stream| Repeat {
            members: vec![Vec::new()],
            log2: 0.0,
            stream,
        })
        .collect_vec();
    context.progress.begin("points", domain.m());
    for point in 0..domain.m() {
        let membership = Membership::new(
            &domain.subset(&(0..=point).collect_vec()),
            n,
            crate::Readout::Plain,
            context,
        )?;
        repeats
            .par_iter_mut()
            .for_each(|repeat| repeat.extend(point, &membership, population, context));
        context.check()?;
        context.progress.advance();
    }
    // The sizes, not their logarithms, are unbiased: average those, and carry the error over.
    let top = repeats.iter().map(|repeat| repeat.log2).fold(0.0, f64::max);
    let sizes = repeats
        .iter()
        .map(|repeat| libm::exp2(repeat.log2 - top))
        .collect_vec();
    let count = sizes.len() as f64;
    let mean = sizes.iter().sum::<f64>() / count;
    let variance = sizes
        .iter()
        .map(|size| (size - mean) * (size - mean))
        .sum::<f64>()
        / (count - 1.0);
    let quantile = StudentsT::new(0.0, 1.0, count - 1.0)
        .expect("there are several repeats")
        .inverse_cdf(0.975);
    let half_width = quantile * (variance / count).sqrt() / mean / std::f64::consts::LN_2;
    let log2 = top + libm::log2(mean);
    let rounded =
        |value: f64, round: fn(f64) -> f64| round(value.min(domain.m() as f64) * 1e4) / 1e4;
    Ok(Estimate {
        log2: rounded(log2, f64::round),
        low: rounded(log2 - half_width, f64::floor),
        high: rounded(log2 + half_width, f64::ceil),
    })
}

/// Estimates card S_n on distinct points. Four times the effort halves the interval.
pub fn estimate(
    domain: &Domain,
    n: usize,
    seed: u64,
    effort: Effort,
    context: &Context,
) -> Result<Estimate> {
    // The whole domain is the hardest step, so it is the one to refuse.
    let factor = if Membership::new(domain, n, crate::Readout::Plain, context)?.needs_search() {
        1.0
    } else {
        LINE_FACTOR
    };
    let mut order = (0..domain.m()).collect_vec();
    Stream::new(seed, Purpose::Estimate, 0).shuffle(&mut order);
    let domain = domain.subset(&order);
    let streams = |round: usize| {
        (1..=REPEATS).map(move |repeat| {
            Stream::new(seed, Purpose::Estimate, (round * REPEATS + repeat) as u64)
        })
    };
    let pilot = run(&domain, n, PILOT_POPULATION, streams(0), context)?;
    let excess = (pilot.high - pilot.low) / INTENDED_WIDTH;
    // A square would do if the pilot saw all the variance, but it misses more the wider it is.
    let needed = PILOT_POPULATION as f64 * excess * excess * excess;
    let population = effort
        .scale(factor * needed.clamp(POPULATIONS.0, POPULATIONS.1))
        .max(2.0);
    context.reserve(
        population * (REPEATS * (200 + domain.m())) as f64,
        "the estimate's population",
        "lower --effort",
    )?;
    run(&domain, n, population as usize, streams(1), context)
}

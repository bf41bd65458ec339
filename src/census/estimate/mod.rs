//! Estimates card S_n where it cannot be listed, with the search for distance 0 as the test of
//! membership: by sampling where enough random targets are members, and by growth elsewhere.

mod growth;
mod sampling;

use crate::control::{Context, Effort, Purpose, Stream};
use crate::distance::Membership;
use crate::domain::Domain;
use crate::error::Result;
use crate::network::Readout;
use itertools::Itertools;

/// log₂ of an estimated size, with a 95% interval. It proves nothing.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The estimate.
    pub log2: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

impl Estimate {
    /// Rounded outwards to four places, and within the 2^m functions on `points` points.
    fn new([low, log2, high]: [f64; 3], points: usize) -> Self {
        let rounded = |bits: f64, round: fn(f64) -> f64| round(bits.min(points as f64) * 1e4) / 1e4;
        Self {
            log2: rounded(log2, f64::round),
            low: rounded(low, f64::floor),
            high: rounded(high, f64::ceil),
        }
    }
}

/// One set, on points in a random order.
struct Survey<'a> {
    domain: Domain,
    n: usize,
    readout: Readout,
    seed: u64,
    effort: Effort,
    context: &'a Context,
}

/// Each stage draws its own numbers, so that no run depends on the draws that sized it.
#[derive(Clone, Copy)]
enum Stage {
    Order,
    SamplingPilot,
    Sampling,
    Start,
    GrowthPilot,
    Growth,
}

impl Survey<'_> {
    /// The test on the first `points` points.
    fn membership(&self, points: usize) -> Result<Membership> {
        let domain = self.domain.subset(&(0..points).collect_vec());
        Membership::new(&domain, self.n, self.readout, self.context)
    }

    fn stream(&self, stage: Stage, index: usize) -> Stream {
        stream(self.seed, stage, index)
    }
}

fn stream(seed: u64, stage: Stage, index: usize) -> Stream {
    Stream::new(seed, Purpose::Estimate, (stage as u64) << 56 | index as u64)
}

/// Estimates card S_n on distinct points. Four times the effort halves the interval.
pub fn estimate(
    domain: &Domain,
    n: usize,
    readout: Readout,
    seed: u64,
    effort: Effort,
    context: &Context,
) -> Result<Estimate> {
    let mut order = (0..domain.m()).collect_vec();
    stream(seed, Stage::Order, 0).shuffle(&mut order);
    let domain = domain.subset(&order);
    let survey = Survey {
        domain,
        n,
        readout,
        seed,
        effort,
        context,
    };
    // The whole domain is the hardest step, so it is the one to refuse.
    let whole = survey.membership(order.len())?;
    match survey.by_sampling(&whole)? {
        Some(estimate) => Ok(estimate),
        None => survey.by_growth(whole.needs_search()),
    }
}

//! What both methods of estimating work with: the test of membership, and random draws.

use crate::bits::words;
use crate::control::{Context, Effort, Purpose, Stream};
use crate::distance::Membership;
use crate::domain::Domain;
use crate::error::Result;
use crate::network::Readout;
use itertools::Itertools;

/// One set, and the means of estimating its size.
pub struct Survey<'a> {
    pub domain: Domain,
    pub n: usize,
    pub readout: Readout,
    pub seed: u64,
    pub effort: Effort,
    pub context: &'a Context,
}

/// Each stage draws its own numbers, so that no run depends on the draws that sized it.
#[derive(Clone, Copy)]
pub enum Stage {
    Order,
    SamplingPilot,
    Sampling,
    Start,
    GrowthPilot,
    Growth,
}

impl Survey<'_> {
    /// The test on the first `points` points.
    pub fn membership(&self, points: usize) -> Result<Membership> {
        let domain = self.domain.subset(&(0..points).collect_vec());
        Membership::new(&domain, self.n, self.readout, self.context)
    }

    pub fn stream(&self, stage: Stage, index: usize) -> Stream {
        Stream::new(
            self.seed,
            Purpose::Estimate,
            (stage as u64) << 56 | index as u64,
        )
    }

    /// Draw number `index` of a stage: a uniformly random function on the first `points` points.
    pub fn draw(&self, stage: Stage, index: usize, points: usize) -> Vec<u64> {
        let mut stream = self.stream(stage, index);
        words::from_fn(points, |_| stream.word() & 1 == 1)
    }
}

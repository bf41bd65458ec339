//! Simulated annealing (Kirkpatrick, Gelatt and Vecchi) over the dictionary. It gives upper ends only.
//!
//! A move takes one unit out and puts one back. It draws a slack with geometric odds, and picks
//! evenly among the choices that cost at most that much more than the present one. That is Neal's
//! slice sampling of the Boltzmann distribution, and needs only integers and one scan.

mod cells;
mod chain;
mod votes;

use super::poll::polls_stop;
use super::solution::Solution;
use super::variables::Variables;
use crate::bits::{Job, Kernel, Simd};
use crate::control::{Context, Purpose, Stream};
use crate::distance::schedule::odds;
use crate::distance::tuning::search::POLL_WORK;
use crate::distance::tuning::search::{CHAIN_WORK, COLD, HOT, STAGES};

use chain::Chain;
use rayon::prelude::*;

/// One cooling.
pub struct Cooling<'a> {
    pub variables: &'a Variables,
    pub n: usize,
    /// Its units are the first, and the others are drawn at random.
    pub start: Option<&'a Solution>,
    /// A cost at which to stop at once.
    pub goal: u32,
    pub work: f64,
    pub stream: &'a mut Stream,
    pub context: &'a Context,
}

impl Job for Cooling<'_> {
    type Output = Solution;

    fn run<S: Simd>(self, simd: S) -> Solution {
        let (costs, divisor) = self.coarse_costs();
        debug_assert!(costs.iter().copied().map(u32::from).sum::<u32>() <= u16::MAX.into());
        if !self.variables.readout.is_weighted_sum() {
            let chain = cells::Cells::new(self.variables, &costs, self.n, self.start, self.stream);
            self.cool(simd, chain, divisor)
        } else {
            let chain = votes::Votes::new(
                simd,
                self.variables,
                &costs,
                self.n,
                self.start,
                self.stream,
            );
            self.cool(simd, chain, divisor)
        }
    }
}

impl Cooling<'_> {
    /// Splits much work into independent chains, which threads can share.
    pub fn in_chains(self) -> Solution {
        match (self.work / CHAIN_WORK).sqrt() as usize {
            0 | 1 => Kernel::of(self.context).run(self),
            chains => self.best_of(chains),
        }
    }

    pub(super) fn best_of(self, chains: usize) -> Solution {
        let (seed, context) = (self.stream.word(), self.context);
        let cool = |chain: usize| {
            let found = Kernel::of(context).run(Cooling {
                work: self.work / chains as f64,
                stream: &mut Stream::new(seed, Purpose::Annealing, chain as u64),
                ..self
            });
            context.progress.subtask_ends();
            found
        };
        context.progress.round_begins();
        let results: Vec<_> = (0..chains).into_par_iter().map(cool).collect();
        let best = results.into_iter().min_by_key(|found| found.cost);
        best.expect("there is a chain")
    }

    /// The points' costs, divided so that their total fits 16 bits, and the divisor.
    fn coarse_costs(&self) -> (Vec<u16>, u32) {
        let total: u32 = self.variables.costs.iter().sum();
        let divisor = total / u32::from(u16::MAX) + 1;
        let coarse = self
            .variables
            .costs
            .iter()
            .map(|cost| (cost / divisor) as u16);
        (coarse.collect(), divisor)
    }

    fn cool(self, simd: impl Simd, mut chain: impl Chain, divisor: u32) -> Solution {
        let typical = self.variables.typical_cost;
        let size = f64::from(self.variables.costs.iter().sum::<u32>()) / typical;
        let points_per_unit = size / self.n.max(8) as f64;
        let warmth = typical / f64::from(divisor) * (points_per_unit / 8.0).sqrt().max(1.0);
        let (mut least, mut best) = (u32::MAX, chain.network());
        let (mut work, mut next_poll) = (0, POLL_WORK);
        for stage in 0..STAGES {
            let odds = odds(HOT * warmth, COLD * warmth, stage as f64 / STAGES as f64);
            let stage_end = (self.work * (stage + 1) as f64 / STAGES as f64) as usize;
            let is_over = simd.enter(
                #[inline(always)]
                || {
                    while work < stage_end {
                        let (cost, spent) =
                            chain.step(simd, self.stream.geometric(odds), self.stream);
                        work += spent;
                        if cost < least {
                            (least, best) = (cost, chain.network());
                        }
                        if least <= self.goal / divisor
                            || polls_stop(work, &mut next_poll, self.context)
                        {
                            return true;
                        }
                    }
                    false
                },
            );
            if is_over {
                break;
            }
        }
        let (units, bias) = best;
        let units = units
            .into_iter()
            .map(|(weight, unit)| (weight.into(), unit));
        Solution::new(self.variables, units.collect(), bias.into())
    }
}

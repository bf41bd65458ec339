//! Training: gradient descent on a smooth loss that is sharpened slowly into the count of errors. This
//! is graduated optimisation (Blake and Zisserman, "Visual Reconstruction").
//!
//! A step takes two matrix products in integers. Its first steps are too long to settle, which shakes
//! the units apart as noise would. Every few passes a survey finds the rows near a margin, and the steps
//! between see only those, as in the shrinking of Joachims's SVM solver. A large batch is split among
//! the threads in fixed parts, whose sums are added in order.

mod loss;
mod network;
#[cfg(test)]
mod tests;

use super::float_network::FloatNetwork;
use super::landscape::Landscape;
use super::real::RealNetwork;
use crate::bits::{Kernel, PICKED};
use crate::control::{Context, Stream};
use crate::distance::integer_rows::Rows;
use crate::distance::tuning::local::{self as tuning, Recipe};
use itertools::Itertools;
use loss::{Differentiating, Gradient, Pass, Survey, Surveying};
use network::{SoftNetwork, SoftUnit, Step};
use rayon::prelude::*;

/// The output that is trained, and where training starts.
#[derive(Clone, Copy)]
pub enum Start<'a> {
    /// Random units with equal weights, and a tie at +1. That suits random targets best.
    Vote,
    /// The product of two such votes, which is a member of the class `any` alone.
    Product,
    /// These units, and random ones until there are some to spare. The output is learnt, and the units
    /// that add least are merged. That finds a planted network far more often than one of its own size.
    Wide(&'a FloatNetwork),
    /// This network with its own output, on a step that is narrow from the start.
    Near(&'a FloatNetwork),
}

/// Trains networks for one target.
pub struct Trainer<'a> {
    rows: &'a Rows,
    landscape: &'a Landscape<'a>,
    surpluses: Vec<f32>,
    context: &'a Context,
    /// Hears of each further share of a try that is done.
    advance: &'a (dyn Fn(f64) + Sync),
}

impl<'a> Trainer<'a> {
    pub fn new(
        rows: &'a Rows,
        landscape: &'a Landscape,
        context: &'a Context,
        advance: &'a (dyn Fn(f64) + Sync),
    ) -> Self {
        let surplus = |&point: &u32| -landscape.stakes[point as usize] as f32;
        Self {
            surpluses: rows.points.iter().map(surplus).collect(),
            rows,
            landscape,
            context,
            advance,
        }
    }

    /// The best network of `n` units on the way, which ends early at a cost of `goal`. `effort` scales
    /// its length. `None` if that is too short to be of use, and after a stop.
    pub fn train(
        &self,
        start: Start,
        n: usize,
        goal: u32,
        effort: f64,
        stream: &mut Stream,
    ) -> Option<RealNetwork> {
        let (len, rank) = (self.surpluses.len(), self.rows.rank);
        let recipe = match start {
            Start::Vote | Start::Product if self.rows.is_lattice => {
                Recipe::for_lattice(n, len, rank)
            }
            Start::Vote | Start::Product => Recipe::for_votes(n, len, rank),
            Start::Wide(_) => Recipe::for_structure(n),
            Start::Near(_) => Recipe::MENDING,
        };
        let passes = effort
            * recipe
                .passes
                .min(tuning::affordable_passes(n + recipe.spare, len, rank));
        if passes < tuning::LEAST_PASSES {
            return None;
        }
        let mut network = self.first_network(start, n, recipe.spare, stream);
        let spare = network.units.len() - n;
        let batches = recipe.batches.max((tuning::LEAST_STEPS / passes) as usize);
        let between_surveys = (passes / tuning::LEAST_SURVEYS).clamp(1.0, tuning::BETWEEN_SURVEYS);
        let counted = self.surpluses.iter().positions(|&surplus| surplus != 0.0);
        let mut counted = counted.map(|index| index as u32).collect_vec();
        // Long steps forget their start, so only other batches make one try differ from the next.
        stream.shuffle(counted.as_chunks_mut::<8>().0);

        // Work is counted in rows of a step, and the schedule follows the work.
        let (mut work, mut best) = (0, None::<(i64, SoftNetwork)>);
        let progress = |work: usize| (work as f64 / (passes * len as f64)).min(1.0) as f32;
        while !self.context.stopped() {
            let phase = recipe.at(progress(work));
            while network.units.len() > n + (spare as f32 * phase.spare) as usize {
                network.merge_one();
            }
            let Survey { cost, awake } =
                self.survey(&network, &counted, recipe.reach * phase.width);
            let cost = cost + i64::from(self.landscape.base_cost);
            if network.units.len() == n && best.as_ref().is_none_or(|(least, _)| cost < *least) {
                best = Some((cost, network.clone()));
            }
            let is_good = best
                .as_ref()
                .is_some_and(|(cost, _)| *cost <= i64::from(goal));
            if is_good || progress(work) == 1.0 {
                break;
            }
            let before = work;
            work += len / 2 + PICKED;
            let batches = awake.chunks(awake.len().div_ceil(batches).max(1));
            for batch in (0..between_surveys as usize).flat_map(|_| batches.clone()) {
                self.step(&mut network, batch, &recipe, progress(work));
                work += batch.len() + PICKED / 2;
            }
            (self.advance)(f64::from(progress(work) - progress(before)));
        }
        best.map(|(_, network)| network.real(rank))
    }

    fn first_network(
        &self,
        start: Start,
        n: usize,
        spare: usize,
        stream: &mut Stream,
    ) -> SoftNetwork {
        let (mut units, mut bias, mut second) = (Vec::new(), 0.0, 0);
        if let Start::Wide(known) | Start::Near(known) = start {
            let heaviest = known.units.iter().map(|unit| unit.weight).fold(1, i32::max) as f32;
            let known_units = known.units.iter();
            units.extend(
                known_units.map(|unit| SoftUnit::new(unit.weight as f32 / heaviest, &unit.form)),
            );
            bias = known.bias_without_ties() as f32 / heaviest;
        } else {
            if matches!(start, Start::Product) {
                second = tuning::second_vote(n);
            }
            bias += f32::from((n - second).is_multiple_of(2));
        }
        // New units must not outvote known ones.
        let weight = if units.is_empty() { 1.0 } else { 0.1 };
        while units.len() < n + spare {
            let factors = (0..self.rows.rank).map(|_| stream.normal() as f32);
            units.push(SoftUnit::new(weight, &factors.collect_vec()));
        }
        SoftNetwork::new(units, bias, second)
    }

    /// Runs a job on each part of `indices`, and returns their outputs in order.
    fn in_parts<T: Send>(
        &self,
        network: &SoftNetwork,
        indices: &[u32],
        width: f32,
        job: impl Fn(Kernel, Pass) -> T + Sync,
    ) -> Vec<T> {
        let (kernel, forms) = (Kernel::of(self.context), network.integer_forms());
        let part = |indices: &[u32]| {
            let pass = Pass {
                rows: self.rows,
                surpluses: &self.surpluses,
                indices,
                network,
                forms: &forms,
                width,
            };
            job(kernel, pass)
        };
        let size = tuning::rows_in_a_part(network.units.len(), indices.len(), self.rows.rank);
        if indices.len() < 2 * size {
            return vec![part(indices)];
        }
        let parts = indices.par_chunks(size.next_multiple_of(PICKED));
        parts.map(part).collect()
    }

    fn survey(&self, network: &SoftNetwork, indices: &[u32], width: f32) -> Survey {
        let job = |kernel: Kernel, pass: Pass| kernel.run(Surveying(pass));
        let mut survey = Survey::default();
        for part in self.in_parts(network, indices, width, job) {
            survey.cost += part.cost;
            survey.awake.extend(part.awake);
        }
        survey
    }

    fn gradient(
        &self,
        network: &SoftNetwork,
        indices: &[u32],
        width: f32,
        tolerance: f32,
        learns_output: bool,
    ) -> Gradient {
        let typical = self.landscape.typical_weight as f32;
        let job = |kernel: Kernel, pass: Pass| {
            kernel.run(Differentiating {
                pass,
                tolerance,
                typical,
                learns_output,
            })
        };
        let parts = self.in_parts(network, indices, width, job).into_iter();
        parts.reduce(Gradient::plus).expect("there is a part")
    }

    fn step(&self, network: &mut SoftNetwork, batch: &[u32], recipe: &Recipe, progress: f32) {
        if self.context.stopped() {
            return;
        }
        let (phase, output_rate) = (recipe.at(progress), recipe.output_rate);
        let gradient = self.gradient(
            network,
            batch,
            phase.width,
            phase.tolerance,
            output_rate > 0.0,
        );
        Kernel::of(self.context).run(Step {
            network,
            gradient,
            rate: phase.rate,
            output_rate,
        });
    }
}

//! Upper ends where the dictionary is too large to list. All here is in rounded numbers, and the
//! checker says what a network really costs.
//!
//! No one method suits every target. A smooth loss finds structure, annealing suits noise, and a
//! small change may mend a network that is nearly right. So each has one try, and the rest of the
//! work goes mostly to the one that did best.

mod anneal;
mod decided;
mod directions;
mod float_network;
mod landscape;
mod margin;
mod real;
mod refit;
mod separable;
mod smooth;
mod state;
mod stock;
#[cfg(test)]
mod tests;

pub use directions::Staircases;
pub use separable::Separability;

use super::best_bounds::BestBounds;
use super::budgets;
use super::instance::Instance;
use crate::control::{Purpose, Stream};
use crate::error::Result;
use crate::network::SignumNetwork;
use anneal::{Annealer, Cooling, random_form};
use float_network::{FloatNetwork, FloatUnit, Priced};
use landscape::Landscape;
use rayon::prelude::*;
use real::RealNetwork;
use smooth::Trainer;
use std::sync::OnceLock;
use stock::Stock;

/// A budget at effort 1 is shared among this many tries. Both more and longer tries take up more.
const TRIES: f64 = 7.0;
/// Tries run this many at a time, and then share their best network.
const AT_ONCE: usize = 4;
/// A target with structure, or a run's only one, may have this many times the tries.
const BONUS: usize = 8;
/// They end early when this many times the usual number have brought no gain.
const PATIENCE: usize = 3;

#[derive(Clone, Copy, PartialEq)]
enum Method {
    /// Cool the best network a little.
    Polish,
    /// Train a smooth network from random units.
    Train,
    /// Train one from the best network and some spare units.
    Retrain,
    /// Anneal from a high temperature.
    Melt,
}

/// What one search is asked for.
#[derive(Clone, Copy)]
pub struct Task {
    pub n: usize,
    /// The search ends at this cost.
    pub goal: u32,
    pub is_only_target: bool,
}

/// The searches for one target. Each n starts from the best network of the one before.
pub struct LocalSearch<'a> {
    instance: Instance<'a>,
    landscape: Landscape<'a>,
    trainer: OnceLock<Trainer>,
    best: Priced,
    /// Numbers the random streams.
    tries: u64,
}

impl<'a> LocalSearch<'a> {
    pub fn new(instance: Instance<'a>) -> Self {
        Self {
            instance,
            landscape: Landscape::new(&instance.prepared.coordinates().columns, instance.problem),
            trainer: OnceLock::new(),
            best: Priced {
                cost: u32::MAX,
                float_network: FloatNetwork::default(),
            },
            tries: 0,
        }
    }

    /// Hands the best network to the checker, if it seems to improve the bracket of `n_index`.
    pub fn offer_to(&self, bounds: &mut BestBounds, n_index: usize) -> Result<()> {
        self.best.offer_to(self.instance, bounds, n_index)
    }

    /// Goes on from `start` if it is no worse than the best so far, so that a search can drift.
    fn consider(&mut self, start: Priced) {
        if start.cost <= self.best.cost {
            self.best = start;
        }
    }

    pub fn consider_float_network(&mut self, float_network: FloatNetwork) {
        self.consider(self.annealer(0).state(&float_network).priced());
    }

    /// Goes on from an exact network, if its `cost` is the least so far.
    pub fn consider_network(&mut self, network: &SignumNetwork, cost: u32) {
        if cost < self.best.cost && !self.instance.prepared.context.stopped() {
            let float_network = self.rounded(&RealNetwork::of(network, self.instance.prepared));
            self.consider(Priced {
                cost,
                float_network,
            });
        }
    }

    pub fn search(&mut self, task: Task) {
        use Method::{Melt, Polish, Retrain, Train};
        let (points, d) = (self.landscape.points(), self.landscape.dimensions());
        let task = Task {
            n: task.n.min(budgets::most_units(points, d)),
            ..task
        };
        if self.is_done(task) {
            return;
        }
        let (count, work) = self.shared_out(budgets::local(task.n, points, d));
        let attempt = |search: &Self, &method: &Method, stream: &mut Stream| {
            search.attempt(method, task, work, stream)
        };
        let first = &[Train, Melt, Polish][..count.min(3)];
        let favourites = match self.run(first, task, attempt)[..] {
            [trained, melted, ..] if melted < trained => [Melt, Melt, Polish, Retrain],
            _ => [Train, Retrain, Train, Polish],
        };
        let (mut done, mut last_gain) = (first.len(), first.len());
        while !self.is_done(task) {
            let allowed = match task.is_only_target || self.has_structure(task.n) {
                true => (BONUS * count).min(last_gain + PATIENCE * count),
                false => count,
            };
            if done >= allowed {
                break;
            }
            let (round, before) = (&favourites[..AT_ONCE.min(allowed - done)], self.best.cost);
            self.run(round, task, attempt);
            done += round.len();
            if self.best.cost < before {
                last_gain = done;
            }
        }
    }

    /// Anneals among the units `forms`, and polishes the result.
    pub fn search_among(&mut self, forms: Vec<Vec<f32>>, task: Task) {
        if forms.is_empty() || self.is_done(task) {
            return;
        }
        let stock = Stock::new(forms, self.landscape.columns);
        let (count, work) = self.shared_out(budgets::stock(task.n, self.landscape.points()));
        let attempt = |search: &Self, (): &(), stream: &mut Stream| {
            let annealer = search.annealer(task.goal);
            let start = search.grown(&FloatNetwork::default(), task.n, work, stream);
            let cooled = annealer.cool(&start, Cooling::among(&stock, 0.8 * work), stream);
            annealer.cool(&cooled.float_network, Cooling::gentle(0.2 * work), stream)
        };
        let count = if task.is_only_target {
            PATIENCE * count
        } else {
            count
        };
        for round in vec![(); count].chunks(AT_ONCE) {
            if self.is_done(task) {
                break;
            }
            self.run(round, task, attempt);
        }
    }

    /// The number of tries that a budget for effort 1 gives, and the work of each.
    fn shared_out(&self, budget: f64) -> (usize, f64) {
        let factor = self.instance.prepared.effort.factor();
        let count = (TRIES * factor.sqrt()).ceil();
        (count as usize, budget * factor / count)
    }

    fn is_done(&self, task: Task) -> bool {
        self.best.cost <= task.goal || self.instance.prepared.context.stopped()
    }

    /// Whether the best network is better than counting lets one hope of a random target.
    fn has_structure(&self, n: usize) -> bool {
        let points = self.landscape.points() as f64;
        let parameters = (n * (self.landscape.dimensions() + 1)) as f64;
        let log_count = parameters * (1.0 + libm::log(points / parameters).max(0.0));
        let luck = self.landscape.typical_weight * (points * log_count / 2.0).sqrt();
        let half = f64::from(self.instance.problem.weights.iter().sum::<u32>()) / 2.0;
        f64::from(self.best.cost) < half - luck
    }

    /// Makes one try of each of `choices`, keeps the best network, and returns their costs.
    fn run<T: Sync>(
        &mut self,
        choices: &[T],
        task: Task,
        attempt: impl Fn(&Self, &T, &mut Stream) -> Priced + Sync,
    ) -> Vec<u32> {
        let with_stream = |(place, choice): (usize, &T)| {
            let index = (task.n as u64) << 40 | (self.tries + place as u64);
            attempt(
                self,
                choice,
                &mut Stream::keyed(&self.instance.problem.positive, Purpose::Annealing, index),
            )
        };
        let found: Vec<Priced> = choices.par_iter().enumerate().map(with_stream).collect();
        self.tries += choices.len() as u64;
        let costs = found.iter().map(|priced| priced.cost).collect();
        found.into_iter().for_each(|priced| self.consider(priced));
        costs
    }

    fn annealer(&self, goal: u32) -> Annealer<'_> {
        Annealer {
            landscape: &self.landscape,
            readout: self.instance.readout,
            goal,
            context: &self.instance.prepared.context,
        }
    }

    fn attempt(&self, method: Method, task: Task, work: f64, stream: &mut Stream) -> Priced {
        let (annealer, best) = (self.annealer(task.goal), &self.best.float_network);
        let trained = match method {
            Method::Train => self.trained(&FloatNetwork::default(), task.n, 0.4 * work, stream),
            Method::Retrain => self.trained(best, task.n, 0.4 * work, stream),
            Method::Polish | Method::Melt => None,
        };
        let (start, cooling) = match trained {
            Some(trained) => (trained, Cooling::gentle(0.5 * work)),
            None if method == Method::Melt => {
                let mut start = self.grown(best, task.n, work, stream);
                // Equal weights leave every unit some points to decide.
                start.units.iter_mut().for_each(|unit| unit.weight = 2);
                start.bias = start.bias.signum();
                (start, Cooling::thorough(0.9 * work))
            }
            None => (
                self.grown(best, task.n, work, stream),
                Cooling::gentle(0.9 * work),
            ),
        };
        let cooled = annealer.cool(&start, cooling, stream);
        refit::refit(&annealer, cooled, 0.3 * work)
    }

    /// `float_network` with random units added: up to `n`, or as many as `work` can place.
    fn grown(
        &self,
        float_network: &FloatNetwork,
        n: usize,
        work: f64,
        stream: &mut Stream,
    ) -> FloatNetwork {
        let placeable = (work / anneal::visit_work(&self.landscape, None) / 2.0) as usize;
        let mut grown = float_network.clone();
        while grown.units.len() < n.min(float_network.units.len() + placeable.max(8)) {
            let form = random_form(&self.landscape, stream);
            grown.units.push(FloatUnit { weight: 2, form });
        }
        grown
    }

    /// `None` if `work` is too little to train so many units.
    fn trained(
        &self,
        start: &FloatNetwork,
        n: usize,
        work: f64,
        stream: &mut Stream,
    ) -> Option<FloatNetwork> {
        const LEAST_STEPS: usize = 100;
        /// Merging a spare unit compares every two.
        const MOST_UNITS: usize = 64;
        let steps = (work / Trainer::step_work(n, self.landscape.dimensions())) as usize;
        if steps < LEAST_STEPS || n.max(start.units.len()) > MOST_UNITS {
            return None;
        }
        let trainer = self.trainer.get_or_init(|| {
            let stream = &mut Stream::keyed(&self.instance.problem.positive, Purpose::Annealing, 0);
            Trainer::new(&self.landscape, stream)
        });
        let trained = trainer.train(n, start, steps, stream, &self.instance.prepared.context);
        Some(self.rounded(&trained))
    }

    fn rounded(&self, trained: &RealNetwork) -> FloatNetwork {
        trained.rounded(
            &self.landscape,
            self.instance.readout.is_closed_under_negation(),
        )
    }
}

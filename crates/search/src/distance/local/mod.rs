//! Upper ends where the dictionary is too large to list. All here is in rounded numbers, and the
//! checker says what a network really costs.
//!
//! In many dimensions, training a smooth network does nearly all. In few, no one method suits every
//! target: each has one try, and the rest of the work goes mostly to the one that did best.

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
use super::instance::Instance;
use super::meter::Meter;
use super::tuning::local::{
    AT_ONCE, MOST_ANNEALED_DIMENSIONS, MOST_QUICK_DIMENSIONS, MOST_TABULATED, Tries,
};
use super::{budgets, one_unit};
use crate::control::{Purpose, Stream};
use crate::error::Result;
use crate::network::SignumNetwork;
use anneal::{Annealer, Cooling, random_form};
use float_network::{FloatNetwork, FloatUnit, Priced};
use itertools::Itertools;
use landscape::Landscape;
use rayon::prelude::*;
use real::RealNetwork;
use smooth::{Start, Trainer};
use stock::Stock;

#[derive(Clone, Copy, PartialEq)]
enum Method {
    /// Train a vote of equal weights.
    Vote,
    /// Train the product of two such votes.
    Product,
    /// Train random units, with some to spare, and their weights.
    Train,
    /// The same from the best network.
    Retrain,
    /// Anneal from a high temperature.
    Melt,
    /// Move the best network a little: by annealing, or else by training.
    Polish,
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
    best: Priced,
    /// Numbers the random streams.
    tries: u64,
    pub meter: Meter<'a>,
}

impl<'a> LocalSearch<'a> {
    pub fn new(instance: Instance<'a>) -> Self {
        Self {
            instance,
            landscape: Landscape::new(&instance.prepared.coordinates().columns, instance.problem),
            best: Priced {
                cost: u32::MAX,
                float_network: FloatNetwork::default(),
            },
            tries: 0,
            meter: Meter::new(&instance.prepared.context),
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
        use Method::{Melt, Polish, Product, Retrain, Train, Vote};
        let (points, d) = (self.landscape.points(), self.landscape.dimensions());
        let task = Task {
            n: task.n.min(budgets::most_units(points, d)),
            ..task
        };
        if self.is_done(task) {
            return;
        }
        let tries = self.tries(task);
        let (usual, length) = self.shared_out(tries.usual);
        let attempt = |search: &Self, &method: &Method, stream: &mut Stream| {
            search.attempt(method, task, length, stream)
        };
        if task.n == 1
            && d <= MOST_QUICK_DIMENSIONS
            && one_unit::is_promising(self.instance.prepared)
        {
            self.run(&[Vote], task, attempt);
            return;
        }
        let mut first = match self.is_annealed() {
            true => [Vote, Train, Melt, Polish][..usual.min(4)].to_vec(),
            // Only a network that was given has so many units already.
            false if task.n > 1 && self.best.float_network.units.len() == task.n => {
                vec![Vote, Polish]
            }
            false => vec![Vote],
        };
        if !self.instance.readout.is_weighted_sum() && (2..=MOST_TABULATED).contains(&task.n) {
            first.push(Product);
        }
        let costs = self.run(&first, task, attempt);
        let winner = first[costs.iter().position_min().expect("there is a first try")];
        let (mut done, mut last_gain) = (first.len(), first.len());
        let scaled = |count: f64| (count * usual as f64 / tries.usual) as usize;
        while !self.is_done(task) {
            let gets_more = task.is_only_target || self.has_structure(task.n);
            let allowed = match gets_more {
                true => scaled(tries.most).min(last_gain + scaled(tries.patience)),
                false => usual,
            };
            if done >= allowed {
                break;
            }
            let favourites = match (gets_more, self.is_annealed()) {
                (false, false) => [winner; AT_ONCE],
                (false, true) => [winner, Vote, Polish, winner],
                (true, _) => [Train, Retrain, winner, Polish],
            };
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
        let Tries {
            usual, patience, ..
        } = Tries::ANNEALED;
        let (count, length) = self.shared_out(usual);
        let work = length * budgets::stock(task.n, self.landscape.points()) / usual;
        let attempt = |search: &Self, (): &(), stream: &mut Stream| {
            let annealer = search.annealer(task.goal);
            let start = search.grown(&FloatNetwork::default(), task.n, work, stream);
            let cooled = annealer.cool(&start, Cooling::among(&stock, 0.8 * work), stream);
            annealer.cool(&cooled.float_network, Cooling::gentle(0.2 * work), stream)
        };
        let count = if task.is_only_target {
            count * (patience / usual) as usize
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

    /// The number of tries at this effort, for so many at effort 1, and how many times as long each is.
    fn shared_out(&self, usual: f64) -> (usize, f64) {
        let factor = self.instance.prepared.effort.factor();
        let count = (usual * factor.sqrt()).ceil();
        (count as usize, usual * factor / count)
    }

    fn tries(&self, task: Task) -> Tries {
        Tries::new(task.n, self.landscape.points(), self.landscape.dimensions())
    }

    fn is_annealed(&self) -> bool {
        self.landscape.dimensions() <= MOST_ANNEALED_DIMENSIONS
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

    fn attempt(&self, method: Method, task: Task, length: f64, stream: &mut Stream) -> Priced {
        let (annealer, best) = (self.annealer(task.goal), &self.best.float_network);
        let (points, d) = (self.landscape.points(), self.landscape.dimensions());
        let work = length * budgets::local(task.n, points, d) / Tries::ANNEALED.usual;
        let nothing = FloatNetwork::default();
        let start = match method {
            Method::Vote => Some(Start::Vote),
            Method::Product => Some(Start::Product),
            Method::Train => Some(Start::Wide(&nothing)),
            Method::Retrain => Some(Start::Wide(best)),
            Method::Polish if !self.is_annealed() => Some(Start::Near(best)),
            Method::Polish | Method::Melt => None,
        };
        let trained = start.and_then(|start| self.trained(start, task, length, stream));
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
        let cooled = match self.is_annealed() {
            true => annealer.cool(&start, cooling, stream),
            false => annealer.state(&start).priced(),
        };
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

    /// `None` if a try of this `length` is too short to train so many units.
    fn trained(
        &self,
        start: Start,
        task: Task,
        length: f64,
        stream: &mut Stream,
    ) -> Option<FloatNetwork> {
        let prepared = self.instance.prepared;
        let (tries, _) = self.shared_out(self.tries(task).usual);
        // In few dimensions, annealing and the lower ends take most of a stage.
        let share = if self.is_annealed() { 0.3 } else { 1.0 } / tries as f64;
        let advance = |done| self.meter.advance(share * done);
        let rows = &prepared.coordinates().rows;
        let trainer = Trainer::new(rows, &self.landscape, &prepared.context, &advance);
        let trained = trainer.train(start, task.n, task.goal, length, stream)?;
        Some(self.rounded(&trained))
    }

    fn rounded(&self, trained: &RealNetwork) -> FloatNetwork {
        trained.rounded(
            &self.landscape,
            self.instance.readout.is_closed_under_negation(),
        )
    }
}

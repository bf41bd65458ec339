//! The work on one target where the dictionary is too large to list: which technique narrows which
//! bracket. The quick ones come first, so that a stop finds something.

use super::best_bounds::BestBounds;
use super::blocks::Blocks;
use super::bracket::Reason;
use super::instance::Instance;
use super::local::{LocalSearch, Separability, Staircases, Task};
use super::pairs::{self, Pair};
use super::weighted::{self, Tuner};
use super::{budgets, one_unit};
use crate::dictionary::Separation;
use crate::error::Result;
use crate::network::{SignumNetwork, SignumUnit};
use itertools::Itertools;
use std::cell::OnceCell;

pub struct Unlisted<'s, 'a> {
    instance: Instance<'a>,
    bounds: &'s mut BestBounds<'a>,
    is_only_target: bool,
    matching: OnceCell<Vec<Pair>>,
    tuning: Tuning<'a>,
}

enum Tuning<'a> {
    NotBegun,
    /// The weights are tuned again from this n on.
    Due(usize, Box<Tuner<'a>>),
    /// More units would gain nothing by it.
    Over,
    Unaffordable,
}

impl<'s, 'a> Unlisted<'s, 'a> {
    pub fn new(
        instance: Instance<'a>,
        bounds: &'s mut BestBounds<'a>,
        is_only_target: bool,
    ) -> Self {
        Self {
            instance,
            bounds,
            is_only_target,
            matching: OnceCell::new(),
            tuning: Tuning::NotBegun,
        }
    }

    pub fn run(mut self) -> Result<()> {
        let (prepared, ns) = (self.instance.prepared, self.bounds.ns);
        let staircases = Staircases::new(self.instance, ns[ns.len() - 1]);
        if prepared.context.stopped() {
            return Ok(());
        }
        let mut local = LocalSearch::new(self.instance);
        // Where a staircase fits the target, as for parity, no larger n needs any work.
        if let Some(n_index) = (0..ns.len())
            .find(|&n_index| staircases.cost(ns[n_index]) <= self.bounds.undecided(n_index).start)
        {
            staircases.offer_to(self.bounds, n_index)?;
        }
        self.separate(&mut local)?;
        for n_index in 0..ns.len() {
            if self.bounds.is_open(n_index) {
                staircases.offer_to(self.bounds, n_index)?;
                self.narrow(n_index, &mut local)?;
            }
        }
        self.bound_by_blocks()
    }

    fn narrow(&mut self, n_index: usize, local: &mut LocalSearch) -> Result<()> {
        let n = self.bounds.ns[n_index];
        local.meter.begin(n_index, self.bounds.ns.len());
        local.consider_network(self.bounds.network(n_index), self.bounds.costs(n_index).end);
        local.search(self.task(n_index));
        local.offer_to(self.bounds, n_index)?;
        if n == 1 {
            self.search_one_unit()?;
        }
        if self.bounds.is_open(n_index) {
            let heavy_units = self.bound_by_weights(n_index);
            if self.bounds.is_open(n_index) {
                local.search_among(heavy_units, self.task(n_index));
                local.offer_to(self.bounds, n_index)?;
                weighted::narrow_by_fixing(self.instance, self.bounds, n_index)?;
            }
        }
        Ok(())
    }

    fn task(&self, n_index: usize) -> Task {
        Task {
            n: self.bounds.ns[n_index],
            goal: self.bounds.undecided(n_index).start,
            is_only_target: self.is_only_target,
        }
    }

    fn try_unit(&mut self, unit: SignumUnit) -> Result<()> {
        let network = SignumNetwork::new(vec![unit])
            .widened_to(self.instance.readout, &self.instance.prepared.points)?;
        self.bounds.try_network(0, &network)
    }

    /// Settles whether one unit fits the target.
    fn separate(&mut self, local: &mut LocalSearch) -> Result<()> {
        if !self.bounds.is_open(0) {
            return Ok(());
        }
        let prepared = self.instance.prepared;
        let (separability, work) = (
            Separability::new(self.instance),
            prepared.effort.scale(budgets::SEPARATION),
        );
        // More than one contradiction is of use only to a bracket for one unit that `one_unit` leaves wide.
        let is_for_one_unit = self.bounds.ns[0] == 1;
        let enough = if is_for_one_unit && !one_unit::is_promising(prepared) {
            self.bounds.undecided(0).end
        } else {
            1
        };
        let findings = separability.examine(enough, work);
        if let Some(float_network) = findings.float_network {
            local.consider_float_network(float_network);
            local.offer_to(self.bounds, 0)?;
        }
        let mut lower = findings.lower;
        if lower == 0 && self.bounds.costs(0).start == 0 && self.bounds.is_open(0) {
            let is_shattered = prepared
                .geometry
                .as_ref()
                .is_some_and(|geometry| geometry.is_shattered());
            let work = if is_shattered {
                f64::INFINITY
            } else {
                prepared.effort.limit(budgets::EXACT_SEPARATION)
            };
            match separability.settle(work) {
                Some(Separation::Unit(unit)) => self.try_unit(unit)?,
                Some(Separation::Inseparable(_)) => lower = 1,
                None => {}
            }
        }
        if is_for_one_unit {
            self.bounds.raise(0, lower, Reason::Inseparable);
        }
        Ok(())
    }

    /// Closes the bracket for one unit, if that is affordable.
    fn search_one_unit(&mut self) -> Result<()> {
        if !self.bounds.is_open(0) {
            return Ok(());
        }
        let Instance {
            prepared, problem, ..
        } = self.instance;
        let outcome = one_unit::narrow(prepared, problem, self.bounds.undecided(0));
        if let Some((lower, reason)) = outcome.lower {
            self.bounds.raise(0, lower, reason);
        }
        outcome.unit.map_or(Ok(()), |unit| self.try_unit(unit))
    }

    /// Matching the points takes longer than training in many dimensions, and proves nothing there.
    fn can_use_pairs(&self) -> bool {
        let prepared = self.instance.prepared;
        prepared.geometry.as_ref().is_some_and(|geometry| {
            geometry.rank() <= budgets::MOST_PAIRED_RANK || !prepared.points.in_general_position()
        })
    }

    fn matching(&self) -> &[Pair] {
        let Instance {
            prepared, problem, ..
        } = self.instance;
        self.matching
            .get_or_init(|| pairs::matched(prepared.coordinates(), problem, &prepared.context))
    }

    /// Returns the units that cover most of the tuned weights, if there are any.
    fn bound_by_weights(&mut self, n_index: usize) -> Vec<Vec<f32>> {
        if matches!(self.tuning, Tuning::NotBegun) {
            self.tuning = Tuning::Unaffordable;
            if self.can_use_pairs() {
                let weights =
                    weighted::of_matching(self.instance, self.matching(), self.bounds.ns[n_index]);
                self.bounds.raise_by(&weights);
                if let Some(tuner) = Tuner::new(self.instance) {
                    self.tuning = Tuning::Due(0, Box::new(tuner));
                }
            }
        }
        let Tuning::Due(due, tuner) = &mut self.tuning else {
            return Vec::new();
        };
        let n = self.bounds.ns[n_index];
        if n < *due || !self.bounds.is_open(n_index) {
            return tuner.heavy_units();
        }
        // Weights for one n are nearly the best for its neighbours, if it is large.
        *due = n + 1 + n / 8;
        let weights = tuner.weights(n);
        self.bounds.raise_by(&weights);
        let heavy_units = tuner.heavy_units();
        let missed_the_goal = self.bounds.goal.is_some() && self.bounds.is_open(n_index);
        if weights.errors(n) == 0 || missed_the_goal {
            self.tuning = Tuning::Over;
        }
        heavy_units
    }

    fn bound_by_blocks(&mut self) -> Result<()> {
        let open = self.bounds.open_indices();
        let Some(geometry) = self
            .instance
            .prepared
            .geometry
            .as_ref()
            .filter(|_| !open.is_empty() && self.can_use_pairs())
        else {
            return Ok(());
        };
        // In up to three dimensions, tuned weights beat any blocks that could be proved.
        if geometry.rank() <= 4 && !matches!(self.tuning, Tuning::Unaffordable) {
            return Ok(());
        }
        // Where half the pairs are already known to cost an error, blocks of them do no better.
        let pairs = self.matching();
        let could_gain =
            |&n_index: &usize| 2 * self.bounds.costs(n_index).start as usize <= pairs.len();
        let indices = open.into_iter().filter(could_gain).collect_vec();
        let ns = indices
            .iter()
            .map(|&n_index| self.bounds.ns[n_index])
            .collect_vec();
        let lower_ends = Blocks::new(self.instance, pairs).lower_ends(&ns)?;
        for (n_index, lower) in indices.into_iter().zip(lower_ends) {
            self.bounds.raise(n_index, lower, Reason::Blocks);
        }
        Ok(())
    }
}

//! The work on one target where the dictionary is too large to list: which technique narrows which
//! bracket. The quick ones come first, so that a stop finds something.

use super::blocks::Blocks;
use super::bracket::Reason;
use super::instance::Instance;
use super::local::{LocalSearch, Separability, Staircases, Task};
use super::pairs::{self, Pair};
use super::standing::Standing;
use super::weighted::{self, Tuner};
use super::{budgets, sweep};
use crate::dictionary::Separator;
use crate::error::Result;
use crate::network::{SignumNetwork, SignumUnit};
use itertools::Itertools;
use std::cell::OnceCell;

pub struct Untabled<'s, 'a> {
    instance: Instance<'a>,
    standing: &'s mut Standing<'a>,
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

impl<'s, 'a> Untabled<'s, 'a> {
    pub fn new(
        instance: Instance<'a>,
        standing: &'s mut Standing<'a>,
        is_only_target: bool,
    ) -> Self {
        Self {
            instance,
            standing,
            is_only_target,
            matching: OnceCell::new(),
            tuning: Tuning::NotBegun,
        }
    }

    pub fn run(mut self) -> Result<()> {
        let (ground, ns) = (self.instance.ground, self.standing.ns);
        let staircases = Staircases::new(self.instance, ns[ns.len() - 1]);
        if ground.context.stopped() {
            return Ok(());
        }
        let mut local = LocalSearch::new(self.instance);
        // Where a staircase fits the target, as for parity, no later row needs any work.
        if let Some(row) = (0..ns.len())
            .find(|&row| staircases.cost(ns[row]) <= self.standing.undecided(row).start)
        {
            staircases.offer_to(self.standing, row)?;
        }
        self.separate(&mut local)?;
        for row in 0..ns.len() {
            if self.standing.is_open(row) {
                staircases.offer_to(self.standing, row)?;
                self.narrow(row, &mut local)?;
            }
        }
        self.bound_by_blocks()
    }

    fn narrow(&mut self, row: usize, local: &mut LocalSearch) -> Result<()> {
        let n = self.standing.ns[row];
        local.consider_network(self.standing.network(row), self.standing.costs(row).end);
        local.search(self.task(row));
        local.offer_to(self.standing, row)?;
        if n == 1 {
            self.sweep(row)?;
        }
        if self.standing.is_open(row) {
            let heavy_units = self.bound_by_weights(row);
            if self.standing.is_open(row) {
                local.search_among(heavy_units, self.task(row));
                local.offer_to(self.standing, row)?;
            }
        }
        Ok(())
    }

    fn task(&self, row: usize) -> Task {
        Task {
            n: self.standing.ns[row],
            goal: self.standing.undecided(row).start,
            is_only_target: self.is_only_target,
        }
    }

    fn try_unit(&mut self, unit: SignumUnit) -> Result<()> {
        let network = SignumNetwork::new(vec![unit])
            .widened_to(self.instance.readout, &self.instance.ground.points)?;
        self.standing.try_network(0, &network)
    }

    /// Settles whether one unit fits the target.
    fn separate(&mut self, local: &mut LocalSearch) -> Result<()> {
        if !self.standing.is_open(0) {
            return Ok(());
        }
        let ground = self.instance.ground;
        let (separability, work) = (
            Separability::new(self.instance),
            ground.effort.scale(budgets::SEPARATION),
        );
        // More than one contradiction is of use only to a bracket for one unit that no sweep closes.
        let is_for_one_unit = self.standing.ns[0] == 1;
        let enough = if is_for_one_unit && !ground.can_sweep() {
            self.standing.undecided(0).end
        } else {
            1
        };
        let findings = separability.examine(enough, work);
        if let Some(sketch) = findings.sketch {
            local.consider_sketch(sketch);
            local.offer_to(self.standing, 0)?;
        }
        let mut lower = findings.lower;
        if lower == 0 && self.standing.costs(0).start == 0 && self.standing.is_open(0) {
            let is_shattered = ground
                .geometry
                .as_ref()
                .is_some_and(|geometry| geometry.is_shattered());
            let work = if is_shattered {
                f64::INFINITY
            } else {
                ground.effort.limit(budgets::EXACT_SEPARATION)
            };
            match separability.settle(work) {
                Some(Some(unit)) => self.try_unit(unit)?,
                Some(None) => lower = 1,
                None => {}
            }
        }
        if is_for_one_unit {
            self.standing.raise(0, lower, Reason::Inseparable);
        }
        Ok(())
    }

    /// Closes the bracket for one unit, if that is affordable.
    fn sweep(&mut self, row: usize) -> Result<()> {
        let Instance {
            ground, problem, ..
        } = self.instance;
        let is_wanted = self.standing.is_open(row) && ground.can_sweep();
        let Some(geometry) = ground.geometry.as_ref().filter(|_| is_wanted) else {
            return Ok(());
        };
        let (cutoff, context) = (self.standing.undecided(row).end, &ground.context);
        let best = sweep::best_unit(geometry, problem, cutoff, context);
        if context.stopped() {
            return Ok(());
        }
        self.standing.raise(
            row,
            best.as_ref().map_or(cutoff, |(cost, _)| *cost),
            Reason::Sweep,
        );
        let hyperplane = |(_, values): (u32, Vec<u64>)| {
            Separator::within(&ground.points, context)?.unit(&ground.points, &values, 1)
        };
        best.and_then(hyperplane)
            .map_or(Ok(()), |unit| self.try_unit(unit))
    }

    fn matching(&self) -> &[Pair] {
        let Instance {
            ground, problem, ..
        } = self.instance;
        self.matching
            .get_or_init(|| pairs::matched(ground.coordinates(), problem, &ground.context))
    }

    /// Returns the units that bear most of the tuned weights, if there are any.
    fn bound_by_weights(&mut self, row: usize) -> Vec<Vec<f32>> {
        if matches!(self.tuning, Tuning::NotBegun) {
            self.tuning = Tuning::Unaffordable;
            if self.instance.ground.geometry.is_some() {
                let weights =
                    weighted::of_matching(self.instance, self.matching(), self.standing.ns[row]);
                self.standing.raise_by(&weights);
                if let Some(tuner) = Tuner::new(self.instance) {
                    self.tuning = Tuning::Due(0, Box::new(tuner));
                }
            }
        }
        let Tuning::Due(due, tuner) = &mut self.tuning else {
            return Vec::new();
        };
        let n = self.standing.ns[row];
        if n < *due || !self.standing.is_open(row) {
            return tuner.heavy_units();
        }
        // Weights for one n are nearly the best for its neighbours, if it is large.
        *due = n + 1 + n / 8;
        let weights = tuner.weights(n);
        self.standing.raise_by(&weights);
        let heavy_units = tuner.heavy_units();
        let missed_the_goal = self.standing.goal.is_some() && self.standing.is_open(row);
        if weights.errors(n) == 0 || missed_the_goal {
            self.tuning = Tuning::Over;
        }
        heavy_units
    }

    fn bound_by_blocks(&mut self) -> Result<()> {
        let open = self.standing.open_rows();
        let Some(geometry) = self
            .instance
            .ground
            .geometry
            .as_ref()
            .filter(|_| !open.is_empty())
        else {
            return Ok(());
        };
        // In up to three dimensions, tuned weights beat any blocks that could be proved.
        if geometry.rank() <= 4 && !matches!(self.tuning, Tuning::Unaffordable) {
            return Ok(());
        }
        // Where half the pairs are already known to cost an error, blocks of them do no better.
        let pairs = self.matching();
        let could_gain = |&row: &usize| 2 * self.standing.costs(row).start as usize <= pairs.len();
        let rows = open.into_iter().filter(could_gain).collect_vec();
        let ns = rows.iter().map(|&row| self.standing.ns[row]).collect_vec();
        let lower_ends = Blocks::new(self.instance, pairs).lower_ends(&ns)?;
        for (row, lower) in rows.into_iter().zip(lower_ends) {
            self.standing.raise(row, lower, Reason::Blocks);
        }
        Ok(())
    }
}

//! Tunes the weights on a whole domain, in rounds.
//!
//! A round takes some steps of the linear programme against the pool, and then looks for the heavy
//! units that the pool lacks.

use super::SCALE;
use super::boxes::{self, Wanted};
use super::group::Group;
use super::pool::Pool;
use super::programme::{Programme, Round};
use crate::certificate::Weights;
use crate::distance::budgets;
use crate::distance::instance::Instance;
use crate::distance::pairs::{self, Pair};
use crate::distance::tuning::weights::{LEAST_WORK, MOST_SLOTS, NEIGHBOURS};
use itertools::Itertools;

/// Whole weights, and the greatest load on them that is known.
#[derive(Default)]
struct Draft {
    weights: Vec<(Pair, u32)>,
    load: i64,
}

impl Draft {
    /// The bound for `n` units if no heavier one exists, times [`SCALE`].
    fn promise(&self, n: usize) -> i64 {
        let total: i64 = self.weights.iter().map(|&(_, y)| i64::from(y)).sum();
        total - n as i64 * self.load
    }
}

/// Each n starts from the weights and the pool of the one before.
pub struct Tuner<'a> {
    instance: Instance<'a>,
    group: Group<'a>,
    programme: Programme,
    pool: Pool,
    /// For each n.
    work: f64,
}

impl<'a> Tuner<'a> {
    /// `None` where the effort allows no tuning, or no sweep could check its result.
    pub fn new(instance: Instance<'a>) -> Option<Self> {
        let Instance {
            prepared, problem, ..
        } = instance;
        let (geometry, points) = (prepared.geometry.as_ref()?, problem.len());
        let work = prepared
            .effort
            .scale(budgets::tuning(points, geometry.rank()));
        let is_checkable =
            geometry.sweep_work(points) <= prepared.effort.scale(budgets::SWEEP_RAYS);
        if !is_checkable || work < LEAST_WORK * points as f64 || points < 2 * geometry.rank() {
            return None;
        }
        let group = Group::new(instance, (0..points).collect());
        if !group.has_boxes() {
            return None;
        }
        let chart = prepared.coordinates().chart(&(0..points).collect_vec());
        let nearest = pairs::nearest(&chart, problem, NEIGHBOURS, &prepared.context);
        let slots = points.clamp(256, MOST_SLOTS);
        Some(Self {
            instance,
            programme: Programme::new(nearest, &problem.weights, slots),
            pool: Pool::new(points, slots, group.either_way()),
            group,
            work,
        })
    }

    /// Weights that are tuned for `n` units, with their proven load. After a stop there are none.
    pub fn weights(&mut self, n: usize) -> Weights {
        let draft = self.most_promising(n);
        let is_useful = draft.promise(n) > 0;
        let proof = is_useful.then(|| {
            self.group.proof(
                &draft.weights,
                draft.load,
                &self.instance.prepared.first_rows(),
            )
        });
        let groups = proof.flatten().into_iter().collect();
        Weights {
            scale: SCALE,
            groups,
        }
    }

    /// The pool's units, as forms in the rounded coordinates. They cover much of the last weights,
    /// and so are good candidates for a network.
    pub fn heavy_units(&self) -> Vec<Vec<f32>> {
        self.pool.forms().cloned().collect()
    }

    fn most_promising(&mut self, n: usize) -> Draft {
        let context = &self.instance.prepared.context;
        let (mut best, mut done) = (Draft::default(), 0.0);
        while done < self.work && !context.stopped() {
            let round = self.programme.round(&self.pool, n, context);
            let (weights, level) = (self.whole(&round), (round.level * SCALE as f32) as i64);
            let query = Wanted {
                above: level,
                count: self.pool.slots() / 4,
                tolerance: 0.25,
                work: self.work,
            };
            let priced = boxes::heavy_units(
                &self.group.columns,
                &self.group.graph(&weights),
                query,
                context,
            );
            done += round.work + priced.work;

            let load = priced.units.first().map_or(level, |unit| unit.load);
            let draft = Draft { weights, load };
            if draft.promise(n) > best.promise(n) {
                best = draft;
            }
            if priced.units.is_empty() && round.is_near(best.promise(n) as f32 / SCALE as f32) {
                break;
            }
            let kept = round.worthiest_slots(self.pool.slots() - priced.units.len());
            self.pool.retain(&kept);
            self.programme.retain(&kept);
            let forms = priced.units.into_iter().map(|unit| unit.form);
            self.pool.admit(forms.collect(), &self.group.columns);
        }
        best
    }

    /// Rounds the weights, and takes off what a point cannot carry.
    fn whole(&self, round: &Round) -> Vec<(Pair, u32)> {
        let rounded = |&(pair, y): &(Pair, f32)| (pair, (y * SCALE as f32).round() as u32);
        let mut weights = round.weights.iter().map(rounded).collect_vec();
        let capacities = self
            .instance
            .problem
            .weights
            .iter()
            .map(|&price| i64::from(price * SCALE));
        let mut excess = capacities.map(|capacity| -capacity).collect_vec();
        for &(pair, weight) in &weights {
            pair.iter()
                .for_each(|&point| excess[point as usize] += i64::from(weight));
        }
        // First where one cut relieves both points.
        for cut_for in [i64::min, i64::max] {
            for (pair, weight) in &mut weights {
                let [p, q] = pair.map(|point| point as usize);
                let cut = cut_for(excess[p], excess[q]).clamp(0, i64::from(*weight));
                *weight -= cut as u32;
                excess[p] -= cut;
                excess[q] -= cut;
            }
        }
        weights.retain(|&(_, weight)| weight > 0);
        weights
    }
}

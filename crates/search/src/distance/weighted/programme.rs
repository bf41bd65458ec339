//! Tunes the weights against a pool of units, in floats. Nothing that is claimed depends on it.
//!
//! The best weights y solve a linear programme. Its dual spreads n units over the pool as shares x,
//! and gives up a part z of each point, so that every pair is covered. The primal-dual method of
//! Chambolle and Pock, with their diagonal steps, takes one pass over the pairs for each step.

use super::pool::Pool;
use crate::bits::words;
use crate::control::Context;
use crate::distance::pairs::Pair;
use crate::distance::tuning::weights::{STEPS, TOLERANCE};
use itertools::{Itertools, izip};

pub struct Programme {
    candidates: Vec<Pair>,
    /// The cost of missing each point.
    prices: Vec<f32>,
    typical_price: f32,
    /// y, for each candidate.
    weights: Vec<f32>,
    /// z, for each point.
    given_up: Vec<f32>,
    /// x, for each slot.
    shares: Vec<f32>,
    /// The load that the units with a share tend to.
    level: f32,
}

/// The pairs that take part in a round, each with the slots that cover it.
struct Constraints {
    /// Positions among the candidates.
    chosen: Vec<usize>,
    pairs: Vec<Pair>,
    starts: Vec<u32>,
    slots: Vec<u16>,
}

impl Constraints {
    fn covering_slots(&self) -> impl Iterator<Item = &[u16]> {
        let ends = self.starts.iter().tuple_windows();
        ends.map(|(&start, &end)| &self.slots[start as usize..end as usize])
    }
}

/// Each number's step size, which is the smaller the more constraints it stands in.
struct Steps {
    pairs: Vec<f32>,
    points: Vec<f32>,
    slots: Vec<f32>,
}

impl Steps {
    fn new(constraints: &Constraints, programme: &Programme) -> Self {
        // The ratio of the weights' steps to the others, and the scale of a share against a point.
        let balance = 3.0 * programme.typical_price;
        let share_scale =
            2.0 * constraints.pairs.len() as f32 / constraints.slots.len().max(1) as f32;
        let mut at_points = vec![0f32; programme.prices.len()];
        let mut at_slots = vec![0f32; programme.shares.len()];
        constraints
            .pairs
            .iter()
            .flatten()
            .for_each(|&point| at_points[point as usize] += 1.0);
        constraints
            .slots
            .iter()
            .for_each(|&slot| at_slots[slot as usize] += 1.0);
        let of_pair = |slots: &[u16]| balance / (2.0 + share_scale * slots.len() as f32);
        let of_point = |count: f32| 1.0 / (balance * count.max(1.0));
        let of_slot = |count: f32| {
            if count > 0.0 {
                share_scale / (balance * count)
            } else {
                0.0
            }
        };
        Self {
            pairs: constraints.covering_slots().map(of_pair).collect(),
            points: at_points.into_iter().map(of_point).collect(),
            slots: at_slots.into_iter().map(of_slot).collect(),
        }
    }
}

/// The mean of a round's steps.
pub struct Round {
    pub weights: Vec<(Pair, f32)>,
    /// The load of the units that have a share.
    pub level: f32,
    /// The price of the points given up. It tends to the best bound that the pool allows.
    pub given_up: f32,
    /// In the units of the search of boxes.
    pub work: f64,
    shares: Vec<f32>,
    loads: Vec<f32>,
    typical_price: f32,
}

impl Round {
    /// Whether no weights would prove more whole errors than `bound` does.
    pub fn is_near(&self, bound: f32) -> bool {
        self.given_up <= bound.ceil().max(0.0) + 0.01
    }

    /// A mask of at most `count` slots that have a share, or nearly the load to get one.
    pub fn worthiest_slots(&self, count: usize) -> Vec<u64> {
        let least_load = self.level - 0.75 * self.typical_price;
        let is_useful = |&slot: &usize| self.shares[slot] > 0.0 || self.loads[slot] > least_load;
        // Floats that are not negative are in the order of their bits.
        let worth = |&slot: &usize| {
            (
                self.shares[slot].to_bits(),
                self.loads[slot].to_bits(),
                slot,
            )
        };
        let useful = (0..self.shares.len()).filter(is_useful);
        let mut mask = vec![0; words::needed(self.shares.len())];
        for slot in useful.k_largest_relaxed_by_key(count, worth) {
            words::flip(&mut mask, slot);
        }
        mask
    }
}

impl Programme {
    pub fn new(candidates: Vec<Pair>, prices: &[u32], slots: usize) -> Self {
        let counted = prices.iter().filter(|&&price| price > 0).count();
        Self {
            weights: vec![0.0; candidates.len()],
            candidates,
            prices: prices.iter().map(|&price| price as f32).collect(),
            typical_price: prices.iter().sum::<u32>().max(1) as f32 / counted.max(1) as f32,
            // Giving up half of each point covers every pair, and the optimum is a little less.
            given_up: vec![0.45; prices.len()],
            shares: vec![0.0; slots],
            level: 0.0,
        }
    }

    /// Forgets the shares of the slots that are not in the mask `kept`.
    pub fn retain(&mut self, kept: &[u64]) {
        for (slot, share) in self.shares.iter_mut().enumerate() {
            *share *= f32::from(words::get(kept, slot));
        }
    }

    /// The pairs with weight, and each point's least covered one besides.
    fn constraints(&self, pool: &Pool) -> Constraints {
        let mut wanted = vec![(-TOLERANCE, None); self.prices.len()];
        for (index, &pair) in self.candidates.iter().enumerate() {
            let [p, q] = pair.map(|point| point as usize);
            let mut uncovered = 1.0 - self.given_up[p] - self.given_up[q];
            if self.weights[index] > 0.0 || uncovered <= wanted[p].0.min(wanted[q].0) {
                continue;
            }
            pool.covering_slots(pair, |slot| uncovered -= self.shares[slot]);
            for point in [p, q] {
                if uncovered > wanted[point].0 {
                    wanted[point] = (uncovered, Some(index));
                }
            }
        }
        let weighted = self.weights.iter().positions(|&y| y > 0.0);
        let chosen = weighted.chain(wanted.into_iter().filter_map(|(_, index)| index));
        let chosen = chosen.sorted_unstable().dedup().collect_vec();
        let pairs = chosen
            .iter()
            .map(|&index| self.candidates[index])
            .collect_vec();
        let (mut starts, mut slots) = (vec![0], Vec::new());
        for &pair in &pairs {
            pool.covering_slots(pair, |slot| slots.push(slot as u16));
            starts.push(slots.len() as u32);
        }
        Constraints {
            chosen,
            pairs,
            starts,
            slots,
        }
    }

    /// Takes some steps towards the best weights for `n` units.
    pub fn round(&mut self, pool: &Pool, n: usize, context: &Context) -> Round {
        let constraints = self.constraints(pool);
        let steps = Steps::new(&constraints, self);
        let zeros = |like: &[f32]| vec![0f32; like.len()];
        let mut weights = constraints
            .chosen
            .iter()
            .map(|&index| self.weights[index])
            .collect_vec();
        // z and x, extrapolated by one step.
        let (mut parts_ahead, mut shares_ahead) = (self.given_up.clone(), self.shares.clone());
        let (mut point_loads, mut loads) = (zeros(&self.prices), zeros(&self.shares));
        let (mut mean_weights, mut mean_shares, mut mean_loads) =
            (zeros(&weights), zeros(&loads), zeros(&loads));
        for taken in (0..STEPS).take_while(|_| !context.stopped()) {
            point_loads.fill(0.0);
            loads.fill(0.0);
            for (weight, pair, step, slots) in izip!(
                &mut weights,
                &constraints.pairs,
                &steps.pairs,
                constraints.covering_slots()
            ) {
                let [p, q] = pair.map(|point| point as usize);
                let covered = parts_ahead[p] + parts_ahead[q] + sum_at(&shares_ahead, slots);
                *weight = (*weight + step * (1.0 - covered)).max(0.0);
                if *weight > 0.0 {
                    point_loads[p] += *weight;
                    point_loads[q] += *weight;
                    slots
                        .iter()
                        .for_each(|&slot| loads[slot as usize] += *weight);
                }
            }
            let overloads = point_loads
                .iter()
                .zip(&self.prices)
                .map(|(load, price)| load - price);
            ascend(
                &mut self.given_up,
                &mut parts_ahead,
                &steps.points,
                overloads,
            );
            self.find_level(&loads, &steps.slots, n as f32);
            let overloads = loads.iter().map(|load| load - self.level);
            ascend(&mut self.shares, &mut shares_ahead, &steps.slots, overloads);
            // In the means, a step counts in proportion to its number.
            let newest = 2.0 / (taken + 2) as f32;
            blend(&mut mean_weights, newest, &weights);
            blend(&mut mean_shares, newest, &self.shares);
            blend(&mut mean_loads, newest, &loads);
        }
        for (&index, weight) in constraints.chosen.iter().zip(weights) {
            self.weights[index] = weight;
        }
        let product = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
        let entries = constraints.slots.len()
            + 10 * constraints.pairs.len()
            + 2 * (loads.len() + point_loads.len());
        Round {
            weights: constraints.pairs.into_iter().zip(mean_weights).collect(),
            level: product(&mean_shares, &mean_loads) / n as f32,
            given_up: product(&self.given_up, &self.prices),
            work: (STEPS * entries) as f64 / 6.0,
            shares: mean_shares,
            loads: mean_loads,
            typical_price: self.typical_price,
        }
    }

    /// Newton's method for the level at which the next shares add up to `n`.
    fn find_level(&mut self, loads: &[f32], steps: &[f32], n: f32) {
        for _ in 0..4 {
            let (mut sum, mut slope) = (0.0, 0.0);
            for (share, step, load) in izip!(&self.shares, steps, loads) {
                let next = share + step * (load - self.level);
                sum += next.max(0.0);
                slope += if next > 0.0 { *step } else { 0.0 };
            }
            let next = if slope > 0.0 {
                self.level + (sum - n) / slope
            } else {
                0.0
            };
            self.level = next.max(0.0);
            if (sum - n).abs() < 1e-3 {
                return;
            }
        }
    }
}

/// One step of `values` up their `slopes`, not below 0. `ahead` goes twice as far.
fn ascend(values: &mut [f32], ahead: &mut [f32], steps: &[f32], slopes: impl Iterator<Item = f32>) {
    for (value, ahead, step, slope) in izip!(values, ahead, steps, slopes) {
        let next = (*value + step * slope).max(0.0);
        (*ahead, *value) = (2.0 * next - *value, next);
    }
}

fn blend(means: &mut [f32], share: f32, values: &[f32]) {
    for (mean, value) in means.iter_mut().zip(values) {
        *mean += share * (value - *mean);
    }
}

/// Four partial sums, so that no addition waits for the one before.
#[inline(always)]
fn sum_at(values: &[f32], places: &[u16]) -> f32 {
    let (fours, rest) = places.as_chunks::<4>();
    let mut sums = [0.0; 4];
    for four in fours {
        for (sum, &place) in sums.iter_mut().zip(four) {
            *sum += values[place as usize];
        }
    }
    let rest: f32 = rest.iter().map(|&place| values[place as usize]).sum();
    (sums[0] + sums[1]) + (sums[2] + sums[3]) + rest
}

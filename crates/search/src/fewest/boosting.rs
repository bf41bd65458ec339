//! One hidden layer with a weighted output, by totally corrective boosting with backward
//! elimination: Zhang, *Adaptive forward-backward greedy algorithm for learning sparse representations*.
//!
//! Units that correlate with the residuals are added until the goal is met. From then on the least
//! salient units leave whenever it is met, and a few are exchanged whenever it is not. Every round
//! solves for all the output weights, and moves every hyperplane a little.

use super::Request;
use super::cloud::{Cut, Form, Turning};
use super::hinge::{Hinge, sign};
use crate::bits::{Kernel, words};
use crate::control::{Purpose, Stream};
use itertools::Itertools;

// The values below were tuned on random targets of 512 to 4,096 points in the plane.

/// The rounds that follow the first success, for each unit that it has.
const ROUNDS: usize = 6;
/// All the work, in multiplications: about 10 s. It binds from about 1,000 points.
const WORK: f64 = 2.5e10;
/// Against margins of 1. Far less leaves the loss too rough to guide the hyperplanes.
const RIDGE: f64 = 2.0;
/// A round adds at most one unit for so many that there are, and for so many errors too many.
const GROWTH: usize = 8;
/// A success after r rounds removes one in `SHRINKAGE`·r of the units, and at least one.
const SHRINKAGE: usize = 16;
/// The share of the units that a round without success exchanges.
const EXCHANGED: f64 = 0.02;
/// Near the goal, a wrong point asks for this much more margin each round, as with a Lagrange
/// multiplier. The loss alone would leave a few points wrong for good.
const RAISE: f64 = 0.3;
/// A right point asks for this much less each round, down to 1.
const RELIEF: f64 = 0.05;
/// A round's move of one hyperplane.
const NUDGE: Turning = Turning {
    turns: 3,
    passed: 40,
    noise: 0.01,
};

/// The units, each after its whole output weight, and the output's bias.
pub type Boosted = (Vec<(i64, Form)>, i64);

struct Booster<'a> {
    request: Request<'a>,
    /// The input that stands for the bias, if there is one. It comes before the units.
    constant: Option<Vec<u64>>,
    cuts: Vec<Cut>,
    hinge: Hinge<'a>,
    stream: Stream,
    work: f64,
}

fn inputs<'a>(constant: &'a Option<Vec<u64>>, cuts: &'a [Cut]) -> Vec<&'a [u64]> {
    let units = cuts.iter().map(|cut| &cut.sides[..]);
    constant.as_deref().into_iter().chain(units).collect()
}

/// The smallest network found that meets the goal. If the work ends first, the last one.
pub fn boost(request: Request, has_bias: bool) -> Boosted {
    let m = request.cloud.m();
    let mut booster = Booster {
        request,
        constant: has_bias.then(|| words::full(m)),
        cuts: Vec::new(),
        hinge: Hinge::new(request.labels, m, usize::from(has_bias), RIDGE),
        stream: Stream::keyed(request.labels, Purpose::Annealing, 1),
        work: 0.0,
    };
    let (mut best, mut rounds_since, mut last_round) = (None, 0, usize::MAX);
    for round in 0.. {
        let is_spent = round > last_round || booster.work > request.effort.scale(WORK);
        if is_spent || request.context.stopped() {
            break;
        }
        let (n, excess) = (booster.cuts.len(), booster.aim());
        rounds_since += 1;
        if excess == 0 && n > 0 {
            best = Some(booster.network());
            if last_round == usize::MAX {
                last_round = round + request.effort.scale((ROUNDS * n) as f64) as usize;
            }
            if n == 1 {
                break;
            }
            booster.remove(1 + n / (SHRINKAGE * rounds_since));
            rounds_since = 0;
        } else if best.is_some() {
            let count = (n as f64 * EXCHANGED + booster.stream.fraction()) as usize;
            booster.add(count);
            booster.remove(booster.cuts.len() - n);
        } else if n < request.most_units && rounds_since <= 2 * request.most_units {
            booster.add(1 + n.min(excess) / GROWTH);
        } else {
            break;
        }
        booster.solve();
        booster.nudge();
    }
    best.unwrap_or_else(|| booster.network())
}

impl Booster<'_> {
    /// Sets the margins to ask for, and returns by how much the cost exceeds the goal. The worst
    /// points that the goal has room for are given up.
    fn aim(&mut self) -> usize {
        let (hinge, Request { prices, goal, .. }) = (&mut self.hinge, self.request);
        let mut wrong = (0..prices.len())
            .filter(|&point| hinge.is_wrong(point))
            .collect_vec();
        let cost: u32 = wrong.iter().map(|&point| prices[point]).sum();
        let excess = cost.saturating_sub(goal) as usize;
        let is_near = excess <= self.cuts.len() / 2;
        for point in 0..prices.len() {
            let is_raised = is_near && hinge.is_wrong(point);
            let change = if is_raised { RAISE } else { -RELIEF };
            hinge.wanted[point] = (hinge.wanted[point] + change).max(1.0);
        }
        wrong.sort_by(|&a, &b| hinge.margin(a).total_cmp(&hinge.margin(b)));
        let mut room = if self.cuts.is_empty() { 0 } else { goal };
        for point in wrong {
            if let Some(rest) = room.checked_sub(prices[point]) {
                (room, hinge.wanted[point]) = (rest, f64::NEG_INFINITY);
            }
        }
        excess
    }

    fn first_unit(&self) -> usize {
        usize::from(self.constant.is_some())
    }

    fn solve(&mut self) {
        let inputs = inputs(&self.constant, &self.cuts);
        self.hinge.step(&inputs, Kernel::of(self.request.context));
        self.work += self.hinge.work();
    }

    fn add(&mut self, count: usize) {
        let (cloud, hinge) = (self.request.cloud, &self.hinge);
        let residual = |(point, &value)| hinge.label(point) * hinge.shortfall(point, value);
        let residuals = hinge.values.iter().enumerate().map(residual).collect_vec();
        let unstopped = (0..count).take_while(|_| !self.request.context.stopped());
        let found = unstopped.filter_map(|_| cloud.correlated(&residuals, &mut self.stream));
        self.cuts.extend(found);
        let inputs = self.first_unit() + self.cuts.len();
        self.hinge.weights.resize(inputs, 0.0);
        self.work += (count * (cloud.m() + 300) * 20 * (cloud.rank() + 5)) as f64;
    }

    fn remove(&mut self, count: usize) {
        if count == 0 {
            return;
        }
        self.solve();
        let saliencies = &self.hinge.saliencies()[self.first_unit()..];
        let ranked = (0..self.cuts.len()).sorted_by_key(|&unit| saliencies[unit].to_bits());
        for unit in ranked.take(count).sorted().rev() {
            self.cuts.remove(unit);
        }
        let inputs = inputs(&self.constant, &self.cuts);
        self.hinge
            .restart(&inputs, Kernel::of(self.request.context));
        self.work += 2.0 * self.hinge.work();
    }

    /// Moves each hyperplane to lower the loss at the present weights.
    fn nudge(&mut self) {
        let (cloud, first_unit) = (self.request.cloud, self.first_unit());
        for (unit, cut) in self.cuts.iter_mut().enumerate() {
            if self.request.context.stopped() {
                return;
            }
            let (hinge, weight) = (&self.hinge, self.hinge.weights[first_unit + unit]);
            let stake = |(point, value): (usize, &f64)| {
                let rest = value - weight * sign(words::get(&cut.sides, point));
                let [above, below] = [weight, -weight].map(|w| hinge.shortfall(point, rest + w));
                above * above - below * below
            };
            let stakes = hinge.values.iter().enumerate().map(stake).collect();
            let mut form = cut.form.clone();
            cloud.settle(&mut form, stakes, NUDGE, &mut self.stream);
            let Some(moved) = cloud.cut(form) else {
                continue;
            };
            let flipped = moved.sides.iter().zip(&cut.sides).map(|(a, b)| a ^ b);
            words::for_each_one(&flipped.collect_vec(), |point| {
                self.hinge.values[point] += 2.0 * weight * sign(words::get(&moved.sides, point));
            });
            *cut = moved;
        }
        self.work += (self.cuts.len() * (cloud.m() + 300) * 4 * (cloud.rank() + 5)) as f64;
    }

    fn network(&self) -> Boosted {
        let weights = self
            .hinge
            .whole_weights(&inputs(&self.constant, &self.cuts));
        let (bias, weights) = weights.split_at(self.first_unit());
        let units = weights.iter().zip(&self.cuts);
        let used = units.filter(|(weight, _)| **weight != 0.0);
        let units = used.map(|(&weight, cut)| (weight as i64, cut.form.clone()));
        (units.collect(), bias.first().map_or(0, |&bias| bias as i64))
    }
}

//! The weighted bound, and the subgradient method that tunes its weights.
//!
//! Give each row a weight. An item's load is the weight of its rows, and a cover's loads add up to
//! at least the weight of all rows. So there is no cover if the budgets cannot buy that much load,
//! and none with an item that falls too far short of the best. Any weights are sound, so they are
//! rounded to 16 bits, and all that follows is exact.

use super::matrix::Matrix;
use super::node::Node;
use super::price::{self, Purchase};
use crate::bits::{Block, Simd, Term, words};
use crate::distance::search::items::Items;

/// Weights are tuned with this many more bits than the loads see.
const FINE_BITS: u32 = 12;
/// A direction of 1.
const UNIT_DIRECTION: i32 = 16;
/// In 64ths: how much of the last direction is kept, how much of the slack a step aims to remove,
/// and how far it aims past that, in loads of a point.
const MOMENTUM: i32 = 45;
const SLACK_SHARE: u64 = 48;
const OVERSHOOT: u64 = 12;

/// The state of the tuning at one node. It is kept between nodes only for its allocations.
#[derive(Default)]
pub struct Bounder {
    pub matrix: Matrix,
    /// The rounded weights, and those of them that are above 0.
    rounded: Vec<Block>,
    pub terms: Vec<Term>,
    total: u64,
    pub loads: Vec<Block>,
    /// All ones for a free item.
    is_free: Vec<Block>,
    /// The items that carry the most load within the budgets.
    pub marks: Vec<u64>,
    pub counts: Vec<u64>,
    directions: Vec<i32>,
    guesses: [u64; 2],
    pub work: usize,
}

/// The outcome of one set of weights, multiplied by `per` to keep it whole.
#[derive(Clone, Copy)]
pub struct Slack {
    pub slack: i64,
    pub unit_price: u64,
    pub point_price: u64,
    pub per: u64,
}

impl Bounder {
    #[inline(always)]
    pub fn begin(&mut self, simd: impl Simd, items: &Items, node: &Node) {
        self.work += self.matrix.set_rows(simd, items, node) + 800;
        let Matrix { rows, width, .. } = self.matrix;
        self.rounded.clear();
        self.rounded.resize(words::needed(rows), [0; 64]);
        self.directions.clear();
        self.directions.resize(rows, 0);
        self.loads.resize(width, [0; 64]);
        self.marks.resize(width, 0);
        self.is_free.clear();
        self.is_free.resize(width, [u16::MAX; 64]);
    }

    /// Rounds the weights, and rescales them until their total just fits 16 bits.
    #[inline(always)]
    fn round(&mut self, simd: impl Simd, weights: &mut [i32]) {
        loop {
            let mut total = 0u64;
            for (rounded, weight) in self.rounded.as_flattened_mut().iter_mut().zip(&*weights) {
                *rounded = (weight >> FINE_BITS) as u16;
                total += u64::from(*rounded);
            }
            self.total = total;
            if total > u16::MAX.into() {
                weights.iter_mut().for_each(|weight| *weight >>= 1);
                self.directions
                    .iter_mut()
                    .for_each(|direction| *direction /= 2);
            } else if total < 1 << 14
                && weights.iter().any(|&weight| weight > 0)
                && weights.len() < 1 << 14
            {
                weights.iter_mut().for_each(|weight| *weight <<= 1);
            } else {
                break;
            }
        }
        self.terms.clear();
        for (word, block) in self.rounded.iter().enumerate() {
            words::for_each_one(&[simd.at_least(block, 1)], |bit| {
                self.terms.push(Term::new(64 * word + bit, block[bit % 64]));
            });
        }
    }

    /// Applies the node's present weights.
    #[inline(always)]
    pub fn evaluate(&mut self, simd: impl Simd, items: &Items, node: &mut Node) -> Slack {
        self.round(simd, &mut node.rows.weights);
        for (word, (loads, is_free)) in self.loads.iter_mut().zip(&self.is_free).enumerate() {
            simd.loads(self.matrix.column(word), &self.terms, loads);
            loads
                .iter_mut()
                .zip(is_free)
                .for_each(|(load, is_free)| *load &= is_free);
        }
        self.work += (4 * self.terms.len() + 80) * (self.matrix.width + 1) + 200;

        let (unit_loads, point_loads) = self.loads.split_at(self.matrix.unit_words);
        let (unit_marks, point_marks) = self.marks.split_at_mut(self.matrix.unit_words);
        let nothing = Purchase {
            price: 0,
            per: 1,
            load: 0,
        };
        let units = if unit_loads.is_empty() {
            nothing
        } else {
            price::of_equal_items(
                simd,
                unit_loads,
                node.units_left,
                self.guesses[0],
                unit_marks,
            )
        };
        let points = if point_loads.is_empty() {
            nothing
        } else if items.has_equal_costs {
            price::of_equal_items(
                simd,
                point_loads,
                node.cost_left as usize,
                self.guesses[1],
                point_marks,
            )
        } else {
            self.work += 60 * items.points();
            price::of_costly_items(
                point_loads.as_flattened(),
                &items.costs,
                node.cost_left,
                point_marks,
            )
        };
        self.guesses = [units.price, points.price];
        let per = points.per;
        Slack {
            slack: (units.load * per + points.load) as i64 - (self.total * per) as i64,
            unit_price: units.price * per,
            point_price: points.price,
            per,
        }
    }

    /// Refuses the items that are in no cover, by a slack of 0 or more. Returns their number.
    #[inline(always)]
    pub fn strike(&mut self, simd: impl Simd, items: &Items, outcome: Slack) -> usize {
        let least_load = |price: u64| {
            price
                .saturating_sub(outcome.slack as u64)
                .div_ceil(outcome.per)
        };
        let (for_units, for_points) = (
            least_load(outcome.unit_price),
            least_load(outcome.point_price),
        );
        let unit_words = self.matrix.unit_words;
        let mut count = 0;
        for (word, free) in self.matrix.free.iter_mut().enumerate() {
            let loads = &self.loads[word];
            let mut struck = 0;
            if word < unit_words {
                struck = *free & !simd.at_least(loads, for_units as u16);
            } else if items.has_equal_costs {
                struck = *free & !simd.at_least(loads, for_points as u16);
            } else {
                words::for_each_one(&[*free], |bit| {
                    let cost = u64::from(items.costs[64 * (word - unit_words) + bit]);
                    struck |=
                        u64::from(u64::from(loads[bit]) < least_load(outcome.point_price * cost))
                            << bit;
                });
            }
            *free ^= struck;
            count += struck.count_ones() as usize;
            words::for_each_one(&[struck], |bit| self.is_free[word][bit % 64] = 0);
        }
        count
    }

    /// Moves weight towards the rows that the marked items miss, and from those that they meet twice.
    #[inline(always)]
    pub fn step(&mut self, node: &mut Node, outcome: Slack) {
        self.work += self.matrix.count(&self.marks, &mut self.counts) + 2 * self.matrix.rows;
        let weights = &mut node.rows.weights;
        let mut norm = 0u32;
        for ((direction, &count), &weight) in
            self.directions.iter_mut().zip(&self.counts).zip(&*weights)
        {
            let next = UNIT_DIRECTION * (1 - count as i32) + ((*direction * MOMENTUM + 32) >> 6);
            *direction = next.clamp(if weight > 0 { -255 } else { 0 }, 255);
            norm = norm.wrapping_add((*direction * *direction) as u32);
        }
        let marked_points = words::count(&self.marks[self.matrix.unit_words..]);
        let shares = (3 * node.units_left + marked_points).max(1) as u64;
        let overshoot = self.total.max(1 << 14) * OVERSHOOT / (64 * shares);
        let aim = outcome.slack.max(0) as u64 / outcome.per * SLACK_SHARE / 64 + overshoot;
        let step = ((aim << FINE_BITS) * UNIT_DIRECTION as u64 / u64::from(norm.max(1)))
            .min(1 << 22) as i32;
        for (weight, direction) in weights.iter_mut().zip(&self.directions) {
            *weight = (*weight + step * direction).clamp(0, (1 << (16 + FINE_BITS)) - 1);
        }
    }
}

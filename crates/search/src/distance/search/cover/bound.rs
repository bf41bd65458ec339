//! The weighted bound.
//!
//! Give each row a weight. An item's load is the weight of its rows, and a cover's loads add up to
//! at least the weight of all rows. So there is no cover if the budgets cannot buy that much load,
//! and none with an item that falls too far short of the best. Any weights are sound, so they are
//! rounded to 16 bits, and all that follows is exact.

use super::matrix::Matrix;
use super::node::Node;
use super::price::{self, Purchase};
use crate::bits::{Block, Simd, Weight, words};
use crate::distance::search::items::Items;

/// A node's weights have this many more bits than the loads see.
pub const FINE_BITS: u32 = 12;

/// The bound at one node. It is kept between nodes only for its allocations.
#[derive(Default)]
pub struct Bounder {
    pub matrix: Matrix,
    pub rounded: Vec<Weight>,
    pub total: u64,
    pub loads: Vec<Block>,
    /// All ones for a free item.
    is_free: Vec<Block>,
    /// The items that carry the most load within the budgets.
    pub marks: Vec<u64>,
    /// The last prices of a unit and a point, where the search for the next begins.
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
    /// Turns to `node`, whose free items are laid out in the matrix.
    #[inline(always)]
    pub fn begin(&mut self, simd: impl Simd, items: &Items, node: &Node) {
        self.work += self.matrix.set_rows(simd, items, node) + 800;
        let Matrix { rows, width, .. } = self.matrix;
        self.rounded.resize(rows, Weight::default());
        self.loads.resize(width, [0; 64]);
        self.marks.resize(width, 0);
        self.is_free.clear();
        self.is_free.resize(width, [u16::MAX; 64]);
    }

    /// Rounds the weights, and rescales them until their total just fits 16 bits.
    #[inline(always)]
    fn round(&mut self, weights: &mut [i32]) {
        loop {
            let (mut total, mut any) = (0, 0);
            for (rounded, &weight) in self.rounded.iter_mut().zip(&*weights) {
                *rounded = Weight::new((weight >> FINE_BITS) as u16);
                total += u64::from(rounded.get());
                any |= weight;
            }
            self.total = total;
            if total > u16::MAX.into() {
                weights.iter_mut().for_each(|weight| *weight >>= 1);
            } else if any > 0 && total + (weights.len() as u64) < 1 << 14 {
                weights.iter_mut().for_each(|weight| *weight <<= 1);
            } else {
                return;
            }
        }
    }

    /// Applies the node's present weights.
    #[inline(always)]
    pub fn evaluate(&mut self, simd: impl Simd, items: &Items, node: &mut Node) -> Slack {
        self.round(&mut node.rows.weights);
        for (word, (loads, is_free)) in self.loads.iter_mut().zip(&self.is_free).enumerate() {
            *loads = simd.loads(self.matrix.column(word).iter().zip(&self.rounded));
            for (load, is_free) in loads.iter_mut().zip(is_free) {
                *load &= is_free;
            }
        }
        self.work += (2 * self.matrix.rows + 100) * self.matrix.width + 300;

        let (unit_loads, point_loads) = self.loads.split_at(self.matrix.unit_words);
        let (unit_marks, point_marks) = self.marks.split_at_mut(self.matrix.unit_words);
        let [unit_guess, point_guess] = self.guesses;
        let units =
            price::of_equal_items(simd, unit_loads, node.units_left, unit_guess, unit_marks);
        let points = if items.has_equal_costs || point_loads.is_empty() {
            let count = node.cost_left as usize;
            price::of_equal_items(simd, point_loads, count, point_guess, point_marks)
        } else {
            self.work += 60 * items.points();
            let loads = point_loads.as_flattened();
            price::of_costly_items(loads, &items.costs, node.cost_left, point_marks)
        };
        self.guesses = [units.price, points.price];
        let Purchase { price, per, load } = points;
        Slack {
            slack: (units.load * per + load) as i64 - (self.total * per) as i64,
            unit_price: units.price * per,
            point_price: price,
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
}

//! The Lagrangian bound, with reduced-cost fixing (Fisher, *The Lagrangian relaxation method for
//! solving integer programming problems*).
//!
//! Give each constraint a multiplier. A variable's load is the sum of the multipliers of its
//! constraints, and a solution's loads add up to at least the sum of all multipliers. So there is no
//! solution if the budgets cannot buy that much load, and none with a variable that falls too far
//! short of the best. Any multipliers are sound, so they are rounded to 16 bits, and all that
//! follows is exact.

use super::constraints::Ends;
use super::knapsack::{self, Knapsack};
use super::matrix::Matrix;
use super::node::Node;
use crate::bits::{Block, Simd, Weight, words};
use crate::distance::search::variables::Variables;

/// A node's multipliers have this many more bits than the loads see.
pub const FINE_BITS: u32 = 12;

/// The bound at one node. It is kept between nodes only for its allocations.
#[derive(Default)]
pub struct LagrangianBound {
    pub matrix: Matrix,
    pub rounded: Vec<Weight>,
    /// The constraints whose rounded multiplier is above 0, and room for the others.
    active: Vec<(u32, Weight)>,
    pub total: u64,
    pub loads: Vec<Block>,
    /// All ones for a free variable.
    is_free: Vec<Block>,
    /// The variables that carry the most load within the budgets.
    pub marks: Vec<u64>,
    /// The last prices of a unit and a point, where the search for the next begins.
    guesses: [u64; 2],
    pub work: usize,
}

/// The outcome of one set of multipliers, multiplied by `per` to keep it whole.
#[derive(Clone, Copy)]
pub struct Slack {
    pub slack: i64,
    pub unit_price: u64,
    pub point_price: u64,
    pub per: u64,
}

impl LagrangianBound {
    /// Turns to `node`, whose free variables are laid out in the matrix.
    #[inline(always)]
    pub fn begin(&mut self, simd: impl Simd, variables: &Variables, node: &Node) {
        self.work += self.matrix.set_constraints(simd, variables, node) + 800;
        let Matrix {
            constraints, width, ..
        } = self.matrix;
        self.rounded.resize(constraints, Weight::default());
        self.loads.resize(width, [0; 64]);
        self.marks.resize(width, 0);
        self.is_free.clear();
        self.is_free.resize(self.matrix.unit_words, [u16::MAX; 64]);
        for free in &self.matrix.free[self.matrix.unit_words..] {
            self.is_free
                .push(simd.loads(std::iter::once((free, &Weight::new(u16::MAX)))));
        }
        self.active.resize(constraints, Default::default());
    }

    /// Rounds the multipliers, and rescales them until their total just fits 16 bits.
    #[inline(always)]
    fn round(&mut self, multipliers: &mut [i32]) {
        loop {
            let (mut total, mut any) = (0, 0);
            for (rounded, &multiplier) in self.rounded.iter_mut().zip(&*multipliers) {
                *rounded = Weight::new((multiplier >> FINE_BITS) as u16);
                total += u64::from(rounded.get());
                any |= multiplier;
            }
            self.total = total;
            if total > u16::MAX.into() {
                multipliers
                    .iter_mut()
                    .for_each(|multiplier| *multiplier >>= 1);
            } else if any > 0 && total + (multipliers.len() as u64) < 1 << 14 {
                multipliers
                    .iter_mut()
                    .for_each(|multiplier| *multiplier <<= 1);
            } else {
                return;
            }
        }
    }

    /// Most multipliers are 0, and a pair has only two points, so neither is found by a scan of all bits.
    #[inline(always)]
    fn add_up_loads(&mut self, simd: impl Simd, pairs: &[Ends]) {
        let (mut count, active) = (0, &mut self.active[..self.rounded.len()]);
        for (place, &multiplier) in self.rounded.iter().enumerate() {
            active[count] = (place as u32, multiplier);
            count += usize::from(multiplier.get() > 0);
        }
        let (matrix, active) = (&self.matrix, &active[..count]);
        let of_cuts = active
            .iter()
            .rev()
            .take_while(|(place, _)| *place as usize >= pairs.len())
            .count();
        let (of_pairs, of_cuts) = active.split_at(count - of_cuts);
        for (word, loads) in self.loads.iter_mut().enumerate() {
            let (column, terms) = (
                matrix.column(word),
                if word < matrix.unit_words {
                    active
                } else {
                    of_cuts
                },
            );
            *loads = simd.loads(
                terms
                    .iter()
                    .map(|(place, multiplier)| (&column[*place as usize], multiplier)),
            );
        }
        let point_loads = self.loads[matrix.unit_words..].as_flattened_mut();
        if !point_loads.is_empty() {
            for &(place, multiplier) in of_pairs {
                for point in pairs[place as usize] {
                    point_loads[point as usize] += multiplier.get();
                }
            }
        }
        for (load, is_free) in self
            .loads
            .as_flattened_mut()
            .iter_mut()
            .zip(self.is_free.as_flattened())
        {
            *load &= is_free;
        }
    }

    /// Applies the node's present multipliers.
    #[inline(always)]
    pub fn evaluate(&mut self, simd: impl Simd, variables: &Variables, node: &mut Node) -> Slack {
        self.round(&mut node.constraints.multipliers);
        debug_assert!(self.total <= u16::MAX.into(), "a load could overflow");
        self.add_up_loads(simd, &node.constraints.pairs);
        self.work += (2 * self.matrix.constraints + 100) * self.matrix.width + 300;

        let (unit_loads, point_loads) = self.loads.split_at(self.matrix.unit_words);
        let (unit_marks, point_marks) = self.marks.split_at_mut(self.matrix.unit_words);
        let [unit_guess, point_guess] = self.guesses;
        let units =
            knapsack::of_equal_variables(simd, unit_loads, node.units_left, unit_guess, unit_marks);
        let points = if variables.has_equal_costs || point_loads.is_empty() {
            let count = node.cost_left as usize;
            knapsack::of_equal_variables(simd, point_loads, count, point_guess, point_marks)
        } else {
            self.work += 60 * variables.points();
            let loads = point_loads.as_flattened();
            knapsack::of_costly_variables(loads, &variables.costs, node.cost_left, point_marks)
        };
        self.guesses = [units.price, points.price];
        let Knapsack { price, per, load } = points;
        Slack {
            slack: (units.load * per + load) as i64 - (self.total * per) as i64,
            unit_price: units.price * per,
            point_price: price,
            per,
        }
    }

    /// Fixes to 0 the variables that are in no solution, by a slack of 0 or more. Returns their number.
    #[inline(always)]
    pub fn reduced_cost_fixing(
        &mut self,
        simd: impl Simd,
        variables: &Variables,
        outcome: Slack,
    ) -> usize {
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
            let mut fixed = 0;
            if word < unit_words {
                fixed = *free & !simd.at_least(loads, for_units as u16);
            } else if variables.has_equal_costs {
                fixed = *free & !simd.at_least(loads, for_points as u16);
            } else {
                words::for_each_one(&[*free], |bit| {
                    let cost = u64::from(variables.costs[64 * (word - unit_words) + bit]);
                    fixed |=
                        u64::from(u64::from(loads[bit]) < least_load(outcome.point_price * cost))
                            << bit;
                });
            }
            *free ^= fixed;
            count += fixed.count_ones() as usize;
            words::for_each_one(&[fixed], |bit| self.is_free[word][bit % 64] = 0);
        }
        count
    }
}

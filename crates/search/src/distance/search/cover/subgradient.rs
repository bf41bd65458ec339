//! The subgradient method with momentum, and Polyak's step, that tunes a node's multipliers (Held,
//! Wolfe and Crowder, *Validation of subgradient optimization*). It only steers: nothing here is trusted.
//!
//! Multipliers rise on the constraints that the most loaded variables miss, and fall on those that
//! they meet twice. Near the optimum many variables tie, so those near the price share what is left
//! of the budget.

use super::constraints::Ends;
use super::lagrangian::{FINE_BITS, LagrangianBound, Slack};
use super::node::Node;
use crate::bits::{Block, Simd, words};
use crate::distance::search::variables::Variables;
use crate::distance::tuning::search::{
    EXCESS_SHARE, LEAST_SHARE, MOMENTUM, OVERSHOOT, POINT_BAND, UNIT_BAND,
};
use std::ops::Range;

/// A whole variable, in the count of those that meet a constraint.
const WHOLE: u32 = 256;
/// A direction of 1.
const UNIT_DIRECTION: i32 = 64;

#[derive(Default)]
pub struct Subgradient {
    /// For each constraint, the variables that meet it.
    met: Vec<u64>,
    directions: Vec<i32>,
    /// Each variable's load, averaged over the last steps.
    pub mean_loads: Vec<Block>,
    /// The least slack at this node, in 2^16ths of the total multiplier.
    least_slack: u64,
    near: Vec<u64>,
    /// How much each point counts in `met`.
    shares: Vec<u16>,
}

impl Subgradient {
    #[inline(always)]
    pub fn begin(&mut self, lagrangian: &LagrangianBound) {
        self.directions.clear();
        self.directions.resize(lagrangian.matrix.constraints, 0);
        self.mean_loads.clear();
        self.mean_loads.resize(lagrangian.matrix.width, [0; 64]);
        self.near.resize(lagrangian.matrix.width, 0);
        self.least_slack = u32::MAX.into();
    }

    /// Moves the multipliers that gave `outcome`.
    #[inline(always)]
    pub fn step(
        &mut self,
        simd: impl Simd,
        variables: &Variables,
        lagrangian: &mut LagrangianBound,
        node: &mut Node,
        outcome: Slack,
    ) {
        for (means, loads) in self.mean_loads.iter_mut().zip(&lagrangian.loads) {
            let before = *means;
            for bit in 0..64 {
                means[bit] = before[bit] - before[bit] / 8 + loads[bit] / 8;
            }
        }
        let aim = self.aim(lagrangian, node, outcome);

        self.met.clear();
        self.met.resize(lagrangian.matrix.constraints, 0);
        let units = 0..lagrangian.matrix.unit_words;
        let points = units.end..lagrangian.matrix.width;
        let price = outcome.unit_price / outcome.per;
        let share = self.find_ties(
            simd,
            lagrangian,
            units.clone(),
            price,
            UNIT_BAND,
            node.units_left,
        );
        self.meet(lagrangian, units, share, 0);
        let (price, count) = (outcome.point_price, node.cost_left as usize);
        let share = match variables.has_equal_costs {
            true => self.find_ties(simd, lagrangian, points.clone(), price, POINT_BAND, count),
            false => 0,
        };
        // One word of points is scanned as soon as it is looked up.
        let pairs = &node.constraints.pairs[..if points.len() > 1 {
            node.constraints.pairs.len()
        } else {
            0
        }];
        self.meet_by_points(lagrangian, points.start, share, pairs);
        self.meet(lagrangian, points, share, pairs.len());

        let (multipliers, mut norm) = (&mut node.constraints.multipliers, 0u32);
        for ((direction, &met), &multiplier) in
            self.directions.iter_mut().zip(&self.met).zip(&*multipliers)
        {
            let missing =
                (WHOLE as i32 - met as i32 + 2) >> (WHOLE / UNIT_DIRECTION as u32).ilog2();
            let kept = (*direction * MOMENTUM + 32) >> 6;
            *direction = (missing + kept).clamp(if multiplier > 0 { -1023 } else { 0 }, 1023);
            norm = norm.wrapping_add((*direction * *direction) as u32);
        }
        let length = (aim << FINE_BITS) * UNIT_DIRECTION as u64 / u64::from(norm.max(1));
        let length = length.min(1 << 20) as i32;
        for (multiplier, direction) in multipliers.iter_mut().zip(&self.directions) {
            *multiplier = (*multiplier + length * direction).clamp(0, (1 << (16 + FINE_BITS)) - 1);
        }
        lagrangian.work += 3 * multipliers.len() + 300;
    }

    /// By how much a step should lower the slack.
    #[inline(always)]
    fn aim(&mut self, lagrangian: &LagrangianBound, node: &Node, outcome: Slack) -> u64 {
        let slack = outcome.slack.max(0) as u64 / outcome.per;
        if let Some(relative) = (slack << 16).checked_div(lagrangian.total) {
            self.least_slack = self.least_slack.min(relative);
        }
        let least = slack.min((self.least_slack * lagrangian.total) >> 16);
        // A unit carries about three times a point's load.
        let marked_points = words::count(&lagrangian.marks[lagrangian.matrix.unit_words..]);
        let shares = (3 * node.units_left + marked_points).max(1) as u64;
        let point_load = lagrangian.total.max(1 << 14) / shares;
        ((slack - least) * EXCESS_SHARE + least * LEAST_SHARE + point_load * OVERSHOOT) / 64
    }

    /// Leaves marked the variables of `span` whose loads are above the band around `price`. Returns the
    /// share of a variable that each within the band gets, if `count` are to be taken in all.
    #[inline(always)]
    fn find_ties(
        &mut self,
        simd: impl Simd,
        lagrangian: &mut LagrangianBound,
        span: Range<usize>,
        price: u64,
        band: u64,
        count: usize,
    ) -> u32 {
        let margin = price * band / 256;
        let high = (price + margin + 1).min(u16::MAX.into()) as u16;
        let low = (price - margin).max(1) as u16;
        let (mut above, mut near) = (0, 0);
        for word in span {
            lagrangian.marks[word] = simd.at_least(&lagrangian.loads[word], high);
            self.near[word] = simd.at_least(&lagrangian.loads[word], low) & !lagrangian.marks[word];
            above += lagrangian.marks[word].count_ones();
            near += self.near[word].count_ones();
        }
        let left = count.min(1 << 20).saturating_sub(above as usize) as u32;
        (WHOLE * left / near.max(1)).min(WHOLE)
    }

    /// Counts, for each constraint from `first` on, the marked variables of `span` and `share` for each
    /// near one.
    #[inline(always)]
    fn meet(
        &mut self,
        lagrangian: &mut LagrangianBound,
        span: Range<usize>,
        share: u32,
        first: usize,
    ) {
        for word in span {
            let (marked, near) = (
                lagrangian.marks[word],
                if share > 0 { self.near[word] } else { 0 },
            );
            let counts = self.met[first..]
                .iter_mut()
                .zip(&lagrangian.matrix.column(word)[first..]);
            let held = |bits: u64, mask: u64, each: u32| {
                u64::from((bits & mask).count_ones()) * u64::from(each)
            };
            // Most words have only one kind, and then take half the time.
            match (marked, near) {
                (0, 0) => {}
                (_, 0) => {
                    for (met, &bits) in counts {
                        *met += held(bits, marked, WHOLE);
                    }
                }
                (0, _) => {
                    for (met, &bits) in counts {
                        *met += held(bits, near, share);
                    }
                }
                _ => {
                    for (met, &bits) in counts {
                        *met += held(bits, marked, WHOLE) + held(bits, near, share);
                    }
                }
            }
            lagrangian.work += self.met.len() * usize::from(marked | self.near[word] != 0);
        }
    }

    /// The same for the points of `pairs`, whose words start at `first_word`.
    #[inline(always)]
    fn meet_by_points(
        &mut self,
        lagrangian: &LagrangianBound,
        first_word: usize,
        share: u32,
        pairs: &[Ends],
    ) {
        if pairs.is_empty() {
            return;
        }
        let (marks, near) = (&lagrangian.marks[first_word..], &self.near[first_word..]);
        self.shares.clear();
        self.shares.resize(64 * marks.len(), 0);
        words::for_each_one(near, |point| self.shares[point] = share as u16);
        words::for_each_one(marks, |point| self.shares[point] = WHOLE as u16);
        for (met, &[p, q]) in self.met.iter_mut().zip(pairs) {
            *met += u64::from(self.shares[p as usize] + self.shares[q as usize]);
        }
    }
}

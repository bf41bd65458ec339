//! A network on the units of [`Variables`], and its cost.

use super::variables::Variables;
use crate::bits::words;
use crate::network::{Readout, is_positive};
use dashu_int::IBig;
use std::collections::BTreeMap;

#[derive(Clone, Debug)]
pub struct Solution {
    pub cost: u32,
    /// Each unit after its output weight. In the class `any` the weights mean nothing, and each
    /// pattern of the units takes the cheaper label.
    pub units: Vec<(IBig, usize)>,
    /// It is 0 outside the class `bias`.
    pub bias: IBig,
}

impl Solution {
    pub fn new(variables: &Variables, units: Vec<(IBig, usize)>, bias: IBig) -> Self {
        let mut found = Self {
            cost: 0,
            units,
            bias,
        };
        let signs = found.signs(variables);
        let lost =
            (0..variables.points()).filter(|&point| signs[point] != variables.is_positive(point));
        found.cost = lost.map(|point| variables.costs[point]).sum();
        found
    }

    /// Whether the output is +1 at each point.
    pub fn signs(&self, variables: &Variables) -> Vec<bool> {
        let side = |unit: usize, point: usize| {
            words::get(variables.wrong(unit), point) != variables.is_positive(point)
        };
        let points = 0..variables.points();
        if variables.readout.is_weighted_sum() {
            let sum = |point: usize| {
                let add = |sum, (weight, unit): &(IBig, usize)| match side(*unit, point) {
                    true => sum + weight,
                    false => sum - weight,
                };
                self.units.iter().fold(self.bias.clone(), add)
            };
            return points.map(|point| is_positive(&sum(point))).collect();
        }
        let pattern =
            |point| words::from_fn(self.units.len(), |slot| side(self.units[slot].1, point));
        let patterns: Vec<_> = points.map(pattern).collect();
        let mut leads = BTreeMap::<&[u64], i64>::new();
        for (point, pattern) in patterns.iter().enumerate() {
            let cost = i64::from(variables.costs[point]);
            *leads.entry(pattern).or_default() += if variables.is_positive(point) {
                cost
            } else {
                -cost
            };
        }
        patterns
            .iter()
            .map(|pattern| is_positive(&leads[pattern.as_slice()]))
            .collect()
    }

    /// The best network of one unit, which is the same in every class: a constant is a unit.
    pub fn best_single(variables: &Variables) -> Self {
        let total: u32 = variables.costs.iter().sum();
        let are_all_ones = variables.has_equal_costs && total as usize == variables.points();
        let cost = |&unit: &usize| {
            let cost = match are_all_ones {
                true => words::count(variables.wrong(unit)) as u32,
                false => variables.cost_of(variables.wrong(unit)),
            };
            match variables.readout {
                Readout::Any => cost.min(total - cost),
                Readout::Plain | Readout::Bias => cost,
            }
        };
        let best = (0..variables.units).min_by_key(cost);
        let unit = best.expect("a best unit is undominated");
        Self::new(variables, vec![(IBig::ONE, unit)], IBig::ZERO)
    }
}

//! The moves of a network whose output is any function of its units. The units cut the points into
//! cells, and each cell takes its cheaper label.

use super::chain::{Chain, Stake, count_choices, saved};
use crate::bits::{Block, Simd, Weight, words};
use crate::control::Stream;
use crate::distance::search::solution::Solution;
use crate::distance::search::variables::Variables;

pub struct Cells<'a> {
    variables: &'a Variables,
    costs: &'a [u16],
    /// The points that cost anything.
    priced: Vec<u64>,
    units: Vec<usize>,
    /// The masks of the cells that hold both labels, one after another, and room to cut them.
    mixed: Vec<u64>,
    halves: Vec<u64>,
    stakes: Vec<Stake>,
    /// The cost with each unit in the open slot.
    totals: Vec<Block>,
    choices: Vec<u64>,
}

impl<'a> Cells<'a> {
    pub fn new(
        variables: &'a Variables,
        costs: &'a [u16],
        n: usize,
        start: Option<&Solution>,
        stream: &mut Stream,
    ) -> Self {
        let known = start.into_iter().flat_map(|start| &start.units);
        let random = std::iter::repeat_with(|| stream.below(variables.units));
        Self {
            variables,
            costs,
            priced: words::from_fn(costs.len(), |point| costs[point] > 0),
            units: known.map(|&(_, unit)| unit).chain(random).take(n).collect(),
            mixed: Vec::new(),
            halves: Vec::new(),
            stakes: Vec::new(),
            totals: vec![[0; 64]; variables.unit_words()],
            choices: vec![0; variables.unit_words()],
        }
    }

    /// Finds the mixed cells of all units but the one in `slot`. Returns the work done.
    #[inline(always)]
    fn cut_without(&mut self, slot: usize) -> usize {
        let (positive, mut work) = (&self.variables.positive, 0);
        self.mixed.clone_from(&self.priced);
        for (_, &unit) in self
            .units
            .iter()
            .enumerate()
            .filter(|(other, _)| *other != slot)
        {
            self.halves.clear();
            for cell in self.mixed.chunks_exact(positive.len()) {
                for side in [0, u64::MAX] {
                    let (start, mut labels) = (self.halves.len(), [0, 0]);
                    for ((cell, wrong), positive) in
                        cell.iter().zip(self.variables.wrong(unit)).zip(positive)
                    {
                        let half = cell & (wrong ^ positive ^ side);
                        labels = [labels[0] | half & positive, labels[1] | half & !positive];
                        self.halves.push(half);
                    }
                    if labels.contains(&0) {
                        self.halves.truncate(start);
                    }
                }
            }
            work += 30 * self.mixed.len();
            std::mem::swap(&mut self.mixed, &mut self.halves);
        }
        work
    }

    /// A cell follows the new unit, its negation or a constant, whichever is cheapest.
    #[inline(always)]
    fn price_every_unit(&mut self, simd: impl Simd) -> usize {
        let mut work = 0;
        self.totals.fill([0; 64]);
        for cell in self.mixed.chunks_exact(self.priced.len()) {
            let mut by_label = [0, 0];
            self.stakes.clear();
            words::for_each_one(cell, |point| {
                by_label[usize::from(self.variables.is_positive(point))] += self.costs[point];
                self.stakes
                    .push((point as u32, Weight::new(self.costs[point])));
            });
            let (constant, all) = (by_label[0].min(by_label[1]), by_label[0] + by_label[1]);
            for (word, totals) in self.totals.iter_mut().enumerate() {
                let right = saved(simd, self.variables, word, &self.stakes);
                for (total, right) in totals.iter_mut().zip(right) {
                    *total += constant.min(right).min(all - right);
                }
            }
            work += self.totals.len() * (4 * self.stakes.len() + 30);
        }
        work
    }
}

impl Chain for Cells<'_> {
    #[inline(always)]
    fn step(&mut self, simd: impl Simd, slack: u32, stream: &mut Stream) -> (u32, usize) {
        let slot = stream.below(self.units.len());
        let work = self.cut_without(slot) + self.price_every_unit(simd);
        let totals = self.totals.as_flattened();
        let too_much = (u32::from(totals[self.units[slot]]) + slack + 1).min(u16::MAX.into());
        for (choices, totals) in self.choices.iter_mut().zip(&self.totals) {
            *choices = !simd.at_least(totals, too_much as u16);
        }
        let pick = stream.below(count_choices(&mut self.choices, self.variables));
        self.units[slot] = words::nth_one(&self.choices, pick);
        (
            totals[self.units[slot]].into(),
            work + 20 * self.choices.len() + 100,
        )
    }

    fn network(&self) -> (Vec<(i32, usize)>, i32) {
        (self.units.iter().map(|&unit| (1, unit)).collect(), 0)
    }
}

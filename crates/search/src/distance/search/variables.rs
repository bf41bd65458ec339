//! The variables of one target's searches: the units that dominance leaves, and the points.
//!
//! Output weights are positive. So a unit that is wrong on one of its walls can be replaced, in any
//! network, by its neighbour across that wall at no cost, and only units that are right on all
//! their walls are needed. An arbitrary output gate has no such order, but needs only one of ±g.

use crate::bits::{Job, Kernel, Pattern, Simd, words};
use crate::control::Context;
use crate::dictionary::Dictionary;
use crate::distance::problem::Problem;
use crate::network::Readout;

pub struct Variables {
    pub readout: Readout,
    /// The points labelled +1.
    pub positive: Vec<u64>,
    /// The price of giving up each point.
    pub costs: Vec<u32>,
    /// Whether no point costs more than 1.
    pub has_equal_costs: bool,
    /// The size of a typical step in cost.
    pub typical_cost: f64,
    pub units: usize,
    #[cfg(test)]
    pub planted: Option<super::cover::planted::Planted>,
    /// For each unit, the mask of the points that it gets wrong.
    wrong: Vec<u64>,
    /// For each word of units and each point, those that get the point right.
    right: Vec<u64>,
}

struct Matching<'a>(&'a Dictionary, Vec<Pattern>);

impl Job for Matching<'_> {
    type Output = Vec<u32>;

    fn run<S: Simd>(self, simd: S) -> Vec<u32> {
        simd.enter(
            #[inline(always)]
            || self.0.matching(simd, &self.1, 0, &mut Vec::new()).to_vec(),
        )
    }
}

impl Variables {
    pub fn new(
        dictionary: &Dictionary,
        problem: &Problem,
        readout: Readout,
        context: &Context,
    ) -> Self {
        let needed = Self::needed(dictionary, problem, readout, context);
        Self::among(dictionary, &needed, problem, readout)
    }

    /// The positions in the dictionary of the units that a best network may be taken to use.
    pub fn needed(
        dictionary: &Dictionary,
        problem: &Problem,
        readout: Readout,
        context: &Context,
    ) -> Vec<u32> {
        let pattern = |(word, &labels): (usize, &u64)| match readout {
            Readout::Any => Pattern {
                values: 0,
                always: u64::from(word == 0),
                at_walls: 0,
            },
            Readout::Plain | Readout::Bias => Pattern {
                values: labels,
                always: 0,
                at_walls: u64::MAX,
            },
        };
        let patterns = problem.positive.iter().enumerate().map(pattern).collect();
        Kernel::of(context).run(Matching(dictionary, patterns))
    }

    /// With the units at these positions in the dictionary.
    pub fn among(
        dictionary: &Dictionary,
        positions: &[u32],
        problem: &Problem,
        readout: Readout,
    ) -> Self {
        let words = 0..problem.positive.len();
        let unit = |&position: &u32| {
            words
                .clone()
                .map(move |word| dictionary.unit_word(position as usize, word))
        };
        Self::of_units(positions.iter().flat_map(unit), problem, readout)
    }

    /// With the units whose masks stand one after another in `values`.
    pub fn of_units(
        values: impl Iterator<Item = u64>,
        problem: &Problem,
        readout: Readout,
    ) -> Self {
        let (points, point_words) = (problem.len(), problem.positive.len());
        let labels = problem.positive.iter().cycle();
        let wrong: Vec<u64> = values
            .zip(labels)
            .map(|(values, labels)| values ^ labels)
            .collect();
        let units = wrong.len() / point_words;
        let mut right = Vec::with_capacity(words::needed(units) * points);
        for masks in wrong.chunks(64 * point_words) {
            for point_word in 0..point_words {
                let mut square = [0; 64];
                for (row, mask) in square.iter_mut().zip(masks.chunks(point_words)) {
                    *row = !mask[point_word];
                }
                words::transpose(&mut square);
                right.extend(square.iter().take(points - 64 * point_word));
            }
        }
        Self {
            readout,
            positive: problem.positive.clone(),
            costs: problem.weights.clone(),
            has_equal_costs: problem.weights.iter().all(|&cost| cost <= 1),
            typical_cost: problem.typical_weight(),
            units,
            #[cfg(test)]
            planted: None,
            wrong,
            right,
        }
    }

    #[inline(always)]
    pub fn points(&self) -> usize {
        self.costs.len()
    }

    #[inline(always)]
    pub fn unit_words(&self) -> usize {
        words::needed(self.units)
    }

    #[inline(always)]
    pub fn is_positive(&self, point: usize) -> bool {
        words::get(&self.positive, point)
    }

    /// A rough figure for one move of annealing, which scales the budgets with the dictionary.
    pub fn work_of_a_move(&self) -> usize {
        (self.unit_words() + 8) * (self.points() + 30)
    }

    /// The points that `unit` gets wrong.
    #[inline(always)]
    pub fn wrong(&self, unit: usize) -> &[u64] {
        let width = self.positive.len();
        &self.wrong[unit * width..][..width]
    }

    /// For each point, the units of one word that get it right.
    #[inline(always)]
    pub fn right(&self, word: usize) -> &[u64] {
        &self.right[word * self.points()..][..self.points()]
    }

    /// The units in the row of a pair, from those that are right on its two points. Bits that stand
    /// for no unit may be set.
    #[inline(always)]
    pub fn serving(&self, first: u64, second: u64) -> u64 {
        // Right on both or wrong on both: either way the unit parts them.
        let wrong_on_both_serves = u64::from(self.readout.covers_pairs_either_way()).wrapping_neg();
        first & second | !(first | second) & wrong_on_both_serves
    }

    /// The points that `unit` makes +1.
    pub fn values(&self, unit: usize) -> Vec<u64> {
        let by_word = self.wrong(unit).iter().zip(&self.positive);
        by_word.map(|(wrong, label)| wrong ^ label).collect()
    }

    /// The cost of giving up these points.
    #[inline(always)]
    pub fn cost_of(&self, points: &[u64]) -> u32 {
        let mut cost = 0;
        words::for_each_one(points, |point| cost += self.costs[point]);
        cost
    }
}

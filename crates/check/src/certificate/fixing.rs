//! The proof by reduced-cost fixing: every network is tried whose units cover enough of the weights.
//!
//! Let the pairs weigh T. The units of a network that costs at most t cover at least T − t between
//! them. Mending a dominated unit loses it no pair, so the needed units are enough to try. Near the
//! weights' own lower end, few choices of them cover so much.

use super::checker::LowerClaim;
use super::reject;
use super::tally::Places;
use super::units::{PointSet, Units, mask_of};
use super::weights::{WeightedPair, Weights};
use crate::control::Context;
use crate::domain::Target;
use crate::error::Result;
use crate::network::{Readout, is_positive};
use crate::words;
use dashu_base::BitTest;
use itertools::{Itertools, iproduct, izip};
use rayon::prelude::*;

/// Every threshold function of so many inputs has weights of at most 2.
pub const MOST_FIXED_UNITS: usize = 3;

struct Unit {
    values: Vec<u64>,
    /// The pairs that it covers, and their weight.
    pairs: Vec<u64>,
    load: i64,
}

struct Choices<'a> {
    pairs: &'a [WeightedPair],
    /// The heaviest first.
    units: Vec<Unit>,
    n: usize,
    /// A network within this cost would cover `needed`.
    cost: u64,
    needed: i64,
    labels: Vec<u64>,
    /// For each binary digit, the points whose cost has it.
    digits: Vec<Vec<u64>>,
    /// Truth tables over the patterns of the units.
    outputs: Vec<u8>,
    context: &'a Context,
}

/// The outputs of a class on `n` units, with weights that are not negative.
fn outputs(n: usize, readout: Readout) -> Vec<u8> {
    let biases = match readout {
        Readout::Plain => 0..=0,
        Readout::Bias => -7..=7,
        Readout::Any => return (0..=u8::MAX >> (8 - (1 << n))).collect(),
    };
    let table = |(weights, bias): (Vec<i32>, i32)| {
        let term =
            |pattern: u8, unit: usize| weights[unit] * (2 * i32::from(pattern >> unit & 1) - 1);
        let sum = |pattern| bias + (0..n).map(|unit| term(pattern, unit)).sum::<i32>();
        (0..1 << n)
            .map(|pattern| u8::from(is_positive(&sum(pattern))) << pattern)
            .sum()
    };
    let weights = (0..n).map(|_| 0..=2).multi_cartesian_product();
    iproduct!(weights, biases).map(table).unique().collect()
}

impl Weights {
    /// Fails unless `claim` holds. The weights must have passed [`Self::check`] for this target and
    /// class, and `all` must be the units of `places`.
    #[doc(hidden)]
    pub fn check_fixing(
        &self,
        (places, all): (&Places, &Units),
        (target, readout): (&Target, Readout),
        LowerClaim { n, lower }: LowerClaim,
        context: &Context,
    ) -> Result<()> {
        let ([group], 1..=MOST_FIXED_UNITS) = (self.groups.as_slice(), n) else {
            reject!("fixing needs weights in one group, and at most {MOST_FIXED_UNITS} units");
        };
        let (tally, pairs) = (places.tally(target), &*group.pairs);
        let Some(cost) = (lower as u64).checked_sub(1 + tally.forced_errors()) else {
            return Ok(());
        };
        let total: i64 = pairs.iter().map(|pair| i64::from(pair.weight)).sum();
        let needed = total - cost.min(target.m() as u64) as i64 * i64::from(self.scale);
        let (m, most) = (tally.points(), group.load.min(total as u64) as i64);
        let ends = |pair: &WeightedPair| {
            [pair.positive, pair.negative].map(|row| places.of_rows[row as usize])
        };
        let (ends, either_way) = (
            pairs.iter().map(ends).collect_vec(),
            readout.covers_pairs_either_way(),
        );
        let covers =
            |sides: &[bool], &[p, q]: &[usize; 2]| (sides[p] != sides[q]) & (sides[p] | either_way);
        let sides = |unit: &PointSet| {
            let mut sides = vec![false; m];
            words::for_each_one(unit.as_words(), |point| sides[point] = true);
            sides
        };
        let load = |sides: &[bool]| {
            let term = |(ends, pair): (_, &WeightedPair)| {
                i64::from(pair.weight * u32::from(covers(sides, ends)))
            };
            ends.iter().zip(pairs).map(term).sum::<i64>()
        };
        let is_heavy = |unit: &PointSet| load(&sides(unit)) + (n as i64 - 1) * most >= needed;
        let unit = |sides: Vec<bool>| Unit {
            values: words::from_fn(m, |point| sides[point]),
            pairs: words::from_fn(ends.len(), |pair| covers(&sides, &ends[pair])),
            load: load(&sides),
        };
        let heavy = all.needed_among(&mask_of(&tally.labels()), readout, &is_heavy);
        let mut units = heavy.into_iter().map(sides).map(unit).collect_vec();
        units.sort_by_key(|unit| -unit.load);
        let digit = |digit: u32| words::from_fn(m, |point| tally.cost(point) >> digit & 1 == 1);
        let greatest = (0..m).map(|point| tally.cost(point)).max().unwrap_or(0);
        let choices = Choices {
            pairs,
            units,
            n,
            cost,
            needed,
            labels: words::from_fn(m, |point| tally.is_positive(point)),
            digits: (0..greatest.bit_len() as u32).map(digit).collect(),
            outputs: outputs(n, readout),
            context,
        };
        let none = vec![0; words::needed(pairs.len())];
        let firsts = (0..choices.units.len()).into_par_iter().with_max_len(1);
        firsts.try_for_each(|first| choices.add(first, &mut Vec::new(), &none, 0))
    }
}

impl Choices<'_> {
    /// Tries the choices that go on from `chosen` with unit `next`. The `covered` pairs weigh `load`.
    fn add(
        &self,
        next: usize,
        chosen: &mut Vec<usize>,
        covered: &[u64],
        mut load: i64,
    ) -> Result<()> {
        let (unit, left) = (&self.units[next], (self.n - chosen.len() - 1) as i64);
        load += unit.load;
        for (word, (own, covered)) in izip!(&unit.pairs, covered).enumerate() {
            words::for_each_one(&[own & covered], |bit| {
                load -= i64::from(self.pairs[64 * word + bit].weight)
            });
        }
        if load + left * unit.load < self.needed {
            return Ok(());
        }
        chosen.push(next);
        if left > 0 {
            self.context.check()?;
            let covered = izip!(&unit.pairs, covered)
                .map(|(a, b)| a | b)
                .collect_vec();
            // A unit may stand twice, which leaves a network of fewer.
            let is_heavy_enough =
                |&later: &usize| load + left * self.units[later].load >= self.needed;
            for later in (next..self.units.len()).take_while(is_heavy_enough) {
                self.add(later, chosen, &covered, load)?;
            }
        } else if self.least_cost(chosen) <= self.cost {
            reject!(
                "the lower end is false, since a network of at most {} units is below it",
                self.n
            );
        }
        chosen.pop();
        Ok(())
    }

    fn least_cost(&self, chosen: &[usize]) -> u64 {
        // For each pattern of the units, the cost of an output of −1 and of +1.
        let mut costs = [[0; 2]; 1 << MOST_FIXED_UNITS];
        for (word, labels) in self.labels.iter().enumerate() {
            for (pattern, costs) in costs[..1 << self.n].iter_mut().enumerate() {
                let side = |(place, &unit): (usize, &usize)| {
                    self.units[unit].values[word] ^ (pattern as u64 >> place & 1).wrapping_sub(1)
                };
                let cell = chosen
                    .iter()
                    .enumerate()
                    .map(side)
                    .fold(u64::MAX, |a, b| a & b);
                for (digit, points) in self.digits.iter().enumerate() {
                    costs[0] += u64::from((cell & points[word] & labels).count_ones()) << digit;
                    costs[1] += u64::from((cell & points[word] & !labels).count_ones()) << digit;
                }
            }
        }
        let cost = |output: &u8| {
            izip!(0.., costs)
                .map(|(pattern, costs): (u8, _)| costs[usize::from(output >> pattern & 1)])
                .sum()
        };
        self.outputs
            .iter()
            .map(cost)
            .min()
            .expect("a class has an output")
    }
}

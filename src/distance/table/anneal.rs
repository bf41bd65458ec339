//! Annealing over the undominated units. It gives upper ends only.
//!
//! A move takes one unit out and puts a unit and a weight back. It draws a slack with geometric
//! odds, and picks evenly among the choices that cost at most that much more than the present one.
//! That is slice sampling of the Boltzmann distribution, and needs only integers and one scan.

use super::Found;
use super::dominance::Candidates;
use crate::bits::{Columns, Mask, Query, Simd};
use crate::control::{Context, Stream};
use crate::distance::schedule::{heaviest_weight, odds};

pub struct Task<'a> {
    pub n: usize,
    /// Where the first cooling starts. Later ones start at random.
    pub start: Option<&'a Found>,
    pub goal: u32,
    pub work: f64,
}

/// The work of a move besides its scans, for each word, in units scanned.
const MOVE_WORK: usize = 400;
const MOVES_PER_UNIT: usize = 4_000;
const STAGES: usize = 32;
/// The first and last temperatures at 64 points, in errors.
const TEMPERATURES: (f64, f64) = (0.38, 0.2);

/// For each point, the total weight of the units that are wrong on it, in binary: one mask a digit.
struct Tally<const W: usize> {
    digits: Vec<Mask<W>>,
}

impl<const W: usize> Tally<W> {
    /// Adds `weight` on `points`, modulo the number of digits.
    #[inline(always)]
    fn add(&mut self, points: Mask<W>, weight: u32) {
        let mut carry = Mask::EMPTY;
        for (place, digit) in self.digits.iter_mut().enumerate() {
            let term = points & Mask::splat(weight >> place & 1 == 1);
            (*digit, carry) = (
                *digit ^ term ^ carry,
                *digit & term | carry & (*digit ^ term),
            );
        }
    }

    /// The points that are lost among units of weight `total`: where twice the tally, plus one
    /// for a negative label, is more than that.
    #[inline(always)]
    fn lost(&self, total: i32, candidates: &Candidates<W>) -> Mask<W> {
        let mut above = candidates.negative & Mask::splat(total & 1 == 0);
        for (place, &digit) in self.digits.iter().enumerate() {
            let needed = Mask::splat(total >> (place + 1) & 1 == 1);
            above = digit & above | (digit | above) & !needed;
        }
        above | candidates.everything & Mask::splat(total < 0)
    }
}

struct Chain<'a, S, const W: usize> {
    simd: S,
    candidates: &'a Candidates<W>,
    units: Vec<(u32, Mask<W>)>,
    tally: Tally<W>,
    total: i32,
    cost: u32,
    heaviest: u32,
    choices: [Columns<W>; 2],
}

impl<S: Simd, const W: usize> Chain<'_, S, W> {
    fn restart(&mut self, n: usize, start: Option<&Found>, stream: &mut Stream) {
        let candidates = self.candidates;
        let known = |&(weight, origin): &(u32, usize)| {
            let place = candidates
                .origins
                .binary_search(&origin)
                .expect("the start came from these candidates");
            (weight.min(self.heaviest), candidates.wrong.get(place))
        };
        self.units = start
            .iter()
            .flat_map(|found| &found.units)
            .map(known)
            .collect();
        while self.units.len() < n {
            let weight = if start.is_some() {
                1
            } else {
                (self.heaviest / 3 + stream.below(2) as u32).max(1)
            };
            self.units.push((
                weight,
                candidates.wrong.get(stream.below(candidates.wrong.len())),
            ));
        }
        self.tally.digits = vec![Mask::EMPTY; (n as u32 * self.heaviest).ilog2() as usize + 1];
        self.units
            .iter()
            .for_each(|&(weight, wrong)| self.tally.add(wrong, weight));
        self.total = self.units.iter().map(|&(weight, _)| weight as i32).sum();
        self.cost = candidates
            .scale
            .weigh(self.tally.lost(self.total, candidates));
    }

    #[inline(always)]
    fn step(&mut self, odds: u16, reweigh: bool, stream: &mut Stream) {
        let (candidates, scale) = (self.candidates, &self.candidates.scale);
        let slot = stream.below(self.units.len());
        let (old_weight, old_wrong) = self.units[slot];
        self.tally.add(old_wrong, old_weight.wrapping_neg());
        self.total -= old_weight as i32;

        let ceiling = self.cost + stream.geometric(odds) + 1;
        let weights = [old_weight, 1 + stream.below(self.heaviest as usize) as u32];
        let mut options = [(0, Mask::EMPTY); 2];
        let mut count = 0;
        for option in 0..1 + usize::from(reweigh) {
            let weight = weights[option] as i32;
            let lost = self.tally.lost(self.total + weight, candidates);
            options[option] = (
                scale.weigh(lost),
                self.tally.lost(self.total - weight, candidates) & !lost,
            );
            let query = Query {
                care: options[option].1,
                scale,
                limit: ceiling.saturating_sub(options[option].0),
            };
            self.simd.filter(
                &candidates.wrong,
                candidates.wrong.len(),
                query,
                &mut self.choices[option],
            );
            count += self.choices[option].len();
        }
        // The present unit is among the choices, so there is one.
        let pick = stream.below(count);
        let option = usize::from(pick >= self.choices[0].len());
        let wrong = self.choices[option].get(pick - option * self.choices[0].len());
        self.cost = options[option].0 + scale.weigh(options[option].1 & wrong);
        self.units[slot] = (weights[option], wrong);
        self.tally.add(wrong, weights[option]);
        self.total += weights[option] as i32;
    }
}

pub fn anneal<S: Simd, const W: usize>(
    simd: S,
    candidates: &Candidates<W>,
    task: Task,
    stream: &mut Stream,
    context: &Context,
) -> Found {
    let mut chain = Chain {
        simd,
        candidates,
        units: Vec::new(),
        tally: Tally { digits: Vec::new() },
        total: 0,
        cost: 0,
        heaviest: heaviest_weight(task.n),
        choices: Default::default(),
    };
    let moves = (task.work / ((candidates.wrong.len() + MOVE_WORK) * W) as f64) as usize;
    let coolings = moves.div_ceil(MOVES_PER_UNIT * task.n).max(1);
    let size = f64::from(candidates.scale.weigh(candidates.everything)) / candidates.typical_weight;
    let warmth = candidates.typical_weight * (size / 64.0).sqrt().max(1.0);
    let mut best = (u32::MAX, Vec::new());
    'search: for cooling in 0..coolings {
        chain.restart(task.n, task.start.filter(|_| cooling == 0), stream);
        for stage in 0..STAGES {
            let odds = odds(
                TEMPERATURES.0 * warmth,
                TEMPERATURES.1 * warmth,
                stage as f64 / STAGES as f64,
            );
            simd.enter(
                #[inline(always)]
                || {
                    for step in 0..=moves / coolings / STAGES {
                        chain.step(odds, step % 2 == 0, stream);
                        if chain.cost < best.0 {
                            best = (chain.cost, chain.units.clone());
                        }
                        if best.0 <= task.goal || step % 256 == 255 && context.stopped() {
                            break;
                        }
                    }
                },
            );
            if best.0 <= task.goal || context.stopped() {
                break 'search;
            }
        }
    }
    candidates.found(best.0, best.1)
}

//! Annealing where the dictionary is too large to list. It gives upper ends only.
//!
//! A move samples a pencil of hyperplanes around one unit: shifts, or turns about a flat. One pass
//! over the points that the unit decides prices all of them, and one is drawn as in the annealing
//! over a table. Now and then the pencil is that of a fresh random direction.

use super::coordinates::Coordinates;
use super::problem::Problem;
use super::schedule::{heaviest_weight, odds};
use crate::control::{Context, Stream};
use crate::domain::Domain;
use crate::network::SignumNetwork;
use itertools::Itertools;

/// The hyperplanes in a sampled pencil.
const SAMPLED: usize = 63;
/// Moves of one unit before the next is taken.
const MOVES_PER_VISIT: usize = 12;

#[derive(Clone)]
struct Unit {
    weight: u32,
    /// A factor for each axis, and then the bias.
    form: Vec<f32>,
    sides: Vec<bool>,
}

/// A network in rounded numbers, which can grow from one n to the next.
pub struct Annealer<'a> {
    coordinates: &'a Coordinates,
    problem: &'a Problem,
    units: Vec<Unit>,
    /// The weighted vote at each point.
    votes: Vec<i32>,
    /// The price of a positive vote at each point, less that of a negative one.
    gains: Vec<i32>,
}

/// The points that one unit decides.
struct Decided {
    gains: Vec<i32>,
    columns: Vec<Vec<f32>>,
    heights: Vec<f32>,
    bins: Vec<(u32, i32)>,
}

fn heights(columns: &[Vec<f32>], form: &[f32]) -> Vec<f32> {
    let mut heights = vec![form[columns.len()]; columns[0].len()];
    for (column, factor) in columns.iter().zip(form) {
        heights
            .iter_mut()
            .zip(column)
            .for_each(|(height, x)| *height += factor * x);
    }
    heights
}

impl Decided {
    fn cost(&self, heights: &[f32]) -> i32 {
        heights
            .iter()
            .zip(&self.gains)
            .map(|(&height, gain)| gain * i32::from(height >= 0.0))
            .sum()
    }

    /// Moves along `form + t·(x[axis] − pivot)`, or `form + t` with no axis, for t within `reach`.
    /// Takes a t that costs at most `slack` more than t = 0, or else with no slack the cheapest.
    fn slide(
        &mut self,
        form: &mut [f32],
        axis: Option<(usize, f32)>,
        reach: f32,
        slack: Option<i32>,
        stream: &mut Stream,
    ) {
        let (spacing, middle) = (2.0 * reach / SAMPLED as f32, SAMPLED / 2);
        let (column, slope, offset) = axis.map_or((&self.columns[0], 0.0, 1.0), |(axis, pivot)| {
            (&self.columns[axis], 1.0, -pivot)
        });
        // A point's bin is the first sampled t past the one where it changes sides.
        let bin = |((height, x), gain): ((&f32, &f32), &i32)| {
            let rate = slope * x + offset;
            let place =
                ((middle + 1) as f32 - height / (rate * spacing)).clamp(0.0, SAMPLED as f32);
            // Adding 2^23 leaves the rounded value in the low bits, which vectorises where a cast does not.
            (
                (place - 0.499 + 8_388_608.0).max(8_388_608.0).to_bits() & 63,
                if rate > 0.0 { *gain } else { -gain },
            )
        };
        self.bins.clear();
        self.bins
            .extend(self.heights.iter().zip(column).zip(&self.gains).map(bin));
        // Four tallies, so that points in one bin do not wait for each other.
        let mut tallies = [[0; SAMPLED + 1]; 4];
        self.bins
            .iter()
            .enumerate()
            .for_each(|(index, &(bin, gain))| tallies[index % 4][bin as usize % 64] += gain);
        let mut costs = [0; SAMPLED];
        for place in 1..SAMPLED {
            costs[place] = costs[place - 1] + tallies.iter().map(|tally| tally[place]).sum::<i32>();
        }
        let ceiling = slack.map_or_else(
            || costs.into_iter().min().unwrap_or(0),
            |slack| costs[middle] + slack,
        );
        let allowed = || costs.iter().positions(|&cost| cost <= ceiling);
        let place = allowed()
            .nth(stream.below(allowed().count()))
            .unwrap_or(middle);
        let t = (place as f32 - middle as f32) * spacing;
        self.heights
            .iter_mut()
            .zip(column)
            .for_each(|(height, x)| *height += t * (slope * x + offset));
        form[axis.map_or(0, |(axis, _)| axis)] += t * slope;
        form[self.columns.len()] += t * offset;
    }
}

impl<'a> Annealer<'a> {
    pub fn new(coordinates: &'a Coordinates, problem: &'a Problem) -> Self {
        let gains = (0..problem.len())
            .map(|point| problem.cost(point, true) as i32 - problem.cost(point, false) as i32)
            .collect();
        Self {
            coordinates,
            problem,
            units: Vec::new(),
            votes: vec![0; problem.len()],
            gains,
        }
    }

    /// The cost, less that of voting −1 everywhere.
    fn relative_cost(&self) -> i32 {
        self.votes
            .iter()
            .zip(&self.gains)
            .map(|(&vote, gain)| gain * i32::from(vote >= 0))
            .sum()
    }

    fn vote(votes: &mut [i32], unit: &Unit, times: i32) {
        let weight = times * unit.weight as i32;
        votes
            .iter_mut()
            .zip(&unit.sides)
            .for_each(|(vote, &side)| *vote += if side { weight } else { -weight });
    }

    /// A hyperplane of random direction through a random point.
    fn random_form(&self, stream: &mut Stream) -> Vec<f32> {
        let point = stream.below(self.problem.len());
        let mut form = self
            .coordinates
            .columns
            .iter()
            .map(|_| stream.fraction() as f32 - 0.5)
            .collect_vec();
        form.push(
            -form
                .iter()
                .zip(&self.coordinates.columns)
                .map(|(factor, column)| factor * column[point])
                .sum::<f32>(),
        );
        form
    }

    /// Scales `form` so that its largest factor has size 1, and finds its sides.
    fn unit(&self, weight: u32, mut form: Vec<f32>) -> Unit {
        let largest = form.iter().fold(f32::MIN_POSITIVE, |largest, factor| {
            largest.max(factor.abs())
        });
        form.iter_mut().for_each(|factor| *factor /= largest);
        Unit {
            weight,
            sides: heights(&self.coordinates.columns, &form)
                .iter()
                .map(|&height| height >= 0.0)
                .collect(),
            form,
        }
    }

    fn visit(
        &mut self,
        slot: usize,
        mut slack: impl FnMut(&mut Stream) -> i32,
        stream: &mut Stream,
    ) {
        Self::vote(&mut self.votes, &self.units[slot], -1);
        let (weight, mut form) = (self.units[slot].weight, self.units[slot].form.clone());
        let (mut points, mut count) = (vec![0; self.votes.len()], 0);
        for (point, vote) in self.votes.iter().enumerate() {
            points[count] = point;
            count += usize::from((-(weight as i32)..weight as i32).contains(vote));
        }
        points.truncate(count);
        let columns = self
            .coordinates
            .columns
            .iter()
            .map(|column| points.iter().map(|&point| column[point]).collect())
            .collect_vec();
        let gains = points.iter().map(|&point| self.gains[point]).collect();
        let mut decided = Decided {
            gains,
            heights: heights(&columns, &form),
            columns,
            bins: Vec::new(),
        };

        let (kept, mut fresh) = (decided.heights.clone(), self.random_form(stream));
        decided.heights = heights(&decided.columns, &fresh);
        decided.slide(&mut fresh, None, 0.5, None, stream);
        if decided.cost(&decided.heights) <= decided.cost(&kept) + slack(stream) {
            form = fresh;
        } else {
            decided.heights = kept;
        }
        for _ in 0..MOVES_PER_VISIT.max(form.len()) {
            let axis = Some(stream.below(form.len()))
                .filter(|&axis| axis < self.coordinates.columns.len());
            let mut coordinate =
                |axis: usize| self.coordinates.columns[axis][stream.below(self.problem.len())];
            let pivot = axis.map(|axis| (axis, coordinate(axis).midpoint(coordinate(axis))));
            let reach =
                2.0 / (1 << stream.below(self.problem.len().ilog2() as usize / 2 + 1)) as f32;
            decided.slide(&mut form, pivot, reach, Some(slack(stream)), stream);
        }
        self.units[slot] = self.unit(weight, form);
        Self::vote(&mut self.votes, &self.units[slot], 1);
    }

    fn reweigh(&mut self, slot: usize, weight: u32, slack: i32) {
        let (before, old_weight) = (self.relative_cost(), self.units[slot].weight);
        for weight in [weight, old_weight] {
            Self::vote(&mut self.votes, &self.units[slot], -1);
            self.units[slot].weight = weight;
            Self::vote(&mut self.votes, &self.units[slot], 1);
            if self.relative_cost() <= before + slack {
                break;
            }
        }
    }

    /// Grows the network to `n` units and cools it once, for about `work` or until it costs at
    /// most `goal`. Returns the best network seen; the checker says what it really costs.
    pub fn cool(
        &mut self,
        domain: &Domain,
        n: usize,
        goal: u32,
        work: f64,
        stream: &mut Stream,
        context: &Context,
    ) -> SignumNetwork {
        // Equal weights leave every unit some points to decide.
        self.units.iter_mut().for_each(|unit| unit.weight = 2);
        while self.units.len() < n && !context.stopped() {
            self.units.push(self.unit(2, self.random_form(stream)));
        }
        self.votes.fill(0);
        self.units
            .iter()
            .for_each(|unit| Self::vote(&mut self.votes, unit, 1));

        let (points, typical) = (self.problem.len() as f64, self.problem.typical_weight());
        let visits = (work / (points * MOVES_PER_VISIT.max(domain.d()) as f64)) as usize + 1;
        let hot = typical * (0.1 * (points / (n as f64).sqrt()).sqrt()).max(0.4);
        let goal = goal as i32 - self.problem.constant_cost(false) as i32;
        let snapshot = |units: &[Unit]| {
            units
                .iter()
                .map(|unit| (unit.weight, unit.form.clone()))
                .collect_vec()
        };
        let mut best = (self.relative_cost(), snapshot(&self.units));
        for visit in (0..visits).take_while(|_| !context.stopped()) {
            let odds = odds(
                hot,
                (typical * 0.25).max(hot / 10.0),
                visit as f64 / visits as f64,
            );
            let slack = |stream: &mut Stream| stream.geometric(odds) as i32;
            self.visit(visit % n, slack, stream);
            if 3 * visit > visits {
                self.reweigh(
                    visit % n,
                    1 + stream.below(heaviest_weight(n).min(5) as usize) as u32,
                    slack(stream),
                );
            }
            let cost = self.relative_cost();
            if cost < best.0 {
                best = (cost, snapshot(&self.units));
            }
            if best.0 <= goal {
                break;
            }
        }
        SignumNetwork::new(
            best.1
                .iter()
                .map(|(weight, form)| self.coordinates.unit(domain, form, *weight))
                .collect(),
        )
    }
}

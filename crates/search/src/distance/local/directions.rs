//! Staircases along natural directions: the diagonals, the line between the labels' means, and the
//! axes. Points that a direction does not tell apart count as repeated rows on a line.
//!
//! This finds what every reader knows, such as that parity on the d-cube needs at most d units.

use super::float_network::{FloatNetwork, FloatUnit, Priced};
use crate::distance::best_bounds::BestBounds;
use crate::distance::budgets;
use crate::distance::coordinates::{Coordinates, heights};
use crate::distance::instance::Instance;
use crate::distance::line::Distances;
use crate::distance::problem::Problem;
use crate::distance::staircase::Staircase;
use crate::error::Result;
use itertools::Itertools;

/// The best staircase for each of some numbers of units.
pub struct Staircases<'a> {
    instance: Instance<'a>,
    /// The position of a direction in `lines`, for each number of units from 1.
    choices: Vec<usize>,
    lines: Vec<View>,
}

/// The target as it is seen along one direction.
struct View {
    /// A factor for each axis, and a bias of 0.
    form: Vec<f32>,
    /// The distinct heights, in ascending order.
    levels: Vec<f32>,
    /// The cost of the points that lose to the majority on their level.
    offset: u32,
    distances: Distances,
}

impl View {
    /// `None` after a stop.
    fn new(form: Vec<f32>, instance: Instance, most_units: usize) -> Option<Self> {
        let Instance {
            prepared,
            problem,
            readout,
            ..
        } = instance;
        let (coordinates, context) = (prepared.coordinates(), &prepared.context);
        context.check().ok()?;
        let surpluses = (0..problem.len()).map(|point| problem.surplus(point));
        let mut points = heights(&coordinates.columns, &form)
            .into_iter()
            .zip(surpluses)
            .collect_vec();
        points.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let merged =
            |level: &[(f32, i32)]| (level[0].0, level.iter().map(|point| point.1).sum::<i32>());
        let (levels, surpluses): (Vec<f32>, Vec<i32>) =
            points.chunk_by(|a, b| a.0 == b.0).map(merged).unzip();
        let rows = problem.weights.iter().sum::<u32>() as usize;
        let seen = Problem::from_surpluses(&surpluses, rows);
        let order = (0..levels.len()).collect_vec();
        Some(Self {
            distances: Distances::new(&seen, &order, most_units, readout, context)?,
            offset: seen.offset as u32,
            form,
            levels,
        })
    }

    fn cost(&self, n: usize) -> u32 {
        self.offset + self.distances.cost(n)
    }
}

fn natural_forms(coordinates: &Coordinates, problem: &Problem) -> impl Iterator<Item = Vec<f32>> {
    let d = coordinates.columns.len();
    let diagonal = coordinates.diagonal();
    // With a tie at +1, it matters which label the two ends have. This diagonal has other ends.
    let mut other_diagonal = diagonal.clone();
    other_diagonal[0] = -other_diagonal[0];
    let gap_of_means = |column: &Vec<f32>| {
        let mean = |label: bool| {
            let (mut sum, mut count) = (0.0, 0.0);
            for (point, &x) in column.iter().enumerate() {
                let weight = f64::from(problem.cost(point, !label));
                (sum, count) = (sum + weight * f64::from(x), count + weight);
            }
            sum / f64::max(count, 1.0)
        };
        (mean(true) - mean(false)) as f32
    };
    let between_means = coordinates
        .columns
        .iter()
        .map(gap_of_means)
        .chain([0.0])
        .collect();
    let axis = move |axis: usize| (0..=d).map(|other| f32::from(other == axis)).collect();
    [diagonal, other_diagonal, between_means]
        .into_iter()
        .chain((0..d).map(axis))
}

impl<'a> Staircases<'a> {
    /// Tries as many directions and units as the effort allows.
    pub fn new(instance: Instance<'a>, most_units: usize) -> Self {
        const LEAST_DIRECTIONS: usize = 5;
        /// Enough for parity on any cube that a domain can hold.
        const LEAST_UNITS: usize = 24;
        /// The work of sorting a point.
        const SORTING: usize = 20;
        let Instance {
            prepared, problem, ..
        } = instance;
        let coordinates = prepared.coordinates();
        let per_point =
            (prepared.effort.scale(budgets::STAIRCASES) / problem.len() as f64) as usize;
        let affordable = (per_point / LEAST_DIRECTIONS).max(LEAST_UNITS);
        let checkable = budgets::most_units(problem.len(), prepared.points.d());
        let most_units = most_units.min(affordable).min(checkable.max(LEAST_UNITS));
        let directions = per_point / (most_units + SORTING + coordinates.columns.len() / 8);
        let mut best = Self {
            choices: Vec::new(),
            lines: Vec::new(),
            instance,
        };
        for form in natural_forms(coordinates, problem).take(directions.max(LEAST_DIRECTIONS)) {
            match View::new(form, instance, most_units) {
                Some(line) => best.admit(line, most_units),
                None => break,
            }
        }
        best
    }

    /// Keeps `line` if it is the best for some number of units.
    fn admit(&mut self, line: View, most_units: usize) {
        let place = self.lines.len();
        self.lines.push(line);
        self.choices.resize(most_units, place);
        for (n, choice) in (1..).zip(&mut self.choices) {
            if self.lines[place].cost(n) < self.lines[*choice].cost(n) {
                *choice = place;
            }
        }
        if !self.choices.contains(&place) {
            self.lines.pop();
        }
    }

    /// The best line for `n` units, and the number of them that was tried. `None` after a stop.
    fn best(&self, n: usize) -> Option<(&View, usize)> {
        let n = n.min(self.choices.len());
        Some((&self.lines[self.choices[n.checked_sub(1)?]], n))
    }

    /// The cost of the best staircase of at most `n` units, in rounded arithmetic.
    pub fn cost(&self, n: usize) -> u32 {
        self.best(n).map_or(u32::MAX, |(line, n)| line.cost(n))
    }

    /// Hands that staircase to the checker, if it seems to improve the bracket of `n_index`.
    pub fn offer_to(&self, bounds: &mut BestBounds, n_index: usize) -> Result<()> {
        let best = self.best(bounds.ns[n_index]);
        let Some((line, n)) = best.filter(|(line, n)| line.cost(*n) < bounds.costs(n_index).end)
        else {
            return Ok(());
        };
        let staircase = Staircase::new(&line.distances.labels(n), self.instance.readout);
        let float_unit = |slope: f32, bias: f32| {
            let factors = line.form[..line.form.len() - 1]
                .iter()
                .map(|factor| slope * factor);
            FloatUnit {
                weight: 2,
                form: factors.chain([bias]).collect(),
            }
        };
        let step = |&(place, rise): &(usize, i8)| {
            let middle = line.levels[place - 1].midpoint(line.levels[place]);
            float_unit(rise.into(), -f32::from(rise) * middle)
        };
        let constant = staircase.constant.map(|sign| float_unit(0.0, sign.into()));
        let float_network = FloatNetwork {
            units: staircase.steps.iter().map(step).chain(constant).collect(),
            bias: 2 * i32::from(staircase.bias),
        };
        let cost = line.cost(n);
        Priced {
            cost,
            float_network,
        }
        .offer_to(self.instance, bounds, n_index)
    }
}

//! Staircases along natural directions: the diagonals, the line between the labels' means, and the
//! axes. Points that a direction does not tell apart count as repeated rows on a line. Heights
//! are exact, in the domain's own numerators, since conditioning would blur those levels.
//!
//! This finds what every reader knows, such as that parity on the d-cube needs at most d units.

use super::float_network::offer_exact;
use crate::distance::best_bounds::BestBounds;
use crate::distance::budgets;
use crate::distance::instance::Instance;
use crate::distance::line::Distances;
use crate::distance::problem::Problem;
use crate::distance::staircase::Staircase;
use crate::distance::tuning::local::{LEAST_DIRECTIONS, LEAST_STAIRS, SORTING};
use crate::domain::Projection;
use crate::error::Result;
use dashu_int::IBig;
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
    /// A factor for each axis.
    form: Vec<IBig>,
    /// The distinct heights, in ascending order.
    levels: Vec<IBig>,
    /// The cost of the points that lose to the majority on their level.
    offset: u32,
    distances: Distances,
}

impl View {
    /// `None` after a stop.
    fn new(form: Vec<IBig>, instance: Instance, most_units: usize) -> Option<Self> {
        let Instance {
            prepared,
            problem,
            readout,
            ..
        } = instance;
        let context = &prepared.context;
        context.check().ok()?;
        let surpluses = (0..problem.len()).map(|point| problem.surplus(point));
        let mut points = prepared.points.images(&form).zip(surpluses).collect_vec();
        // Doubles compare faster, and nearly always decide.
        points.sort_by_cached_key(|(height, _)| ordered_bits(height.to_f64().value()));
        points.sort_by(|a, b| a.0.cmp(&b.0));
        let merged = |a: (IBig, i32), b: (IBig, i32)| match a.0 == b.0 {
            true => Ok((a.0, a.1 + b.1)),
            false => Err((a, b)),
        };
        let (levels, surpluses): (Vec<IBig>, Vec<i32>) =
            points.into_iter().coalesce(merged).unzip();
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

/// A key that ascends with `number`.
fn ordered_bits(number: f64) -> i64 {
    let bits = number.to_bits().cast_signed();
    bits ^ (bits >> 63 & i64::MAX)
}

fn natural_forms(
    Instance {
        prepared, problem, ..
    }: Instance,
) -> impl Iterator<Item = Vec<IBig>> {
    let (d, coordinates) = (prepared.points.d(), prepared.coordinates());
    let diagonal = vec![IBig::ONE; d];
    // With a tie at +1, it matters which label the two ends have. This diagonal has other ends.
    let mut other_diagonal = diagonal.clone();
    other_diagonal[0] = IBig::NEG_ONE;
    let totals = [false, true].map(|label| f64::from(problem.constant_cost(!label).max(1)));
    let share =
        |point| f64::from(problem.surplus(point)) / totals[usize::from(problem.is_positive(point))];
    let shares = (0..problem.len()).map(share).collect_vec();
    let gap_of_means = |column: &Vec<f32>| {
        let terms = column.iter().zip(&shares);
        terms.map(|(&x, share)| f64::from(x) * share).sum::<f64>() as f32
    };
    let between_means = coordinates.columns.iter().map(gap_of_means).collect_vec();
    let between_means = coordinates.over_numerators(&between_means).split_off(1);
    let axis = move |axis: usize| (0..d).map(|other| IBig::from(other == axis)).collect();
    [diagonal, other_diagonal, between_means]
        .into_iter()
        .chain((0..d).map(axis))
}

impl<'a> Staircases<'a> {
    /// Tries as many directions and units as the effort allows.
    pub fn new(instance: Instance<'a>, most_units: usize) -> Self {
        let Instance {
            prepared, problem, ..
        } = instance;
        let per_point =
            (prepared.effort.scale(budgets::STAIRCASES) / problem.len() as f64) as usize;
        let affordable = (per_point / LEAST_DIRECTIONS).max(LEAST_STAIRS);
        let checkable = budgets::most_units(problem.len(), prepared.points.d());
        let most_units = most_units.min(affordable).min(checkable.max(LEAST_STAIRS));
        let directions = per_point / (most_units + SORTING + prepared.points.d() / 8);
        let mut best = Self {
            choices: Vec::new(),
            lines: Vec::new(),
            instance,
        };
        for form in natural_forms(instance).take(directions.max(LEAST_DIRECTIONS)) {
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

    /// The cost of the best staircase of at most `n` units.
    pub fn cost(&self, n: usize) -> u32 {
        self.best(n).map_or(u32::MAX, |(line, n)| line.cost(n))
    }

    /// Hands that staircase to the checker, if it improves the bracket of `n_index`.
    pub fn offer_to(&self, bounds: &mut BestBounds, n_index: usize) -> Result<()> {
        let best = self.best(bounds.ns[n_index]);
        let Some((line, n)) = best.filter(|(line, n)| line.cost(*n) < bounds.costs(n_index).end)
        else {
            return Ok(());
        };
        let staircase = Staircase::new(&line.distances.labels(n), self.instance.readout);
        let projection = Projection {
            direction: self
                .instance
                .prepared
                .points
                .form_in_coordinates(&line.form),
            values: line.levels.clone(),
            order: Vec::new(),
        };
        offer_exact(
            &staircase.network(&projection)?,
            self.instance,
            bounds,
            n_index,
        )
    }
}

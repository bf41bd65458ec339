//! Whether one unit fits every point, by a linear programme.
//!
//! It is solved in floats, and answers with a hyperplane or with a few points that no hyperplane
//! fits. The checker judges the first, and an exact simplex method the second. Each set of points
//! that is confirmed costs one unit an error, so disjoint ones add up to a lower end.

use super::float_network::{FloatNetwork, FloatUnit};
use super::margin::{Margin, Separation};
use crate::dictionary::{self, Separator};
use crate::distance::instance::Instance;
use crate::distance::prepared::PreparedDomain;
use crate::distance::problem::Problem;

use itertools::Itertools;

pub struct Separability<'a> {
    prepared: &'a PreparedDomain,
    problem: &'a Problem,
}

#[derive(Default)]
pub struct Findings {
    /// A unit that seems to fit all the points outside the contradictions.
    pub float_network: Option<FloatNetwork>,
    /// A proven lower end for one unit.
    pub lower: u32,
}

impl<'a> Separability<'a> {
    pub fn new(
        Instance {
            prepared, problem, ..
        }: Instance<'a>,
    ) -> Self {
        Self { prepared, problem }
    }

    fn counted(&self) -> Vec<usize> {
        self.problem
            .weights
            .iter()
            .positions(|&weight| weight > 0)
            .collect()
    }

    /// Sets contradictions aside until the other points are separated, their cost reaches `enough`,
    /// or about `work` numbers have been multiplied.
    pub fn examine(&self, enough: u32, mut work: f64) -> Findings {
        let (mut rest, mut findings) = (self.counted(), Findings::default());
        let columns = &self.prepared.coordinates().columns;
        let d = columns.len() - 1;
        if self.exact_work(d + 2) > work && self.has_small_contradiction(&rest, work) {
            // Nothing could confirm it, and no unit fits.
            return findings;
        }
        while !rest.is_empty() && Margin::is_worth_starting(rest.len(), d, work) {
            let mut margin = Margin::new(d);
            for &point in &rest {
                margin.demand(columns, point, self.problem.is_positive(point));
            }
            let places = match margin.solve(work, &self.prepared.context) {
                Some(Separation::Contradiction(places)) => places,
                Some(Separation::Separated(form)) => {
                    let units = vec![FloatUnit { weight: 2, form }];
                    findings.float_network = Some(FloatNetwork { units, bias: 0 });
                    break;
                }
                None => break,
            };
            let suspects = places.iter().map(|&place| rest[place]).collect_vec();
            work -= margin.work + self.exact_work(suspects.len());
            let answer = (work >= 0.0).then(|| self.exactly(&suspects)).flatten();
            let Some(dictionary::Separation::Inseparable(places)) = answer else {
                break;
            };
            let suspects = places.iter().map(|&place| suspects[place]).collect_vec();
            let weights = suspects.iter().map(|&point| self.problem.weights[point]);
            findings.lower += weights.min().unwrap_or(0);
            if findings.lower >= enough {
                break;
            }
            rest.retain(|point| !suspects.contains(point));
        }
        findings
    }

    /// Whether floats find a contradiction among three points for each dimension, as they nearly always
    /// do on a random target. That is far quicker than among all.
    fn has_small_contradiction(&self, points: &[usize], work: f64) -> bool {
        let columns = &self.prepared.coordinates().columns;
        let (d, stride) = (columns.len() - 1, points.len() / (3 * columns.len()));
        if stride < 2 || !Margin::is_worth_starting(points.len(), d, work) {
            return false;
        }
        let mut margin = Margin::new(d);
        for &point in points.iter().step_by(stride) {
            margin.demand(columns, point, self.problem.is_positive(point));
        }
        let separation = margin.solve(work, &self.prepared.context);
        matches!(separation, Some(Separation::Contradiction(_)))
    }

    /// The programme in exact numbers, for a margin that is too thin for floats. It gives the unit,
    /// or says that there is none. `None` after a stop, or if it would take more than `work`.
    pub fn settle(&self, work: f64) -> Option<dictionary::Separation> {
        let counted = self.counted();
        let is_affordable = !counted.is_empty() && self.exact_work(counted.len()) <= work;
        is_affordable.then(|| self.exactly(&counted))?
    }

    /// The exact simplex method on so many points, in the time of multiplying two floats. It takes a
    /// few pivots for each dimension, in numbers whose length grows with the dimension.
    fn exact_work(&self, points: usize) -> f64 {
        let rank = (self.prepared.points.d() + 1).min(points) as f64;
        let pivots = if points as f64 > rank + 1.0 {
            5.0 * rank
        } else {
            rank
        };
        pivots * rank * (rank * (50.0 + rank * rank / 2.0) + points as f64 * (30.0 + rank))
    }

    fn exactly(&self, points: &[usize]) -> Option<dictionary::Separation> {
        let subset = self.prepared.points.subset(points);
        let positive = self.problem.subset(points).positive;
        let separator = Separator::within(&subset, &self.prepared.context)?;
        separator.separate(&subset, &positive).ok()
    }
}

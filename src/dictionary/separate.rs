//! From a unit's values to a hyperplane that has them, by the dual simplex method in integers.

use super::frame::Frame;
use super::geometry::lift;
use crate::bits::words;
use crate::domain::Domain;
use crate::exact::{Rational, common_divisor, dot};
use crate::network::SignumUnit;
use dashu_base::Abs;
use dashu_int::IBig;
use itertools::Itertools;

/// A vertex of a system of inequalities a · w ≥ b.
#[derive(Clone)]
pub(super) struct Tableau {
    /// The inequalities that are tight.
    tight: Vec<usize>,
    /// `edges[j]` has product `scale` with the j-th tight row and 0 with the others.
    edges: Vec<Vec<IBig>>,
    scale: IBig,
}

impl Tableau {
    /// The vertex at which `basis`, which must be a basis, is tight.
    pub fn at(rows: &Frame<IBig>, basis: &[usize]) -> Self {
        let unit_vector = |axis| {
            (0..rows.width)
                .map(|other| IBig::from(axis == other))
                .collect()
        };
        let mut tableau = Self {
            tight: vec![usize::MAX; rows.width],
            edges: (0..rows.width).map(unit_vector).collect(),
            scale: IBig::ONE,
        };
        for &row in basis {
            let rates = tableau.rates(rows.vector(row));
            let free = (0..rows.width)
                .find(|&edge| tableau.tight[edge] == usize::MAX && !rates[edge].is_zero());
            tableau.pivot(row, free.expect("the rows are independent"), &rates);
        }
        tableau
    }

    fn rates(&self, row: &[IBig]) -> Vec<IBig> {
        self.edges.iter().map(|edge| dot(row, edge)).collect()
    }

    fn pivot(&mut self, entering: usize, leaving: usize, rates: &[IBig]) {
        let sign = rates[leaving].signum();
        let (kept, divisor) = (self.edges[leaving].clone(), &self.scale * &sign);
        for (place, edge) in self.edges.iter_mut().enumerate() {
            for (entry, kept) in edge.iter_mut().zip(&kept) {
                *entry = if place == leaving {
                    kept * &sign
                } else {
                    (&*entry * &rates[leaving] - kept * &rates[place]) / &divisor
                };
            }
        }
        self.scale = rates[leaving].clone().abs();
        self.tight[leaving] = entering;
    }

    /// A positive multiple of some w with `sign(i) · rows[i] · w ≥ bound(i)` for all i, if there is one.
    pub fn solve(
        mut self,
        rows: &Frame<IBig>,
        sign: impl Fn(usize) -> i8,
        bound: impl Fn(usize) -> u8,
    ) -> Option<Vec<IBig>> {
        let signed = |row: usize| {
            rows.vector(row)
                .iter()
                .map(|entry| entry * sign(row))
                .collect_vec()
        };
        for (edge, &row) in self.edges.iter_mut().zip(&self.tight) {
            edge.iter_mut().for_each(|entry| *entry *= sign(row));
        }
        // The sum of the first tight rows is an objective for which this vertex is dual feasible.
        let objective = (0..rows.width)
            .map(|axis| {
                self.tight
                    .iter()
                    .map(|&row| &rows.vector(row)[axis] * sign(row))
                    .sum()
            })
            .collect_vec();
        let mut stalled = false;
        loop {
            let coordinate = |axis: usize| {
                self.edges
                    .iter()
                    .zip(&self.tight)
                    .map(|(edge, &row)| &edge[axis] * bound(row))
                    .sum()
            };
            let vertex: Vec<IBig> = (0..rows.width).map(coordinate).collect();
            let slack = |row| {
                (
                    dot(rows.vector(row), &vertex) * sign(row) - &self.scale * bound(row),
                    row,
                )
            };
            let mut violated = (0..rows.len())
                .map(slack)
                .filter(|(slack, _)| *slack < IBig::ZERO);
            // The worst row is the quick choice; Bland's rule, the first, cannot cycle.
            let Some((_, entering)) = (if stalled {
                violated.next()
            } else {
                violated.min()
            }) else {
                return Some(vertex);
            };
            let (rates, prices) = (self.rates(&signed(entering)), self.rates(&objective));
            let by_ratio = |&a: &usize, &b: &usize| {
                (&prices[a] * &rates[b], self.tight[a])
                    .cmp(&(&prices[b] * &rates[a], self.tight[b]))
            };
            let leaving = (0..rows.width)
                .filter(|&edge| rates[edge] > IBig::ZERO)
                .min_by(by_ratio)?;
            stalled = prices[leaving].is_zero();
            self.pivot(entering, leaving, &rates);
        }
    }
}

/// Finds hyperplanes for the units on one domain of distinct points.
pub struct Separator {
    rows: Frame<IBig>,
    /// The lifted coordinate that each column of `rows` is.
    columns: Vec<usize>,
    start: Tableau,
}

impl Separator {
    /// `None` where [`super::Geometry::new`] is.
    pub fn new(domain: &Domain) -> Option<Self> {
        let (rows, basis) = lift(domain)?;
        Some(Self {
            start: Tableau::at(&rows, &basis.rows),
            rows,
            columns: basis.columns,
        })
    }

    /// A unit of output weight `weight` that is +1 exactly on `positive`, if there is one.
    pub fn unit(&self, domain: &Domain, positive: &[u64], weight: u32) -> Option<SignumUnit> {
        let sign = |point| if words::get(positive, point) { 1 } else { -1 };
        let solution = self.start.clone().solve(&self.rows, sign, |_| 1)?;
        let divisor = common_divisor(&solution);
        let mut lifted = vec![IBig::ZERO; domain.d() + 1];
        self.columns
            .iter()
            .zip(solution)
            .for_each(|(&column, value)| lifted[column] = value / &divisor);
        let bias = &lifted[0] - dot(&lifted[1..], domain.numerators(0));
        Some(SignumUnit::new(
            i64::from(weight).into(),
            domain.form_in_coordinates(&lifted[1..]),
            Rational::integer(bias),
        ))
    }
}

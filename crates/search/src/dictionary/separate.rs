//! From a unit's values to a hyperplane that has them, by the dual simplex method in integers.

use super::frame::Frame;
use super::integer::Integer;
use super::span;
use crate::control::Context;
use crate::domain::{Domain, Target};
use crate::exact::Rational;
use crate::network::{Rounder, SignumUnit};
use dashu_base::BitTest;
use dashu_int::IBig;
use itertools::Itertools;
use std::iter::Sum;
use std::ops::Mul;

/// The integers of a tableau.
pub(super) trait Coefficient:
    Integer + Ord + Sum + From<i8> + Into<IBig> + for<'a> Mul<&'a Self, Output = Self>
{
    fn times(&self, factor: i8) -> Self {
        Self::from(factor) * self
    }
}
impl Coefficient for i128 {}
impl Coefficient for IBig {}

fn dot<T: Coefficient>(a: &[T], b: &[T]) -> T {
    a.iter().zip(b).map(|(a, b)| a.clone() * b).sum()
}

/// A vertex of a system of inequalities a · w ≥ b.
#[derive(Clone)]
pub(super) struct Tableau<T> {
    /// The inequalities that are tight.
    tight: Vec<usize>,
    /// `edges[j]` has product `scale` with the j-th tight row and 0 with the others.
    edges: Vec<Vec<T>>,
    scale: T,
}

impl<T: Coefficient> Tableau<T> {
    /// The vertex at which `basis`, which must be a basis, is tight. `None` after a stop.
    pub fn at(rows: &Frame<T>, basis: &[usize], context: &Context) -> Option<Self> {
        let unit_vector = |axis| {
            (0..rows.width)
                .map(|other| T::from(i8::from(axis == other)))
                .collect()
        };
        let mut tableau = Self {
            tight: vec![usize::MAX; rows.width],
            edges: (0..rows.width).map(unit_vector).collect(),
            scale: T::one(),
        };
        for &row in basis {
            context.check().ok()?;
            let rates = tableau.rates(rows.vector(row));
            let free = (0..rows.width)
                .find(|&edge| tableau.tight[edge] == usize::MAX && rates[edge].sign().is_ne());
            tableau.pivot(row, free.expect("the rows are independent"), &rates);
        }
        Some(tableau)
    }

    fn rates(&self, row: &[T]) -> Vec<T> {
        self.edges.iter().map(|edge| dot(row, edge)).collect()
    }

    fn pivot(&mut self, entering: usize, leaving: usize, rates: &[T]) {
        let sign = rates[leaving].sign() as i8;
        let (kept, divisor) = (self.edges[leaving].clone(), self.scale.times(sign));
        for (place, edge) in self.edges.iter_mut().enumerate() {
            for (entry, kept) in edge.iter_mut().zip(&kept) {
                *entry = if place == leaving {
                    kept.times(sign)
                } else {
                    T::cross(entry, &rates[leaving], kept, &rates[place]).divided_by(&divisor)
                };
            }
        }
        self.scale = rates[leaving].times(sign);
        self.tight[leaving] = entering;
    }

    /// A positive multiple of some w with `sign(i) · rows[i] · w ≥ bound(i)` for all i, if there is one
    /// and no stop comes first.
    pub fn solve(
        mut self,
        rows: &Frame<T>,
        sign: impl Fn(usize) -> i8,
        bound: impl Fn(usize) -> u8,
        context: &Context,
    ) -> Option<Vec<T>> {
        let signed = |row: usize| {
            let entries = rows.vector(row).iter();
            entries.map(|entry| entry.times(sign(row))).collect_vec()
        };
        let bound = |row| T::from(bound(row) as i8);
        for (edge, &row) in self.edges.iter_mut().zip(&self.tight) {
            for entry in edge {
                *entry = entry.times(sign(row));
            }
        }
        // The sum of the first tight rows is an objective for which this vertex is dual feasible.
        let objective = (0..rows.width)
            .map(|axis| {
                self.tight
                    .iter()
                    .map(|&row| rows.vector(row)[axis].times(sign(row)))
                    .sum()
            })
            .collect_vec();
        let mut stalled = false;
        loop {
            context.check().ok()?;
            let coordinate = |axis: usize| {
                self.edges
                    .iter()
                    .zip(&self.tight)
                    .map(|(edge, &row)| bound(row) * &edge[axis])
                    .sum()
            };
            let vertex: Vec<T> = (0..rows.width).map(coordinate).collect();
            let slack = |row| {
                let height = dot(rows.vector(row), &vertex);
                let slack = T::cross(&height, &sign(row).into(), &self.scale, &bound(row));
                (slack, row)
            };
            let mut violated = (0..rows.len())
                .map(slack)
                .filter(|(slack, _)| slack.sign().is_lt());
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
                let order = T::cross(&prices[a], &rates[b], &prices[b], &rates[a]).sign();
                order.then(self.tight[a].cmp(&self.tight[b]))
            };
            let leaving = (0..rows.width)
                .filter(|&edge| rates[edge].sign().is_gt())
                .min_by(by_ratio)?;
            stalled = prices[leaving].sign().is_eq();
            self.pivot(entering, leaving, &rates);
        }
    }
}

/// The lifted points, and the vertex from which each unit's search starts.
struct Inequalities<T> {
    rows: Frame<T>,
    start: Tableau<T>,
}

impl<T: Coefficient> Inequalities<T> {
    fn new(rows: Frame<T>, basis: &[usize], context: &Context) -> Option<Self> {
        let start = Tableau::at(&rows, basis, context)?;
        Some(Self { rows, start })
    }

    fn solve(&self, sides: &Target, context: &Context) -> Option<Vec<IBig>> {
        let sign = |point| if sides.is_positive(point) { 1 } else { -1 };
        let solution = self.start.clone().solve(&self.rows, sign, |_| 1, context)?;
        Some(solution.into_iter().map(T::into).collect())
    }
}

enum Precision {
    Machine(Inequalities<i128>),
    Big(Inequalities<IBig>),
}

/// `rows` in machine integers, if no step can overflow. Every number in a tableau is a minor, or a
/// sum of `width` of them, and a step subtracts two products of those. By Hadamard's inequality a
/// minor is at most width^(width/2) times the product of the columns' largest entries.
fn in_machine_integers(rows: &Frame<IBig>) -> Option<Frame<i128>> {
    let entries = rows.entries.iter().map(|entry| i128::try_from(entry).ok());
    let (entries, width) = (entries.collect::<Option<Vec<_>>>()?, rows.width);
    let column_bits = |column: usize| {
        let sizes = entries[column..].iter().step_by(width);
        sizes
            .fold(1, |all, entry| all | entry.unsigned_abs())
            .bit_len()
    };
    let product: usize = (0..width).map(column_bits).sum();
    let bits = 2 * product + IBig::from(width).pow(width + 2).bit_len() + 1;
    (bits <= 127).then(|| Frame::new(width, entries))
}

/// Finds hyperplanes for the units on one domain of distinct points.
pub struct Separator {
    precision: Precision,
    /// The lifted coordinate that each column of the inequalities is.
    columns: Vec<usize>,
    rounder: Rounder,
    context: Context,
}

impl Separator {
    /// `None` where [`super::Geometry::new`] is.
    pub fn new(domain: &Domain) -> Option<Self> {
        Self::within(domain, &Context::default())
    }

    /// As [`Self::new`]. After a stop there is no separator, and one finds no unit.
    pub fn within(domain: &Domain, context: &Context) -> Option<Self> {
        let basis = span::basis(domain, context)?;
        let rows = span::lifted(domain, &basis.columns, |entry| entry);
        Some(Self {
            precision: match in_machine_integers(&rows) {
                Some(rows) => Precision::Machine(Inequalities::new(rows, &basis.rows, context)?),
                None => Precision::Big(Inequalities::new(rows, &basis.rows, context)?),
            },
            columns: basis.columns,
            rounder: Rounder::new(domain),
            context: context.clone(),
        })
    }

    /// A unit in small integers, of output weight `weight`, that is +1 exactly on `positive`, if
    /// there is one.
    pub fn unit(&self, domain: &Domain, positive: &[u64], weight: u32) -> Option<SignumUnit> {
        let sides = Target::from_words(positive.to_vec(), domain.m());
        let solution = match &self.precision {
            Precision::Machine(inequalities) => inequalities.solve(&sides, &self.context),
            Precision::Big(inequalities) => inequalities.solve(&sides, &self.context),
        }?;
        let mut lifted = vec![IBig::ZERO; domain.d() + 1];
        for (&column, value) in self.columns.iter().zip(solution) {
            lifted[column] = value;
        }
        let bias = &lifted[0] - domain.image(&lifted[1..], 0);
        let unit = SignumUnit::new(
            i64::from(weight).into(),
            domain.form_in_coordinates(&lifted[1..]),
            Rational::integer(bias),
        );
        Some(self.rounder.unit(domain, &unit, &sides))
    }
}

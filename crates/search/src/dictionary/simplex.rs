//! Farkas' lemma for linear inequalities, by Lemke's dual simplex method in integers.
//!
//! Entries stay whole by Edmonds' pivoting: each is a minor of the inequalities.

use super::frame::Frame;
use super::integer::Integer;
use crate::control::Context;
use crate::error::Result;
use dashu_base::BitTest;
use dashu_int::IBig;
use itertools::Itertools;
use std::iter::Sum;
use std::ops::Mul;

#[derive(Debug)]
pub enum Farkas {
    /// A positive multiple of a solution.
    Solution(Vec<IBig>),
    /// Inequalities, each with a multiplier above 0, that add up to 0 ≥ a positive number.
    Contradiction(Vec<(usize, IBig)>),
}

/// The left sides of inequalities ±a · w ≥ b, and the vertex from which each search starts.
pub struct Inequalities(Precision);

enum Precision {
    Machine(Frame<i128>, Tableau<i128>),
    Big(Frame<IBig>, Tableau<IBig>),
}

impl Inequalities {
    /// `entries` has the vectors a, one after another. Those at `basis` must be a basis.
    pub fn new(entries: Vec<IBig>, basis: &[usize], context: &Context) -> Result<Self> {
        let rows = Frame::new(basis.len(), entries);
        Ok(Self(match in_machine_integers(&rows) {
            Some(rows) => {
                let start = Tableau::at(&rows, basis, context)?;
                Precision::Machine(rows, start)
            }
            None => {
                let start = Tableau::at(&rows, basis, context)?;
                Precision::Big(rows, start)
            }
        }))
    }

    /// Solves `sign(i)` · a_i · w ≥ `bound(i)`. The only error is a stop.
    pub fn solve(
        &self,
        sign: &dyn Fn(usize) -> i8,
        bound: &dyn Fn(usize) -> u8,
        context: &Context,
    ) -> Result<Farkas> {
        let answer = match &self.0 {
            Precision::Machine(rows, start) => {
                start.clone().solve(rows, sign, bound, |_| true, context)
            }
            Precision::Big(rows, start) => {
                start.clone().solve(rows, sign, bound, |_| true, context)
            }
        };
        Ok(answer?.expect("the integers are wide enough").0)
    }
}

/// Solves w ≥ 0 and a_i · w ≥ `bounds[i]`, where `entries` has the vectors a, of `width` entries of
/// size at most 1. A contradiction names only the latter. Also returns the number of pivots.
pub fn solve_nonnegative(
    width: usize,
    entries: &[i8],
    bounds: &[u8],
    context: &Context,
) -> Result<(Farkas, usize)> {
    fn attempt<T: Coefficient>(
        width: usize,
        entries: &[i8],
        bounds: &[u8],
        fits: fn(&T) -> bool,
        context: &Context,
    ) -> Result<Option<(Farkas, usize)>> {
        let mut start = Tableau::<T>::origin(width);
        start.tight = (0..width).collect();
        let rows = start
            .edges
            .concat()
            .into_iter()
            .chain(entries.iter().map(|&entry| T::from(entry)));
        let bound = |row: usize| row.checked_sub(width).map_or(0, |row| bounds[row]);
        start.solve(
            &Frame::new(width, rows.collect()),
            |_| 1,
            bound,
            fits,
            context,
        )
    }
    if width == 0 {
        let contradiction = |row| Farkas::Contradiction(vec![(row, IBig::ONE)]);
        let unmet = bounds.iter().position(|&bound| bound > 0);
        return Ok((unmet.map_or(Farkas::Solution(Vec::new()), contradiction), 0));
    }
    // These minors are far below Hadamard's bound. A step multiplies two sums of `width` of them.
    let is_small = |entry: &i128| entry.abs() < 1 << 48;
    debug_assert!(width < 1 << 14);
    let (mut answer, pivots) = match attempt(width, entries, bounds, is_small, context)? {
        Some(answer) => answer,
        None => attempt::<IBig>(width, entries, bounds, |_| true, context)?.expect("they all fit"),
    };
    if let Farkas::Contradiction(multipliers) = &mut answer {
        multipliers.retain(|(row, _)| *row >= width);
        multipliers.iter_mut().for_each(|(row, _)| *row -= width);
    }
    Ok((answer, pivots))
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

/// The integers of a tableau.
trait Coefficient:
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
struct Tableau<T> {
    /// The inequalities that are tight.
    tight: Vec<usize>,
    /// `edges[j]` has product `scale` with the j-th tight row and 0 with the others.
    edges: Vec<Vec<T>>,
    scale: T,
}

impl<T: Coefficient> Tableau<T> {
    /// The origin, with no inequality named as tight.
    fn origin(width: usize) -> Self {
        let unit_vector = |axis| {
            (0..width)
                .map(|other| T::from(i8::from(axis == other)))
                .collect()
        };
        Self {
            tight: vec![usize::MAX; width],
            edges: (0..width).map(unit_vector).collect(),
            scale: T::one(),
        }
    }

    /// The vertex at which `basis`, which must be a basis, is tight.
    fn at(rows: &Frame<T>, basis: &[usize], context: &Context) -> Result<Self> {
        let mut tableau = Self::origin(rows.width);
        for &row in basis {
            context.check()?;
            let rates = tableau.rates(rows.vector(row));
            let free = (0..rows.width)
                .find(|&edge| tableau.tight[edge] == usize::MAX && rates[edge].sign().is_ne());
            tableau.pivot(row, free.expect("the rows are independent"), &rates);
        }
        Ok(tableau)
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

    /// The answer and the number of pivots, or `None` once an entry no longer `fits`.
    fn solve(
        mut self,
        rows: &Frame<T>,
        sign: impl Fn(usize) -> i8,
        bound: impl Fn(usize) -> u8,
        fits: fn(&T) -> bool,
        context: &Context,
    ) -> Result<Option<(Farkas, usize)>> {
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
        let (mut stalled, mut pivots) = (false, 0);
        loop {
            context.check()?;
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
                return Ok(Some((
                    Farkas::Solution(vertex.into_iter().map(T::into).collect()),
                    pivots,
                )));
            };
            let (rates, prices) = (self.rates(&signed(entering)), self.rates(&objective));
            let by_ratio = |&a: &usize, &b: &usize| {
                let order = T::cross(&prices[a], &rates[b], &prices[b], &rates[a]).sign();
                order.then(self.tight[a].cmp(&self.tight[b]))
            };
            let leaving = (0..rows.width)
                .filter(|&edge| rates[edge].sign().is_gt())
                .min_by(by_ratio);
            let Some(leaving) = leaving else {
                let tight = self
                    .tight
                    .into_iter()
                    .zip(rates.iter().map(|rate| rate.times(-1)));
                let used = tight
                    .chain([(entering, self.scale)])
                    .filter(|(_, factor)| factor.sign().is_gt());
                let multipliers = used.map(|(row, factor)| (row, factor.into()));
                return Ok(Some((Farkas::Contradiction(multipliers.collect()), pivots)));
            };
            pivots += 1;
            stalled = prices[leaving].sign().is_eq();
            self.pivot(entering, leaving, &rates);
            if !self.edges.iter().flatten().chain([&self.scale]).all(fits) {
                return Ok(None);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::control::{Purpose, Stream};

    /// Either answer is its own proof. The largest sizes outgrow machine integers.
    #[test]
    fn every_answer_is_right() {
        let (stream, context) = (&mut Stream::new(0, Purpose::Target, 0), Context::default());
        let (mut solved, mut refuted, mut big) = (0, 0, 0);
        for case in 0..300 {
            let width = if case < 6 { 30 } else { 1 + stream.below(8) };
            let height = 2 * width + stream.below(2 * width);
            let entry = |(row, column)| match row < width {
                true => IBig::from(row == column),
                false => IBig::from(stream.below(3)) - 1,
            };
            let entries = (0..height)
                .cartesian_product(0..width)
                .map(entry)
                .collect_vec();
            let bounds = (0..height).map(|_| stream.below(2) as u8).collect_vec();
            let sign = |row: usize| if row.is_multiple_of(3) { -1 } else { 1 };
            let at = |row: usize, column: usize| &entries[row * width + column] * sign(row);
            let basis = (0..width).collect_vec();
            let inequalities = Inequalities::new(entries.clone(), &basis, &context).unwrap();
            big += usize::from(matches!(inequalities.0, Precision::Big(..)));
            match inequalities
                .solve(&sign, &|row| bounds[row], &context)
                .unwrap()
            {
                Farkas::Solution(w) => {
                    solved += 1;
                    for (row, &bound) in bounds.iter().enumerate() {
                        let sum: IBig = (0..width).map(|column| at(row, column) * &w[column]).sum();
                        assert!(sum >= IBig::from(bound));
                    }
                }
                Farkas::Contradiction(mu) => {
                    refuted += 1;
                    assert!(mu.iter().all(|(_, factor)| *factor > IBig::ZERO));
                    assert!(mu.iter().any(|&(row, _)| bounds[row] > 0));
                    for column in 0..width {
                        let terms = mu.iter().map(|(row, factor)| at(*row, column) * factor);
                        assert_eq!(terms.sum::<IBig>(), IBig::ZERO);
                    }
                }
            }
        }
        assert!(solved > 30 && refuted > 30 && big > 0);
    }

    /// The widest of these outgrow machine integers on the way.
    #[test]
    fn nonnegative_answers_are_right() {
        let stream = &mut Stream::new(0, Purpose::Target, 0);
        let mut solved = 0;
        for width in (0..200).map(|case| case % 9).chain([50, 50]) {
            let height = width + stream.below(width + 3);
            let entries = (0..width * height)
                .map(|_| if stream.below(9) < 5 { 1 } else { -1 })
                .collect_vec();
            let bounds = (0..height).map(|_| stream.below(2) as u8).collect_vec();
            let at = |row: usize, column: usize| IBig::from(entries[row * width + column]);
            match solve_nonnegative(width, &entries, &bounds, &Context::default())
                .unwrap()
                .0
            {
                Farkas::Solution(w) => {
                    solved += 1;
                    let sum = |row| {
                        (0..width)
                            .map(|column| at(row, column) * &w[column])
                            .sum::<IBig>()
                    };
                    assert!(w.iter().all(|weight| *weight >= IBig::ZERO));
                    assert!((0..height).all(|row| sum(row) >= IBig::from(bounds[row])));
                }
                Farkas::Contradiction(mu) => {
                    let sum = |column| {
                        mu.iter()
                            .map(|(row, factor)| at(*row, column) * factor)
                            .sum::<IBig>()
                    };
                    assert!(mu.iter().any(|&(row, _)| bounds[row] > 0));
                    assert!((0..width).all(|column| sum(column) <= IBig::ZERO));
                }
            }
        }
        assert!((30..170).contains(&solved));
    }
}

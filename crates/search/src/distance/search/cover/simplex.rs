//! Farkas' lemma by the simplex method, in integers.
//!
//! For a matrix A of ±1 and a vector c of 0 and 1, either some w ≥ 0 has wᵀA ≥ c, or some μ ≥ 0 has
//! Aμ ≤ 0 and c·μ > 0. Maximising c·μ under Aμ ≤ 1 ends in the first or runs off along the second.
//! Entries stay whole by Edmonds' pivoting: each is a minor of the first tableau.

use dashu_int::IBig;

#[derive(Debug, PartialEq, Eq)]
pub enum Farkas {
    /// A positive multiple of w, one entry for each row.
    Weights(Vec<IBig>),
    /// The entries of μ that are above 0, by column.
    Obstacle(Vec<(usize, IBig)>),
}

trait Minor: Clone + Ord + From<i8> + Into<IBig> + std::ops::Neg<Output = Self> {
    /// a·b − c·d.
    fn cross(a: &Self, b: &Self, c: &Self, d: &Self) -> Self;
    fn over(self, divisor: &Self) -> Self;
    /// Whether [`Minor::cross`] is safe on such entries.
    fn is_small(&self) -> bool;
}

impl Minor for i64 {
    fn cross(a: &Self, b: &Self, c: &Self, d: &Self) -> Self {
        a * b - c * d
    }

    fn over(self, divisor: &Self) -> Self {
        self / divisor
    }

    fn is_small(&self) -> bool {
        self.abs() < 1 << 31
    }
}

impl Minor for IBig {
    fn cross(a: &Self, b: &Self, c: &Self, d: &Self) -> Self {
        a * b - c * d
    }

    fn over(self, divisor: &Self) -> Self {
        self / divisor
    }

    fn is_small(&self) -> bool {
        true
    }
}

/// Row r says: `scale` times the variable `basic[r]` is its last entry, less the others times the
/// variables `nonbasic`. The last row is the objective. Variables are the columns, then the slacks.
struct Pivoted<T> {
    rows: Vec<Vec<T>>,
    basic: Vec<usize>,
    nonbasic: Vec<usize>,
    scale: T,
}

/// `signs` has the rows of A, with `true` for +1. Returns the answer and the number of pivots.
pub fn solve(signs: &[Vec<bool>], gains: &[bool]) -> (Farkas, usize) {
    let answer = Pivoted::<i64>::new(signs, gains).solve();
    answer
        .or_else(|| Pivoted::<IBig>::new(signs, gains).solve())
        .expect("big integers do not overflow")
}

impl<T: Minor> Pivoted<T> {
    fn new(signs: &[Vec<bool>], gains: &[bool]) -> Self {
        let constraint = |row: &Vec<bool>| {
            row.iter()
                .map(|&sign| if sign { 1 } else { -1 })
                .chain([1])
                .map(T::from)
                .collect()
        };
        let objective = gains
            .iter()
            .map(|&gain| -i8::from(gain))
            .chain([0])
            .map(T::from)
            .collect();
        Self {
            rows: signs.iter().map(constraint).chain([objective]).collect(),
            basic: (gains.len()..gains.len() + signs.len()).collect(),
            nonbasic: (0..gains.len()).collect(),
            scale: T::from(1),
        }
    }

    /// `None` if the entries outgrow their type.
    fn solve(mut self) -> Option<(Farkas, usize)> {
        let (height, width, zero) = (self.basic.len(), self.nonbasic.len(), T::from(0));
        let mut stalled = false;
        for pivots in 0.. {
            let objective = &self.rows[height];
            let improving = (0..width).filter(|&column| objective[column] < zero);
            // The steepest column is the quick choice; Bland's rule, the first, cannot cycle.
            let entering = if stalled {
                improving.min_by_key(|&column| self.nonbasic[column])
            } else {
                improving.min_by_key(|&column| &objective[column])
            };
            let Some(column) = entering else {
                return Some((self.weights(), pivots));
            };
            let by_ratio = |&a: &usize, &b: &usize| {
                let (first, second) = (&self.rows[a], &self.rows[b]);
                let difference = T::cross(
                    &first[width],
                    &second[column],
                    &second[width],
                    &first[column],
                );
                difference
                    .cmp(&zero)
                    .then(self.basic[a].cmp(&self.basic[b]))
            };
            let Some(row) = (0..height)
                .filter(|&row| self.rows[row][column] > zero)
                .min_by(by_ratio)
            else {
                return Some((self.obstacle(column), pivots));
            };
            stalled = self.rows[row][width] == zero;
            self.pivot(row, column);
            if !self.rows.iter().flatten().all(T::is_small) {
                break;
            }
        }
        None
    }

    fn pivot(&mut self, row: usize, column: usize) {
        let mut kept = std::mem::take(&mut self.rows[row]);
        for other in self.rows.iter_mut().filter(|other| !other.is_empty()) {
            let factor = other[column].clone();
            for (entry, kept_entry) in other.iter_mut().zip(&kept) {
                *entry = T::cross(entry, &kept[column], &factor, kept_entry).over(&self.scale);
            }
            other[column] = -factor;
        }
        std::mem::swap(&mut kept[column], &mut self.scale);
        std::mem::swap(&mut self.basic[row], &mut self.nonbasic[column]);
        self.rows[row] = kept;
    }

    fn weights(&self) -> Farkas {
        let (height, width) = (self.basic.len(), self.nonbasic.len());
        let mut weights = vec![IBig::ZERO; height];
        for (&variable, price) in self.nonbasic.iter().zip(&self.rows[height]) {
            if variable >= width {
                weights[variable - width] = price.clone().into();
            }
        }
        Farkas::Weights(weights)
    }

    fn obstacle(&self, column: usize) -> Farkas {
        let growth = self
            .basic
            .iter()
            .zip(&self.rows)
            .map(|(&variable, row)| (variable, -row[column].clone()));
        let ray = growth.chain([(self.nonbasic[column], self.scale.clone())]);
        let on_columns =
            ray.filter(|(variable, rate)| *variable < self.nonbasic.len() && *rate > T::from(0));
        Farkas::Obstacle(
            on_columns
                .map(|(variable, rate)| (variable, rate.into()))
                .collect(),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::control::{Purpose, Stream};

    /// Either answer is its own proof. The largest sizes outgrow machine integers.
    #[test]
    fn every_answer_is_right() {
        let stream = &mut Stream::new(0, Purpose::Target, 0);
        let (mut solved, mut refuted, mut big) = (0, 0, 0);
        for case in 0..300 {
            let height = if case < 6 { 40 } else { stream.below(9) };
            let width = height + stream.below(height + 3);
            let mut draw = || (0..width).map(|_| stream.below(5) < 3).collect::<Vec<_>>();
            let (signs, gains): (Vec<_>, _) = ((0..height).map(|_| draw()).collect(), draw());
            let signed = |row: usize, column: usize, value: &IBig| {
                if signs[row][column] {
                    value.clone()
                } else {
                    -value
                }
            };
            big += usize::from(Pivoted::<i64>::new(&signs, &gains).solve().is_none());
            match solve(&signs, &gains).0 {
                Farkas::Weights(weights) => {
                    solved += 1;
                    assert!(weights.iter().all(|weight| *weight >= IBig::ZERO));
                    for (column, &gain) in gains.iter().enumerate() {
                        let sum: IBig = (0..height)
                            .map(|row| signed(row, column, &weights[row]))
                            .sum();
                        assert!(sum >= IBig::from(gain));
                    }
                }
                Farkas::Obstacle(mu) => {
                    refuted += 1;
                    assert!(mu.iter().all(|(_, value)| *value > IBig::ZERO));
                    assert!(mu.iter().any(|&(column, _)| gains[column]));
                    for row in 0..height {
                        let sum: IBig = mu
                            .iter()
                            .map(|(column, value)| signed(row, *column, value))
                            .sum();
                        assert!(sum <= IBig::ZERO);
                    }
                }
            }
        }
        assert!(solved > 30 && refuted > 30 && big > 0);
    }
}

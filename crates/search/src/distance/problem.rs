//! A target on distinct points, with a price for missing each.

use crate::bits::words;
use crate::domain::Target;

/// p rows labelled +1 and q labelled −1 at one point cost min(p, q) whatever a network does, and
/// |p − q| more if it misses the majority. The searches count only the second part.
pub struct Problem {
    /// The points whose majority label is +1.
    pub positive: Vec<u64>,
    pub weights: Vec<u32>,
    /// The errors that no function avoids.
    pub offset: usize,
}

impl Problem {
    /// `places` gives each row's index among the `points` distinct points.
    pub fn new(target: &Target, places: &[usize], points: usize) -> Self {
        let mut balance = vec![0i32; points];
        target
            .iter()
            .zip(places)
            .for_each(|(positive, &place)| balance[place] += if positive { 1 } else { -1 });
        Self::from_surpluses(&balance, places.len())
    }

    /// At each point, `surpluses` has the rows labelled +1 less those labelled −1, of `rows` in all.
    pub fn from_surpluses(surpluses: &[i32], rows: usize) -> Self {
        let weights: Vec<u32> = surpluses
            .iter()
            .map(|surplus| surplus.unsigned_abs())
            .collect();
        Self {
            positive: words::from_fn(surpluses.len(), |point| surpluses[point] >= 0),
            offset: (rows - weights.iter().sum::<u32>() as usize) / 2,
            weights,
        }
    }

    /// Each of `points` points once.
    pub fn plain(positive: Vec<u64>, points: usize) -> Self {
        Self {
            positive,
            weights: vec![1; points],
            offset: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.weights.len()
    }

    pub fn is_positive(&self, point: usize) -> bool {
        words::get(&self.positive, point)
    }

    /// The price of saying `says_positive` at `point`.
    pub fn cost(&self, point: usize, says_positive: bool) -> u32 {
        u32::from(self.is_positive(point) != says_positive) * self.weights[point]
    }

    /// The price of saying −1 at `point`, less that of saying +1.
    pub fn surplus(&self, point: usize) -> i32 {
        self.cost(point, false) as i32 - self.cost(point, true) as i32
    }

    /// The price of a constant function.
    pub fn constant_cost(&self, says_positive: bool) -> u32 {
        (0..self.len())
            .map(|point| self.cost(point, says_positive))
            .sum()
    }

    /// The size of a typical step in cost, which sets the temperatures of annealing.
    pub fn typical_weight(&self) -> f64 {
        let squares: f64 = self
            .weights
            .iter()
            .map(|&weight| f64::from(weight) * f64::from(weight))
            .sum();
        (squares / self.len() as f64).sqrt().max(1.0)
    }

    pub fn subset(&self, points: &[usize]) -> Self {
        Self {
            positive: words::from_fn(points.len(), |index| self.is_positive(points[index])),
            weights: points.iter().map(|&point| self.weights[point]).collect(),
            offset: 0,
        }
    }
}

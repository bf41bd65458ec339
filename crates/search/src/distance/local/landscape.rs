//! A target, as the searches in rounded numbers see it.

use crate::distance::problem::Problem;

pub struct Landscape<'a> {
    pub columns: &'a [Vec<f32>],
    /// The price of an output of +1 at each point, less that of −1.
    pub stakes: Vec<i32>,
    /// The cost of an output of −1 everywhere.
    pub base_cost: u32,
    pub typical_weight: f64,
}

impl<'a> Landscape<'a> {
    pub fn new(columns: &'a [Vec<f32>], problem: &Problem) -> Self {
        Self {
            columns,
            stakes: (0..problem.len())
                .map(|point| -problem.surplus(point))
                .collect(),
            base_cost: problem.constant_cost(false),
            typical_weight: problem.typical_weight(),
        }
    }

    pub fn points(&self) -> usize {
        self.stakes.len()
    }

    pub fn dimensions(&self) -> usize {
        self.columns.len() - 1
    }

    /// The cost of these outputs.
    pub fn cost(&self, outputs: impl Iterator<Item = bool>) -> u32 {
        let paid = outputs
            .zip(&self.stakes)
            .map(|(output, stake)| stake * i32::from(output));
        self.base_cost.saturating_add_signed(paid.sum())
    }
}

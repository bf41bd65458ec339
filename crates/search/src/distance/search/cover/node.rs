//! A node of the search: the solutions with some variables fixed to 1 and others to 0.

use super::constraints::Constraints;
use crate::bits::words;
use crate::certificate::Variable;
use crate::distance::search::variables::Variables;

#[derive(Clone)]
pub struct Node {
    pub chosen_units: Vec<usize>,
    /// The points that are not given up.
    pub kept_points: Vec<u64>,
    pub free_units: Vec<u64>,
    pub free_points: Vec<u64>,
    pub units_left: usize,
    pub cost_left: u32,
    /// Some of the constraints that no chosen variable meets.
    pub constraints: Constraints,
    pub is_visited: bool,
}

impl Node {
    /// All choices of at most `n` units, and of points that cost at most `cost`.
    pub fn root(variables: &Variables, n: usize, cost: u32, constraints: Constraints) -> Self {
        let priced = words::from_fn(variables.points(), |point| variables.costs[point] > 0);
        let mut root = Self {
            chosen_units: Vec::new(),
            kept_points: priced.clone(),
            free_units: words::full(variables.units),
            free_points: priced,
            units_left: n,
            cost_left: cost,
            constraints,
            is_visited: false,
        };
        root.fix_what_is_past_the_budgets(variables);
        root
    }

    /// Returns the child that fixes `variable` to 1, and fixes it to 0 here.
    #[inline(always)]
    pub fn split(&mut self, variable: Variable, variables: &Variables) -> Self {
        match variable {
            Variable::Unit(unit) => words::flip(&mut self.free_units, unit),
            Variable::Point(point) => words::flip(&mut self.free_points, point),
        }
        let mut child = Self {
            chosen_units: self.chosen_units.clone(),
            kept_points: self.kept_points.clone(),
            free_units: self.free_units.clone(),
            free_points: self.free_points.clone(),
            constraints: self.constraints.missed_by(variable, variables),
            is_visited: false,
            ..*self
        };
        match variable {
            Variable::Unit(unit) => {
                child.chosen_units.push(unit);
                child.units_left -= 1;
            }
            Variable::Point(point) => {
                words::flip(&mut child.kept_points, point);
                child.cost_left -= variables.costs[point];
            }
        }
        child.fix_what_is_past_the_budgets(variables);
        child
    }

    fn fix_what_is_past_the_budgets(&mut self, variables: &Variables) {
        if self.units_left == 0 {
            self.free_units.fill(0);
        }
        if self.cost_left == 0 {
            self.free_points.fill(0);
        } else if !variables.has_equal_costs {
            let affordable = words::from_fn(variables.points(), |point| {
                variables.costs[point] <= self.cost_left
            });
            for (free, affordable) in self.free_points.iter_mut().zip(affordable) {
                *free &= affordable;
            }
        }
    }
}

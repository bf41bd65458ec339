//! Set covering by branch and bound: whether some network of n units costs at most t, for any n and
//! each output class.
//!
//! There is a binary variable for each unit, and for each point that may be given up. A network is a
//! solution that meets every constraint within two budgets. `walk` searches the solutions,
//! `lagrangian` prunes them, and `decision` shares them among threads.

mod constraints;
mod decision;
mod knapsack;
mod lagrangian;
mod leaf;
mod log;
mod matrix;
mod node;
mod pairs;
#[cfg(test)]
pub mod planted;

mod subgradient;
mod walk;

pub use decision::{Covering, DecisionProblem};

use super::solution::Solution;

#[derive(Debug)]
pub enum Answer {
    /// There is no such network.
    Refuted,
    Cover(Solution),
    /// The work ran out, or the run was stopped.
    Open,
}

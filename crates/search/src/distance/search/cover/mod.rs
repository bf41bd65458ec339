//! Covering: whether some network of n units costs at most t, for any n and each output class.
//!
//! Such a network is a choice of variables, n units and some points to give up, that meets every constraint.
//! `walk` searches the choices, `bound` prunes them, and `question` shares them among threads.

mod constraints;
mod decision;
mod knapsack;
mod lagrangian;
mod leaf;
mod log;
mod matrix;
mod node;
mod pairs;
mod simplex;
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

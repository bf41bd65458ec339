//! The distance from one target to S_n, as a bracket. There is a file for each technique, and
//! `attempt` decides which to use.

mod attempt;
mod best_bounds;
mod blocks;
mod boxes;
mod bracket;
mod conditioning;
mod coordinates;
mod instance;
mod integer_rows;
mod line;
mod local;
mod membership;
mod meter;
mod one_unit;
mod pairs;
mod prepared;
mod problem;
mod prover;
mod schedule;
mod search;
mod shrink;
mod solver;
mod staircase;

#[cfg(test)]
pub mod tests;
mod tuning;
mod unlisted;
mod until;
mod weighted;

pub use bracket::{Bracket, Reason};
pub use membership::Membership;
pub(crate) use prepared::PreparedDomain;
pub use prover::{BoxProver, Proofs, Prover};
pub use solver::Solver;

use tuning::budgets;

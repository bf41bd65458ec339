//! The distance from one target to S_n, as a bracket. There is a file for each technique, and
//! `attempt` decides which to use.

mod attempt;
mod blocks;
mod budgets;
mod coordinates;
mod cuts;
mod line;
mod local;
mod membership;
mod pairs;
mod problem;
mod schedule;
mod solver;
mod staircase;
mod sweep;
mod table;
#[cfg(test)]
pub mod tests;
mod until;

pub use membership::Membership;
pub use solver::{Bracket, Solver};

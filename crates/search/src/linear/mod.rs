//! The squared ℓ₂ distance of a target to span_n P: n signum units with a linear output.
//!
//! For given units it is m − ‖Πf‖², with Π the projection on their span, and so it is rational.

mod bounds;
mod elimination;
mod pool;
mod selection;
mod solver;
#[cfg(test)]
mod tests;

pub use bounds::{LinearReason, direct_floor, lower_end_without_search};
pub use solver::{LinearBracket, LinearSolver, squared_distance};

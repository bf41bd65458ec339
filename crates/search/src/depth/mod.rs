//! The same target with one hidden layer of signum units, and with two. Both outputs have a bias.

mod product;
mod second_layer;
mod sizes;
mod solver;
#[cfg(test)]
mod tests;

pub use sizes::{Basis, Fitted, Sizes};
pub use solver::{Comparison, DepthSolver};

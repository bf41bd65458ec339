//! The ReLU constructions of Shen, Yang and Zhang, *Nonlinear approximation via compositions*.

mod approximate;
mod cost;
mod crossover;
mod formula;
mod measure;
mod protocol;
#[cfg(test)]
mod tests;
#[cfg(feature = "train")]
mod train;

pub use crate::construction::Size;
pub use approximate::{Approximant, Holder};
pub use cost::{Computer, Cost, costs};
pub use crossover::crossover;
pub use formula::Formula;
pub use measure::{Errors, steepest_ratio};
pub use protocol::{Architecture, Protocol, SmoothFunction};
#[cfg(feature = "train")]
pub use train::train;

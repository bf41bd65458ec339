//! Heuristics for a network with few units and almost no error. Each builds a network that is good
//! enough first, and then removes units.
//!
//! All here is in floats, and proves nothing: callers have the checker evaluate what it returns.

mod boosting;
mod cloud;
mod hinge;
mod parting;
mod peeling;
#[cfg(test)]
mod tests;

pub use boosting::boost;
pub use cloud::{Cloud, orthonormal};
pub use hinge::sign;
pub use parting::part;
pub use peeling::{Cells, peel};

use crate::control::{Context, Effort};

/// Labelled points, to be fitted with the fewest units.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    /// Distinct points.
    pub cloud: &'a Cloud,
    /// The points labelled +1.
    pub labels: &'a [u64],
    /// The price of missing each point, which is at least 1.
    pub prices: &'a [u32],
    /// The most that the missed points may cost.
    pub goal: u32,
    /// A network with more units is of no use.
    pub most_units: usize,
    pub effort: Effort,
    pub context: &'a Context,
}

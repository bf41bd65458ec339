//! The engines of `lbexplore` and their vector kernels: the dictionary, the searches for distances,
//! the census, and the papers' formulas.
//!
//! Use it through `lbexplore`, which exports the part that stays the same between releases.
#![deny(unsafe_code)]

mod bits;
pub mod census;
pub mod depth;
mod dictionary;
pub mod distance;
mod fewest;
mod gate;
pub mod linear;
pub mod relu;
#[cfg(test)]
mod testing;
pub mod theory;

pub use bits::Kernel;

use lbexplore_check::{certificate, construction, control, domain, error, exact, limits, network};

//! The formulas of Kůrková and Sanguineti, as printed and as they hold. Pure functions.
//!
//! Sizes and probabilities are natural logarithms. They come from `libm`, which gives the same
//! digits on every system. `docs/mathematics.md` has the statements and the proofs.

mod binomial;
mod promise;
mod ranges;
mod sizes;
#[cfg(test)]
mod tests;
mod verdict;

pub use promise::{Claim, Floors, Form, Level, Promise, Statement};
pub use ranges::{UnitRanges, last_crossing, units_needed};
pub use sizes::{Case, SizeBounds, log2_of};
pub use verdict::{Verdict, confidence_limits};

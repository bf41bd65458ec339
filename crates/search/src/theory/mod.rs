//! The formulas of Kůrková and Sanguineti, as printed and as they hold. Pure functions.
//!
//! Sizes and probabilities are natural logarithms. They come from `libm`, which gives the same
//! digits on every system. `docs/mathematics.md` has the statements and the proofs.

mod binomial;
mod bisect;
mod floors;
mod level;
mod promise;
mod ranges;
mod shown;
mod sizes;
#[cfg(test)]
mod tests;
mod verdict;

pub use bisect::last_crossing;
pub use floors::Floors;
pub use level::Level;
pub use promise::{Claim, Form, Promise, Statement};
pub(crate) use ranges::are_too_few;
pub use ranges::{UnitRanges, units_needed, units_needed_within};
pub use shown::{Bound, Promises};
pub use sizes::{Case, SizeBounds, log2_of};
pub use verdict::{Verdict, confidence_limits, upper_limit};

//! The set S_n of each output class: its size, its members, and how far every function is from it.

mod cells;
mod estimate;
mod formula;
mod histogram;
mod labellings;
mod largest;
mod listing;
mod method;
mod part;
mod set;
mod store;
#[cfg(test)]
mod tests;
mod tuples;
mod votes;

pub use estimate::{Estimate, estimate};
pub use formula::size_without_listing;
pub use histogram::{Histogram, MOST_POINTS as HISTOGRAM_POINTS};
pub use largest::LargestSearch;
pub use listing::Listing;
pub use set::FunctionSet;

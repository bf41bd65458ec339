//! One target's searches over the listed dictionary: annealing for upper ends, and covering or the
//! gates for proofs. `objective` decides what to try next.
//!
//! Work is counted in steps of about one processor cycle.

mod anneal;
mod cover;
mod gates;
mod objective;
mod poll;
mod rules;
mod searcher;
mod solution;
#[cfg(test)]
mod tests;
mod variables;

pub use cover::Answer;
pub use objective::Narrowed;
pub use searcher::Searcher;

//! One target's searches over a table of the dictionary: annealing for upper ends, and covering or
//! the gates for proofs. `ladder` decides what to try next.
//!
//! Work is counted in steps of about one processor cycle.

mod anneal;
mod cover;
mod found;
mod gates;
mod items;
mod ladder;
mod poll;
mod rules;
mod searcher;
#[cfg(test)]
mod tests;

pub use cover::Answer;
pub use ladder::Narrowed;
pub use searcher::Searcher;

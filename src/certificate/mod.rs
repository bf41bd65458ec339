//! Proofs of lower ends, as plain data. Nothing here imports the search.

mod proof;

pub use proof::{Bound, Item, Proof, Step, Weighting};

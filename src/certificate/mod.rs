//! Proofs of lower ends, as plain data. Nothing here imports the search.

mod loads;
mod proof;
mod weights;

pub use proof::{Bound, Item, Proof, Step, Weighting};
pub use weights::{PairGroup, WeightedPair, Weights};

//! Proofs of lower ends as plain data, their checker, and their files. Nothing here imports the
//! search or the dictionary, so a fault in those cannot make a false proof pass.
//!
//! A covering proof rests on `tally`, `units`, `formula` and `checker`; what `trim` leaves of it is
//! checked again. Weights on pairs rest on `weights` and `loads`, and boxes and fixing on
//! `boxes`, `fixing` and `units`.

mod boxes;
mod checker;
mod files;
mod fixing;
mod formula;
mod loads;
mod proof;
mod tally;
#[cfg(test)]
mod tests;
mod trim;
mod units;
mod variable_set;
mod veripb;
mod weights;

pub use boxes::{BoxLeaf, BoxProof, halving_at};
pub use checker::{Checker, LowerClaim};
pub use files::{Assertion, Certificate};
pub use fixing::MOST_FIXED_UNITS;
pub use formula::CoverFormula;
pub use proof::{Bound, Proof, Step, Variable, Weighting};
pub use tally::{Places, RowCounts};
pub use units::{Units, mask_of};
pub use weights::{PairGroup, WeightedPair, Weights};

/// Returns the error of a proof that does not hold.
macro_rules! reject {
    ($($message:tt)*) => {
        return Err($crate::error::Error::Failed(format!($($message)*)))
    };
}
use reject;

//! The statements on one scale: the distance that each proves for most targets.

use super::level::Level;
use super::promise::Claim;
use super::sizes::Case;
use crate::error::Result;
use crate::network::Readout;
use serde::{Deserialize, Serialize};

/// For each statement, the largest t with a proven Pr(D_n ≥ t) ≥ the confidence; 0 where it gives nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Floors {
    /// Theorem 3.3 of Kůrková and Sanguineti, for p = 1.
    pub theorem_3_3: u64,
    /// Their Corollary 6.2, for p = 1. It says nothing of the class `any`.
    pub corollary_6_2: u64,
    /// Theorem 3.3 with the exact binomial tail.
    pub counting: u64,
}

impl Floors {
    /// The floors at 95% for n units on any m points of R^d, with the counting bound as card S_n.
    pub fn new(d: u64, m: u64, n: u64) -> Result<Self> {
        Self::for_readout(d, m, n, Readout::Plain)
    }

    /// The same for an output class, with that class's own counting bound.
    pub fn for_readout(d: u64, m: u64, n: u64, readout: Readout) -> Result<Self> {
        let case = Case::new(d, m, n, readout)?;
        Ok(Self::with_size(case, None, Level::default()))
    }

    #[doc(hidden)]
    pub fn with_size(case: Case, ln_k: Option<f64>, level: Level) -> Self {
        let floor = |claim: Claim| claim.floor(case, ln_k, Level { p: 1, ..level });
        Self {
            theorem_3_3: floor(Claim::THEOREM_3_3),
            corollary_6_2: if case.m > 1 && Claim::COROLLARY_6_2.is_about(case.readout) {
                floor(Claim::COROLLARY_6_2)
            } else {
                0
            },
            counting: floor(Claim::COUNTING),
        }
    }
}

//! The values at which the statements are read.

use crate::error::{Result, refuse};
use libm::log1p;
use serde::{Deserialize, Serialize};

/// The values at which the statements are read.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Level {
    /// The paper's λ.
    pub lambda: f64,
    /// The norm is ℓ_p.
    pub p: u8,
    /// The share of targets that a floor holds for.
    pub confidence: f64,
}

impl Default for Level {
    fn default() -> Self {
        Self {
            lambda: 0.5,
            p: 1,
            confidence: 0.95,
        }
    }
}

impl Level {
    /// Refuses values that the statements do not cover.
    pub fn checked(self) -> Result<Self> {
        if !(1e-9..=1.0).contains(&self.lambda) {
            refuse!(
                "λ = {:?} is out of range; give `lambda` from 1e-9 to 1",
                self.lambda
            );
        }
        if !matches!(self.p, 1 | 2) {
            refuse!(
                "the statements are about p = 1 and p = 2, not {}; change `p`",
                self.p
            );
        }
        if !(self.confidence > 0.0 && self.confidence < 1.0) {
            refuse!(
                "a confidence of {:?} is out of range; give `confidence` between 0 and 1, as 0.95",
                self.confidence
            );
        }
        Ok(self)
    }

    /// A number of errors on the scale that a run is shown on: as it is for p = 1, and as an ℓ₂
    /// distance for p = 2.
    #[doc(hidden)]
    pub fn distance(self, errors: f64) -> f64 {
        if self.p == 1 {
            errors
        } else {
            2.0 * errors.sqrt()
        }
    }

    /// The name of that scale.
    #[doc(hidden)]
    pub fn distance_name(self) -> &'static str {
        if self.p == 1 {
            "errors"
        } else {
            "ℓ₂ distance"
        }
    }

    pub(super) fn ln_risk(self) -> f64 {
        log1p(-self.confidence)
    }
}

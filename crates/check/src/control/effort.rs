//! Budgets of counted work.

use crate::error::{Result, refuse};

/// How much work a search may do. Work is counted, not timed, so that an effort gives the same
/// answer on every machine.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Effort {
    #[serde(rename = "effort")]
    factor: f64,
    exact: bool,
}

impl Effort {
    /// No limit on proofs: every bracket closes, however long that takes.
    pub const EXACT: Self = Self {
        factor: 1.0,
        exact: true,
    };

    /// `factor` times the default budgets, from 0.001 to 10^9.
    pub fn times(factor: f64) -> Result<Self> {
        if !(1e-3..=1e9).contains(&factor) {
            refuse!("an effort of {factor:?} is out of range; give `effort` from 0.001 to 1e9");
        }
        Ok(Self {
            factor,
            exact: false,
        })
    }

    #[doc(hidden)]
    pub fn is_exact(self) -> bool {
        self.exact
    }

    #[doc(hidden)]
    pub fn factor(self) -> f64 {
        self.factor
    }

    /// A default budget at this effort.
    #[doc(hidden)]
    pub fn scale(self, budget: f64) -> f64 {
        budget * self.factor
    }

    /// A default limit on what may be attempted, at this effort. `EXACT` lifts it.
    #[doc(hidden)]
    pub fn limit(self, budget: f64) -> f64 {
        if self.exact {
            f64::INFINITY
        } else {
            self.scale(budget)
        }
    }
}

impl Default for Effort {
    fn default() -> Self {
        Self {
            factor: 1.0,
            exact: false,
        }
    }
}

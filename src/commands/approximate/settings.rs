//! The function to approximate.

use crate::error::Result;
use crate::lists::ascending;
use crate::relu::{Approximant, Formula, Holder};
use crate::setting::Setting;
use serde::{Deserialize, Serialize};

/// The settings of `relu approximate`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Approximate {
    /// An expression in x1, x2, …, such as `abs(x1-0.3)^0.5`.
    pub function: String,
    /// The dimension.
    pub d: usize,
    /// The values of the paper's N.
    pub n: Vec<usize>,
    /// How smooth the function is said to be.
    #[serde(flatten)]
    pub holder: Holder,
}

impl Approximate {
    pub(super) const COMMAND: &str = "relu approximate";

    /// A function of x1 with ν = α = 1, at N = 2, 4, …, 32.
    pub fn new(function: impl Into<String>) -> Self {
        Self {
            function: function.into(),
            d: 1,
            n: vec![2, 4, 8, 16, 32],
            holder: Holder {
                nu: 1.0,
                alpha: 1.0,
            },
        }
    }

    /// The settings with their list in order, if they are in range.
    pub(super) fn checked(&self) -> Result<Self> {
        self.holder.checked()?;
        for &n in &self.n {
            Approximant::check_size(self.d, n)?;
        }
        let n = ascending(Setting::N, &self.n)?;
        Formula::parse(&self.function, self.d)?;
        Ok(Self { n, ..self.clone() })
    }
}

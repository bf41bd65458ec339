//! The cases of the cost model, and its table.

use crate::error::{Result, refuse};
use crate::limits;
use crate::lists::ascending;
use crate::relu::{Computer, Cost, Holder, costs};
use crate::setting::Setting;
use crate::store::Head;
use itertools::iproduct;
use serde::{Deserialize, Serialize};

/// The settings of `relu cost`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Costs {
    /// The dimension.
    pub d: u64,
    /// The values of the paper's N.
    pub n: Vec<u64>,
    /// The hidden layers.
    pub depth: u64,
    /// The numbers of cores.
    pub cores: Vec<u64>,
    /// The Hölder exponent α.
    pub alpha: f64,
    /// The time to start a message, in operations.
    pub startup: f64,
    /// The time to send one number, in operations.
    pub transfer: f64,
}

/// The costs of three architectures of nearly the same accuracy.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CostsResult {
    /// What wrote it.
    #[serde(flatten)]
    pub head: Head,
    /// What was asked for.
    pub settings: Costs,
    /// One for each N, number of cores and architecture.
    pub results: Vec<Cost>,
}

impl Default for Costs {
    fn default() -> Self {
        Self {
            d: 1,
            n: vec![64],
            depth: 3,
            cores: vec![1, 64, 4096],
            alpha: 1.0,
            startup: 1.0,
            transfer: 1.0,
        }
    }
}

impl Costs {
    /// The settings with their lists in order, if they are in range.
    pub(super) fn checked(&self) -> Result<Self> {
        Holder {
            nu: 1.0,
            alpha: self.alpha,
        }
        .checked()?;
        if !(1..=limits::FORMULA_DIMENSIONS).contains(&self.d)
            || !(1..=limits::INTEGER).contains(&self.depth)
        {
            refuse!(
                "give `d` from 1 to {}, and `depth` from 1 to 2^53",
                limits::FORMULA_DIMENSIONS
            );
        }
        let is_in_range = |time| (0.0..=1e15).contains(&time);
        if !is_in_range(self.startup) || !is_in_range(self.transfer) {
            refuse!("a message time is out of range; give `startup` and `transfer` from 0 to 1e15");
        }
        let n = ascending(Setting::N, &self.n)?;
        let cores = ascending(Setting::Cores, &self.cores)?;
        if n.len() * cores.len() > limits::LIST {
            refuse!(
                "the table would have over {} cases; shorten `n` or `cores`",
                limits::LIST
            );
        }
        Ok(Self { n, cores, ..*self })
    }

    pub(super) fn table(&self) -> Vec<Cost> {
        let rows = |(&n, &cores): (&u64, &u64)| {
            let computer = Computer {
                cores,
                startup: self.startup,
                transfer: self.transfer,
            };
            costs(self.d, n, self.depth, self.alpha, computer)
        };
        iproduct!(&self.n, &self.cores).flat_map(rows).collect()
    }
}

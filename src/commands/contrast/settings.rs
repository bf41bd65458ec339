//! The sizes that a contrast compares.

use crate::commands::shared::{check_samples, check_seed};
use crate::control::Effort;
use crate::distance::Solver;
use crate::domain::{Domain, Shape, Target};
use crate::error::Result;
use crate::lists::ascending;
use crate::setting::Setting;
use itertools::iproduct;
use serde::{Deserialize, Serialize};

/// The settings of `relu contrast`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Contrast {
    /// Decides the points and the targets.
    pub seed: u64,
    /// The dimensions.
    pub d: Vec<usize>,
    /// The numbers of points at which shallow networks are searched for.
    pub m: Vec<usize>,
    /// The number of targets at each of those.
    pub samples: usize,
    /// The work that each target may take.
    #[serde(flatten)]
    pub effort: Effort,
}

impl Default for Contrast {
    fn default() -> Self {
        Self {
            seed: 0,
            d: vec![1, 2, 3],
            m: vec![8, 16, 32, 64, 128],
            samples: 8,
            effort: Effort::default(),
        }
    }
}

impl Contrast {
    pub(super) const COMMAND: &str = "relu contrast";

    /// The settings with their lists in order, if they are in range.
    pub(super) fn checked(&self) -> Result<Self> {
        check_seed(self.seed)?;
        check_samples(self.samples)?;
        let d = ascending(Setting::D, &self.d)?;
        let m = ascending(Setting::M, &self.m)?;
        let ends = |list: &[usize]| [list[0], list[list.len() - 1]];
        for (d, m) in iproduct!(ends(&d), ends(&m)) {
            Solver::check_size_for_until(m)?;
            self.domain(d, m)?;
        }
        Ok(Self { d, m, ..*self })
    }

    pub(super) fn domain(&self, d: usize, m: usize) -> Result<Domain> {
        Domain::generate(Shape::Uniform, d, m, self.seed)
    }

    pub(super) fn target(&self, m: usize, index: usize) -> Target {
        Target::random(m, self.seed, index as u64)
    }
}

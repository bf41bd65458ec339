//! When the same number of hidden units is shown to compute more functions in two layers than in one.

use super::product::Product;
use crate::domain::Domain;
use crate::network::Readout;
use crate::theory::{Case, Level, units_needed, upper_limit};
use serde::{Deserialize, Serialize};
use std::f64::consts::LN_2;

/// The one-sided confidence of a verdict from samples.
const CONFIDENCE: f64 = 0.999;
/// In bits. The counting bound is computed in floats, and must fall short by this much.
const MARGIN: f64 = 1e-3;

/// What shows that two layers compute more functions than one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "basis", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Basis {
    /// A proof: the construction for grids computes every function, and the counting bound is smaller.
    Counting,
    /// A proof: that construction computes every function, and one layer misses a target.
    MissedTarget {
        /// That target's index.
        index: usize,
    },
    /// Two layers fit a larger share of the random targets than the counting bound allows one layer.
    Samples {
        /// The targets that they fit with so many units.
        fitted: usize,
        /// The confidence of the verdict.
        confidence: f64,
    },
}

/// The verdict that two layers compute more functions than one layer with a bias.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sizes {
    /// The number of hidden units.
    pub units: usize,
    /// Two layers compute at least 2 to this power.
    pub two_layers_log2: f64,
    /// One layer computes at most 2 to this power, and fewer than two layers.
    pub one_layer_log2: f64,
    /// What shows it.
    #[serde(flatten)]
    pub basis: Basis,
}

/// The units that one target needs.
pub struct Fitted {
    pub index: usize,
    /// One layer needs at least so many.
    pub shallow: usize,
    /// Two layers need at most so many.
    pub deep: usize,
}

impl Sizes {
    /// The verdict on distinct `points`, if there is one. `are_random` says that `targets` are a whole
    /// random sample, each fitted with no error.
    #[doc(hidden)]
    pub fn of(points: &Domain, targets: &[Fitted], are_random: bool) -> Option<Self> {
        let (d, m, readout) = (points.d() as u64, points.m() as u64, Readout::Bias);
        let verdict = |units: usize, share: f64, basis| {
            let n = units as u64;
            Self {
                units,
                two_layers_log2: m as f64 + libm::log2(share),
                one_layer_log2: Case { d, m, n, readout }.ln_counting() / LN_2,
                basis,
            }
        };
        let by_counting = |sizes: &Self| sizes.one_layer_log2 + MARGIN < sizes.two_layers_log2;
        let by_construction = Product::of(points).and_then(|product| {
            let units = product.units();
            let missed = targets.iter().find(|target| target.shallow > units);
            let missed = missed.map(|&Fitted { index, .. }| Basis::MissedTarget { index });
            let counted = Some(verdict(units, 1.0, Basis::Counting)).filter(by_counting);
            counted.or(missed.map(|basis| verdict(units, 1.0, basis)))
        });
        // The number of units is fixed before the samples are seen.
        let units = units_needed(d, m, readout, Level::default()) as usize - 1;
        let fitted = targets.iter().filter(|target| target.deep <= units).count();
        let by_samples = (are_random && fitted > 0).then(|| {
            let share = 1.0 - upper_limit(targets.len() - fitted, targets.len(), CONFIDENCE);
            let confidence = CONFIDENCE;
            verdict(units, share, Basis::Samples { fitted, confidence })
        });
        by_construction.or(by_samples.filter(by_counting))
    }
}

//! Where the quantile of all targets lies, and how loose that shows each floor to be.
//!
//! Neither needs a lower end of any one target. The counting floor is a theorem about the true
//! quantile, and an order statistic of the upper ends bounds it from above.

use super::summary::Summary;
use crate::render::{bracket, outwards};
use crate::theory::Floors;
use serde::{Deserialize, Serialize};

/// The true quantile of the distance lies in this range, with 95% confidence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Enclosure {
    /// The greater of the counting floor and the samples' own limit from below.
    pub least: usize,
    /// The samples' limit from above, or m/2 where they are too few for one.
    pub most: usize,
}

/// The range of (m/2 − floor) / (m/2 − quantile) over the enclosure: the gain over a coin that a
/// bound leaves possible, as a multiple of the true gain. It is 1 for a tight bound.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ratio {
    /// At the bottom of the enclosure.
    pub least: f64,
    /// At its top. Absent if that is m/2.
    pub most: Option<f64>,
}

/// The looseness of each floor that promises anything.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Looseness {
    /// Of Theorem 3.3.
    pub theorem_3_3: Option<Ratio>,
    /// Of Corollary 6.2.
    pub corollary_6_2: Option<Ratio>,
    /// Of the counting bound.
    pub counting: Option<Ratio>,
}

impl Enclosure {
    pub(crate) fn new(summary: &Summary, floors: Floors, m: usize) -> Self {
        let least = summary
            .quantile_least
            .unwrap_or(0)
            .max(floors.counting as usize);
        // One of the two constants makes at most m/2 errors.
        let most = summary.quantile_most.unwrap_or(m / 2);
        // Samples that fall below the floor are one of the 5% of draws that mislead.
        Self {
            least,
            most: most.max(least),
        }
    }

    pub(crate) fn looseness(self, floors: Floors, m: usize) -> Looseness {
        let gain = |errors: f64| m as f64 / 2.0 - errors;
        let ratio = |floor: u64| {
            let at = |quantile: usize| {
                let truth = gain(quantile as f64);
                (floor > 0 && truth > 0.0).then(|| gain(floor as f64) / truth)
            };
            Some(Ratio {
                least: at(self.least)?,
                most: at(self.most),
            })
        };
        Looseness {
            theorem_3_3: ratio(floors.theorem_3_3),
            corollary_6_2: ratio(floors.corollary_6_2),
            counting: ratio(floors.counting),
        }
    }

    pub(crate) fn text(self) -> String {
        bracket(self.least, self.most)
    }
}

impl Ratio {
    /// A floor that promises nothing has a dash.
    pub(crate) fn text(ratio: Option<Self>) -> String {
        let range = |ratio: Self| outwards(ratio.least, ratio.most.unwrap_or(f64::INFINITY), 2);
        ratio.map_or("-".into(), range)
    }
}

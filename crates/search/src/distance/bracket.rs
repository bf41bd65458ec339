//! What is known about one distance.

use crate::certificate::Weights;
use crate::network::SignumNetwork;
use std::fmt;

/// A proven lower end, and an upper end with a network that achieves it.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Bracket {
    /// The true value is at least this.
    pub lower: usize,
    /// The true value is at most this.
    pub upper: usize,
    /// The technique that proved `lower`.
    #[serde(default)]
    pub reason: Reason,
    /// The weights on pairs that prove `lower`, alone or by fixing. Above 65,536 points they are not kept.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weights: Option<Weights>,
    /// The witness of `upper`, confirmed in exact arithmetic.
    pub network: SignumNetwork,
}

impl Bracket {
    #[doc(hidden)]
    pub fn new(
        (lower, upper): (usize, usize),
        reason: Reason,
        weights: Option<Weights>,
        network: SignumNetwork,
    ) -> Self {
        Self {
            lower,
            upper,
            reason,
            weights,
            network,
        }
    }

    /// Whether the ends meet, so that the value is known.
    pub fn is_proved(&self) -> bool {
        self.lower == self.upper
    }
}

/// The technique behind a lower end.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    serde::Serialize,
    serde::Deserialize,
)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    /// No search was needed: the lower end is the least possible, or what repeated rows with both
    /// labels force on every function.
    Trivial,
    /// The dynamic programme for points on a line.
    Line,
    /// Every single unit was tried, in the dictionary.
    Table,
    /// Every single unit was tried, in a sweep.
    Sweep,
    /// Branch and bound over boxes of hyperplanes, for one unit.
    Boxes,
    /// Branch and bound over each output gate of two or three inputs.
    Gates,
    /// The covering search.
    Covering,
    /// Weights on pairs of points, of which no unit covers enough.
    Weights,
    /// A search of the few units that such weights leave, with no list of the others.
    Fixing,
    /// Disjoint sets of points that no hyperplane fits.
    Inseparable,
    /// The sum of the distances on disjoint blocks of the points.
    Blocks,
    /// The result does not say, or names a technique of another release.
    #[default]
    #[serde(other)]
    Unrecorded,
}

impl fmt::Display for Reason {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        serde::Serialize::serialize(self, out)
    }
}

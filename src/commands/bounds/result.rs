//! The result of `bounds`.

use super::settings::BoundsSettings;
use crate::commands::shared::SetSize;
use crate::store::Head;
use crate::theory::{Claim, Floors, Promise, Promises, SizeBounds, UnitRanges};
use serde::{Deserialize, Serialize};

/// The formulas at one d and m.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BoundsResult {
    /// What wrote it.
    #[serde(flatten)]
    pub head: Head,
    /// What was asked for.
    pub settings: BoundsSettings,
    /// Eq. 1: the bounds on the number of units.
    pub equation_1: DictionaryBounds,
    /// Corollary 5.2: the bounds at n = 1 and at n = m.
    pub corollary_5_2: [SizeBounds; 2],
    /// The ranges of Eqs. 6 to 9. For the class `bias` they limit n + 1. Absent at m = 1, and for
    /// the class `any`.
    pub ranges: Option<UnitRanges>,
    /// For each statement, up to which n it says something.
    pub most_units: Vec<MostUnits>,
    /// The units that a random target needs for no error, at the confidence.
    pub units_needed: u64,
    /// One for each n.
    pub results: Vec<BoundsRow>,
    /// With `figures`, one for each of four values of λ.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub curves: Vec<RangeCurve>,
}

impl BoundsResult {
    pub(super) fn promises(&self, row: &BoundsRow) -> Promises {
        Promises {
            case: self.settings.case(row.n),
            level: self.settings.level,
            log2_k: row.k.log2,
            floors: row.floor,
        }
    }
}

/// log₂ of the bounds on card P.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DictionaryBounds {
    /// As the paper prints it. Absent at m = 1, where it is 0.
    pub printed: Option<f64>,
    /// The paper's second form.
    pub second_form: f64,
    /// As it holds, summed from l = 0.
    pub corrected: f64,
}

/// The most units that a statement rules out.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MostUnits {
    /// The statement.
    #[serde(flatten)]
    pub claim: Claim,
    /// With any positive probability.
    pub at_all: u64,
    /// For a share `confidence` of targets.
    pub at_confidence: u64,
}

/// The formulas at one n.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BoundsRow {
    /// The number of units.
    pub n: u64,
    /// The size that stands for S_n.
    pub k: SetSize,
    /// The distances that a share `confidence` of all targets is proved to reach.
    pub floor: Floors,
    /// The bounds on the size of S_n.
    pub bounds: SizeBounds,
    /// What each statement promises.
    pub statements: Vec<Stated>,
}

/// One statement at one n.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stated {
    /// What it promises.
    #[serde(flatten)]
    pub promise: Promise,
    /// From this m it says something. Absent if that is beyond 2^53.
    pub least_m: Option<u64>,
}

/// The units up to which Eq. 8 and the counting bound say something, for each m.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RangeCurve {
    /// The paper's λ.
    pub lambda: f64,
    /// The numbers of points.
    pub m: Vec<u64>,
    /// For each, the limit that Eq. 8 puts on n. Empty for the class `any`.
    pub equation_8: Vec<f64>,
    /// For each, the most units that the counting bound rules out.
    pub counting: Vec<u64>,
}

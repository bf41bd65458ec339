//! The results of `bounds` and `audit`.

use super::{Head, SetSize};
use crate::domain::Shape;
use crate::exact::Rational;
use crate::theory::{Claim, Floors, Level, Promise, SizeBounds, UnitRanges};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BoundsSettings {
    pub d: u64,
    pub m: u64,
    pub n: Vec<u64>,
    #[serde(flatten)]
    pub level: Level,
    pub r: f64,
    pub k: Option<Rational>,
    pub figures: bool,
}

impl BoundsSettings {
    pub fn label(&self) -> String {
        format!("d{}-m{}", self.d, self.m)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bounds {
    #[serde(flatten)]
    pub head: Head,
    pub settings: BoundsSettings,
    pub equation_1: DictionaryBounds,
    /// Corollary 5.2: the bounds at n = 1 and at n = m.
    pub corollary_5_2: [SizeBounds; 2],
    pub ranges: Option<UnitRanges>,
    pub most_units: Vec<MostUnits>,
    /// The units that a random target needs for no error, at the confidence.
    pub units_needed: u64,
    pub results: Vec<BoundsRow>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub curves: Vec<RangeCurve>,
}

/// log₂ of the bounds on card P.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct DictionaryBounds {
    /// Absent at m = 1, where it is 0.
    pub printed: Option<f64>,
    pub second_form: f64,
    pub corrected: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MostUnits {
    #[serde(flatten)]
    pub claim: Claim,
    /// With any positive probability.
    pub at_all: u64,
    pub at_confidence: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BoundsRow {
    pub n: u64,
    pub k: SetSize,
    pub floor: Floors,
    pub bounds: SizeBounds,
    pub statements: Vec<Stated>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stated {
    #[serde(flatten)]
    pub promise: Promise,
    pub least_m: Option<u64>,
}

/// The units up to which Eq. 8 and the counting bound say something, for each m.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RangeCurve {
    pub lambda: f64,
    pub m: Vec<u64>,
    pub equation_8: Vec<f64>,
    pub counting: Vec<u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AuditSettings {
    pub seed: u64,
    pub shapes: Vec<Shape>,
    pub d: Vec<usize>,
    pub m: Vec<usize>,
    pub n: Vec<usize>,
    pub lambda: Vec<f64>,
    /// The statements to check; all of them if empty.
    pub statements: Vec<String>,
    pub effort: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Audit {
    #[serde(flatten)]
    pub head: Head,
    pub settings: AuditSettings,
    /// The sets S_n that were listed, and those that the effort did not reach.
    pub sets: usize,
    pub skipped_sets: usize,
    pub results: Vec<Finding>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub statement: String,
    pub title: String,
    pub cases: usize,
    /// The cases in which the statement says something, and so could fail.
    pub informative_cases: usize,
    pub failures: usize,
    /// The smallest, by m, then d, then n.
    pub counterexample: Option<Counterexample>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Counterexample {
    pub shape: Shape,
    pub d: usize,
    pub m: usize,
    pub n: usize,
    pub lambda: Option<f64>,
    pub quantity: String,
    pub claimed: f64,
    pub actual: f64,
    pub command: String,
}

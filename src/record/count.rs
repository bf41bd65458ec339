//! The result of `count`.

use super::{DomainRecord, Head, Shard};
use crate::census::Estimate;
use crate::control::Effort;
use crate::domain::Target;
use crate::exact::Rational;
use crate::theory::{Floors, SizeBounds};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CountSettings {
    pub seed: u64,
    pub n: Vec<usize>,
    #[serde(flatten)]
    pub effort: Effort,
    pub histogram: bool,
    pub estimate: bool,
    pub shard: Option<Shard>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Count {
    #[serde(flatten)]
    pub head: Head,
    pub settings: CountSettings,
    pub domain: DomainRecord,
    pub results: Vec<CountRow>,
}

/// The members found in some of the parts of a listing, by a shard or before a stop.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PartialCount {
    pub members: Rational,
    pub parts_done: usize,
    pub parts: usize,
}

/// One of `card`, `estimate` and `partial` is present.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CountRow {
    pub n: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub card: Option<Rational>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub log2: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub floor: Option<Floors>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub estimate: Option<Estimate>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub estimated_floor: Option<Floors>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub partial: Option<PartialCount>,
    pub bounds: SizeBounds,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub histogram: Option<Vec<Rational>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub covering_radius: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hardest: Option<Target>,
}

impl CountRow {
    /// log₂ card S_n, exact or estimated.
    pub fn bits(&self) -> Option<f64> {
        self.log2.or(self.estimate.map(|estimate| estimate.log2))
    }
}

//! The result of `count`.

use super::settings::CountSettings;
use crate::census::{Estimate, Histogram};
use crate::commands::shared::{DomainRecord, describe, describe_readout};
use crate::domain::{Domain, Target};
use crate::exact::Rational;
use crate::store::Head;
use crate::theory::{Case, Floors, Level, SizeBounds, log2_of};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use std::f64::consts::LN_2;

/// The sizes of S_n on one domain.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CountResult {
    /// What wrote it, and whether it is whole.
    #[serde(flatten)]
    pub head: Head,
    /// What was asked for.
    pub settings: CountSettings,
    /// The points.
    pub domain: DomainRecord,
    /// One for each n, or for the first few after a stop.
    pub results: Vec<CountRow>,
}

/// The members found in some of the parts of a listing, by a shard or before a stop.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PartialCount {
    /// The members in the parts that are done.
    pub members: Rational,
    /// The number of those parts.
    pub parts_done: usize,
    /// The number of all parts.
    pub parts: usize,
}

/// The size at one n. One of `card`, `estimate` and `partial` is present.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CountRow {
    /// The number of units.
    pub n: usize,
    /// The exact size.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub card: Option<Rational>,
    /// Its logarithm to the base 2.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub log2: Option<f64>,
    /// The distances that 95% of targets are proved to reach, given that size.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub floor: Option<Floors>,
    /// An estimate of the size.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub estimate: Option<Estimate>,
    /// The floors at the upper end of the estimate's interval. They prove nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub estimated_floor: Option<Floors>,
    /// A share of the count.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub partial: Option<PartialCount>,
    /// The bounds on the size.
    pub bounds: SizeBounds,
    /// The number of all 2^m targets at each distance.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub histogram: Option<Vec<Rational>>,
    /// The largest distance of any target.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub covering_radius: Option<usize>,
    /// A target at that distance.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hardest: Option<Target>,
    /// With `largest`: the points on which the set has this size.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub points: Option<Domain>,
    /// With `largest`: whether it is proved that no other points have a larger set.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub is_greatest: Option<bool>,
}

impl CountResult {
    pub(super) fn case(&self, n: usize) -> Case {
        self.domain.case(n, self.settings.readout)
    }

    /// The domain and the class, for a title.
    pub(super) fn describe(&self) -> String {
        let DomainRecord { d, m, .. } = self.domain;
        let domain = match self.settings.largest {
            true => format!("the best points found, d = {d}, m = {m}"),
            false => describe(&self.domain),
        };
        domain + describe_readout(self.settings.readout)
    }
}

impl CountRow {
    /// log₂ card S_n, exact or estimated.
    pub fn bits(&self) -> Option<f64> {
        self.log2.or(self.estimate.map(|estimate| estimate.log2))
    }

    pub(super) fn unknown(case: Case) -> Self {
        Self {
            n: case.n as usize,
            card: None,
            log2: None,
            floor: None,
            estimate: None,
            estimated_floor: None,
            partial: None,
            bounds: case.size_bounds(),
            histogram: None,
            covering_radius: None,
            hardest: None,
            points: None,
            is_greatest: None,
        }
    }

    pub(super) fn exact(case: Case, card: Rational) -> Self {
        let log2 = log2_of(&card);
        Self {
            card: Some(card),
            log2: Some(log2),
            floor: Some(floors(case, log2)),
            ..Self::unknown(case)
        }
    }

    pub(super) fn estimated(case: Case, estimate: Estimate) -> Self {
        Self {
            estimate: Some(estimate),
            estimated_floor: Some(floors(case, estimate.high)),
            ..Self::unknown(case)
        }
    }

    pub(super) fn with_histogram(case: Case, histogram: Histogram) -> Self {
        let counts = histogram
            .counts
            .into_iter()
            .map(Rational::integer)
            .collect_vec();
        let exact = Self::exact(case, counts[0].clone());
        Self {
            covering_radius: Some(counts.len() - 1),
            hardest: Some(histogram.hardest),
            histogram: Some(counts),
            ..exact
        }
    }
}

fn floors(case: Case, log2: f64) -> Floors {
    Floors::with_size(case, Some(log2 * LN_2), Level::default())
}

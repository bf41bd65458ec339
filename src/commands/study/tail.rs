//! The distribution of the distance, as measured and as promised.

use crate::exact::Rational;
use crate::theory::{Case, Claim, Floors, confidence_limits};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// Pr(D ≥ t), as measured and as promised.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TailPoint {
    /// The distance.
    pub t: usize,
    /// The shares of the lower and of the upper ends that reach t.
    pub measured: (f64, f64),
    /// One-sided 99.9% limits around those.
    pub limits: (f64, f64),
    /// The share of all 2^m targets, where the histogram is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exact: Option<f64>,
    /// What Theorem 3.3 promises at least.
    pub theorem_3_3: f64,
    /// What Corollary 6.2 promises at least.
    pub corollary_6_2: f64,
    /// What the counting bound promises at least.
    pub counting: f64,
}

/// At most `most` + 1 evenly spread values of `first..=last`, both ends among them.
fn spread(first: usize, last: usize, most: usize) -> impl Iterator<Item = usize> {
    (0..=most)
        .map(move |step| first + (last - first) * step / most)
        .dedup()
}

/// All that is known of the distance at one n.
pub struct Distribution<'a> {
    case: Case,
    ln_k: f64,
    /// The two ends of each sample.
    ends: &'a [(usize, usize)],
    histogram: Option<Vec<f64>>,
}

impl<'a> Distribution<'a> {
    pub fn new(
        case: Case,
        ln_k: f64,
        ends: &'a [(usize, usize)],
        histogram: Option<&[Rational]>,
    ) -> Self {
        let histogram = histogram.map(|counts| counts.iter().map(Rational::to_f64).collect());
        Self {
            case,
            ln_k,
            ends,
            histogram,
        }
    }

    pub fn at(&self, t: usize) -> TailPoint {
        let samples = self.ends.len();
        let sure = self.ends.iter().filter(|(lower, _)| *lower >= t).count();
        let possible = self.ends.iter().filter(|(_, upper)| *upper >= t).count();
        let promised = |claim: Claim| {
            let ln_failure = claim.ln_failure_at(self.case, Some(self.ln_k), t as u64);
            0.0 - libm::expm1(ln_failure.min(0.0))
        };
        let exact =
            |counts: &[f64]| 1.0 - counts.iter().take(t).sum::<f64>() / counts.iter().sum::<f64>();
        TailPoint {
            t,
            measured: (
                sure as f64 / samples as f64,
                possible as f64 / samples as f64,
            ),
            limits: confidence_limits(sure, possible, samples),
            exact: self.histogram.as_deref().map(exact),
            theorem_3_3: promised(Claim::THEOREM_3_3),
            corollary_6_2: if self.case.m > 1 {
                promised(Claim::COROLLARY_6_2)
            } else {
                0.0
            },
            counting: promised(Claim::COUNTING),
        }
    }

    /// From below the lowest floor to above the highest upper end.
    pub fn tail(&self, floors: Floors) -> Vec<TailPoint> {
        let least = self.ends.iter().map(|(lower, _)| *lower).min();
        let most = self.ends.iter().map(|(_, upper)| *upper).max();
        let Some((least, most)) = least.zip(most) else {
            return Vec::new();
        };
        let floors = [floors.theorem_3_3, floors.corollary_6_2, floors.counting];
        let floors = floors
            .into_iter()
            .filter(|&floor| floor > 0)
            .map(|floor| floor as usize);
        let lowest = floors.clone().fold(least, usize::min);
        let last = (most + 1).max(self.histogram.as_ref().map_or(0, Vec::len));
        let first = if last <= 12 {
            0
        } else {
            lowest.saturating_sub(2 + (last - lowest) / 10)
        };
        let near_floors = floors.flat_map(|floor| [floor, floor + 1]);
        let distances = spread(first, last, 64)
            .chain(spread(least, last, 48))
            .chain(near_floors);
        distances.sorted().dedup().map(|t| self.at(t)).collect()
    }
}

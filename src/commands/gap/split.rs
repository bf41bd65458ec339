//! Splits the gap into its three parts.
//!
//! Theorem 3.3 says Pr(D ≤ t) ≤ k·H, where H is Hoeffding's estimate of the binomial tail T. With
//! s = card S_n, the ratio of that bound to the true probability is a product:
//!
//! ```text
//! k·H / Pr = (H / T) · (k / s) · (s·T / Pr)
//! ```
//!
//! The factors are the tail estimate, a k that is too large, and the union bound itself. They are
//! read at the measured quantile, where the samples tell Pr.

use crate::commands::count::{CountResult, CountRow};
use crate::commands::study::{Study, StudyRow};
use crate::theory::{Case, Claim, Floors, Level, upper_limit};
use serde::{Deserialize, Serialize};
use std::f64::consts::LN_2;

/// The confidence of each end of the interval on the share of targets.
const ONE_SIDED: f64 = 0.975;

/// A number of bits, and the range that the measurements' 95% intervals leave for it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Loss {
    /// The value.
    pub bits: f64,
    /// The least that it may be.
    pub low: f64,
    /// The most.
    pub high: f64,
}

/// The way from the theorem's floor to the measured quantile, in wrong points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FloorSteps {
    /// Theorem 3.3 at its best λ, with the counting bound R as k. It is proven.
    pub theorem_3_3: u64,
    /// The same with the exact binomial tail. It is proven.
    pub exact_tail: u64,
    /// That with card S_n as k, or with the top of its interval. It is proven only if the size is
    /// exact.
    pub true_size: u64,
    /// The quantile of the samples' lower ends.
    pub quantile_lower: usize,
    /// The quantile of their upper ends, at which the losses are read.
    pub quantile_upper: usize,
}

/// The gap at one n.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GapRow {
    /// The number of units.
    pub n: usize,
    /// Whether the size is an estimate. Then `size`, `union` and `floor.true_size` rest on it.
    pub estimated: bool,
    /// log₂ card S_n.
    pub log2: f64,
    /// The floors as the losses are taken out.
    pub floor: FloorSteps,
    /// The bits that Hoeffding's estimate of the tail loses.
    pub tail: f64,
    /// The bits by which R exceeds card S_n.
    pub size: Loss,
    /// The bits that the union bound loses with the exact tail and the true size. It rests on the
    /// sampled targets.
    pub union: Loss,
}

/// log₂ card S_n.
fn true_size(row: &CountRow) -> Option<Loss> {
    let exact = row.log2.map(|bits| [bits; 3]);
    let estimated = row.estimate.map(|size| [size.low, size.log2, size.high]);
    let [low, bits, high] = exact
        .or(estimated)?
        .map(|bits| bits.min(row.bounds.counting));
    Some(Loss { bits, low, high })
}

/// log₂ Pr(D ≤ `distance`), by the upper ends, of which one at least must be so low. Open brackets
/// raise the top of its range.
fn share_within(distance: usize, ends: &[(usize, usize)]) -> Loss {
    let trials = ends.len();
    let surely = ends.iter().filter(|(_, upper)| *upper <= distance).count();
    let possibly = ends.iter().filter(|(lower, _)| *lower <= distance).count();
    let least = 1.0 - upper_limit(trials - surely, trials, ONE_SIDED);
    Loss {
        bits: libm::log2(surely as f64 / trials as f64),
        low: libm::log2(least.max(f64::EPSILON)),
        high: libm::log2(upper_limit(possibly, trials, ONE_SIDED)),
    }
}

fn row(case: Case, level: Level, measured: &StudyRow, counted: &CountRow) -> Option<GapRow> {
    let (summary, card, bound) = (
        measured.summary?,
        true_size(counted)?,
        counted.bounds.counting,
    );
    let distance = summary.quantile_upper;
    // With k = 1 a claim's failure probability is its tail alone.
    let tail_of = |claim: Claim| claim.ln_failure_at(case, Some(0.0), distance as u64 + 1) / LN_2;
    let (tail, share) = (
        tail_of(Claim::COUNTING),
        share_within(distance, &measured.ends()),
    );
    let floors = |bits: f64| Floors::with_size(case, Some(bits * LN_2), level);
    Some(GapRow {
        n: measured.n,
        estimated: counted.card.is_none(),
        log2: card.bits,
        floor: FloorSteps {
            theorem_3_3: floors(bound).theorem_3_3,
            exact_tail: floors(bound).counting,
            true_size: floors(card.high).counting,
            quantile_lower: summary.quantile_lower,
            quantile_upper: distance,
        },
        tail: tail_of(Claim::THEOREM_3_3) - tail,
        size: Loss {
            bits: bound - card.bits,
            low: bound - card.high,
            high: bound - card.low,
        },
        // A union bound is never below the truth, whatever the samples suggest.
        union: Loss {
            bits: (card.bits + tail - share.bits).max(0.0),
            low: (card.low + tail - share.high).max(0.0),
            high: (card.high + tail - share.low).max(0.0),
        },
    })
}

/// The study and the count must be of the same sets.
pub fn rows(study: &Study, count: &CountResult) -> Vec<GapRow> {
    let settings = &study.settings;
    let split = |(measured, counted): (&StudyRow, &CountRow)| {
        let case = study.domain.case(measured.n, settings.readout);
        row(case, settings.level, measured, counted)
    };
    study
        .results
        .iter()
        .zip(&count.results)
        .filter_map(split)
        .collect()
}

//! Judges a promise against measured brackets.

use super::bisect::last_true;
use super::level::Level;
use super::promise::Promise;
use statrs::distribution::{Beta, ContinuousCDF};

/// What measured brackets say of a promise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// It promises nothing.
    Vacuous,
    /// Even the upper ends fall short of it.
    Refuted,
    /// The proven lower ends bear it out.
    Consistent,
    /// The brackets are too wide, or the samples too few, to tell.
    Undecided,
}

/// The one-sided confidence of a verdict.
const SURE: f64 = 0.999;

/// The one-sided Clopper–Pearson upper limit. It is rounded up to seven places, which hides
/// the last digits in which systems differ.
pub fn upper_limit(successes: usize, trials: usize, confidence: f64) -> f64 {
    if successes >= trials {
        return 1.0;
    }
    const STEPS: u64 = 10_000_000;
    let beta = Beta::new(successes as f64 + 1.0, (trials - successes) as f64)
        .expect("both shapes are positive");
    // `Beta::inverse_cdf` does not end for millions of trials, so bisect.
    (last_true(STEPS - 1, |step| {
        beta.cdf(step as f64 / STEPS as f64) < confidence
    }) + 1) as f64
        / STEPS as f64
}

/// Limits on a probability of which `sure` trials are known to be successes, and `possible` may be.
pub fn confidence_limits(sure: usize, possible: usize, trials: usize) -> (f64, f64) {
    (
        1.0 - upper_limit(trials - sure, trials, SURE),
        upper_limit(possible, trials, SURE),
    )
}

impl Verdict {
    /// `ends` are the samples' lower and upper ends.
    #[doc(hidden)]
    pub fn of(promise: &Promise, ends: &[(usize, usize)]) -> Self {
        Self::on(promise.distance, promise.probability(), ends)
    }

    /// The verdict on the promise's floor, which is what the claim says at its best λ.
    /// `ends` are the samples' lower and upper ends.
    pub fn at_best_lambda(promise: &Promise, level: Level, ends: &[(usize, usize)]) -> Self {
        Self::on(promise.floor, level.confidence, ends)
    }

    /// The verdict on Pr(D ≥ `distance`) ≥ `probability`.
    fn on(distance: u64, probability: f64, ends: &[(usize, usize)]) -> Self {
        let reaches = |end: usize| end as u64 >= distance;
        let allows = |successes: usize| upper_limit(successes, ends.len(), SURE) >= probability;
        if distance == 0 || probability <= 0.0 {
            Self::Vacuous
        } else if !allows(ends.iter().filter(|(_, upper)| reaches(*upper)).count()) {
            Self::Refuted
        } else if allows(ends.iter().filter(|(lower, _)| reaches(*lower)).count()) && !allows(0) {
            Self::Consistent
        } else {
            Self::Undecided
        }
    }
}

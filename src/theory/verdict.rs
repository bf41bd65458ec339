//! Judges a promise against measured brackets.

use super::promise::Promise;
use super::ranges::last_true;
use statrs::distribution::{Beta, ContinuousCDF};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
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

/// The one-sided 99.9% Clopper–Pearson upper limit. It is rounded up to seven places, which hides
/// the last digits in which systems differ.
fn upper_limit(successes: usize, trials: usize) -> f64 {
    if successes >= trials {
        return 1.0;
    }
    const STEPS: u64 = 10_000_000;
    let beta = Beta::new(successes as f64 + 1.0, (trials - successes) as f64)
        .expect("both shapes are positive");
    // `Beta::inverse_cdf` does not end for millions of trials, so bisect.
    (last_true(STEPS - 1, |step| {
        beta.cdf(step as f64 / STEPS as f64) < 0.999
    }) + 1) as f64
        / STEPS as f64
}

/// Limits on a probability of which `sure` trials are known to be successes, and `possible` may be.
pub fn confidence_limits(sure: usize, possible: usize, trials: usize) -> (f64, f64) {
    (
        1.0 - upper_limit(trials - sure, trials),
        upper_limit(possible, trials),
    )
}

impl Verdict {
    /// `ends` are the samples' lower and upper ends.
    pub fn of(promise: &Promise, ends: &[(usize, usize)]) -> Self {
        let reaches = |end: usize| end as u64 >= promise.distance;
        let allows = |successes: usize| upper_limit(successes, ends.len()) >= promise.probability();
        if promise.is_vacuous() {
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

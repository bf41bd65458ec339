//! The inverse questions: for how many units, and from how many points, a statement speaks.

use super::bisect::{last_crossing, last_true};
use super::floors::Floors;
use super::level::Level;
use super::sizes::Case;
use crate::network::Readout;
use libm::{log, log2};
use std::f64::consts::LN_2;

/// Whether counting shows that n units fit too few targets without error, at the level's
/// confidence. On the line the true size of S_n stands in for the counting bound.
pub(crate) fn are_too_few(case: Case, level: Level) -> bool {
    let ln_size = match case.d {
        1 => case.ln_size_on_a_line(),
        _ => case.ln_counting(),
    };
    ln_size - case.m as f64 * LN_2 < level.ln_risk()
}

/// By counting, a random target needs at least this many units to be fitted without error, at the
/// level's confidence.
pub fn units_needed(d: u64, m: u64, readout: Readout, level: Level) -> u64 {
    1 + last_true(m, |n| are_too_few(Case { d, m, n, readout }, level))
}

/// The same for a fit with at most `errors`.
pub fn units_needed_within(errors: u64, d: u64, m: u64, readout: Readout, level: Level) -> u64 {
    let floor = |n| Floors::with_size(Case { d, m, n, readout }, None, level).counting;
    match errors {
        0 => units_needed(d, m, readout, level),
        _ => 1 + last_true(m, |n| floor(n) > errors),
    }
}

/// The ranges of Eqs. 6 to 9. The logarithm of m divides them, so there are none at m = 1.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct UnitRanges {
    /// The largest n with (n/2)·log₂ n + n·log₂ m ≤ m/d̄.
    pub equation_6: u64,
    /// (2/3)·m / (d̄·log₂ m).
    pub equation_7: f64,
    /// mλ² / (6d̄·ln m).
    pub equation_8: f64,
    /// Whether m / (ln m)^(r+1) ≥ 6d̄/λ².
    pub equation_9_holds: bool,
    /// The m from which that stays true, unless it is beyond 2^53.
    pub equation_9_least_m: Option<u64>,
}

impl UnitRanges {
    #[doc(hidden)]
    pub fn equation_8(d: u64, m: u64, lambda: f64) -> f64 {
        m as f64 * lambda * lambda / (6.0 * (d + 2) as f64 * log(m as f64))
    }

    #[doc(hidden)]
    pub fn new(d: u64, m: u64, lambda: f64, r: f64) -> Option<Self> {
        let (points, d_bar) = (m as f64, (d + 2) as f64);
        let equation_9 = |m: u64| r * log(log(m as f64)) <= log(Self::equation_8(d, m, lambda));
        (m > 1).then(|| Self {
            equation_6: last_true(m, |n| {
                n as f64 * (0.5 * log2(n as f64) + log2(points)) <= points / d_bar
            }),
            equation_7: 2.0 / 3.0 * points / (d_bar * log2(points)),
            equation_8: Self::equation_8(d, m, lambda),
            equation_9_holds: equation_9(m),
            equation_9_least_m: last_crossing(0, equation_9),
        })
    }
}

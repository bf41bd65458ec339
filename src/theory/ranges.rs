//! The inverse questions: for how many units, and from how many points, a statement speaks.

use super::promise::Level;
use super::sizes::Case;
use crate::limits;
use libm::{log, log2};
use std::f64::consts::LN_2;

/// The last of `1..=most` at which `holds`, which must be true at first and false afterwards; or 0.
pub fn last_true(most: u64, holds: impl Fn(u64) -> bool) -> u64 {
    let (mut low, mut high) = (0, most + 1);
    while low + 1 < high {
        let middle = low.midpoint(high);
        *(if holds(middle) { &mut low } else { &mut high }) = middle;
    }
    low
}

/// The m ≥ 2 from which `holds` stays true. It is sought from 2^53 down, since several formulas
/// also hold at the very smallest m, and confirmed on the next `flicker` values.
pub fn last_crossing(flicker: u64, holds: impl Fn(u64) -> bool) -> Option<u64> {
    if !holds(limits::INTEGER) {
        return None;
    }
    let failing = (1..53)
        .rev()
        .map(|power| 1 << power)
        .find(|&m| !holds(m))
        .unwrap_or(1);
    let last = failing + last_true(failing - 1, |step| !holds(failing + step));
    Some(
        (last + 1..(last + 1 + flicker).min(limits::INTEGER))
            .rfind(|&m| !holds(m))
            .unwrap_or(last)
            + 1,
    )
}

/// By the counting bound, a random target needs at least this many units to be fitted without
/// error, at the level's confidence. On the line the true size of S_n stands in for the bound.
pub fn units_needed(d: u64, m: u64, level: Level) -> u64 {
    let ln_size = |case: Case| {
        if d == 1 {
            case.ln_size_on_a_line()
        } else {
            case.ln_counting()
        }
    };
    1 + last_true(m, |n| {
        ln_size(Case { d, m, n }) - m as f64 * LN_2 < level.ln_risk()
    })
}

/// The ranges of Eqs. 6 to 9. The logarithm of m divides them, so there are none at m = 1.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct UnitRanges {
    /// The largest n with (n/2)·log₂ n + n·log₂ m ≤ m/d̄.
    pub equation_6: u64,
    /// (2/3)·m / (d̄·log₂ m).
    pub equation_7: f64,
    /// mλ² / (6d̄·ln m).
    pub equation_8: f64,
    /// Whether m / (ln m)^(r+1) ≥ 6d̄/λ².
    pub equation_9_holds: bool,
    pub equation_9_least_m: Option<u64>,
}

impl UnitRanges {
    pub fn equation_8(d: u64, m: u64, lambda: f64) -> f64 {
        m as f64 * lambda * lambda / (6.0 * (d + 2) as f64 * log(m as f64))
    }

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

//! Binomial coefficients and tails in logarithms, accurate at any size.
//!
//! Differences of log-gamma lose their digits as m grows, so the large terms of Stirling's formula
//! are cancelled by hand first. Arguments are whole numbers held as doubles.

use libm::{exp, expm1, log, log1p};
use std::f64::consts::{LN_2, TAU};

/// ln k! less Stirling's formula, for k ≥ 1.
fn stirling_error(k: f64) -> f64 {
    if k < 32.0 {
        return libm::lgamma(k + 1.0) - (k * log(k) - k + 0.5 * log(TAU * k));
    }
    let square = k * k;
    (1.0 / 12.0 - (1.0 / 360.0 - (1.0 / 1260.0 - 1.0 / 1680.0 / square) / square) / square) / k
}

/// ln C(m, k) less m times the entropy of k/m, for 0 < k < m.
fn small_terms(m: f64, k: f64) -> f64 {
    stirling_error(m)
        - stirling_error(k)
        - stirling_error(m - k)
        - 0.5 * log(TAU * k * ((m - k) / m))
}

pub fn ln_choose(m: f64, k: f64) -> f64 {
    let k = k.min(m - k);
    if k <= 0.0 {
        0.0
    } else {
        small_terms(m, k) + k * log(m / k) - (m - k) * log1p(-k / m)
    }
}

/// ln(C(m, k) / 2^m), for k ≤ m/2.
fn ln_mass(m: f64, k: f64) -> f64 {
    let offset = (m - 2.0 * k) / m;
    if offset > 0.5 {
        return ln_choose(m, k) - m * LN_2;
    }
    small_terms(m, k) - 0.5 * m * (log1p(-offset * offset) + 2.0 * offset * libm::atanh(offset))
}

/// Terms that are summed as one block. It is 1, and the sum exact, below m = 160,000.
fn stride(m: f64) -> f64 {
    (m.sqrt() / 200.0).floor().max(1.0)
}

/// V(m, k) / C(m, k) for k < m/2, too high by at most one part in 10^4 and never too low.
///
/// The ratio of a term to the one before falls, so a block is below the geometric series of its
/// first ratio. The ratio's logarithm is concave, so its middle value overstates a block's product.
fn terms_below(m: f64, k: f64) -> f64 {
    let ln_ratio = |passed: f64| {
        log1p(-(m - 2.0 * k + 1.0 + 2.0 * passed) / (m - k + 1.0 + passed)).max(-700.0)
    };
    let (mut sum, mut term, mut passed) = (0.0, 1.0, 0.0);
    while passed < k && term > sum * 1e-18 {
        let block = stride(m).min(k - passed);
        sum += term * expm1(block * ln_ratio(passed)) / expm1(ln_ratio(passed));
        term *= exp(block * ln_ratio(passed + (block - 1.0) / 2.0));
        passed += block;
    }
    sum + term
}

/// ln(V(m, t) / 2^m): the chance of at most t heads in m fair tosses, rounded up where not exact.
pub fn ln_tail(m: f64, t: f64) -> f64 {
    if t >= m {
        0.0
    } else if 2.0 * t < m {
        ln_mass(m, t) + log(terms_below(m, t))
    } else {
        let at_least = if stride(m) > 1.0 { 1.0 - 1e-4 } else { 1.0 };
        log1p(-at_least * exp(ln_tail(m, (m - t - 1.0).min((m / 2.0).next_down()))))
    }
}

/// ln V(m, t), where V(m, t) = C(m, 0) + … + C(m, t).
pub fn ln_volume(m: f64, t: f64) -> f64 {
    if 2.0 * t < m {
        ln_choose(m, t) + log(terms_below(m, t))
    } else {
        m * LN_2 + ln_tail(m, t)
    }
}

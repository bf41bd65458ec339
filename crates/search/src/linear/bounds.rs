//! What is known of the squared distance with no search. `docs/linear.md` has the proofs.

use crate::domain::{Domain, Target};
use crate::exact::Rational;
use crate::theory::{Case, Level};
use dashu_ratio::RBig;
use libm::{exp, log, log1p};
use serde::{Deserialize, Serialize};

/// What proves the lower end of a squared distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum LinearReason {
    /// It is 0, or what repeated rows with both labels force on every function.
    Trivial,
    /// One unit that errs on D rows leaves m − (m − 2D)²/m.
    OneUnit,
    /// Every set of n units was tried.
    Search,
    /// The sign of the output errs on at least D_n rows, and each costs at least 1.
    #[serde(rename = "proposition_3_1")]
    Proposition31,
}

/// The best lower end for `n` units, where their sign is known to err on at least `errors` rows.
pub fn lower_end_without_search(
    rows: &Domain,
    target: &Target,
    n: usize,
    errors: usize,
) -> (Rational, LinearReason) {
    let (points, places) = rows.group_rows();
    let mut counts = vec![[0u64; 2]; points.m()];
    for (label, &place) in target.iter().zip(&places) {
        counts[place][usize::from(label)] += 1;
    }
    let mixed = counts.into_iter().filter(|&[p, q]| p * q > 0);
    let variances = mixed.map(|[p, q]| RBig::from(4 * p * q) / RBig::from(p + q));
    let forced = variances.fold(RBig::ZERO, |sum, variance| sum + variance);
    let (m, errors) = (rows.m(), errors.min(rows.m() / 2));
    let (by_sign, reason) = match n {
        1 => (
            RBig::from(4 * errors * (m - errors)) / RBig::from(m),
            LinearReason::OneUnit,
        ),
        _ => (RBig::from(errors), LinearReason::Proposition31),
    };
    match by_sign > forced {
        true => (Rational(by_sign), reason),
        false => (Rational(forced), LinearReason::Trivial),
    }
}

/// The greatest whole squared distance that a random target is proved to reach, at the level's
/// confidence. A fixed span has Pr(‖Πf‖² ≥ x) ≤ (x/n)^(n/2)·e^((n−x)/2) for x > n, and there are at most
/// C(K, n) spans among K pairs of units.
pub fn direct_floor(case: Case, level: Level) -> u64 {
    let (ln_pairs, n) = (case.ln_equation_1() - log(2.0), case.n as f64);
    let factor =
        |taken: u64| ln_pairs + log1p(-(taken as f64) * exp(-ln_pairs)) - log1p(taken as f64);
    // There are at least m pairs, so each factor is positive wherever an x is tried.
    let ln_spans = || (0..case.n).map(factor).sum::<f64>();
    let allowed = (case.n < case.m).then(|| log(1.0 - level.confidence) - ln_spans());
    let is_rare = |&x: &u64| {
        let ln_tail = 0.5 * (n * log(x as f64 / n) + n - x as f64);
        allowed.is_some_and(|allowed| ln_tail < allowed)
    };
    (case.n + 1..case.m).find(is_rare).map_or(0, |x| case.m - x)
}

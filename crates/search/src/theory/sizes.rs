//! Upper bounds on card S_n, in each output class.

use super::binomial::{ln_choose, ln_volume};
use crate::error::{Result, refuse};
use crate::exact::Rational;
use crate::limits;
use crate::network::Readout;
use dashu_base::BitTest;
use libm::{exp, lgamma, log, log1p};
use std::f64::consts::LN_2;

/// Networks of n units on m points of R^d.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Case {
    pub d: u64,
    pub m: u64,
    pub n: u64,
    pub readout: Readout,
}

/// log₂ of each bound on card S_n. Only `counting` is known to hold in every case.
///
/// The paper's bounds are read at n + 1 for the class `bias`, and are absent for the class `any`.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct SizeBounds {
    /// Theorem 5.1, as a sum of binomial coefficients.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub theorem_5_1: Option<f64>,
    /// Theorem 5.1, as a power over a factorial.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub theorem_5_1_second_form: Option<f64>,
    /// Corollary 5.3.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub corollary_5_3: Option<f64>,
    /// The counting bound R of the class.
    pub counting: f64,
}

/// log₂ of a number that is at least 1, and may be far beyond a double.
pub fn log2_of(size: &Rational) -> f64 {
    let excess = size
        .0
        .numerator()
        .bit_len()
        .saturating_sub(size.0.denominator().bit_len() + 64);
    libm::log2(
        (&size.0 / (dashu_int::UBig::ONE << excess))
            .to_f64()
            .value(),
    ) + excess as f64
}

/// ln(2·base^power / power!).
fn ln_twice_power_over_factorial(base: f64, power: f64) -> f64 {
    LN_2 + power * log(base) - lgamma(power + 1.0)
}

/// The whole number whose logarithm this is, or a little more where a double cannot tell.
fn whole(ln: f64) -> f64 {
    (exp(ln) * (1.0 + 1e-13)).round()
}

impl Case {
    pub fn new(d: u64, m: u64, n: u64, readout: Readout) -> Result<Self> {
        if !(1..=limits::FORMULA_DIMENSIONS).contains(&d) {
            refuse!(
                "the formulas take d from 1 to {}, not {d}; change `d`",
                limits::FORMULA_DIMENSIONS
            );
        }
        if let Some((setting, value)) = [("m", m), ("n", n)]
            .into_iter()
            .find(|(_, v)| !(1..=limits::INTEGER).contains(v))
        {
            refuse!("the formulas take {setting} from 1 to 2^53, not {value}; change `{setting}`");
        }
        Ok(Self { d, m, n, readout })
    }

    /// The case of the paper's own class that holds this one: a bias is one more unit.
    pub fn as_plain(self) -> Option<Self> {
        let n = self.n.checked_add(self.readout.extra_units()?)?;
        let readout = Readout::Plain;
        Some(Self { n, readout, ..self })
    }

    pub(super) fn reals(self) -> (f64, f64, f64) {
        (self.d as f64, self.m as f64, self.n as f64)
    }

    /// Eq. 1 with its sum from l = 0, which is card P in general position.
    pub fn ln_equation_1(self) -> f64 {
        LN_2 + ln_volume(self.m as f64 - 1.0, self.d as f64)
    }

    /// Eq. 1 as printed, with its sum from l = 1. At m = 1 that is 0, which has no logarithm.
    pub fn ln_equation_1_printed(self) -> Option<f64> {
        (self.m > 1).then(|| self.ln_equation_1() + log1p(-2.0 * exp(-self.ln_equation_1())))
    }

    /// 2m^d / d!.
    pub fn ln_equation_1_second_form(self) -> f64 {
        ln_twice_power_over_factorial(self.m as f64, self.d as f64)
    }

    /// 2·V(nm − 1, nd̄ − 1).
    pub fn ln_theorem_5_1(self) -> f64 {
        let (d, m, n) = self.reals();
        LN_2 + ln_volume(n * m - 1.0, n * (d + 2.0) - 1.0)
    }

    /// 2(nm)^(nd̄ − 1) / (nd̄ − 1)!. Corollary 5.2 is this at n = 1 and n = m.
    pub fn ln_theorem_5_1_second_form(self) -> f64 {
        let (d, m, n) = self.reals();
        ln_twice_power_over_factorial(n * m, n * (d + 2.0) - 1.0)
    }

    /// n^(nd̄/2) · m^(nd̄).
    pub fn ln_corollary_5_3(self) -> f64 {
        let (d, m, n) = self.reals();
        n * (d + 2.0) * (0.5 * log(n) + log(m))
    }

    /// m^(3nd̄/2), the size that Corollary 6.2 has in its exponent.
    pub(super) fn ln_corollary_6_2(self) -> f64 {
        let (d, m, n) = self.reals();
        1.5 * n * (d + 2.0) * log(m)
    }

    /// The counting bound R: the C(K, min(n, K)) choices among K = V(m − 1, d) pairs of units, times
    /// the outputs on their c = min(m, V(n, d)) cells. It is at most 2^m, and 2K for one unit.
    pub fn ln_counting(self) -> f64 {
        let (d, m, n) = self.reals();
        if self.n == 1 {
            return self.ln_equation_1().min(m * LN_2);
        }
        let ln_pairs = ln_volume(m - 1.0, d);
        let ln_choices = match whole(ln_pairs) {
            pairs if pairs < 1e300 => ln_choose(pairs, n.min(pairs)),
            _ => n * ln_pairs - lgamma(n + 1.0),
        };
        let cells = whole(ln_volume(n, d)).min(m);
        let ln_size = match self.readout {
            Readout::Plain => {
                let ln_product = ln_choices + LN_2 + ln_volume(cells - 1.0, n - 1.0);
                ln_product + log1p(exp(-ln_product))
            }
            Readout::Bias => ln_choices + LN_2 + ln_volume(cells - 1.0, n),
            Readout::Any => ln_choices + cells * LN_2,
        };
        ln_size.min(m * LN_2)
    }

    /// card S_n for d = 1: 2·V(m − 1, n), less C(m − 1, n) if n is even and the class is plain.
    pub(super) fn ln_size_on_a_line(self) -> f64 {
        let (_, m, n) = self.reals();
        let ln_twice = LN_2 + ln_volume(m - 1.0, n);
        let is_short =
            !self.readout.is_closed_under_negation() && self.n.is_multiple_of(2) && self.n < self.m;
        ln_twice
            + if is_short {
                log1p(-exp(ln_choose(m - 1.0, n) - ln_twice))
            } else {
                0.0
            }
    }

    /// m^(n(d + 1)), which is at least R for m ≥ 2, unless the class is `any`.
    pub fn ln_simple_counting(self) -> f64 {
        let (d, m, n) = self.reals();
        n * (d + 1.0) * log(m)
    }

    pub fn size_bounds(self) -> SizeBounds {
        let bits = |ln_size: fn(Self) -> f64| self.as_plain().map(|case| ln_size(case) / LN_2);
        SizeBounds {
            theorem_5_1: bits(Self::ln_theorem_5_1),
            theorem_5_1_second_form: bits(Self::ln_theorem_5_1_second_form),
            corollary_5_3: bits(Self::ln_corollary_5_3),
            counting: self.ln_counting() / LN_2,
        }
    }
}

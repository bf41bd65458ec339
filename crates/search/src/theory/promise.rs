//! What each statement promises: Pr(D ≥ t) ≥ 1 − failure, for a uniformly random target.

use super::binomial::ln_tail;
use super::bisect::{last_crossing, last_true};
use super::level::Level;
use super::sizes::Case;
use crate::exact::Rational;
use crate::network::Readout;
use dashu_ratio::RBig;
use libm::log;
use serde::{Deserialize, Serialize};
use std::f64::consts::LN_10;

/// A lower bound on the distance of a random target. The numbers are Kůrková and Sanguineti's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Statement {
    /// A union bound over any k functions, with Hoeffding's estimate of the tail.
    #[serde(rename = "theorem_3_3")]
    Theorem33,
    /// Theorem 3.3 with a bound on card S_n as k, and a weaker estimate of the tail.
    #[serde(rename = "theorem_6_1")]
    Theorem61,
    /// Theorem 6.1 with a power of m as k.
    #[serde(rename = "corollary_6_2")]
    Corollary62,
    /// Theorem 3.3 with the exact binomial tail.
    #[serde(rename = "counting")]
    Counting,
}

/// How a statement is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Form {
    /// As the paper has it, true or not.
    Printed,
    /// As it holds, and as strong as the counting bound makes it.
    Corrected,
}

/// One form of one statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Claim {
    /// The statement.
    pub statement: Statement,
    /// Its form.
    pub form: Form,
}

/// A claim at one case and level.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Promise {
    /// What makes the promise.
    #[serde(flatten)]
    pub claim: Claim,
    /// Whether this form is known to be true at this m and p.
    pub proven: bool,
    /// The threshold in the ℓ_p norm.
    pub norm: f64,
    /// The threshold in wrong points; m + 1 stands for any that no target can reach.
    pub distance: u64,
    /// log₁₀ of the most that the probability of a smaller distance can be.
    pub log10_failure: f64,
    /// The largest distance that is promised at the level's confidence, at the best λ; or 0.
    pub floor: u64,
}

/// More than the rounding error of any logarithm here, so that a floor errs downwards.
fn padded(ln: f64) -> f64 {
    ln + 1e-13 * ln.abs()
}

/// In every method, `ln_k` is a known size of the set; without one the counting bound stands in.
impl Claim {
    #[doc(hidden)]
    pub const THEOREM_3_3: Self = Self {
        statement: Statement::Theorem33,
        form: Form::Printed,
    };
    #[doc(hidden)]
    pub const COROLLARY_6_2: Self = Self {
        statement: Statement::Corollary62,
        form: Form::Printed,
    };
    #[doc(hidden)]
    pub const COUNTING: Self = Self {
        statement: Statement::Counting,
        form: Form::Corrected,
    };

    /// The distinct claims about one class, for the norm ℓ_p.
    #[doc(hidden)]
    pub fn all(p: u8, readout: Readout) -> Vec<Self> {
        let both =
            |statement| [Form::Printed, Form::Corrected].map(|form| Self { statement, form });
        let papers = [
            Statement::Theorem33,
            Statement::Theorem61,
            Statement::Corollary62,
        ]
        .into_iter()
        .flat_map(both);
        let is_distinct = |claim: &Self| {
            p == 2 || claim.statement != Statement::Theorem33 || claim.form == Form::Printed
        };
        let claims = papers.filter(is_distinct).chain([Self::COUNTING]);
        claims.filter(|claim| claim.is_about(readout)).collect()
    }

    /// The paper's sizes count linear outputs, so only the claims that take any k reach `any`.
    pub(crate) fn is_about(self, readout: Readout) -> bool {
        let takes_any_k = match self.statement {
            Statement::Theorem33 | Statement::Counting => true,
            Statement::Theorem61 => self.form == Form::Corrected,
            Statement::Corollary62 => false,
        };
        takes_any_k || readout.extra_units().is_some()
    }

    /// Such as "Theorem 3.3 as printed".
    pub fn name(self) -> String {
        let form = if self.form == Form::Printed {
            "as printed"
        } else {
            "as it holds"
        };
        match self.statement {
            Statement::Theorem33 => format!("Theorem 3.3 {form}"),
            Statement::Theorem61 => format!("Theorem 6.1 {form}"),
            Statement::Corollary62 => format!("Corollary 6.2 {form}"),
            Statement::Counting => "Counting bound".into(),
        }
    }

    pub(crate) fn is_proven(self, m: u64, p: u8) -> bool {
        let holds_as_printed = p == 1 && self.statement != Statement::Theorem61;
        (self.form == Form::Corrected || holds_as_printed)
            && (self.statement != Statement::Corollary62 || m > 1)
    }

    /// The failure probability is at most e^size · e^(−mλ²/divisor).
    fn size_and_divisor(self, case: Case, ln_k: Option<f64>) -> (f64, f64) {
        let printed = |ln_size: fn(Case) -> f64| case.as_plain().map_or(f64::INFINITY, ln_size);
        match (self.statement, self.form) {
            (Statement::Theorem33 | Statement::Counting, _) => {
                (ln_k.unwrap_or_else(|| case.ln_counting()), 2.0)
            }
            (Statement::Theorem61, Form::Printed) => {
                (printed(Case::ln_theorem_5_1_second_form), 4.0)
            }
            (Statement::Theorem61, Form::Corrected) => (case.ln_counting(), 4.0),
            (Statement::Corollary62, Form::Printed) => (printed(Case::ln_corollary_6_2), 4.0),
            (Statement::Corollary62, Form::Corrected) => (case.ln_simple_counting(), 4.0),
        }
    }

    /// As printed for p = 2, the threshold (1 − λ)m is put on 2√D.
    fn is_squared(self, level: Level) -> bool {
        level.p == 2 && self.form == Form::Printed
    }

    /// In exact numbers, since λ = 0.1 must mean one tenth.
    fn distance(self, m: u64, level: Level) -> u64 {
        let lambda = Rational::from_decimal(level.lambda).expect("a checked λ is finite");
        let half = (RBig::ONE - lambda.0) * RBig::from(m) / RBig::from(2);
        let threshold = if self.is_squared(level) {
            half.sqr()
        } else {
            half
        };
        u64::try_from(threshold.ceil())
            .unwrap_or(u64::MAX)
            .min(m + 1)
    }

    /// The logarithm of the least failure probability that the claim gives for D ≥ `t`, with p = 1.
    #[doc(hidden)]
    pub fn ln_failure_at(self, case: Case, ln_k: Option<f64>, t: u64) -> f64 {
        let ((size, divisor), m, below) = (
            self.size_and_divisor(case, ln_k),
            case.m as f64,
            t.saturating_sub(1) as f64,
        );
        let gap = (m - 2.0 * below).max(0.0);
        padded(size)
            + if self.statement == Statement::Counting {
                padded(ln_tail(m, below))
            } else {
                -gap * gap / m / divisor
            }
    }

    fn ln_failure(self, case: Case, ln_k: Option<f64>, level: Level) -> f64 {
        if self.statement == Statement::Counting {
            return self.ln_failure_at(case, ln_k, self.distance(case.m, level));
        }
        let (size, divisor) = self.size_and_divisor(case, ln_k);
        padded(size) - case.m as f64 * level.lambda * level.lambda / divisor
    }

    #[doc(hidden)]
    pub fn floor(self, case: Case, ln_k: Option<f64>, level: Level) -> u64 {
        let ln_k = Some(ln_k.unwrap_or_else(|| case.ln_counting()));
        let floor = last_true(case.m, |t| {
            self.ln_failure_at(case, ln_k, t) < level.ln_risk()
        });
        if !self.is_squared(level) {
            return floor;
        }
        let half = self.printed_norm(case, ln_k, level) / 2.0;
        ((half * half).ceil() as u64).min(case.m + 1)
    }

    /// The printed threshold (1 − λ)m, at the best λ for the level's confidence.
    pub(super) fn printed_norm(self, case: Case, ln_k: Option<f64>, level: Level) -> f64 {
        let (size, divisor) = self.size_and_divisor(case, ln_k);
        let gap = (divisor * case.m as f64 * (size - level.ln_risk()).max(0.0)).sqrt();
        (case.m as f64 - gap).max(0.0)
    }

    #[doc(hidden)]
    pub fn promise(self, case: Case, ln_k: Option<f64>, level: Level) -> Promise {
        let printed_norm = (1.0 - level.lambda) * case.m as f64;
        Promise {
            claim: self,
            proven: self.is_proven(case.m, level.p),
            norm: if level.p == 1 || self.is_squared(level) {
                printed_norm
            } else {
                (2.0 * printed_norm).sqrt()
            },
            distance: self.distance(case.m, level),
            log10_failure: self.ln_failure(case, ln_k, level).min(0.0) / LN_10,
            floor: self.floor(case, ln_k, level),
        }
    }

    /// The m from which the failure probability stays below 1, unless that is beyond 2^53.
    #[doc(hidden)]
    pub fn least_m(self, case: Case, ln_k: Option<f64>, level: Level) -> Option<u64> {
        // The counting bound's threshold moves in whole steps, so it flickers for about 4/λ values of m.
        let flicker = if self.statement == Statement::Counting {
            (8.0 / level.lambda).min(256.0) as u64
        } else {
            0
        };
        last_crossing(flicker, |m| {
            self.ln_failure(Case { m, ..case }, ln_k, level) < 0.0
        })
    }

    /// The most units, up to m, for which the failure probability is below `risk`.
    #[doc(hidden)]
    pub fn most_units(self, case: Case, level: Level, risk: f64) -> u64 {
        last_true(case.m, |n| {
            self.ln_failure(Case { n, ..case }, None, level) < log(risk)
        })
    }
}

impl Promise {
    /// Whether it promises nothing at this λ.
    pub fn is_vacuous(&self) -> bool {
        self.log10_failure >= 0.0 || self.distance == 0
    }

    /// The probability that is promised.
    pub fn probability(&self) -> f64 {
        -libm::expm1(self.log10_failure * LN_10)
    }
}

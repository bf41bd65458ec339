//! Each statement of Kůrková and Sanguineti, as we read it, as a test on one exactly known set,
//! or on domains so large that it fails whatever the set.

use crate::control::{Purpose, Stream};
use crate::domain::{Domain, Target};
use crate::error::Result;
use crate::exact::Rational;
use crate::network::{Readout, SignumNetwork, SignumUnit};
use crate::theory::{Case, Claim, Form, Level, Statement};
use itertools::{Itertools, iproduct};
use libm::{exp, log};

/// Logarithms that differ by less than this are taken as equal.
const TOLERANCE: f64 = 1e-9;

/// The numbers of points at which a statement is tried with no set listed.
const LARGE_DOMAINS: [u64; 3] = [1 << 10, 1 << 16, 1 << 20];

/// S_n on one domain: the number of targets at each distance, the members first.
pub struct KnownSet<'a> {
    pub domain: &'a Domain,
    pub case: Case,
    pub counts: &'a [u64],
    pub seed: u64,
}

/// What a statement claims in one case, beside what is so.
pub struct Trial {
    pub lambda: Option<f64>,
    pub quantity: String,
    pub claimed: f64,
    pub actual: f64,
    pub is_informative: bool,
    pub holds: bool,
}

#[derive(Clone, Copy)]
enum Test {
    /// The logarithm of a bound on card S_n, in the cases that it speaks of.
    Size(fn(Case) -> Option<f64>),
    Tail(Statement, Form, u8),
    /// A tail bound in ℓ₂ on [`LARGE_DOMAINS`], in the cases that need no set.
    Unreachable(Statement),
    Interpolation,
    LinearOutput,
}

pub struct Audited {
    pub name: &'static str,
    pub title: &'static str,
    test: Test,
}

const fn audited(name: &'static str, title: &'static str, test: Test) -> Audited {
    Audited { name, title, test }
}

#[rustfmt::skip]
pub const STATEMENTS: [Audited; 23] = {
    use {Form::*, Statement::*, Test::*};
    [
        audited("proposition-3.1", "Proposition 3.1", LinearOutput),
        audited("theorem-3.3", "Theorem 3.3, p = 1", Tail(Theorem33, Printed, 1)),
        audited("theorem-3.3-p2", "Theorem 3.3, p = 2, as printed", Tail(Theorem33, Printed, 2)),
        audited("theorem-3.3-p2-corrected", "Theorem 3.3, p = 2, corrected", Tail(Theorem33, Corrected, 2)),
        audited("theorem-4.1", "Theorem 4.1", Interpolation),
        audited("equation-1", "Eq. 1 as printed", Size(|case| (case.n == 1).then(|| case.ln_equation_1_printed().unwrap_or(f64::NEG_INFINITY)))),
        audited("equation-1-second", "Eq. 1, second form", Size(|case| (case.n == 1).then(|| case.ln_equation_1_second_form()))),
        audited("equation-1-corrected", "Eq. 1, summed from l = 0", Size(|case| (case.n == 1).then(|| case.ln_equation_1()))),
        audited("theorem-5.1", "Theorem 5.1, first form", Size(|case| Some(case.ln_theorem_5_1()))),
        audited("theorem-5.1-second", "Theorem 5.1, second form", Size(|case| Some(case.ln_theorem_5_1_second_form()))),
        audited("corollary-5.2", "Corollary 5.2, first form", Size(|case| [1, case.m].contains(&case.n).then(|| case.ln_theorem_5_1()))),
        audited("corollary-5.2-second", "Corollary 5.2, second form", Size(|case| [1, case.m].contains(&case.n).then(|| case.ln_theorem_5_1_second_form()))),
        audited("corollary-5.3", "Corollary 5.3", Size(|case| Some(case.ln_corollary_5_3()))),
        audited("theorem-6.1", "Theorem 6.1, p = 1, as printed", Tail(Theorem61, Printed, 1)),
        audited("theorem-6.1-p2", "Theorem 6.1, p = 2, as printed", Tail(Theorem61, Printed, 2)),
        audited("theorem-6.1-corrected", "Theorem 6.1 with R as k", Tail(Theorem61, Corrected, 1)),
        audited("corollary-6.2", "Corollary 6.2, p = 1, as printed", Tail(Corollary62, Printed, 1)),
        audited("corollary-6.2-p2", "Corollary 6.2, p = 2, as printed", Tail(Corollary62, Printed, 2)),
        audited("corollary-6.2-corrected", "Corollary 6.2, corrected, m ≥ 2", Tail(Corollary62, Corrected, 1)),
        audited("counting-size", "Counting bound: card S_n ≤ R", Size(|case| Some(case.ln_counting()))),
        audited("counting-power", "card S_n ≤ m^(n(d+1)), m ≥ 2", Size(|case| (case.m > 1).then(|| case.ln_simple_counting()))),
        audited("counting-tail", "Counting bound: the tail", Tail(Counting, Corrected, 1)),
        audited("corollary-6.2-p2-large", "Corollary 6.2, p = 2, on large domains", Unreachable(Corollary62)),
    ]
};

impl Audited {
    pub fn needs_sets(&self) -> bool {
        !matches!(self.test, Test::Unreachable(_))
    }

    /// The statement on large domains, in order of size. No two functions are further apart than
    /// 2√m in ℓ₂, so a promise of more is false on any points. Other promises cannot be decided.
    pub fn large_trials(
        &self,
        ds: &[usize],
        ns: &[usize],
        lambdas: &[f64],
    ) -> impl Iterator<Item = (Case, Trial)> {
        let statement = match self.test {
            Test::Unreachable(statement) => Some(statement),
            _ => None,
        };
        let trial = |(statement, m, &d, &n, &lambda)| {
            let (d, n, readout, form) = (d as u64, n as u64, Readout::Plain, Form::Printed);
            let case = Case { d, m, n, readout };
            let level = Level {
                lambda,
                p: 2,
                ..Level::default()
            };
            let promise = Claim { statement, form }.promise(case, None, level);
            let trial = Trial {
                lambda: Some(lambda),
                quantity: format!("Pr(‖f − Sₙ‖₂ ≥ {})", promise.norm),
                claimed: promise.probability(),
                actual: 0.0,
                is_informative: !promise.is_vacuous(),
                holds: promise.is_vacuous(),
            };
            (promise.is_vacuous() || promise.distance > m).then_some((case, trial))
        };
        iproduct!(statement, LARGE_DOMAINS, ds, ns, lambdas).filter_map(trial)
    }

    /// The statement on one set, for each λ if it has one.
    pub fn trials(&self, set: &KnownSet, lambdas: &[f64]) -> Result<Vec<Trial>> {
        Ok(match self.test {
            Test::Size(bound) => bound(set.case)
                .map(|ln_bound| set.size(ln_bound))
                .into_iter()
                .collect(),
            Test::Tail(Statement::Corollary62, Form::Corrected, _) if set.case.m == 1 => Vec::new(),
            Test::Tail(statement, form, p) => {
                let level = |&lambda: &f64| Level {
                    lambda,
                    p,
                    ..Level::default()
                };
                lambdas
                    .iter()
                    .map(|lambda| set.tail(Claim { statement, form }, level(lambda)))
                    .collect()
            }
            Test::Interpolation if set.case.n == 1 => vec![set.interpolation()?],
            Test::Interpolation | Test::Unreachable(_) => Vec::new(),
            Test::LinearOutput => vec![set.linear_output()?],
        })
    }
}

impl KnownSet<'_> {
    fn size(&self, ln_bound: f64) -> Trial {
        let card = self.counts[0] as f64;
        Trial {
            lambda: None,
            quantity: "card S_n".into(),
            claimed: exp(ln_bound).min(f64::MAX),
            actual: card,
            is_informative: ln_bound < self.case.m as f64 * log(2.0) - TOLERANCE,
            holds: log(card) <= ln_bound + TOLERANCE,
        }
    }

    fn tail(&self, claim: Claim, level: Level) -> Trial {
        let promise = claim.promise(self.case, Some(log(self.counts[0] as f64)), level);
        let below: u64 = self.counts.iter().take(promise.distance as usize).sum();
        let failure = below as f64 / libm::exp2(self.case.m as f64);
        Trial {
            lambda: Some(level.lambda),
            quantity: format!("Pr(D ≥ {})", promise.distance),
            claimed: promise.probability(),
            actual: 1.0 - failure,
            is_informative: !promise.is_vacuous(),
            holds: libm::log10(failure) <= promise.log10_failure + TOLERANCE,
        }
    }

    /// Small whole numbers that depend on the case alone, so that one case can be run again.
    fn draws(&self) -> impl FnMut() -> i64 + use<> {
        let mut stream = Stream::keyed(
            &[self.seed, self.case.d, self.case.m],
            Purpose::Audit,
            self.case.n,
        );
        move || stream.below(19) as i64 - 9
    }

    fn interpolation(&self) -> Result<Trial> {
        let values = std::iter::repeat_with(self.draws())
            .take(self.domain.m())
            .map(Rational::from)
            .collect_vec();
        let network = SignumNetwork::interpolating(self.domain, &values)?;
        Ok(Trial {
            lambda: None,
            quantity: "the units of an exact fit".into(),
            claimed: self.case.m as f64,
            actual: network.units.len() as f64,
            is_informative: true,
            holds: network.units.len() <= self.domain.m() && network.values(self.domain)? == values,
        })
    }

    /// A random network with weights in sixteenths, which doubles add without rounding.
    fn linear_output(&self) -> Result<Trial> {
        let mut draw = self.draws();
        let unit = |index: u64| {
            let v = (0..self.case.d)
                .map(|_| Rational::from(draw()))
                .collect_vec();
            let through = self.domain.point(index as usize % self.domain.m());
            let b = v
                .iter()
                .zip(through)
                .fold(dashu_ratio::RBig::ZERO, |sum, (v, x)| sum - &v.0 * x.0);
            SignumUnit::new(
                Rational(dashu_ratio::RBig::from_parts(draw().into(), 16u8.into())),
                v,
                Rational(b),
            )
        };
        let network = SignumNetwork::new((0..self.case.n).map(unit).collect());
        let target = Target::random(self.domain.m(), self.seed, self.case.n);
        let gap = |(value, positive): (Rational, bool)| {
            (value.to_f64() - if positive { 1.0 } else { -1.0 }).abs()
        };
        let gaps = network
            .values(self.domain)?
            .into_iter()
            .zip(target.iter())
            .map(gap)
            .collect_vec();
        let errors = network.errors(self.domain, &target)? as f64;
        let actual = gaps.iter().sum();
        Ok(Trial {
            lambda: None,
            quantity: "‖f − h‖₁".into(),
            claimed: errors,
            actual,
            is_informative: errors > 0.0,
            holds: actual >= errors && gaps.iter().map(|gap| gap * gap).sum::<f64>() >= errors,
        })
    }
}

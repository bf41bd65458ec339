//! Shallow networks of signum perceptrons.

use crate::domain::{Domain, Target};
use crate::error::{Result, refuse};
use crate::exact::{Rational, dot, over_common_denominator};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

/// The term w · sgn(v · x + b), where sgn(0) = +1.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct SignumUnit {
    /// The output weight.
    pub w: Rational,
    /// The input weights.
    pub v: Vec<Rational>,
    /// The bias.
    pub b: Rational,
}

/// A sum of signum units, with no output bias.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct SignumNetwork {
    /// The hidden units.
    pub units: Vec<SignumUnit>,
}

impl SignumUnit {
    /// The unit w · sgn(v · x + b).
    pub fn new(w: Rational, v: Vec<Rational>, b: Rational) -> Self {
        Self { w, v, b }
    }

    /// The unit that is `value` everywhere in R^d.
    pub(crate) fn constant(d: usize, value: Rational) -> Self {
        Self::new(value, vec![0.into(); d], 0.into())
    }
}

impl SignumNetwork {
    /// The network of these units.
    pub fn new(units: Vec<SignumUnit>) -> Self {
        Self { units }
    }

    /// The sum of the units at each point.
    pub fn values(&self, domain: &Domain) -> Result<Vec<Rational>> {
        let (sums, denominator) = self.sums(domain)?;
        Ok(sums
            .into_iter()
            .map(|sum| Rational(RBig::from_parts(sum, denominator.clone())))
            .collect())
    }

    /// The sign of the sum at each point. A sum of 0 gives +1.
    pub fn signs(&self, domain: &Domain) -> Result<Target> {
        Ok(self
            .sums(domain)?
            .0
            .iter()
            .map(|sum| *sum >= IBig::ZERO)
            .collect())
    }

    /// The number of points where the sign differs from `target`.
    pub fn errors(&self, domain: &Domain, target: &Target) -> Result<usize> {
        target.check_length(domain.m())?;
        Ok(self.signs(domain)?.differences(target).count())
    }

    /// The sums' numerators and their common denominator.
    fn sums(&self, domain: &Domain) -> Result<(Vec<IBig>, UBig)> {
        let (weights, denominator) = over_common_denominator(self.units.iter().map(|unit| &unit.w));
        let mut sums = vec![IBig::ZERO; domain.m()];
        for (unit, weight) in self.units.iter().zip(&weights) {
            if unit.v.len() != domain.d() {
                refuse!(
                    "a unit has {} input weights and the points have {} coordinates",
                    unit.v.len(),
                    domain.d()
                );
            }
            // Multiplying v · x + b by a positive integer keeps its sign and leaves only integers.
            let per_numerator = unit
                .v
                .iter()
                .zip(domain.denominators())
                .map(|(v, scale)| Rational(&v.0 / scale));
            let terms: Vec<Rational> = per_numerator.chain([Rational(-&unit.b.0)]).collect();
            let (integers, _) = over_common_denominator(&terms);
            let (form, threshold) = (&integers[..domain.d()], &integers[domain.d()]);
            for (point, sum) in sums.iter_mut().enumerate() {
                if dot(form, domain.numerators(point)) >= *threshold {
                    *sum += weight;
                } else {
                    *sum -= weight;
                }
            }
        }
        Ok((sums, denominator))
    }
}

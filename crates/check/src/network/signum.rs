//! Networks with one hidden layer of signum perceptrons, in each output class.

use super::readout::{Readout, is_positive};
use crate::domain::{Domain, Target};
use crate::error::{Result, refuse};
use crate::exact::{Rational, over_common_denominator};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use std::collections::{BTreeMap, BTreeSet};

/// For each unit of a network, whether it is +1 at some point.
pub type SignPattern = Vec<bool>;

/// The term w · sgn(v · x + b), where sgn(0) = +1.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct SignumUnit {
    /// The output weight. A network of the class [`Readout::Any`] has none, and holds 0 here.
    pub w: Rational,
    /// The input weights.
    pub v: Vec<Rational>,
    /// The bias.
    pub b: Rational,
}

/// Signum units, and an output of one of the classes of [`Readout`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SignumNetwork {
    /// The hidden units.
    pub units: Vec<SignumUnit>,
    output: Output,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
enum Output {
    #[default]
    Sum,
    SumPlus(Rational),
    PositiveOn(BTreeSet<SignPattern>),
}

impl SignumUnit {
    /// The unit w · sgn(v · x + b).
    pub fn new(w: Rational, v: Vec<Rational>, b: Rational) -> Self {
        Self { w, v, b }
    }

    /// The unit that is `value` everywhere in R^d.
    #[doc(hidden)]
    pub fn constant(d: usize, value: Rational) -> Self {
        Self::new(value, vec![0.into(); d], 0.into())
    }

    /// sgn(v · x + b) at each point.
    pub fn sides(&self, domain: &Domain) -> Result<Target> {
        if self.v.len() != domain.d() {
            refuse!(
                "a unit has {} input weights and the points have {} coordinates",
                self.v.len(),
                domain.d()
            );
        }
        // Multiplying v · x + b by a positive integer keeps its sign and leaves only integers.
        let scaled = self.v.iter().zip(domain.denominators());
        let per_numerator = scaled.map(|(v, scale)| Rational(&v.0 / scale));
        let terms: Vec<Rational> = per_numerator.chain([self.b.clone()]).collect();
        let (integers, _) = over_common_denominator(&terms);
        let (form, bias) = (&integers[..domain.d()], &integers[domain.d()]);
        let side = |image| is_positive(&(image + bias));
        Ok(domain.images(form).map(side).collect())
    }
}

impl SignumNetwork {
    /// The network sgn(Σ units), of the class [`Readout::Plain`].
    pub fn new(units: Vec<SignumUnit>) -> Self {
        let output = Output::Sum;
        Self { units, output }
    }

    /// The network sgn(`bias` + Σ units), of the class [`Readout::Bias`].
    pub fn with_bias(units: Vec<SignumUnit>, bias: Rational) -> Self {
        let output = Output::SumPlus(bias);
        Self { units, output }
    }

    /// The network of the class [`Readout::Any`] that is +1 where the units show one of the
    /// patterns `positive`. The units' output weights are dropped.
    pub fn with_patterns(
        mut units: Vec<SignumUnit>,
        positive: impl IntoIterator<Item = SignPattern>,
    ) -> Self {
        units.iter_mut().for_each(|unit| unit.w = 0.into());
        let output = Output::PositiveOn(positive.into_iter().collect());
        Self { units, output }
    }

    /// The network of the class [`Readout::Any`] on these units that is nearest to `target`: each
    /// pattern takes the label of most of its points.
    pub fn with_best_patterns(
        units: Vec<SignumUnit>,
        domain: &Domain,
        target: &Target,
    ) -> Result<Self> {
        let best = |layer: &Self| layer.best_patterns(domain, target);
        Self::of_class(Readout::Any, units, 0.into(), best)
    }

    /// The network of the class `readout` on `units`, with `bias` if the class has one. Where the
    /// output is no sum, `positive` gives the patterns on which it is +1.
    #[doc(hidden)]
    pub fn of_class(
        readout: Readout,
        units: Vec<SignumUnit>,
        bias: Rational,
        positive: impl FnOnce(&Self) -> Result<Vec<SignPattern>>,
    ) -> Result<Self> {
        Ok(match readout {
            Readout::Plain => Self::new(units),
            Readout::Bias => Self::with_bias(units, bias),
            Readout::Any => {
                let layer = Self::new(units);
                let positive = positive(&layer)?;
                Self::with_patterns(layer.units, positive)
            }
        })
    }

    /// The patterns of the units at which most points of `target` are +1.
    #[doc(hidden)]
    pub fn best_patterns(&self, domain: &Domain, target: &Target) -> Result<Vec<SignPattern>> {
        target.check_length(domain.m())?;
        let mut leads = BTreeMap::<SignPattern, i64>::new();
        for (pattern, label) in self.patterns(domain)?.into_iter().zip(target.iter()) {
            *leads.entry(pattern).or_default() += if label { 1 } else { -1 };
        }
        leads.retain(|_, lead| is_positive(lead));
        Ok(leads.into_keys().collect())
    }

    /// The same function on `domain` as a network of the class `readout`, if that holds this one's.
    pub fn widened_to(self, readout: Readout, domain: &Domain) -> Result<Self> {
        match (self.readout(), readout) {
            (from, to) if from == to => Ok(self),
            (Readout::Plain, Readout::Bias) => Ok(Self::with_bias(self.units, 0.into())),
            (_, Readout::Any) => {
                let signs = self.signs(domain)?;
                Self::with_best_patterns(self.units, domain, &signs)
            }
            (from, _) => refuse!(
                "the network is of the class {from}, which {readout} does not hold; give `readout={from}`"
            ),
        }
    }

    /// The output class.
    pub fn readout(&self) -> Readout {
        match self.output {
            Output::Sum => Readout::Plain,
            Output::SumPlus(_) => Readout::Bias,
            Output::PositiveOn(_) => Readout::Any,
        }
    }

    /// The output's bias, in the class [`Readout::Bias`].
    pub fn bias(&self) -> Option<&Rational> {
        match &self.output {
            Output::SumPlus(bias) => Some(bias),
            _ => None,
        }
    }

    /// The patterns on which the output is +1, in the class [`Readout::Any`].
    pub fn positive(&self) -> Option<&BTreeSet<SignPattern>> {
        match &self.output {
            Output::PositiveOn(positive) => Some(positive),
            _ => None,
        }
    }

    /// The pattern of the units at each point.
    pub fn patterns(&self, domain: &Domain) -> Result<Vec<SignPattern>> {
        let mut patterns = vec![Vec::with_capacity(self.units.len()); domain.m()];
        for unit in &self.units {
            for (pattern, side) in patterns.iter_mut().zip(unit.sides(domain)?.iter()) {
                pattern.push(side);
            }
        }
        Ok(patterns)
    }

    /// The output at each point before its sign is taken: the sum of the units and any bias, or ±1
    /// in the class [`Readout::Any`].
    pub fn values(&self, domain: &Domain) -> Result<Vec<Rational>> {
        let (sums, denominator) = self.sums(domain)?;
        Ok(sums
            .into_iter()
            .map(|sum| Rational(RBig::from_parts(sum, denominator.clone())))
            .collect())
    }

    /// The sign of the value at each point. A value of 0 gives +1.
    pub fn signs(&self, domain: &Domain) -> Result<Target> {
        Ok(self.sums(domain)?.0.iter().map(is_positive).collect())
    }

    /// The number of points where the sign differs from `target`.
    pub fn errors(&self, domain: &Domain, target: &Target) -> Result<usize> {
        target.check_length(domain.m())?;
        Ok(self.signs(domain)?.differences(target).count())
    }

    /// The value where the units show `pattern`.
    pub fn value_at(&self, pattern: &[bool]) -> Rational {
        if let Some(positive) = self.positive() {
            return if positive.contains(pattern) { 1 } else { -1 }.into();
        }
        let bias = self.bias().cloned().unwrap_or_default();
        let add = |sum, (unit, &side): (&SignumUnit, _)| match side {
            true => sum + &unit.w.0,
            false => sum - &unit.w.0,
        };
        Rational(self.units.iter().zip(pattern).fold(bias.0, add))
    }

    pub(super) fn check_patterns(&self) -> Result<()> {
        let mut lengths = self.positive().into_iter().flatten().map(Vec::len);
        match lengths.find(|&length| length != self.units.len()) {
            Some(length) => refuse!(
                "a pattern has {length} values and the network has {} units; give one 0 or 1 for each unit",
                self.units.len()
            ),
            None => Ok(()),
        }
    }

    /// The values' numerators and their common denominator.
    fn sums(&self, domain: &Domain) -> Result<(Vec<IBig>, UBig)> {
        if !self.readout().is_weighted_sum() {
            self.check_patterns()?;
            let value = |pattern: SignPattern| self.value_at(&pattern).scaled_by(&UBig::ONE);
            let values = self.patterns(domain)?.into_iter().map(value);
            return Ok((values.collect(), UBig::ONE));
        }
        let weights = self.units.iter().map(|unit| &unit.w);
        let (weights, denominator) = over_common_denominator(weights.chain(self.bias()));
        let bias = weights.get(self.units.len()).cloned().unwrap_or_default();
        let mut sums = vec![bias; domain.m()];
        for (unit, weight) in self.units.iter().zip(&weights) {
            for (sum, side) in sums.iter_mut().zip(unit.sides(domain)?.iter()) {
                if side {
                    *sum += weight;
                } else {
                    *sum -= weight;
                }
            }
        }
        Ok((sums, denominator))
    }
}

//! From values on the points to a hyperplane that has them, by linear programming.

use super::simplex::{Farkas, Inequalities};
use super::span;
use crate::control::Context;
use crate::domain::{Domain, Target};
use crate::error::Result;
use crate::exact::Rational;
use crate::network::{Rounder, SignumUnit};
use dashu_int::IBig;

pub enum Separation {
    /// A unit in small integers, of output weight 1.
    Unit(SignumUnit),
    /// At most d + 2 points on which no unit has the values.
    Inseparable(Vec<usize>),
}

/// Finds hyperplanes for the units on one domain of distinct points.
pub struct Separator {
    inequalities: Inequalities,
    /// The lifted coordinate that each column of the inequalities is.
    columns: Vec<usize>,
    rounder: Rounder,
    context: Context,
}

impl Separator {
    /// `None` where [`super::Geometry::new`] is.
    pub fn new(domain: &Domain) -> Option<Self> {
        Self::within(domain, &Context::default())
    }

    /// As [`Self::new`], and `None` after a stop.
    pub fn within(domain: &Domain, context: &Context) -> Option<Self> {
        let basis = span::basis(domain, context)?;
        let rows = span::lifted(domain, &basis.columns, |entry| entry);
        Some(Self {
            inequalities: Inequalities::new(rows.entries, &basis.rows, context).ok()?,
            columns: basis.columns,
            rounder: Rounder::new(domain),
            context: context.clone(),
        })
    }

    /// Whether some unit is +1 exactly on `positive`. The only error is a stop.
    pub fn separate(&self, domain: &Domain, positive: &[u64]) -> Result<Separation> {
        let sides = Target::from_words(positive.to_vec(), domain.m());
        let sign = |point| if sides.is_positive(point) { 1 } else { -1 };
        let solution = match self.inequalities.solve(&sign, &|_| 1, &self.context)? {
            Farkas::Solution(solution) => solution,
            Farkas::Contradiction(multipliers) => {
                let points = multipliers.into_iter().map(|(point, _)| point);
                return Ok(Separation::Inseparable(points.collect()));
            }
        };
        let mut lifted = vec![IBig::ZERO; domain.d() + 1];
        for (&column, value) in self.columns.iter().zip(solution) {
            lifted[column] = value;
        }
        let bias = &lifted[0] - crate::exact::dot(&lifted[1..], &domain.numerators(0));
        let v = domain.form_in_coordinates(&lifted[1..]);
        let unit = SignumUnit::new(1.into(), v, Rational::integer(bias));
        Ok(Separation::Unit(self.rounder.unit(domain, &unit, &sides)))
    }
}

impl Separation {
    pub fn unit(self) -> Option<SignumUnit> {
        match self {
            Self::Unit(unit) => Some(unit),
            Self::Inseparable(_) => None,
        }
    }
}

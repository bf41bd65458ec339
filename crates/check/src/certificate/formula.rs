//! The covering problem of one target: its variables, and the constraint that a weighting μ stands for.
//!
//! Variables are numbered with the units first, and then the points. A network that makes few errors
//! gives a choice of variables, its units and the points that it misses, which meets every constraint.

use super::proof::{Variable, Weighting};
use super::reject;
use super::tally::RowCounts;
use super::units::{Units, mask_of};
use super::variable_set::VariableSet;
use crate::domain::Target;
use crate::error::Result;
use crate::network::Readout;
use dashu_base::BitTest;
use dashu_int::{IBig, UBig};
use hashbrown::HashSet;

pub struct CoverFormula {
    pub readout: Readout,
    pub tally: RowCounts,
    pub units: Vec<Target>,
    pub all_units: VariableSet,
    /// For each point, the units that are right on it.
    right: Vec<VariableSet>,
}

impl CoverFormula {
    /// Fails unless `units` has every one of `all` that is needed. Others do no harm.
    pub fn new(
        all: &Units,
        tally: RowCounts,
        readout: Readout,
        units: Vec<Target>,
    ) -> Result<Self> {
        let points = tally.points();
        if let Some(unit) = units.iter().position(|unit| unit.m() != points) {
            reject!(
                "unit x{} has no value for each of {points} points",
                unit + 1
            );
        }
        let (labels, listed) = (mask_of(&tally.labels()), units.iter().map(mask_of));
        let listed: HashSet<_> = listed.collect();
        if let Some(unit) = all
            .needed(&labels, readout)
            .find(|unit| !listed.contains(*unit))
        {
            let unit: Target = (0..points).map(|point| unit.bit(point)).collect();
            reject!("the list of units lacks {unit}");
        }
        let right_on = |point| {
            let is_right = |&unit: &usize| units[unit].is_positive(point) == labels.bit(point);
            VariableSet::of(units.len() + points, (0..units.len()).filter(is_right))
        };
        Ok(Self {
            all_units: VariableSet::of(units.len() + points, 0..units.len()),
            right: (0..points).map(right_on).collect(),
            readout,
            tally,
            units,
        })
    }

    pub fn variables(&self) -> usize {
        self.units.len() + self.tally.points()
    }

    /// The variable's number, if there is such a variable.
    pub fn number(&self, variable: Variable) -> Option<usize> {
        match variable {
            Variable::Unit(unit) => (unit < self.units.len()).then_some(unit),
            Variable::Point(point) => {
                (point < self.tally.points()).then(|| self.units.len() + point)
            }
        }
    }

    pub fn variable(&self, number: usize) -> Variable {
        let point = number.checked_sub(self.units.len());
        point.map_or(Variable::Unit(number), Variable::Point)
    }

    /// The points of μ, and the units of which a network that is right on them all has one.
    pub fn constraint(&self, mu: &Weighting) -> Result<VariableSet> {
        let is_sound =
            |(point, weight): &(usize, UBig)| *point < self.tally.points() && !weight.is_zero();
        if !mu.iter().all(is_sound) {
            reject!("μ must put weights above 0 on points that exist");
        }
        let is_positive = |point: usize| self.tally.is_positive(point);
        let mut constraint = match (&mu[..], self.readout) {
            ([(p, a), (q, b)], Readout::Plain | Readout::Bias | Readout::Any)
                if a == b && is_positive(*p) != is_positive(*q) =>
            {
                self.serving_pair(&self.right[*p], &self.right[*q])
            }
            (_, Readout::Any) => reject!("μ must be a pair of opposite labels, in the class any"),
            // A tie gives +1, so only a point labelled −1 makes the sum of the gains positive.
            (_, Readout::Plain | Readout::Bias)
                if mu.iter().all(|(point, _)| is_positive(*point)) =>
            {
                reject!("μ must weigh a point labelled −1")
            }
            (_, Readout::Bias) if !signed_sum(mu, is_positive).is_zero() => {
                reject!("μ must weigh both labels equally, in the class bias")
            }
            (_, Readout::Plain | Readout::Bias) => {
                let gain = |unit| signed_sum(mu, |point| self.right[point].contains(unit));
                let gaining = (0..self.units.len()).filter(|&unit| gain(unit) > IBig::ZERO);
                VariableSet::of(self.variables(), gaining)
            }
        };
        mu.iter()
            .for_each(|(point, _)| constraint.insert(self.units.len() + point));
        Ok(constraint)
    }

    fn serving_pair(&self, first: &VariableSet, second: &VariableSet) -> VariableSet {
        match self.readout {
            Readout::Plain | Readout::Bias => first.combined(second, |a, b| a & b),
            // A unit that is right on just one of the two points does not part them.
            Readout::Any => self
                .all_units
                .without(&first.combined(second, |a, b| a ^ b)),
        }
    }
}

/// Σ ±μ, with + where `is_added`.
fn signed_sum(mu: &Weighting, is_added: impl Fn(usize) -> bool) -> IBig {
    let term = |(point, weight): &(usize, UBig)| match is_added(*point) {
        true => IBig::from(weight.clone()),
        false => -IBig::from(weight.clone()),
    };
    mu.iter().map(term).sum()
}

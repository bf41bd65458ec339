//! Lists the units of a domain, by a plain method that needs no general position.
//!
//! A unit is the signs of a linear form on the lifted points (1, x), and the form can be moved
//! until it is 0 on none of them. Take the vectors in turn. The signs on those before v either
//! decide the sign on v, or are those of a form that is 0 on v, and a nudge then gives v either
//! sign. The forms that are 0 on v are the same problem again, on the vectors projected along v.

use crate::control::Context;
use crate::domain::{Domain, Target};
use crate::error::{Error, Result};
use crate::limits;
use crate::network::Readout;
use dashu_base::{Abs, BitTest};
use dashu_int::{IBig, UBig};
use hashbrown::HashSet;
use itertools::Itertools;
use rayon::prelude::*;

/// A set of points, with bit i for point i. A unit is the set on which it is +1.
pub type PointSet = UBig;

pub fn mask_of(function: &Target) -> PointSet {
    let mut mask = PointSet::ZERO;
    let positive = function.iter().positions(|is_positive| is_positive);
    positive.for_each(|point| mask.set_bit(point));
    mask
}

/// Every unit of a domain, with its walls: the points whose flip gives another unit.
pub struct Units(Vec<(PointSet, PointSet)>);

impl Units {
    /// [`Error::OutOfReach`], at once, for a domain that may have too many units.
    pub fn of(points: &Domain, context: &Context) -> Result<Self> {
        let bytes = most_units(points)? * (200.0 + points.m() as f64 / 2.0);
        let remedy = "choose fewer points";
        context.reserve(bytes, "the checker's list of units", remedy)?;
        let units = Vectors::lifted(points).signs(points.m(), context)?;
        let listed: HashSet<&PointSet> = units.iter().collect();
        let flips = (0..points.m())
            .map(|point| PointSet::ONE << point)
            .collect_vec();
        let with_walls = |unit: &PointSet| {
            let walls = flips
                .iter()
                .filter(|flip| listed.contains(&(unit ^ *flip)))
                .sum();
            context.check().map(|()| (unit.clone(), walls))
        };
        let units: Result<_> = units.par_iter().map(with_walls).collect();
        units.map(Self)
    }

    /// The units that a network for `labels` may be taken to use.
    ///
    /// Output weights can be made positive, and then a unit that is wrong on one of its walls is no
    /// better than its neighbour across that wall. An arbitrary output needs only one of ±g.
    pub fn needed(&self, labels: &PointSet, readout: Readout) -> impl Iterator<Item = &PointSet> {
        let is_needed = move |(unit, walls): &&(PointSet, PointSet)| match readout {
            Readout::Plain | Readout::Bias => ((unit ^ labels) & walls).is_zero(),
            Readout::Any => !unit.bit(0),
        };
        self.0.iter().filter(is_needed).map(|(unit, _)| unit)
    }
}

/// Cover's bound: 2·Σ C(m − 1, k) over k below the rank.
fn most_units(points: &Domain) -> Result<f64> {
    let m = points.m() as f64;
    let within_limit = |units: f64| {
        if units * m > limits::CERTIFIED_VALUES as f64 {
            return Err(Error::OutOfReach(format!(
                "the units on these {m} points may have more than {} values in all, which is the \
                 most that the checker lists",
                limits::CERTIFIED_VALUES
            )));
        }
        Ok(units)
    };
    within_limit(2.0 * m)?;
    let (mut vectors, mut units, mut binomial, mut rank) = (Vectors::lifted(points), 0.0, 1.0, 0.0);
    while !vectors.points.is_empty() {
        units = within_limit(units + 2.0 * binomial)?;
        rank += 1.0;
        binomial *= (m - rank) / rank;
        vectors = vectors.projected(0).0;
    }
    Ok(units)
}

/// Vectors that are not 0, each standing for a point.
struct Vectors {
    /// They ascend.
    points: Vec<usize>,
    /// Vector after vector.
    entries: Vec<IBig>,
    width: usize,
    /// The last pivot. By Bareiss's rule it divides every entry of the next projection.
    divisor: IBig,
}

/// The first entry that is not 0, and its place.
fn leading(vector: &[IBig]) -> (usize, &IBig) {
    let found = vector.iter().find_position(|entry| !entry.is_zero());
    found.expect("no vector is 0")
}

impl Vectors {
    fn lifted(points: &Domain) -> Self {
        let lift = |point| [&[IBig::ONE][..], &points.numerators(point)[..]].concat();
        Self {
            points: (0..points.m()).collect(),
            entries: (0..points.m()).flat_map(lift).collect(),
            width: points.d() + 1,
            divisor: IBig::ONE,
        }
    }

    fn iter(&self) -> impl Iterator<Item = (usize, &[IBig])> {
        let vectors = self.entries.chunks(self.width);
        self.points.iter().copied().zip(vectors)
    }

    /// Sets on which a linear form is positive. Whatever signs a form can give the points before `end`,
    /// one of the sets has.
    fn signs(&self, end: usize, context: &Context) -> Result<Vec<PointSet>> {
        if self.points.is_empty() {
            return Ok(vec![PointSet::ZERO]);
        }
        // A form that weighs each axis far above the next, and its negative.
        let mut found = vec![PointSet::ZERO; 2];
        for (point, vector) in self.iter() {
            found[usize::from(*leading(vector).1 > IBig::ZERO)].set_bit(point);
        }
        if self.width == 1 {
            return Ok(found);
        }
        context.check()?;
        let mut passed = PointSet::ZERO;
        for (place, &point) in self.points.iter().take_while(|&&p| p < end).enumerate() {
            // Its sign is decided by an earlier vector on its line.
            if passed.bit(point) {
                continue;
            }
            let (projected, sides) = self.projected(place);
            for mask in projected.signs(point, context)? {
                found.extend(sides.iter().map(|side| &mask | side));
            }
            passed |= &sides[0] | &sides[1];
        }
        let (before_end, mut seen) = ((PointSet::ONE << end) - PointSet::ONE, HashSet::new());
        found.retain(|mask| seen.insert(mask & &before_end));
        Ok(found)
    }

    /// Projects along the vector at `place`. Also returns the points whose vectors vanish: those
    /// on either half of its line.
    fn projected(&self, place: usize) -> (Self, [PointSet; 2]) {
        let along = &self.entries[place * self.width..][..self.width];
        let (axis, pivot) = leading(along);
        // A negative factor would turn the vectors round.
        let along = along.iter().map(|entry| entry * pivot.signum());
        let (along, pivot) = (along.collect_vec(), pivot.abs());
        let (mut points, mut entries) = (Vec::new(), Vec::with_capacity(self.entries.len()));
        let mut sides = [PointSet::ZERO, PointSet::ZERO];
        for (point, vector) in self.iter() {
            let (start, share) = (entries.len(), &vector[axis]);
            let entry = |i: usize| (&pivot * &vector[i] - share * &along[i]) / &self.divisor;
            entries.extend((0..self.width).filter(|&i| i != axis).map(entry));
            if entries[start..].iter().all(IBig::is_zero) {
                entries.truncate(start);
                sides[usize::from(*share > IBig::ZERO)].set_bit(point);
            } else {
                points.push(point);
            }
        }
        let projected = Self {
            points,
            entries,
            width: self.width - 1,
            divisor: pivot,
        };
        (projected, sides)
    }
}

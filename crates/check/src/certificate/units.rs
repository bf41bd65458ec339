//! Lists the units of a domain, by a plain method that needs no general position.
//!
//! A unit is the signs of a linear form on the lifted points (1, x), and the form can be moved
//! until it is 0 on none of them. Take the vectors in turn. The signs on those before v either
//! decide the sign on v, or are those of a form that is 0 on v, and a nudge then gives v either
//! sign. The forms that are 0 on v are the same problem again, on the vectors projected along v.

use crate::control::{Context, Purpose, Stream};
use crate::domain::{Domain, Target};
use crate::error::{Error, Result};
use crate::limits;
use crate::network::Readout;
use crate::words;
use dashu_base::{Abs, BitTest};
use dashu_int::{IBig, UBig};
use hashbrown::{HashSet, HashTable};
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

/// Every unit of a domain.
pub struct Units {
    /// Each with its hash, which is the exclusive or of the keys of its points.
    list: Vec<(u64, PointSet)>,
    /// Positions in the list, by that hash.
    index: HashTable<u32>,
    keys: Vec<u64>,
}

impl Units {
    /// [`Error::OutOfReach`], at once, for a domain that may have too many units.
    pub fn of(points: &Domain, context: &Context) -> Result<Self> {
        check_size(points)?;
        let (m, stream) = (points.m(), &mut Stream::new(0, Purpose::Census, 0));
        let keys = (0..m).map(|_| stream.word()).collect();
        let mut units = Self {
            list: Vec::new(),
            index: HashTable::new(),
            keys,
        };
        let vectors = Vectors::new(lifted(points));
        // The steps of `Vectors::signs`, with one point's on each thread.
        units.add(vectors.first_signs());
        for places in (0..m).collect_vec().chunks(rayon::current_num_threads()) {
            let split = |&place: &usize| vectors.signs_split_by(place, context);
            for (found, _) in places.par_iter().map(split).collect::<Result<Vec<_>>>()? {
                units.add(found);
            }
            let bytes = units.list.len() as f64 * (100.0 + m as f64 / 4.0);
            context.reserve(bytes, "the checker's list of units", "choose fewer points")?;
        }
        Ok(units)
    }

    fn add(&mut self, units: Vec<PointSet>) {
        for unit in units {
            let mut hash = 0;
            words::for_each_one(unit.as_words(), |point| hash ^= self.keys[point]);
            if !self.holds(hash, || unit.clone()) {
                let hash_at = |&position: &u32| self.list[position as usize].0;
                self.index
                    .insert_unique(hash, self.list.len() as u32, hash_at);
                self.list.push((hash, unit));
            }
        }
    }

    /// `unit` is made only where the hash is that of a listed one.
    fn holds(&self, hash: u64, unit: impl Fn() -> PointSet) -> bool {
        let is_it = |&position: &u32| {
            let (listed_hash, listed) = &self.list[position as usize];
            *listed_hash == hash && *listed == unit()
        };
        self.index.find(hash, is_it).is_some()
    }

    pub fn all(&self) -> impl Iterator<Item = &PointSet> {
        self.list.iter().map(|(_, unit)| unit)
    }

    /// The units that a network for `labels` may be taken to use.
    ///
    /// Output weights can be made positive. Then a unit is no better than another that differs from it
    /// only by being right on one more point. An arbitrary output needs only one of ±g.
    pub fn needed(&self, labels: &PointSet, readout: Readout) -> impl Iterator<Item = &PointSet> {
        self.needed_among(labels, readout, &|_| true).into_iter()
    }

    /// Those of [`Self::needed`] that pass `is_wanted`, which is asked first.
    pub fn needed_among(
        &self,
        labels: &PointSet,
        readout: Readout,
        is_wanted: &(dyn Fn(&PointSet) -> bool + Sync),
    ) -> Vec<&PointSet> {
        let is_dominated = |(hash, unit): &(u64, PointSet)| {
            let is_unit = |point: usize| {
                self.holds(hash ^ self.keys[point], || unit ^ (PointSet::ONE << point))
            };
            words::ones((unit ^ labels).as_words()).any(is_unit)
        };
        let is_needed = |entry: &&(u64, PointSet)| match readout {
            Readout::Plain | Readout::Bias => !is_dominated(entry),
            Readout::Any => !entry.1.bit(0),
        };
        let wanted = self
            .list
            .par_iter()
            .with_min_len(1 << 12)
            .filter(|(_, unit)| is_wanted(unit));
        wanted.filter(is_needed).map(|(_, unit)| unit).collect()
    }
}

/// Refuses by Cover's bound on the units: 2·Σ C(m − 1, k) over k below the rank.
fn check_size(points: &Domain) -> Result<()> {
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
    let (mut vectors, mut units, mut binomial, mut rank) =
        (Vectors::new(lifted(points)), 0.0, 1.0, 0.0);
    while !vectors.points.is_empty() {
        units = within_limit(units + 2.0 * binomial)?;
        rank += 1.0;
        binomial *= (m - rank) / rank;
        vectors = vectors.projected(0).0;
    }
    Ok(())
}

/// The points as (1, x).
pub fn lifted(points: &Domain) -> Vec<Vec<IBig>> {
    let lift = |point| [&[IBig::ONE][..], &points.numerators(point)[..]].concat();
    (0..points.m()).map(lift).collect()
}

pub fn rank(vectors: Vec<Vec<IBig>>) -> usize {
    let smaller = |vectors: &Vectors| (!vectors.points.is_empty()).then(|| vectors.projected(0).0);
    std::iter::successors(Some(Vectors::new(vectors)), smaller).count() - 1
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
    /// Leaves out those of `vectors` that are 0.
    fn new(vectors: Vec<Vec<IBig>>) -> Self {
        let width = vectors[0].len();
        let is_kept = |(_, vector): &(usize, Vec<IBig>)| !vector.iter().all(IBig::is_zero);
        let (points, kept): (_, Vec<_>) = vectors.into_iter().enumerate().filter(is_kept).unzip();
        Self {
            points,
            entries: kept.concat(),
            width,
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
        let mut found = self.first_signs();
        if self.width == 1 {
            return Ok(found);
        }
        context.check()?;
        let mut passed = PointSet::ZERO;
        for (place, &point) in self.points.iter().take_while(|&&p| p < end).enumerate() {
            // Its sign is decided by an earlier vector on its line.
            if !passed.bit(point) {
                let (split, line) = self.signs_split_by(place, context)?;
                found.extend(split);
                passed |= line;
            }
        }
        let (before_end, mut seen) = ((PointSet::ONE << end) - PointSet::ONE, HashSet::new());
        found.retain(|mask| seen.insert(mask & &before_end));
        Ok(found)
    }

    /// Those of a form that weighs each axis far above the next, and of its negative.
    fn first_signs(&self) -> Vec<PointSet> {
        let mut found = vec![PointSet::ZERO; 2];
        for (point, vector) in self.iter() {
            found[usize::from(*leading(vector).1 > IBig::ZERO)].set_bit(point);
        }
        found
    }

    /// Those of the forms that are 0 on the vector at `place`, nudged either way. Also returns the
    /// points on that vector's line.
    fn signs_split_by(&self, place: usize, context: &Context) -> Result<(Vec<PointSet>, PointSet)> {
        let (projected, sides) = self.projected(place);
        let masks = projected.signs(self.points[place], context)?;
        let nudged = masks
            .iter()
            .cartesian_product(&sides)
            .map(|(mask, side)| mask | side);
        Ok((nudged.collect(), &sides[0] | &sides[1]))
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

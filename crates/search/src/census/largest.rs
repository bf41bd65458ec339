//! The points on which S_n is largest, as far as hill climbing finds them: a lower bound on s(m, d, n).
//!
//! The best of some named and random point sets each start a chain. A step moves one point, and is
//! kept unless the exact size falls.

use super::formula::size_without_listing;
use super::listing::Listing;
use crate::control::{Context, Effort, Purpose, Stream};
use crate::domain::{Domain, Shape};
use crate::error::{Error, Result};
use crate::exact::Rational;
use crate::network::Readout;
use dashu_int::{IBig, UBig};
use itertools::Itertools;
use rayon::prelude::*;

/// The work for one n, in seconds of a typical core.
const SECONDS: f64 = 20.0;
/// What preparing one count takes beside its listing, in the same unit.
const PREPARATION: f64 = 2e-3;
/// More counts than this for each point gained nothing on 12 points.
const COUNTS_FOR_A_POINT: f64 = 800.0;
/// A single count may take this long, in the same unit.
const LONGEST_COUNT: f64 = 600.0;
/// The random starts, if they take no more than half of the counts.
const RANDOM_STARTS: usize = 100;
const CHAINS: usize = 4;
/// A step reaches 2^−k of each axis' range, for a random k below this.
const SCALES: usize = 7;
/// A narrower axis is stretched by this many bits, so that points can come between others.
const STRETCH: usize = 16;

/// Distinct points, and card S_n on them.
#[derive(Clone)]
pub struct Largest {
    pub card: UBig,
    pub points: Domain,
}

/// The set whose size is sought.
#[derive(Clone, Copy)]
pub struct LargestSearch<'a> {
    pub n: usize,
    pub readout: Readout,
    pub seed: u64,
    pub effort: Effort,
    pub context: &'a Context,
}

/// The points in integers, with room between them, and the extent of each axis.
fn stretched(points: &Domain) -> (Vec<Vec<IBig>>, Vec<IBig>) {
    let (mut rows, mut extents) = (vec![Vec::new(); points.m()], Vec::new());
    for axis in 0..points.d() {
        let column = (0..points.m()).map(|point| points.numerator(point, axis));
        let (least, most) = column.clone().minmax().into_option().unwrap_or_default();
        let extent = (most - least).max(IBig::ONE);
        let shift = STRETCH * usize::from(extent < IBig::ONE << STRETCH);
        rows.iter_mut()
            .zip(column)
            .for_each(|(row, value)| row.push(value << shift));
        extents.push(extent << shift);
    }
    (rows, extents)
}

impl LargestSearch<'_> {
    /// Whether no `m` points of R^d have a larger set: on a line all have the same, one unit has its most
    /// in general position, and no set exceeds 2^m.
    pub fn is_greatest(&self, card: &UBig, d: usize, m: usize) -> Result<bool> {
        let generic = || self.by_formula(&Domain::generate(Shape::Uniform, d, m, 0)?);
        Ok(d == 1 || *card == UBig::ONE << m || self.n == 1 && generic()?.as_ref() == Some(card))
    }

    fn by_formula(&self, points: &Domain) -> Result<Option<UBig>> {
        size_without_listing(points, self.n, self.readout, self.effort, self.context)
    }

    fn listing(&self, points: &Domain) -> Result<Listing> {
        let seconds = self.effort.limit(LONGEST_COUNT);
        Listing::new(points, self.n, self.readout, seconds, self.context)
    }

    /// card S_n on distinct points, on one thread.
    pub fn count(&self, points: Domain) -> Result<Largest> {
        self.context.check()?;
        if let Some(card) = self.by_formula(&points)? {
            return Ok(Largest { card, points });
        }
        let listing = self.listing(&points)?;
        let mut worker = listing.worker(1.0);
        let parts = (0..listing.parts()).map(|part| worker.count(part));
        let card = parts.sum::<Result<u64>>()?.into();
        Ok(Largest { card, points })
    }

    /// The largest set found with as many points and dimensions as `given`, which is one of the starts.
    pub fn run(&self, given: &Domain) -> Result<Largest> {
        let (d, m) = (given.d(), given.m());
        let random =
            |index: usize| Domain::generate(Shape::Uniform, d, m, self.seed + index as u64);
        let first = self.count(random(0)?)?;
        if self.is_greatest(&first.card, d, m)? {
            return Ok(first);
        }
        let seconds = self.listing(&first.points)?.forecast().seconds + PREPARATION;
        let counts =
            self.effort
                .scale((SECONDS / seconds).min(COUNTS_FOR_A_POINT * m as f64)) as usize;
        let named = [Shape::Moment, Shape::Grid].map(|shape| Domain::generate(shape, d, m, 0));
        let randoms = (1..RANDOM_STARTS.min(counts / 2)).map(random);
        let others = named
            .into_iter()
            .chain(randoms)
            .flatten()
            .chain([given.clone()]);
        let others = others
            .unique_by(|points| points.lines().join(";"))
            .collect_vec();
        let counted = others.into_par_iter().map(|points| self.count(points));
        let mut starts = counted.collect::<Result<Vec<_>>>()?;
        starts.push(first);
        starts.sort_by(|a, b| b.card.cmp(&a.card));
        let steps = counts.saturating_sub(starts.len()) / CHAINS;
        self.context
            .progress
            .begin(&format!("moves for S_{}", self.n), steps * CHAINS);
        starts.truncate(CHAINS);
        let chains = starts.into_par_iter().enumerate();
        let ends = chains.map(|(chain, start)| self.climb(start, steps, chain));
        let ends = ends.collect::<Result<Vec<_>>>()?.into_iter().rev();
        Ok(ends
            .max_by_key(|end| end.card.clone())
            .expect("there is a start"))
    }

    /// After a stop, the best so far.
    fn climb(&self, mut best: Largest, steps: usize, chain: usize) -> Result<Largest> {
        let m = best.points.m();
        let mut stream = Stream::new(
            self.seed,
            Purpose::Census,
            (2 + chain + CHAINS * self.n) as u64,
        );
        let (mut rows, extents) = stretched(&best.points);
        for _ in 0..steps {
            self.context.progress.advance();
            let (point, scale) = (stream.below(m), stream.below(SCALES));
            let mut moved = rows.clone();
            for (coordinate, extent) in moved[point].iter_mut().zip(&extents) {
                *coordinate += (extent * IBig::from(stream.word() as i16)) >> (15 + scale);
            }
            if best.card == UBig::ONE << m || !moved.iter().all_unique() {
                continue;
            }
            let exact = |row: &Vec<IBig>| row.iter().cloned().map(Rational::integer).collect();
            match self.count(Domain::new(&moved.iter().map(exact).collect_vec())?) {
                Ok(found) if found.card > best.card => (best, rows) = (found, moved),
                Ok(found) if found.card == best.card => rows = moved,
                Ok(_) | Err(Error::OutOfReach(_)) => {}
                Err(Error::Stopped) => break,
                Err(error) => return Err(error),
            }
        }
        Ok(best)
    }
}

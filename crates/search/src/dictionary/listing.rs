//! The dictionary as a sorted list of all units, each with its walls.
//!
//! A wall of a unit is a point whose flip gives another unit: a facet of the unit's chamber.

use super::walls::{BATCH, with_both_sides};
use super::{Geometry, chambers};
use crate::bits::{Pattern, SPARE, Simd, words};
use crate::control::Context;
use crate::error::Result;
use itertools::Itertools;
use rayon::prelude::*;

/// The units in a fixed order. Each word of the masks has a column of its own.
#[derive(Clone, Default)]
pub struct Dictionary {
    units: Vec<Vec<u64>>,
    walls: Vec<Vec<u64>>,
}

/// The units that are −1 on point 0, in order, each followed by its walls.
pub(super) fn half_of(geometry: &Geometry, context: &Context) -> Result<Vec<u64>> {
    match geometry.cube() {
        Some(cube) => merged(cube.records(), 1, context),
        None => by_vertices(geometry, context),
    }
}

pub(super) fn by_vertices(geometry: &Geometry, context: &Context) -> Result<Vec<u64>> {
    let records = chambers::records(geometry, &|flat| half_of(flat, context), context)?;
    let records = merged(records, words::needed(geometry.len()), context)?;
    with_both_sides(records, geometry.len(), context)
}

/// Sorts records, and unites the walls of equal units.
fn merged(parts: Vec<Vec<u64>>, width: usize, context: &Context) -> Result<Vec<u64>> {
    let mut sorted = Vec::with_capacity(parts.iter().map(Vec::len).sum::<usize>() / (2 * width));
    let records = parts.iter().flat_map(|part| part.chunks_exact(2 * width));
    // Most comparisons end at the first word, which is so found without a jump.
    sorted.extend(records.map(|record| (record[0], &record[1..])));
    sort(&mut sorted, context);
    context.check()?;
    let mut merged = Vec::with_capacity(sorted.len() * 2 * width);
    for same in sorted.chunk_by(|a, b| a.0 == b.0 && a.1[..width - 1].iter().eq(&b.1[..width - 1]))
    {
        merged.push(same[0].0);
        let united = |word: usize| same.iter().fold(0, |all, record| all | record.1[word]);
        merged.extend((0..2 * width - 1).map(united));
    }
    Ok(merged)
}

/// A parallel sort that a stop can cut short.
fn sort(records: &mut [(u64, &[u64])], context: &Context) {
    if records.len() < 128 * BATCH {
        records.sort_unstable();
    } else if !context.stopped() {
        let (before, _, after) = records.select_nth_unstable(records.len() / 2);
        rayon::join(|| sort(before, context), || sort(after, context));
    }
}

impl Dictionary {
    /// Refuses a dictionary that would not fit the memory.
    pub fn check_room(geometry: &Geometry, context: &Context) -> Result<()> {
        let mut units = Self::most_units(geometry);
        let too_many = |units| Self::bytes(units, geometry.len()) > context.memory as f64;
        if too_many(units)
            && !geometry.has_most_units()
            && !geometry.is_cube()
            && geometry.sweep_work(geometry.len()) < 1e9
        {
            units = geometry.count_units(context)? as f64;
        }
        // Positions in the dictionary are 32 bits wide.
        let bytes = if units < f64::from(u32::MAX) {
            Self::bytes(units, geometry.len())
        } else {
            f64::INFINITY
        };
        let what = format!("the dictionary of up to {units:.2e} units");
        context.reserve(
            bytes,
            &what,
            "take fewer points or dimensions, or less effort",
        )
    }

    /// Lists the units. A dictionary that would not fit the memory is refused before it is begun.
    pub fn new(geometry: &Geometry, context: &Context) -> Result<Self> {
        Self::check_room(geometry, context)?;
        let (half, everything) = (half_of(geometry, context)?, words::full(geometry.len()));
        let width = everything.len();
        let column = |(word, negation): (usize, u64)| {
            context.check()?;
            let own = half[word..].iter().step_by(2 * width).copied();
            Ok(own.clone().chain(own.map(|word| word ^ negation)).collect())
        };
        let negations = everything
            .into_iter()
            .pad_using(2 * width, |_| 0)
            .enumerate()
            .collect_vec();
        let columns = negations
            .into_par_iter()
            .with_min_len(1 + 32 * BATCH / half.len())
            .map(column);
        let mut units: Vec<Vec<u64>> = columns.collect::<Result<_>>()?;
        let walls = units.split_off(width);
        Ok(Self { units, walls })
    }

    /// At least the number of units, and that number in general position.
    pub fn most_units(geometry: &Geometry) -> f64 {
        let in_general_position = || geometry.most_units(geometry.len());
        geometry
            .cube()
            .map_or_else(in_general_position, |cube| cube.most_units())
    }

    /// The peak memory of building a dictionary.
    pub fn bytes(units: f64, points: usize) -> f64 {
        units * (28.0 * words::needed(points) as f64 + 16.0)
    }

    /// The work of listing the units, in rays sorted.
    pub fn work(geometry: &Geometry) -> f64 {
        let sweep = match geometry.cube() {
            Some(_) => 0.0,
            None => geometry.sweep_work(geometry.len()),
        };
        sweep
            + Self::most_units(geometry) * (geometry.rank() + words::needed(geometry.len())) as f64
    }

    pub fn len(&self) -> usize {
        self.units[0].len()
    }

    /// The number of words in a mask.
    pub fn width(&self) -> usize {
        self.units.len()
    }

    #[inline(always)]
    pub fn unit_word(&self, index: usize, word: usize) -> u64 {
        self.units[word][index]
    }

    #[inline(always)]
    pub fn wall_word(&self, index: usize, word: usize) -> u64 {
        self.walls[word][index]
    }

    /// Makes `selection` the dictionary of the units at `start` plus each of `offsets`.
    pub fn select(&self, start: usize, offsets: &[u32], selection: &mut Self) {
        for (from, to) in [
            (&self.units, &mut selection.units),
            (&self.walls, &mut selection.walls),
        ] {
            to.resize(from.len(), Vec::new());
            for (from, to) in from.iter().zip(to) {
                to.clear();
                to.extend(offsets.iter().map(|&offset| from[start + offset as usize]));
            }
        }
    }

    /// One word of every unit.
    #[inline(always)]
    pub fn column(&self, word: usize) -> &[u64] {
        &self.units[word]
    }

    #[cfg(test)]
    pub fn unit(&self, index: usize) -> Vec<u64> {
        self.units.iter().map(|column| column[index]).collect()
    }

    /// The positions, less `start`, of the units from `start` on that fit a pattern for each word.
    #[inline(always)]
    pub fn matching<'a>(
        &self,
        simd: impl Simd,
        patterns: &[Pattern],
        start: usize,
        scratch: &'a mut Vec<u32>,
    ) -> &'a [u32] {
        if scratch.len() < self.len() + SPARE {
            scratch.resize(self.len() + SPARE, 0);
        }
        let mut count = simd.matching(
            &self.units[0][start..],
            &self.walls[0][start..],
            patterns[0],
            scratch,
        );
        for (word, pattern) in patterns.iter().enumerate().skip(1) {
            let mut kept = 0;
            for place in 0..count {
                let index = start + scratch[place] as usize;
                scratch[kept] = scratch[place];
                kept += usize::from(
                    pattern.admits(self.unit_word(index, word), self.wall_word(index, word)),
                );
            }
            count = kept;
        }
        &scratch[..count]
    }
}

//! The table of all units, each with its walls.
//!
//! A wall of a unit is a point whose flip gives another unit. A wall is a facet of the unit's
//! chamber and every facet touches a ray, so the walls are the union, over the rays that the
//! chamber touches, of its walls among the points on that ray's hyperplane.

use super::{Geometry, Pencil};
use crate::bits::{Pattern, SPARE, Simd, words};
use crate::control::Context;
use crate::error::Result;
use hashbrown::HashTable;

use std::ops::ControlFlow;
use std::sync::Mutex;

/// The units in a fixed order. Each word of the masks has a column of its own.
#[derive(Clone, Default)]
pub struct Dictionary {
    units: Vec<Vec<u64>>,
    walls: Vec<Vec<u64>>,
}

/// One of each pair ±g, the one that is −1 on point 0.
struct Chambers {
    everything: Vec<u64>,
    /// For each chamber, its unit and then its walls.
    records: Vec<u64>,
    index: HashTable<u32>,
}

impl Chambers {
    fn new(points: usize) -> Self {
        Self {
            everything: words::full(points),
            records: Vec::new(),
            index: HashTable::new(),
        }
    }

    fn of(geometry: &Geometry, context: &Context) -> Result<Self> {
        let mut chambers = Self::new(geometry.len());
        if geometry.rank() == 1 {
            chambers.absorb(&mut vec![0, 1]);
        }
        let chambers = Mutex::new(chambers);
        let visit = |found: &mut Vec<u64>, pencil: &Pencil| {
            around(pencil, geometry, context, found);
            chambers.lock().expect("no sweep panics").absorb(found);
            ControlFlow::Continue(())
        };
        geometry.sweep(context, Vec::new, visit, drop)?;
        Ok(chambers.into_inner().expect("no sweep panics"))
    }

    fn iter(&self) -> impl Iterator<Item = (&[u64], &[u64])> {
        let width = self.everything.len();
        self.records
            .chunks_exact(2 * width)
            .map(move |record| record.split_at(width))
    }

    /// Moves records in, and unites the walls of equal units.
    fn absorb(&mut self, found: &mut Vec<u64>) {
        let width = self.everything.len();
        for record in found.chunks_exact_mut(2 * width) {
            if words::get(record, 0) {
                record
                    .iter_mut()
                    .zip(&self.everything)
                    .for_each(|(word, all)| *word ^= all);
            }
            let (unit, walls) = record.split_at(width);
            let stored = |id: &u32| &self.records[*id as usize * 2 * width..][..width];
            let hash = crate::bits::hash(unit);
            if let Some(&id) = self.index.find(hash, |id| stored(id).iter().eq(unit)) {
                let known = &mut self.records[(id as usize * 2 + 1) * width..];
                known
                    .iter_mut()
                    .zip(walls)
                    .for_each(|(known, new)| *known |= new);
            } else {
                self.index
                    .insert_unique(hash, self.index.len() as u32, |id| {
                        crate::bits::hash(stored(id))
                    });
                self.records.extend_from_slice(record);
            }
        }
        found.clear();
    }
}

/// Appends a record for each chamber that touches a hyperplane which `pencil` owns.
fn around(pencil: &Pencil, geometry: &Geometry, context: &Context, found: &mut Vec<u64>) {
    let width = words::needed(geometry.len());
    let mut above = vec![0; width];
    pencil
        .rays
        .iter()
        .filter(|ray| ray.starts_above())
        .for_each(|ray| words::flip(&mut above, ray.point()));
    let (mut on, mut record) = (Vec::new(), vec![0; 2 * width]);
    for hyperplane in pencil.hyperplanes() {
        hyperplane
            .iter()
            .filter(|ray| ray.starts_above())
            .for_each(|ray| words::flip(&mut above, ray.point()));
        if pencil.owns(hyperplane) {
            on.clear();
            on.extend(pencil.points_on(hyperplane));
            let restart = |record: &mut [u64]| {
                record[..width].copy_from_slice(&above);
                record[width..].fill(0);
            };
            if on.len() == geometry.rank() - 1 {
                // Independent points take every labelling, here in Gray code, and all are walls.
                restart(&mut record);
                on.iter()
                    .for_each(|&point| words::flip(&mut record[width..], point));
                found.extend_from_slice(&record);
                for step in 1..1usize << on.len() {
                    words::flip(&mut record, on[step.trailing_zeros() as usize]);
                    found.extend_from_slice(&record);
                }
            } else {
                let flat = Chambers::of(&geometry.of_flat(&on), context);
                for (unit, walls) in flat.iter().flat_map(Chambers::iter) {
                    restart(&mut record);
                    words::ones(unit).for_each(|local| words::flip(&mut record, on[local]));
                    words::ones(walls)
                        .for_each(|local| words::flip(&mut record[width..], on[local]));
                    found.extend_from_slice(&record);
                    on.iter().for_each(|&point| words::flip(&mut record, point));
                    found.extend_from_slice(&record);
                }
            }
        }
        hyperplane
            .iter()
            .filter(|ray| !ray.starts_above())
            .for_each(|ray| words::flip(&mut above, ray.point()));
    }
}

/// A parallel sort that a stop can cut short.
fn sort_by_unit(records: &mut [(&[u64], &[u64])], context: &Context) {
    if records.len() < 1 << 17 {
        records.sort_unstable_by_key(|record| record.0);
    } else if !context.stopped() {
        let (before, _, after) =
            records.select_nth_unstable_by_key(records.len() / 2, |record| record.0);
        rayon::join(
            || sort_by_unit(before, context),
            || sort_by_unit(after, context),
        );
    }
}

impl Dictionary {
    /// Refuses a dictionary that would not fit the memory.
    pub fn check_room(geometry: &Geometry, context: &Context) -> Result<()> {
        let mut units = geometry.most_units(geometry.len());
        let too_many = |units| Self::bytes(units, geometry.len()) > context.memory as f64;
        if too_many(units)
            && !geometry.has_most_units()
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
        let chambers = Chambers::of(geometry, context)?;
        let mut sorted: Vec<_> = chambers.iter().collect();
        sort_by_unit(&mut sorted, context);
        let column = |word: usize| {
            let negated = sorted
                .iter()
                .map(|(unit, walls)| (unit[word] ^ chambers.everything[word], walls[word]));
            sorted
                .iter()
                .map(|(unit, walls)| (unit[word], walls[word]))
                .chain(negated)
                .unzip()
        };
        let unstopped = (0..chambers.everything.len()).take_while(|_| !context.stopped());
        let (units, walls) = unstopped.map(column).unzip();
        context.check().map(|()| Self { units, walls })
    }

    /// The peak memory of building a dictionary.
    pub fn bytes(units: f64, points: usize) -> f64 {
        units * (32.0 * words::needed(points) as f64 + 24.0)
    }

    /// The work of listing the units of `points` of these points, in rays sorted.
    pub fn work(geometry: &Geometry, points: usize) -> f64 {
        // A chamber is met once for each ray that it touches, about 2^d times.
        let visits =
            geometry.most_units(points) * f64::from(1u32 << (geometry.rank() - 1).min(30)) / 2.0;
        geometry.sweep_work(points) + visits * (1.0 + words::needed(points) as f64 / 4.0)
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

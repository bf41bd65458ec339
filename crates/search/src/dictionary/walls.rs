//! Gives each wall to the unit on its other side too.
//!
//! Threads share a hash table with linear probing, and only ever set bits, so their order does not
//! matter. Each step goes over a whole batch, so that its cache misses overlap.

use crate::bits::{self, words};
use crate::control::Context;
use crate::error::Result;
use itertools::{Itertools, izip};
use rayon::prelude::*;
use std::ops::Range;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

/// Units that one thread takes at a time. Fewer are done sooner than another thread wakes.
pub const BATCH: usize = 1 << 10;
const EMPTY: u32 = u32::MAX;

struct Index {
    everything: Vec<u64>,
    records: Vec<AtomicU64>,
    /// Positions among the records. Their number is a power of two.
    slots: Vec<AtomicU32>,
}

/// `records` has the units that are −1 on point 0, each followed by some of its walls.
pub fn with_both_sides(records: Vec<u64>, points: usize, context: &Context) -> Result<Vec<u64>> {
    let width = words::needed(points);
    let count = records.len() / (2 * width);
    let walls = records
        .chunks_exact(2 * width)
        .flat_map(|record| &record[width..]);
    let walls = walls.copied().collect_vec();
    let index = Index {
        everything: words::full(points),
        records: records.into_iter().map(AtomicU64::new).collect(),
        slots: (0..(5 * count / 2).next_power_of_two())
            .map(|_| EMPTY.into())
            .collect(),
    };
    let in_batches = |work: &(dyn Fn(Range<usize>) + Sync)| {
        (0..count.div_ceil(BATCH))
            .into_par_iter()
            .try_for_each(|batch| {
                work(batch * BATCH..count.min((batch + 1) * BATCH));
                context.check()
            })
    };
    in_batches(&|ids| index.insert(ids))?;
    in_batches(&|ids| index.mirror(&walls[ids.start * width..], ids))?;
    Ok(index
        .records
        .into_iter()
        .map(AtomicU64::into_inner)
        .collect())
}

impl Index {
    fn record(&self, id: usize) -> &[AtomicU64] {
        let stride = 2 * self.everything.len();
        &self.records[id * stride..][..stride]
    }

    fn unit(&self, id: usize) -> impl Iterator<Item = u64> {
        self.record(id)[..self.everything.len()]
            .iter()
            .map(|word| word.load(Relaxed))
    }

    fn slot(&self, place: usize) -> &AtomicU32 {
        &self.slots[place & (self.slots.len() - 1)]
    }

    /// The first place of each of `units`, and what stands there.
    fn first_probes(&self, units: &[u64]) -> (Vec<usize>, Vec<u32>) {
        let place = |unit| bits::hash(unit) as usize & (self.slots.len() - 1);
        let places = units
            .chunks_exact(self.everything.len())
            .map(place)
            .collect_vec();
        let ids = places
            .iter()
            .map(|&place| self.slot(place).load(Relaxed))
            .collect();
        (places, ids)
    }

    fn insert(&self, ids: Range<usize>) {
        let (places, firsts) =
            self.first_probes(&ids.clone().flat_map(|id| self.unit(id)).collect_vec());
        for (id, place, first) in izip!(ids, places, firsts) {
            let mut place = place + usize::from(first != EMPTY);
            while self
                .slot(place)
                .compare_exchange(EMPTY, id as u32, Relaxed, Relaxed)
                .is_err()
            {
                place += 1;
            }
        }
    }

    /// `walls` starts with those of the units `ids`.
    fn mirror(&self, walls: &[u64], ids: Range<usize>) {
        let width = self.everything.len();
        let (mut neighbours, mut points) = (Vec::new(), Vec::new());
        for (id, walls) in ids.zip(walls.chunks_exact(width)) {
            words::for_each_one(walls, |point| {
                let negation = u64::from(point == 0).wrapping_neg();
                for (word, (value, all)) in self.unit(id).zip(&self.everything).enumerate() {
                    let flip = u64::from(word == point / 64) << (point % 64);
                    neighbours.push(value ^ flip ^ all & negation);
                }
                points.push(point);
            });
        }
        let (mut places, mut ids) = self.first_probes(&neighbours);
        let mut unfound = (0..ids.len()).collect_vec();
        while !unfound.is_empty() {
            let mut kept = 0;
            for place in 0..unfound.len() {
                let task = unfound[place];
                assert_ne!(ids[task], EMPTY, "a wall has a unit on each side");
                let words = self
                    .unit(ids[task] as usize)
                    .zip(&neighbours[task * width..]);
                unfound[kept] = task;
                kept += usize::from(words.fold(0, |differences, (a, b)| differences | a ^ b) != 0);
            }
            unfound.truncate(kept);
            for &task in &unfound {
                places[task] += 1;
                ids[task] = self.slot(places[task]).load(Relaxed);
            }
        }
        for (id, point) in ids.into_iter().zip(points) {
            self.record(id as usize)[width + point / 64].fetch_or(1 << (point % 64), Relaxed);
        }
    }
}

//! The members of one part. Each worker has its own store, so nothing here is shared.
//!
//! A part with few free points is a bitmap. Otherwise masks are appended to buckets by their hash,
//! and a bucket is rid of repeats when it fills, in a hash table small enough for the cache. One
//! large table would wait for memory on every insertion.

use super::part::Part;
use crate::bits::{prefetch_past, words};

/// Up to this many free points, the bitmap fits the cache.
const DENSE_POINTS: usize = 24;
/// Masks in a bucket, while the number of buckets is free to grow.
const BUCKET: usize = 2048;
/// Appending to more buckets at once would outrun the cache.
const MOST_BUCKETS: usize = 256;

pub struct Store {
    points: usize,
    width: usize,
    part: Part,
    /// In use unless empty.
    bitmap: Vec<u64>,
    /// The bitmap has every bit before this one.
    first_gap: usize,
    /// Masks end to end. Their number is a power of two.
    buckets: Vec<Vec<u64>>,
    /// The table for one bucket.
    slots: Vec<u64>,
    most_words: usize,
    /// The words that the buckets have room for.
    held_words: usize,
}

/// The part does not fit the store's memory.
pub struct Overflow;

/// Removes the repeats from `bucket`. All masks agree on bit 0, which the part fixes, so the table
/// sets that bit to tell a mask from an empty slot.
#[inline(always)]
fn keep_distinct(bucket: &mut Vec<u64>, width: usize, slots: &mut Vec<u64>) {
    let count = bucket.len() / width;
    let last = (4 * count).next_power_of_two() - 1;
    slots.clear();
    slots.resize((last + 1) * width, 0);
    let (masks, slots, mut kept) = (bucket.as_mut_slice(), slots.as_mut_slice(), 0);
    for index in 0..count {
        let mask = &masks[index * width..][..width];
        let mut slot = (crate::bits::hash(mask) >> 32) as usize & last;
        // The least of the two is 0 for an empty slot and for an equal one, with a single branch.
        let differs = |held: &[u64]| {
            held[0].min(
                held[1..]
                    .iter()
                    .zip(&mask[1..])
                    .fold(held[0] ^ (mask[0] | 1), |all, (a, b)| all | a ^ b),
            )
        };
        while std::hint::black_box(differs(&slots[slot * width..][..width])) != 0 {
            slot = (slot + 1) & last;
        }
        let held = &mut slots[slot * width..][..width];
        let is_new = held[0] == 0;
        held.copy_from_slice(mask);
        held[0] |= 1;
        masks.copy_within(index * width..(index + 1) * width, kept * width);
        kept += usize::from(is_new);
    }
    bucket.truncate(kept * width);
}

impl Store {
    pub fn new(points: usize, bytes: usize) -> Self {
        let (bitmap, buckets, slots) = Default::default();
        Self {
            points,
            width: words::needed(points),
            part: Part::WHOLE,
            bitmap,
            first_gap: 0,
            buckets,
            slots,
            most_words: bytes / 8,
            held_words: 0,
        }
    }

    /// Empties the store for a part that will be offered about `expected` masks.
    pub fn begin(&mut self, part: Part, expected: f64) {
        let free = self.points - part.depth;
        self.part = part;
        self.bitmap.clear();
        self.first_gap = 0;
        if free <= DENSE_POINTS && words::needed(1 << free) <= self.most_words {
            (self.buckets, self.held_words) = (Vec::new(), 0);
            return self.bitmap.resize(words::needed(1 << free), 0);
        }
        // Buckets keep the room that they have, which spares the next part from growing.
        if self.buckets.is_empty() {
            let masks = (1.5 * expected).min((self.most_words / self.width / 2) as f64) as usize;
            // At least 64, so that the table for one is a small share of the memory.
            let count = (masks / BUCKET).next_power_of_two().clamp(64, MOST_BUCKETS);
            self.buckets = (0..count)
                .map(|_| Vec::with_capacity((masks / count + 1) * self.width))
                .collect();
            self.held_words = self.buckets.iter().map(Vec::capacity).sum();
        }
        self.buckets.iter_mut().for_each(Vec::clear);
    }

    /// Adds the masks that lie end to end in `masks`.
    pub fn insert(&mut self, masks: &[u64]) -> Result<(), Overflow> {
        if !self.bitmap.is_empty() {
            masks
                .iter()
                .map(|mask| mask >> self.part.depth)
                .for_each(|free| self.bitmap[free as usize / 64] |= 1 << (free % 64));
            return Ok(());
        }
        if self.width == 1 {
            self.append(masks, 1)
        } else {
            self.append(masks, self.width)
        }
    }

    /// Whether every function of the part is known to be a member, so that its listing can end.
    pub fn is_full(&mut self) -> bool {
        if self.bitmap.is_empty() {
            return false;
        }
        let functions = 1 << (self.points - self.part.depth);
        while self.first_gap < functions && words::get(&self.bitmap, self.first_gap) {
            self.first_gap += 1;
        }
        self.first_gap == functions
    }

    #[inline(always)]
    fn append(&mut self, masks: &[u64], width: usize) -> Result<(), Overflow> {
        // A plain loop: an iterator's adapter may be left out of line, and lose the constant width.
        let mut buckets = self.buckets.as_mut_slice();
        for mask in masks.chunks_exact(width) {
            let index = crate::bits::hash(mask) as usize & (buckets.len() - 1);
            let bucket = &mut buckets[index];
            mask.iter().for_each(|&word| bucket.push(word));
            prefetch_past(bucket);
            if bucket.len() + width > bucket.capacity() {
                self.make_room(index)?;
                buckets = self.buckets.as_mut_slice();
            }
        }
        Ok(())
    }

    fn compact(&mut self, index: usize) {
        let (bucket, slots) = (&mut self.buckets[index], &mut self.slots);
        if self.width == 1 {
            keep_distinct(bucket, 1, slots)
        } else {
            keep_distinct(bucket, self.width, slots)
        }
    }

    #[cold]
    fn make_room(&mut self, index: usize) -> Result<(), Overflow> {
        self.compact(index);
        let bucket = &mut self.buckets[index];
        let (room, wanted) = (bucket.capacity(), 3 * bucket.len() / 2 + self.width);
        if wanted > room {
            // The table, and the gaps that moved buckets leave, take the other third.
            if 3 * (self.held_words + wanted - room) > 2 * self.most_words {
                return if 8 * (bucket.len() + self.width) <= 7 * room {
                    Ok(())
                } else {
                    Err(Overflow)
                };
            }
            bucket.reserve_exact(wanted - bucket.len());
            self.held_words += bucket.capacity() - room;
        }
        Ok(())
    }

    /// The number of distinct members.
    pub fn count(&mut self) -> usize {
        (0..self.buckets.len()).for_each(|index| self.compact(index));
        let in_buckets = self.buckets.iter().map(Vec::len).sum::<usize>() / self.width;
        in_buckets
            + self
                .bitmap
                .iter()
                .map(|word| word.count_ones() as usize)
                .sum::<usize>()
    }

    /// Visits the members in ascending order of their text, point 0 first.
    pub fn visit_in_order(&mut self, mut visit: impl FnMut(&[u64])) {
        self.count();
        let mut members: Vec<&[u64]> = self
            .buckets
            .iter()
            .flat_map(|bucket| bucket.chunks_exact(self.width))
            .collect();
        members.sort_unstable_by(|a, b| {
            a.iter()
                .map(|word| word.reverse_bits())
                .cmp(b.iter().map(|word| word.reverse_bits()))
        });
        members.into_iter().for_each(&mut visit);
        if !self.bitmap.is_empty() {
            let free = self.points - self.part.depth;
            let offsets = (0..1u64 << free).map(|index| {
                index
                    .reverse_bits()
                    .checked_shr(64 - free as u32)
                    .unwrap_or(0)
            });
            let present = offsets.filter(|&offset| words::get(&self.bitmap, offset as usize));
            present.for_each(|offset| visit(&[offset << self.part.depth | self.part.values]));
        }
    }
}

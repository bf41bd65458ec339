//! The scans for any CPU. Every item is stored and only a hit advances, which avoids a branch.

use super::intervals::{Intervals, NEGATIVE, POSITIVE};
use super::{Block, Columns, Pattern, Query, Simd, Weight};

#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Simd for Portable {
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }

    #[inline(always)]
    fn filter<const W: usize>(
        self,
        from: &Columns<W>,
        len: usize,
        query: Query<'_, W>,
        into: &mut Columns<W>,
    ) {
        into.prepare(from, len);
        let mut kept = 0;
        for index in 0..len {
            let mask = from.get(index);
            into.set(kept, mask);
            kept += usize::from(query.scale.weigh(mask & query.care) < query.limit);
        }
        into.len = kept;
    }

    #[inline(always)]
    fn matching(self, units: &[u64], walls: &[u64], pattern: Pattern, found: &mut [u32]) -> usize {
        matching_from(0, units, walls, pattern, found)
    }

    #[inline(always)]
    fn loads<'a>(self, terms: impl Iterator<Item = (&'a u64, &'a Weight)>) -> Block {
        // Four sums share a word. None reaches 2^16, so none carries into the next.
        const LOWEST_BITS: u64 = 0x0001_0001_0001_0001;
        let mut sums = [0u64; 16];
        for (&word, weight) in terms {
            let weight = u64::from(weight.get());
            for (shift, sum) in sums.iter_mut().enumerate() {
                *sum += (word >> shift & LOWEST_BITS) * weight;
            }
        }
        std::array::from_fn(|bit| (sums[bit % 16] >> (bit / 16 * 16)) as u16)
    }

    #[inline(always)]
    fn at_least(self, values: &Block, threshold: u16) -> u64 {
        // The product gathers the lowest bits of eight bytes in the highest byte.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let flags = values.map(|value| u8::from(value >= threshold));
        let mut bytes = [0; 8];
        for (byte, eight) in bytes.iter_mut().zip(flags.as_chunks().0) {
            *byte = (u64::from_le_bytes(*eight).wrapping_mul(GATHER) >> 56) as u8;
        }
        u64::from_le_bytes(bytes)
    }

    #[inline(always)]
    fn halve<const LISTS_POSITIVE: bool>(
        self,
        from: &Intervals,
        column: &[i32],
        shift: u32,
        halves: &mut [Intervals; 2],
    ) {
        halves.iter_mut().for_each(|half| half.prepare(from.len()));
        for [point, least, most] in from.entries() {
            let entry = column[point as usize];
            let (rise, fall) = (entry.max(0) >> shift, (-entry).max(0) >> shift);
            for (half, (gain, loss)) in halves.iter_mut().zip([(fall, rise), (rise, fall)]) {
                let (least, most) = (least + gain, most - loss);
                half.push_open([point, least, most], least < 0 && most >= 0);
                half.push_settled(NEGATIVE, point, most < 0);
                if LISTS_POSITIVE {
                    half.push_settled(POSITIVE, point, least >= 0);
                }
            }
        }
    }

    #[inline(always)]
    fn extract(self, word: u64, mask: u64) -> u64 {
        let (mut rest, mut extracted) = (word & mask, 0);
        while rest != 0 {
            let below = !rest & (rest - 1);
            extracted |= 1 << (mask & below).count_ones();
            rest &= rest - 1;
        }
        extracted
    }
}

/// [`Simd::matching`] on the units from `start` on.
#[inline(always)]
pub fn matching_from(
    start: usize,
    units: &[u64],
    walls: &[u64],
    pattern: Pattern,
    found: &mut [u32],
) -> usize {
    let mut count = 0;
    for index in start..units.len() {
        found[count] = index as u32;
        count += usize::from(pattern.admits(units[index], walls[index]));
    }
    count
}

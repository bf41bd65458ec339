//! The scans with AVX2: four masks a step, popcounts from a table of nibbles, and compression by
//! a table of permutations.

use super::intervals::{Intervals, LEAST, MOST, NEGATIVE, POINTS, POSITIVE};
use super::{Block, Columns, Pattern, Query, SPARE, Simd, Weight, portable};
use std::arch::x86_64::*;

#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

/// For each set of hits among `8 / SPAN` lanes of `SPAN` 32-bit parts, the parts that hit, in order.
const fn packings<const SETS: usize, const SPAN: usize>() -> [[u32; 8]; SETS] {
    let mut table = [[0; 8]; SETS];
    let mut hits = 0;
    while hits < SETS {
        let (mut part, mut kept) = (0, 0);
        while part < 8 {
            if hits >> (part / SPAN) & 1 == 1 {
                table[hits][kept] = part as u32;
                kept += 1;
            }
            part += 1;
        }
        hits += 1;
    }
    table
}
static PACK_MASKS: [[u32; 8]; 16] = packings::<16, 2>();
static PACK_POSITIONS: [[u32; 8]; 256] = packings::<256, 1>();

/// A vector filled with one word holds its four quarters four times. Copy k of vector v looks at
/// bit 4v + k of each quarter.
const PROBES: Block = {
    let mut probes = [0; 64];
    let mut lane = 0;
    while lane < 64 {
        probes[lane] = 1 << (lane / 4);
        lane += 1;
    }
    probes
};

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }

    /// The number of ones in each byte of `masks & care`.
    #[inline(always)]
    fn byte_counts(self, masks: __m256i, care: u64) -> __m256i {
        const NIBBLES: u64 = 0x0f0f_0f0f_0f0f_0f0f;
        // SAFETY: `self` proves the instructions.
        unsafe {
            let ones = _mm256_broadcastsi128_si256(_mm_setr_epi8(
                0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4,
            ));
            let low = _mm256_and_si256(masks, _mm256_set1_epi64x((care & NIBBLES) as i64));
            let high = _mm256_and_si256(
                _mm256_srli_epi64::<4>(masks),
                _mm256_set1_epi64x((care >> 4 & NIBBLES) as i64),
            );
            _mm256_add_epi8(
                _mm256_shuffle_epi8(ones, low),
                _mm256_shuffle_epi8(ones, high),
            )
        }
    }

    /// Stores the lanes of `values` that are in `hits`, and returns their number.
    ///
    /// # Safety
    /// `sink` must have room for eight.
    #[inline(always)]
    unsafe fn pack(self, values: __m256i, hits: u32, sink: *mut i32) -> usize {
        // SAFETY: `self` proves the instructions.
        unsafe {
            let lanes = _mm256_loadu_si256(PACK_POSITIONS[hits as usize & 255].as_ptr().cast());
            _mm256_storeu_si256(sink.cast(), _mm256_permutevar8x32_epi32(values, lanes));
        }
        hits.count_ones() as usize
    }

    /// From the order of [`PROBES`] to one vector for each quarter of the word.
    #[inline(always)]
    fn in_bit_order(self, mut sums: [__m256i; 4]) -> [__m256i; 4] {
        // SAFETY: `self` proves the instructions.
        unsafe {
            let pair_up = _mm_setr_epi8(0, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15);
            let by_quarter = _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7);
            for sum in &mut sums {
                let paired = _mm256_shuffle_epi8(*sum, _mm256_broadcastsi128_si256(pair_up));
                *sum = _mm256_permutevar8x32_epi32(paired, by_quarter);
            }
            let even_low = _mm256_unpacklo_epi64(sums[0], sums[1]);
            let even_high = _mm256_unpacklo_epi64(sums[2], sums[3]);
            let odd_low = _mm256_unpackhi_epi64(sums[0], sums[1]);
            let odd_high = _mm256_unpackhi_epi64(sums[2], sums[3]);
            [
                _mm256_permute2x128_si256::<0x20>(even_low, even_high),
                _mm256_permute2x128_si256::<0x20>(odd_low, odd_high),
                _mm256_permute2x128_si256::<0x31>(even_low, even_high),
                _mm256_permute2x128_si256::<0x31>(odd_low, odd_high),
            ]
        }
    }

    /// With `BY_WORD` each word is summed and scaled alone; without, bytes are summed first.
    #[inline(always)]
    fn filter_summing<const W: usize, const BY_WORD: bool>(
        self,
        from: &Columns<W>,
        len: usize,
        query: Query<'_, W>,
        into: &mut Columns<W>,
    ) {
        into.prepare(from, len);
        let (source, source_stride) = (from.words.as_ptr(), from.stride);
        let (sink, sink_stride) = (into.words.as_mut_ptr(), into.stride);
        let (mut index, mut kept) = (0, 0);
        // SAFETY: `self` proves the instructions. `kept <= index < len`, and after `prepare` each
        // column of both lists has `len + SPARE` places, so four words fit at either position.
        unsafe {
            let (zero, limit) = (
                _mm256_setzero_si256(),
                _mm256_set1_epi64x(query.limit.into()),
            );
            while index < len {
                let mut weight = zero;
                for word in 0..W {
                    let masks = _mm256_loadu_si256(source.add(word * source_stride + index).cast());
                    let bytes = self.byte_counts(masks, query.care.0[word]);
                    weight = if BY_WORD {
                        let shift = _mm256_set1_epi64x(query.scale.shifts[word].into());
                        _mm256_add_epi64(
                            weight,
                            _mm256_sllv_epi64(_mm256_sad_epu8(bytes, zero), shift),
                        )
                    } else {
                        _mm256_add_epi8(weight, bytes)
                    };
                }
                if !BY_WORD {
                    weight = _mm256_sad_epu8(weight, zero);
                }
                let below =
                    _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpgt_epi64(limit, weight)));
                let hits = _bzhi_u32(below as u32, (len - index).min(4) as u32) as usize;
                if W <= 4 || hits != 0 {
                    let packing = _mm256_loadu_si256(PACK_MASKS[hits & 15].as_ptr().cast());
                    for word in 0..W {
                        let masks =
                            _mm256_loadu_si256(source.add(word * source_stride + index).cast());
                        let packed = _mm256_permutevar8x32_epi32(masks, packing);
                        _mm256_storeu_si256(sink.add(word * sink_stride + kept).cast(), packed);
                    }
                }
                kept += hits.count_ones() as usize;
                index += 4;
            }
        }
        into.len = kept;
    }
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn with_features<R>(body: impl FnOnce() -> R) -> R {
    body()
}

impl Simd for Avx2 {
    #[inline(always)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        // SAFETY: `detect` found every feature that `with_features` enables.
        unsafe { with_features(body) }
    }

    #[inline(always)]
    fn filter<const W: usize>(
        self,
        from: &Columns<W>,
        len: usize,
        query: Query<'_, W>,
        into: &mut Columns<W>,
    ) {
        // A byte holds the counts of up to 31 words.
        if W < 32 && query.scale.is_all_ones() {
            self.filter_summing::<W, false>(from, len, query, into);
        } else {
            self.filter_summing::<W, true>(from, len, query, into);
        }
    }

    #[inline(always)]
    fn matching(self, units: &[u64], walls: &[u64], pattern: Pattern, found: &mut [u32]) -> usize {
        assert!(walls.len() == units.len() && found.len() >= units.len() + SPARE);
        let (mut index, mut count) = (0, 0);
        // SAFETY: `self` proves the instructions. Loads end at `index + 8 <= units.len()`, and
        // `count <= index` leaves room for a store of eight positions.
        unsafe {
            let values = _mm256_set1_epi64x(pattern.values as i64);
            let always = _mm256_set1_epi64x(pattern.always as i64);
            let at_walls = _mm256_set1_epi64x(pattern.at_walls as i64);
            while index + 8 <= units.len() {
                let mut hits = 0;
                for half in 0..2 {
                    let unit = _mm256_loadu_si256(units.as_ptr().add(index + 4 * half).cast());
                    let wall = _mm256_loadu_si256(walls.as_ptr().add(index + 4 * half).cast());
                    let bound = _mm256_or_si256(always, _mm256_and_si256(wall, at_walls));
                    let misses = _mm256_and_si256(_mm256_xor_si256(unit, values), bound);
                    let admitted = _mm256_cmpeq_epi64(misses, _mm256_setzero_si256());
                    hits |=
                        (_mm256_movemask_pd(_mm256_castsi256_pd(admitted)) as usize) << (4 * half);
                }
                let offsets = _mm256_loadu_si256(PACK_POSITIONS[hits & 255].as_ptr().cast());
                let positions = _mm256_add_epi32(offsets, _mm256_set1_epi32(index as i32));
                _mm256_storeu_si256(found.as_mut_ptr().add(count).cast(), positions);
                count += hits.count_ones() as usize;
                index += 8;
            }
        }
        count + portable::matching_from(index, units, walls, pattern, &mut found[count..])
    }

    #[inline(always)]
    fn loads<'a>(self, terms: impl Iterator<Item = (&'a u64, &'a Weight)>) -> Block {
        // SAFETY: `self` proves the instructions, and a block is four vectors.
        unsafe {
            let probes: [__m256i; 4] = std::mem::transmute(PROBES);
            let mut sums = [_mm256_setzero_si256(); 4];
            for (&word, weight) in terms {
                let word = _mm256_set1_epi64x(word as i64);
                let weight = _mm256_set1_epi32(weight.0 as i32);
                for (sum, probe) in sums.iter_mut().zip(probes) {
                    let where_set = _mm256_sign_epi16(weight, _mm256_and_si256(word, probe));
                    *sum = _mm256_add_epi16(*sum, where_set);
                }
            }
            // A probe of the highest bit is negative, and has subtracted the weights.
            sums[3] = _mm256_sign_epi16(sums[3], probes[3]);
            std::mem::transmute::<[__m256i; 4], Block>(self.in_bit_order(sums))
        }
    }

    #[inline(always)]
    fn at_least(self, values: &Block, threshold: u16) -> u64 {
        // SAFETY: `self` proves the instructions, and a block is four vectors.
        unsafe {
            let threshold = _mm256_set1_epi16(threshold as i16);
            let mut flags: [__m256i; 4] = std::mem::transmute(*values);
            for values in &mut flags {
                *values = _mm256_cmpeq_epi16(_mm256_max_epu16(*values, threshold), *values);
            }
            let mut mask = 0;
            for half in 0..2 {
                let bytes = _mm256_packs_epi16(flags[2 * half], flags[2 * half + 1]);
                let ordered = _mm256_permute4x64_epi64::<0b11_01_10_00>(bytes);
                mask |= u64::from(_mm256_movemask_epi8(ordered) as u32) << (32 * half);
            }
            mask
        }
    }

    #[inline(always)]
    fn halve<const LISTS_POSITIVE: bool>(
        self,
        from: &Intervals,
        column: &[i32],
        shift: u32,
        halves: &mut [Intervals; 2],
    ) {
        let len = from.len();
        assert!((1..=i32::MAX as usize).contains(&column.len()));
        let [lower, upper] = halves;
        lower.prepare(len);
        upper.prepare(len);
        let sinks = [
            (lower.values.as_mut_ptr(), lower.stride),
            (upper.values.as_mut_ptr(), upper.stride),
        ];
        let (mut counts, mut index) = ([[0; 3]; 2], 0);
        // SAFETY: `self` proves the instructions. Each count is at most `index < len`, and every list
        // has `len + SPARE` places, so eight values fit at either position. Points are cut to the column.
        unsafe {
            let (zero, shift) = (_mm256_setzero_si256(), _mm256_set1_epi32(shift as i32));
            let last = _mm256_set1_epi32(column.len() as i32 - 1);
            while index < len {
                let source = from.values.as_ptr().add(index);
                let points = _mm256_loadu_si256(source.add(POINTS * from.stride).cast());
                let least = _mm256_loadu_si256(source.add(LEAST * from.stride).cast());
                let most = _mm256_loadu_si256(source.add(MOST * from.stride).cast());
                let entries =
                    _mm256_i32gather_epi32::<4>(column.as_ptr(), _mm256_min_epu32(points, last));
                let above = _mm256_max_epi32(entries, zero);
                let rise = _mm256_srav_epi32(above, shift);
                let fall = _mm256_srav_epi32(_mm256_sub_epi32(above, entries), shift);
                let live = _bzhi_u32(0xff, (len - index).min(8) as u32);
                for half in 0..2 {
                    let (gain, loss) = if half == 0 {
                        (fall, rise)
                    } else {
                        (rise, fall)
                    };
                    let (least, most) =
                        (_mm256_add_epi32(least, gain), _mm256_sub_epi32(most, loss));
                    let negative = _mm256_movemask_ps(_mm256_castsi256_ps(most)) as u32 & live;
                    let not_positive = _mm256_movemask_ps(_mm256_castsi256_ps(least)) as u32 & live;
                    let ((sink, stride), counts) = (sinks[half], &mut counts[half]);
                    let open = not_positive & !negative;
                    self.pack(points, open, sink.add(POINTS * stride + counts[0]));
                    self.pack(least, open, sink.add(LEAST * stride + counts[0]));
                    counts[0] += self.pack(most, open, sink.add(MOST * stride + counts[0]));
                    counts[1] +=
                        self.pack(points, negative, sink.add(NEGATIVE * stride + counts[1]));
                    if LISTS_POSITIVE {
                        counts[2] += self.pack(
                            points,
                            live ^ not_positive,
                            sink.add(POSITIVE * stride + counts[2]),
                        );
                    }
                }
                index += 8;
            }
        }
        [lower.counts, upper.counts] = counts;
    }

    #[inline(always)]
    fn extract(self, word: u64, mask: u64) -> u64 {
        // SAFETY: `self` proves the instruction.
        unsafe { _pext_u64(word, mask) }
    }
}

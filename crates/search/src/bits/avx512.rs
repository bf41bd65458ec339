//! The scans with AVX-512: eight masks a step, a popcount instruction, and compressing moves.

use super::avx2::Avx2;
use super::intervals::Intervals;
use super::{Block, Columns, Pattern, Query, SPARE, Simd, Weight};
use std::arch::{asm, x86_64::*};

#[derive(Clone, Copy, Debug)]
pub struct Avx512(Avx2);

impl Avx512 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vbmi2")
            && is_x86_feature_detected!("avx512vnni")
            && is_x86_feature_detected!("avx512vpopcntdq");
        Avx2::detect().filter(|_| present).map(Self)
    }

    #[inline(always)]
    fn filter_scaled<const W: usize, const SCALED: bool>(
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
        // column of both lists has `len + SPARE` places, so eight words fit at either position.
        unsafe {
            let limit = _mm512_set1_epi64(query.limit.into());
            while index < len {
                let mut weight = _mm512_setzero_si512();
                for word in 0..W {
                    let masks = _mm512_loadu_si512(source.add(word * source_stride + index).cast());
                    let care = _mm512_set1_epi64(query.care.0[word] as i64);
                    let mut ones = _mm512_popcnt_epi64(_mm512_and_si512(masks, care));
                    if SCALED {
                        ones = _mm512_sllv_epi64(
                            ones,
                            _mm512_set1_epi64(query.scale.shifts[word].into()),
                        );
                    }
                    weight = _mm512_add_epi64(weight, ones);
                }
                let live = _bzhi_u32(0xff, (len - index).min(8) as u32) as u8;
                let hits = _mm512_mask_cmplt_epi64_mask(live, weight, limit);
                // For long masks the stores cost more than a mispredicted branch.
                if W <= 4 || hits != 0 {
                    for word in 0..W {
                        let masks =
                            _mm512_loadu_si512(source.add(word * source_stride + index).cast());
                        // Merging into `masks` avoids a false dependency of the zeroing form on Zen.
                        let packed = _mm512_mask_compress_epi64(masks, hits, masks);
                        _mm512_storeu_si512(sink.add(word * sink_stride + kept).cast(), packed);
                    }
                }
                kept += hits.count_ones() as usize;
                index += 8;
            }
        }
        into.len = kept;
    }
}

#[target_feature(
    enable = "avx512f,avx512vl,avx512bw,avx512dq,avx512vbmi2,avx512vpopcntdq,avx512vnni,avx2,bmi1,bmi2,popcnt"
)]
fn with_features<R>(body: impl FnOnce() -> R) -> R {
    body()
}

/// `u32::from_le_bytes`, within the mask registers. The compiler takes a slow detour through a vector.
#[inline]
#[target_feature(enable = "avx512bw")]
fn joined([first, second, third, fourth]: [__mmask8; 4]) -> __mmask32 {
    let whole;
    // SAFETY: the function enables the instructions, and they touch only the registers named.
    unsafe {
        asm!(
            "kunpckbw {whole}, {second}, {first}",
            "kunpckbw {high}, {fourth}, {third}",
            "kunpckwd {whole}, {high}, {whole}",
            first = in(kreg) first, second = in(kreg) second, third = in(kreg) third, fourth = in(kreg) fourth,
            whole = out(kreg) whole, high = out(kreg) _,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    whole
}

impl Simd for Avx512 {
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
        if query.scale.is_all_ones() {
            self.filter_scaled::<W, false>(from, len, query, into);
        } else {
            self.filter_scaled::<W, true>(from, len, query, into);
        }
    }

    #[inline(always)]
    fn matching(self, units: &[u64], walls: &[u64], pattern: Pattern, found: &mut [u32]) -> usize {
        assert!(walls.len() == units.len() && found.len() >= units.len() + SPARE);
        let (mut index, mut count) = (0, 0);
        // SAFETY: `self` proves the instructions. Lanes past the end are masked out of the loads,
        // and `count <= units.len()` leaves room for a store of sixteen positions.
        unsafe {
            let values = _mm512_set1_epi64(pattern.values as i64);
            let always = _mm512_set1_epi64(pattern.always as i64);
            let at_walls = _mm512_set1_epi64(pattern.at_walls as i64);
            let mut positions =
                _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
            let lanes = _mm512_loadu_si512(
                std::array::from_fn::<u8, 64, _>(|lane| lane as u8)
                    .as_ptr()
                    .cast(),
            );
            // A block seldom has over sixteen hits, so one store takes them with no branch to mispredict.
            while index + 64 <= units.len() {
                let mut halves = [0; 2];
                for (half, hits) in halves.iter_mut().enumerate() {
                    let mut quarters = [0; 4];
                    for (quarter, hits) in quarters.iter_mut().enumerate() {
                        let first = index + 32 * half + 8 * quarter;
                        let unit = _mm512_loadu_si512(units.as_ptr().add(first).cast());
                        let wall = _mm512_loadu_si512(walls.as_ptr().add(first).cast());
                        let bound = _mm512_or_si512(always, _mm512_and_si512(wall, at_walls));
                        *hits = _mm512_testn_epi64_mask(_mm512_xor_si512(unit, values), bound);
                    }
                    *hits = joined(quarters).into();
                }
                let hits = _mm512_kunpackd(halves[1], halves[0]);
                let (mut offsets, end) = (
                    _mm512_mask_compress_epi8(lanes, hits, lanes),
                    count + hits.count_ones() as usize,
                );
                loop {
                    let first = _mm512_cvtepu8_epi32(_mm512_castsi512_si128(offsets));
                    let first = _mm512_add_epi32(first, _mm512_set1_epi32(index as i32));
                    _mm512_storeu_si512(found.as_mut_ptr().add(count).cast(), first);
                    count += 16;
                    if count >= end {
                        break;
                    }
                    offsets = _mm512_alignr_epi32::<4>(offsets, offsets);
                }
                count = end;
                index += 64;
                positions = _mm512_add_epi32(positions, _mm512_set1_epi32(64));
            }
            while index < units.len() {
                let live = _bzhi_u32(0xffff, (units.len() - index).min(16) as u32);
                let mut halves = [0; 2];
                for (half, hits) in halves.iter_mut().enumerate() {
                    let (live, first) = ((live >> (8 * half)) as u8, index + 8 * half);
                    let unit =
                        _mm512_maskz_loadu_epi64(live, units.as_ptr().wrapping_add(first).cast());
                    let wall =
                        _mm512_maskz_loadu_epi64(live, walls.as_ptr().wrapping_add(first).cast());
                    let bound = _mm512_or_si512(always, _mm512_and_si512(wall, at_walls));
                    *hits =
                        _mm512_mask_testn_epi64_mask(live, _mm512_xor_si512(unit, values), bound)
                            .into();
                }
                let hits = _mm512_kunpackb(halves[1], halves[0]);
                let packed = _mm512_mask_compress_epi32(positions, hits, positions);
                _mm512_storeu_si512(found.as_mut_ptr().add(count).cast(), packed);
                count += hits.count_ones() as usize;
                positions = _mm512_add_epi32(positions, _mm512_set1_epi32(16));
                index += 16;
            }
        }
        count
    }

    #[inline(always)]
    fn loads<'a>(self, terms: impl Iterator<Item = (&'a u64, &'a Weight)>) -> Block {
        // SAFETY: `self` proves the instructions, a word is two halves, and a block two vectors.
        unsafe {
            let [mut low, mut high] = [_mm512_setzero_si512(); 2];
            for (word, weight) in terms {
                // Each half goes from memory straight into a mask register.
                let halves = std::ptr::from_ref(word).cast::<u32>();
                let weight = _mm512_set1_epi32(weight.0 as i32);
                low = _mm512_mask_add_epi16(low, halves.read_volatile(), low, weight);
                high = _mm512_mask_add_epi16(high, halves.add(1).read_volatile(), high, weight);
            }
            std::mem::transmute::<[__m512i; 2], Block>([low, high])
        }
    }

    #[inline(always)]
    fn at_least(self, values: &Block, threshold: u16) -> u64 {
        // SAFETY: `self` proves the instructions, and a block is two vectors.
        unsafe {
            let [low, high]: [__m512i; 2] = std::mem::transmute(*values);
            let threshold = _mm512_set1_epi16(threshold as i16);
            u64::from(_mm512_cmpge_epu16_mask(low, threshold))
                | u64::from(_mm512_cmpge_epu16_mask(high, threshold)) << 32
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
        self.0.halve::<LISTS_POSITIVE>(from, column, shift, halves);
    }

    #[inline(always)]
    fn extract(self, word: u64, mask: u64) -> u64 {
        // SAFETY: `self` proves the instruction.
        unsafe { _pext_u64(word, mask) }
    }
}

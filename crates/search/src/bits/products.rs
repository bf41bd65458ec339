//! The two matrix products of training, in 16-bit integers with 32-bit sums. They are exact, so every
//! kernel gives the same result. Rows are picked by their indices, and never copied.
//!
//! AVX2 and AVX-512 share the loops, which keep a tile of sums in registers. Their step multiplies
//! pairs of neighbouring lanes and adds both products to a sum: one instruction with VNNI, else two.

use super::portable::Portable;

/// Numbers in a strip.
pub const STRIP: usize = 16;
/// Rows in one product.
pub const PICKED: usize = 64;

/// Part of a row. A row's last strip ends in zeros.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C, align(32))]
pub struct Strip(pub [i16; STRIP]);

/// Some rows of a matrix, in any order.
pub struct Picked<'a> {
    /// Each has `width` strips. Past `len` they repeat the matrix's first.
    rows: [&'a [Strip]; PICKED],
    len: usize,
    width: usize,
}

impl<'a> Picked<'a> {
    /// `matrix` has rows of `width` strips, one after the other. At most [`PICKED`] are taken.
    #[inline(always)]
    pub fn new(matrix: &'a [Strip], width: usize, indices: &[u32]) -> Self {
        let (mut rows, len) = ([&matrix[..width]; PICKED], indices.len());
        for (row, &index) in rows[..len].iter_mut().zip(indices) {
            *row = &matrix[index as usize * width..][..width];
        }
        Self { rows, len, width }
    }
}

/// No sum may overflow. Each slice has an entry, or a row of strips, for each unit.
pub trait Products: Copy {
    /// `heights[unit][row]` = `forms[unit]` · `rows[row]`. Lanes past the last row may hold anything.
    fn heights(self, rows: &Picked, forms: &[Strip], heights: &mut [[i32; PICKED]]);

    /// `sums[unit]` += Σ `factors[unit][row]` · `rows[row]`. Factors past the last row must be 0.
    fn add_rows(self, rows: &Picked, factors: &[[i16; PICKED]], sums: &mut [[f32; STRIP]]);
}

impl Products for Portable {
    fn heights(self, rows: &Picked, forms: &[Strip], heights: &mut [[i32; PICKED]]) {
        for (form, heights) in forms.chunks_exact(rows.width).zip(heights) {
            for (row, height) in rows.rows[..rows.len].iter().zip(heights) {
                let term = |(&a, &b): (&i16, &i16)| i32::from(a) * i32::from(b);
                *height = numbers(row).iter().zip(numbers(form)).map(term).sum();
            }
        }
    }

    fn add_rows(self, rows: &Picked, factors: &[[i16; PICKED]], sums: &mut [[f32; STRIP]]) {
        let mut exact = vec![0; rows.width * STRIP];
        for (factors, sums) in factors.iter().zip(sums.chunks_exact_mut(rows.width)) {
            for (row, &factor) in rows.rows.iter().zip(factors).filter(|pair| *pair.1 != 0) {
                for (exact, &x) in exact.iter_mut().zip(numbers(row)) {
                    *exact += i32::from(factor) * i32::from(x);
                }
            }
            for (sum, exact) in sums.as_flattened_mut().iter_mut().zip(&mut exact) {
                *sum += std::mem::take(exact) as f32;
            }
        }
    }
}

fn numbers(strips: &[Strip]) -> &[i16] {
    // SAFETY: a strip is its numbers, with no padding.
    unsafe { std::slice::from_raw_parts(strips.as_ptr().cast(), strips.len() * STRIP) }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use super::super::{avx2::Avx2, avx512::Avx512};
    use super::{PICKED, Picked, Products, STRIP, Strip};
    use std::arch::x86_64::*;
    use std::mem::transmute;

    /// In every method, `self` proves the instructions.
    pub trait Vectors: Copy {
        type Vector: Copy;
        /// Strips in a vector.
        const STRIPS: usize;

        /// `pair` in every two lanes.
        fn splat(self, pair: [i16; 2]) -> Self::Vector;
        /// The strips of `row` from `first`, and zeros past `width`.
        ///
        /// # Safety
        /// `first < width <= row.len()`.
        unsafe fn load(self, row: &[Strip], first: usize, width: usize) -> Self::Vector;
        /// Adds to each 32-bit sum the two products of the 16-bit lanes in its place.
        fn step(self, sums: Self::Vector, a: Self::Vector, b: Self::Vector) -> Self::Vector;
        /// The total of each vector of sums.
        fn totals(self, sums: [Self::Vector; 4]) -> [i32; 4];
        /// Each lane of `a` beside that of `b`, in an order that [`Self::add_to`] undoes.
        fn interleave(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2];
        /// Adds sums of interleaved lanes to as many strips of `into` as there are.
        fn add_to(self, sums: [Self::Vector; 2], into: &mut [[f32; STRIP]]);
    }

    impl<V: Vectors> Products for V {
        #[inline(always)]
        fn heights(self, rows: &Picked, forms: &[Strip], heights: &mut [[i32; PICKED]]) {
            for (forms, heights) in forms.chunks(2 * rows.width).zip(heights.chunks_mut(2)) {
                match heights.len() {
                    1 => heights_tile::<V, 1>(self, rows, forms, heights),
                    _ => heights_tile::<V, 2>(self, rows, forms, heights),
                }
            }
        }

        #[inline(always)]
        fn add_rows(self, rows: &Picked, factors: &[[i16; PICKED]], sums: &mut [[f32; STRIP]]) {
            for (factors, sums) in factors.chunks(4).zip(sums.chunks_mut(4 * rows.width)) {
                match factors.len() {
                    1 => add_tile::<V, 1>(self, rows, factors, sums),
                    2 => add_tile::<V, 2>(self, rows, factors, sums),
                    3 => add_tile::<V, 3>(self, rows, factors, sums),
                    _ => add_tile::<V, 4>(self, rows, factors, sums),
                }
            }
        }
    }

    /// Four rows at a time against `UNITS` forms.
    #[inline(always)]
    fn heights_tile<V: Vectors, const UNITS: usize>(
        simd: V,
        rows: &Picked,
        forms: &[Strip],
        heights: &mut [[i32; PICKED]],
    ) {
        let width = rows.width;
        let forms: [_; UNITS] = std::array::from_fn(|unit| &forms[unit * width..][..width]);
        let quartets = &rows.rows.as_chunks::<4>().0[..rows.len.div_ceil(4)];
        for (place, quartet) in quartets.iter().enumerate() {
            let (mut sums, mut first) = ([[simd.splat([0, 0]); 4]; UNITS], 0);
            while first < width {
                for row in 0..4 {
                    for unit in 0..UNITS {
                        // SAFETY: rows and forms have `width` strips.
                        let (x, factors) = unsafe {
                            let x = simd.load(quartet[row], first, width);
                            (x, simd.load(forms[unit], first, width))
                        };
                        sums[unit][row] = simd.step(sums[unit][row], x, factors);
                    }
                }
                first += V::STRIPS;
            }
            for unit in 0..UNITS {
                heights[unit].as_chunks_mut().0[place] = simd.totals(sums[unit]);
            }
        }
    }

    /// One vector's columns at a time, and two rows in a step, for `UNITS` sums.
    #[inline(always)]
    fn add_tile<V: Vectors, const UNITS: usize>(
        simd: V,
        rows: &Picked,
        factors: &[[i16; PICKED]],
        into: &mut [[f32; STRIP]],
    ) {
        let (width, factors) = (rows.width, &factors[..UNITS]);
        let pairs = &rows.rows.as_chunks::<2>().0[..rows.len.div_ceil(2)];
        for first in (0..width).step_by(V::STRIPS) {
            let mut sums = [[simd.splat([0, 0]); 2]; UNITS];
            for (place, [a, b]) in pairs.iter().enumerate() {
                // SAFETY: rows have `width` strips.
                let (a, b) = unsafe { (simd.load(a, first, width), simd.load(b, first, width)) };
                let [low, high] = simd.interleave(a, b);
                for unit in 0..UNITS {
                    let pair = simd.splat(factors[unit].as_chunks().0[place]);
                    sums[unit][0] = simd.step(sums[unit][0], low, pair);
                    sums[unit][1] = simd.step(sums[unit][1], high, pair);
                }
            }
            for unit in 0..UNITS {
                simd.add_to(sums[unit], &mut into[unit * width..][first..width]);
            }
        }
    }

    /// # Safety
    /// The CPU has AVX2.
    #[inline(always)]
    unsafe fn totals([a, b, c, d]: [__m256i; 4]) -> [i32; 4] {
        // SAFETY: the caller vouches for the instructions.
        unsafe {
            let halves = _mm256_hadd_epi32(_mm256_hadd_epi32(a, b), _mm256_hadd_epi32(c, d));
            let high = _mm256_extracti128_si256::<1>(halves);
            transmute::<__m128i, [i32; 4]>(_mm_add_epi32(_mm256_castsi256_si128(halves), high))
        }
    }

    #[inline(always)]
    fn add_strip(exact: [i32; STRIP], into: &mut [f32; STRIP]) {
        for lane in 0..STRIP {
            into[lane] += exact[lane] as f32;
        }
    }

    #[inline(always)]
    fn joined([low, high]: [i16; 2]) -> i32 {
        i32::from(low.cast_unsigned()) | i32::from(high) << 16
    }

    impl Vectors for Avx2 {
        type Vector = __m256i;
        const STRIPS: usize = 1;

        #[inline(always)]
        fn splat(self, pair: [i16; 2]) -> __m256i {
            unsafe { _mm256_set1_epi32(joined(pair)) }
        }

        #[inline(always)]
        unsafe fn load(self, row: &[Strip], first: usize, _: usize) -> __m256i {
            unsafe { _mm256_load_si256(row.as_ptr().add(first).cast()) }
        }

        #[inline(always)]
        fn step(self, sums: __m256i, a: __m256i, b: __m256i) -> __m256i {
            unsafe { _mm256_add_epi32(sums, _mm256_madd_epi16(a, b)) }
        }

        #[inline(always)]
        fn totals(self, sums: [__m256i; 4]) -> [i32; 4] {
            unsafe { totals(sums) }
        }

        #[inline(always)]
        fn interleave(self, a: __m256i, b: __m256i) -> [__m256i; 2] {
            unsafe { [_mm256_unpacklo_epi16(a, b), _mm256_unpackhi_epi16(a, b)] }
        }

        #[inline(always)]
        fn add_to(self, [low, high]: [__m256i; 2], into: &mut [[f32; STRIP]]) {
            let exact = unsafe {
                transmute::<[__m256i; 2], [i32; STRIP]>([
                    _mm256_permute2x128_si256::<0x20>(low, high),
                    _mm256_permute2x128_si256::<0x31>(low, high),
                ])
            };
            add_strip(exact, &mut into[0]);
        }
    }

    impl Vectors for Avx512 {
        type Vector = __m512i;
        const STRIPS: usize = 2;

        #[inline(always)]
        fn splat(self, pair: [i16; 2]) -> __m512i {
            unsafe { _mm512_set1_epi32(joined(pair)) }
        }

        #[inline(always)]
        unsafe fn load(self, row: &[Strip], first: usize, width: usize) -> __m512i {
            let live = if first + 1 < width { 0xff } else { 0x0f };
            unsafe { _mm512_maskz_loadu_epi64(live, row.as_ptr().add(first).cast()) }
        }

        #[inline(always)]
        fn step(self, sums: __m512i, a: __m512i, b: __m512i) -> __m512i {
            unsafe { _mm512_dpwssd_epi32(sums, a, b) }
        }

        #[inline(always)]
        fn totals(self, sums: [__m512i; 4]) -> [i32; 4] {
            unsafe {
                let [a, b, c, d, e, f, g, h] = transmute::<[__m512i; 4], [__m256i; 8]>(sums);
                totals([
                    _mm256_add_epi32(a, b),
                    _mm256_add_epi32(c, d),
                    _mm256_add_epi32(e, f),
                    _mm256_add_epi32(g, h),
                ])
            }
        }

        #[inline(always)]
        fn interleave(self, a: __m512i, b: __m512i) -> [__m512i; 2] {
            unsafe { [_mm512_unpacklo_epi16(a, b), _mm512_unpackhi_epi16(a, b)] }
        }

        #[inline(always)]
        fn add_to(self, [low, high]: [__m512i; 2], into: &mut [[f32; STRIP]]) {
            let exact = unsafe {
                let first = _mm512_setr_epi64(0, 1, 8, 9, 2, 3, 10, 11);
                let second = _mm512_setr_epi64(4, 5, 12, 13, 6, 7, 14, 15);
                transmute::<[__m512i; 2], [[i32; STRIP]; 2]>([
                    _mm512_permutex2var_epi64(low, first, high),
                    _mm512_permutex2var_epi64(low, second, high),
                ])
            };
            for (exact, into) in exact.into_iter().zip(into) {
                add_strip(exact, into);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Job, Kernel, Simd};
    use super::*;
    use crate::control::{Purpose, Stream};
    use itertools::{Itertools, iproduct};

    struct Both<'a>(&'a Picked<'a>, &'a [Strip], &'a [[i16; PICKED]]);

    impl Job for Both<'_> {
        type Output = (Vec<[i32; PICKED]>, Vec<[f32; STRIP]>);

        fn run<S: Simd>(self, simd: S) -> Self::Output {
            let Self(rows, forms, factors) = self;
            let mut heights = vec![[0; PICKED]; factors.len()];
            let mut sums = vec![[1.0; STRIP]; forms.len()];
            simd.enter(|| {
                simd.heights(rows, forms, &mut heights);
                simd.add_rows(rows, factors, &mut sums);
            });
            (heights, sums)
        }
    }

    #[test]
    fn every_kernel_gives_the_plain_products() {
        let stream = &mut Stream::new(0, Purpose::Training, 0);
        let mut number = |size: usize| (stream.below(2 * size + 1) as i32 - size as i32) as i16;
        for (width, len, units) in iproduct!(1..=5, [0, 1, 2, 3, 5, 63, 64], 1..=7) {
            let mut strips = |count: usize, size| {
                let strip = |_| Strip(std::array::from_fn(|_| number(size)));
                (0..count * width).map(strip).collect_vec()
            };
            let (matrix, forms) = (strips(9, 1 << 14), strips(units, 1000));
            let indices = (0..len).map(|_| (number(4) + 4) as u32).collect_vec();
            let lanes = |_| std::array::from_fn(|row| if row < len { number(2047) } else { 0 });
            let factors = (0..units).map(lanes).collect_vec();
            let at = |strips: &[Strip], row: usize, column: usize| {
                i32::from(strips[row * width + column / STRIP].0[column % STRIP])
            };
            let x = |row: usize, column| at(&matrix, indices[row] as usize, column);
            for kernel in Kernel::available() {
                let rows = Picked::new(&matrix, width, &indices);
                let (heights, sums) = kernel.run(Both(&rows, &forms, &factors));
                for (unit, row) in iproduct!(0..units, 0..len) {
                    let terms = (0..width * STRIP).map(|k| x(row, k) * at(&forms, unit, k));
                    assert_eq!(heights[unit][row], terms.sum::<i32>(), "{kernel:?}");
                }
                for (unit, k) in iproduct!(0..units, 0..width * STRIP) {
                    let terms = (0..len).map(|row| x(row, k) * i32::from(factors[unit][row]));
                    let sum = sums[unit * width + k / STRIP][k % STRIP];
                    assert_eq!(sum, 1.0 + terms.sum::<i32>() as f32, "{kernel:?}");
                }
            }
        }
    }
}

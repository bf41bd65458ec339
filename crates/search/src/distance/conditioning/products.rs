//! Products of doubles on blocks of points. Their sums are in a fixed order, whatever the kernel.

use crate::bits::{Job, Simd};
use itertools::Itertools;

/// Points that are mapped together, one in each lane.
pub const BLOCK: usize = 128;

pub type Lanes = [f64; BLOCK];

/// In an order that vectorises.
#[inline(always)]
pub fn inner_product(a: &[f64], b: &[f64]) -> f64 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<16>(), b.as_chunks::<16>());
    let mut sums = [0.0; 16];
    for (a, b) in a.iter().zip(b) {
        for lane in 0..16 {
            sums[lane] += a[lane] * b[lane];
        }
    }
    let quarter = |k: usize| (sums[k] + sums[k + 4]) + (sums[k + 8] + sums[k + 12]);
    let rest: f64 = a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum();
    let quarters: [f64; 4] = std::array::from_fn(quarter);
    quarters.iter().sum::<f64>() + rest
}

/// A matrix times a block.
pub struct Product<'a>(pub &'a [Vec<f64>], pub &'a [Lanes]);

impl Job for Product<'_> {
    type Output = Vec<Lanes>;

    fn run<S: Simd>(self, simd: S) -> Vec<Lanes> {
        /// Lanes whose sums stay in registers.
        const STRIP: usize = 32;
        let Self(matrix, block) = self;
        let mut images = vec![[0.0; BLOCK]; matrix.len()];
        simd.enter(
            #[inline(always)]
            || {
                for strip in 0..BLOCK / STRIP {
                    let strips = block
                        .iter()
                        .map(|lanes| lanes.as_chunks::<STRIP>().0[strip]);
                    let strips = strips.collect_vec();
                    for (image, row) in images.iter_mut().zip(matrix) {
                        let mut sums = [0.0; STRIP];
                        // The first round's matrix is diagonal.
                        let zeros = row.iter().take_while(|&&factor| factor == 0.0).count();
                        for (factor, lanes) in row.iter().zip(&strips).skip(zeros) {
                            for lane in 0..STRIP {
                                sums[lane] += factor * lanes[lane];
                            }
                        }
                        image.as_chunks_mut().0[strip] = sums;
                    }
                }
            },
        );
        images
    }
}

/// Adds the inner products of a block's columns to a lower triangle.
pub struct Gram<'a>(pub &'a [Lanes], pub &'a mut [Vec<f64>]);

impl Job for Gram<'_> {
    type Output = ();

    fn run<S: Simd>(self, simd: S) {
        /// Columns that stay in the nearest cache while the others pass.
        const TILE: usize = 16;
        let Self(columns, sums) = self;
        simd.enter(
            #[inline(always)]
            || {
                for (first, tile) in (0..).step_by(TILE).zip(columns.chunks(TILE)) {
                    for (column, sums) in columns.iter().zip(&mut *sums).skip(first) {
                        for (sum, other) in sums[first..].iter_mut().zip(tile) {
                            *sum += inner_product(column, other);
                        }
                    }
                }
            },
        );
    }
}

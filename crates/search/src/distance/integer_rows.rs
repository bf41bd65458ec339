//! The conditioned rows in 16-bit integers, which all targets share.

use crate::bits::{PICKED, Picked, STRIP, Strip};
use crate::control::{Purpose, Stream};

/// The integer that stands for 1 in a row or a form. Both have length 1, so a height fits 32 bits.
pub const ONE: f32 = (1 << 14) as f32;
/// The largest factor of a row in a gradient, for which a block's sum still fits 32 bits.
pub const MOST_PULL: f32 = (i32::MAX as usize / (PICKED * ONE as usize)) as f32;

pub struct Rows {
    strips: Vec<Strip>,
    /// The point in each row. They are shuffled, so that any stretch is a fair batch.
    pub points: Vec<u32>,
    pub rank: usize,
    /// Whether many hyperplanes hold a large share of the points.
    pub is_lattice: bool,
}

/// The nearest integer. Adding 3·2^22 leaves it in the low bits, which vectorises where a cast does not.
#[inline(always)]
pub fn rounded(number: f32) -> i16 {
    (number + 12_582_912.0).to_bits() as i16
}

impl Rows {
    pub fn new(columns: &[Vec<f32>], is_lattice: bool) -> Self {
        let (len, width) = (columns[0].len(), columns.len().div_ceil(STRIP));
        let mut places: Vec<u32> = (0..len as u32).collect();
        Stream::new(0, Purpose::Shuffle, 0).shuffle(&mut places);
        let (mut strips, mut points) = (vec![Strip::default(); len * width], vec![0; len]);
        for (strip, columns) in columns.chunks(STRIP).enumerate() {
            for (point, &place) in places.iter().enumerate() {
                points[place as usize] = point as u32;
                let Strip(entries) = &mut strips[place as usize * width + strip];
                for (entry, column) in entries.iter_mut().zip(columns) {
                    *entry = rounded(ONE * column[point]);
                }
            }
        }
        Self {
            strips,
            points,
            rank: columns.len(),
            is_lattice,
        }
    }

    /// The memory that a row of `rank` entries takes.
    pub fn bytes_of_one(rank: usize) -> usize {
        rank.div_ceil(STRIP) * size_of::<Strip>() + size_of::<u32>()
    }

    /// The strips in a row.
    fn width(&self) -> usize {
        self.rank.div_ceil(STRIP)
    }

    #[inline(always)]
    pub fn pick(&self, indices: &[u32]) -> Picked<'_> {
        Picked::new(&self.strips, self.width(), indices)
    }
}

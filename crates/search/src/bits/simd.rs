//! The scans that each kernel implements.

use super::columns::Columns;
use super::intervals::Intervals;
use super::mask::{Mask, Scale};

/// What a unit must look like on one word of points.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pattern {
    /// The values asked for.
    pub values: u64,
    /// Points where every unit must have its value.
    pub always: u64,
    /// Points where a unit must have its value if they are among its walls.
    pub at_walls: u64,
}

impl Pattern {
    #[inline(always)]
    pub fn admits(self, unit: u64, walls: u64) -> bool {
        (unit ^ self.values) & (self.always | walls & self.at_walls) == 0
    }
}

/// One implementation of the scans. A value of the type is proof that this CPU can run it.
pub trait Simd: super::products::Products + Send + Sync + 'static {
    /// Runs `body` with the instructions enabled, so that scans inlined into it use them.
    fn enter<R>(self, body: impl FnOnce() -> R) -> R;

    /// Copies, in order, the masks among the first `len` of `from` that weigh less than `limit`
    /// on `care`. This is `from[..len].filter(|mask| scale.weigh(mask & care) < limit)`.
    fn filter<const W: usize>(
        self,
        from: &Columns<W>,
        len: usize,
        query: Query<'_, W>,
        into: &mut Columns<W>,
    );

    /// Writes the positions of the units that `pattern` admits to the start of `found`, and
    /// returns their number. `found` needs [`SPARE`](super::SPARE) more places than there are units.
    fn matching(self, units: &[u64], walls: &[u64], pattern: Pattern, found: &mut [u32]) -> usize;

    /// For each of the 64 bits, the total weight of the `terms` whose word has that bit. The
    /// weights must add up to less than 2^16.
    fn loads<'a>(self, terms: impl Iterator<Item = (&'a u64, &'a Weight)>) -> Block;

    /// The mask of the `values` that are at least `threshold`.
    fn at_least(self, values: &Block, threshold: u16) -> u64;

    /// The bits of `word` at the places of `mask`, moved together at the low end.
    fn extract(self, word: u64, mask: u64) -> u64;

    /// Narrows each interval of `from` in two ways, by the size of its point's entry in `column`, shifted
    /// right. Where the entry is positive, the first half lowers the interval's top and the second raises
    /// its bottom; otherwise they swap. A point is negative if its top is below 0, and positive
    /// if its bottom is not.
    fn halve<const LISTS_POSITIVE: bool>(
        self,
        from: &Intervals,
        column: &[i32],
        shift: u32,
        halves: &mut [Intervals; 2],
    );
}

/// A number for each bit of a word.
pub type Block = [u16; 64];

/// A word's weight in [`Simd::loads`]. It stands in both halves, as a vector is filled from 32 bits
/// of memory with no arithmetic.
#[derive(Clone, Copy, Debug, Default)]
pub struct Weight(pub(super) u32);

impl Weight {
    #[inline(always)]
    pub fn new(weight: u16) -> Self {
        Self(u32::from(weight) << 16 | u32::from(weight))
    }

    #[inline(always)]
    pub fn get(self) -> u16 {
        self.0 as u16
    }
}

/// The test that [`Simd::filter`] applies.
#[derive(Clone, Copy)]
pub struct Query<'a, const W: usize> {
    pub care: Mask<W>,
    pub scale: &'a Scale<W>,
    pub limit: u32,
}

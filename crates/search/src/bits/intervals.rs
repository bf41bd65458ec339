//! Points, each with an interval for its height, stored so that one vector holds several.

use super::SPARE;
use itertools::izip;

/// The lists, in the order in which they are stored.
pub(super) const POINTS: usize = 0;
pub(super) const LEAST: usize = 1;
pub(super) const MOST: usize = 2;
pub(super) const NEGATIVE: usize = 3;
pub(super) const POSITIVE: usize = 4;

/// The *open* points, whose interval holds 0, and those that the last halving took out.
///
/// Invariant: `values` has five lists of `stride` places, and each has [`SPARE`] more than it uses
/// unless `stride` is 0.
#[derive(Clone, Debug, Default)]
pub struct Intervals {
    pub(super) values: Vec<i32>,
    pub(super) stride: usize,
    /// The numbers of open, negative and positive points.
    pub(super) counts: [usize; 3],
}

impl Intervals {
    /// Each point with its least and its most height.
    pub fn new(entries: impl ExactSizeIterator<Item = [i32; 3]>) -> Self {
        let mut intervals = Self::default();
        intervals.prepare(entries.len());
        entries.for_each(|entry| intervals.push_open(entry, true));
        intervals
    }

    pub fn len(&self) -> usize {
        self.counts[0]
    }

    #[inline(always)]
    fn list(&self, list: usize, len: usize) -> &[i32] {
        &self.values[list * self.stride..][..len]
    }

    #[inline(always)]
    fn points_in(&self, list: usize, len: usize) -> impl ExactSizeIterator<Item = usize> {
        self.list(list, len).iter().map(|&point| point as usize)
    }

    pub fn points(&self) -> impl ExactSizeIterator<Item = usize> {
        self.points_in(POINTS, self.len())
    }

    pub fn entries(&self) -> impl Iterator<Item = [i32; 3]> {
        let list = |list| self.list(list, self.len());
        izip!(list(POINTS), list(LEAST), list(MOST))
            .map(|(&point, &least, &most)| [point, least, most])
    }

    pub fn negative(&self) -> impl ExactSizeIterator<Item = usize> {
        self.points_in(NEGATIVE, self.counts[1])
    }

    /// Empty unless the halving was asked for them.
    pub fn positive(&self) -> impl ExactSizeIterator<Item = usize> {
        self.points_in(POSITIVE, self.counts[2])
    }

    /// Empties the lists, and gives each room for `len` points.
    #[inline(always)]
    pub(super) fn prepare(&mut self, len: usize) {
        if self.stride < len + SPARE {
            self.stride = len + len / 2 + SPARE;
            self.values = vec![0; 5 * self.stride];
        }
        self.counts = [0; 3];
    }

    /// Stores the entry, and keeps it only if `is_kept`, which avoids a branch.
    #[inline(always)]
    pub(super) fn push_open(&mut self, entry: [i32; 3], is_kept: bool) {
        for (list, value) in [POINTS, LEAST, MOST].into_iter().zip(entry) {
            self.values[list * self.stride + self.counts[0]] = value;
        }
        self.counts[0] += usize::from(is_kept);
    }

    /// The same for the list [`NEGATIVE`] or [`POSITIVE`].
    #[inline(always)]
    pub(super) fn push_settled(&mut self, list: usize, point: i32, is_kept: bool) {
        let count = &mut self.counts[list - MOST];
        self.values[list * self.stride + *count] = point;
        *count += usize::from(is_kept);
    }
}

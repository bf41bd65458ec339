//! A list of masks, stored word by word so that one vector holds the same word of several.

use super::mask::Mask;

/// Room past the end of an output, so that a scan may always store a whole vector.
pub const SPARE: usize = 16;

/// Invariant: `words.len() == W * stride`, and `len + SPARE <= stride` unless `len` is 0.
#[derive(Clone, Debug, Default)]
pub struct Columns<const W: usize> {
    pub(super) words: Vec<u64>,
    pub(super) stride: usize,
    pub(super) len: usize,
}

impl<const W: usize> Columns<W> {
    pub fn new(masks: &[Mask<W>]) -> Self {
        let mut columns = Self::default();
        columns.grow(masks.len());
        masks
            .iter()
            .enumerate()
            .for_each(|(index, &mask)| columns.set(index, mask));
        columns.len = masks.len();
        columns
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Mask<W> {
        Mask(std::array::from_fn(|word| {
            self.words[word * self.stride + index]
        }))
    }

    pub fn iter(&self) -> impl Iterator<Item = Mask<W>> + '_ {
        (0..self.len).map(|index| self.get(index))
    }

    #[inline(always)]
    pub(super) fn set(&mut self, index: usize, mask: Mask<W>) {
        for word in 0..W {
            self.words[word * self.stride + index] = mask.0[word];
        }
    }

    /// Establishes what the scans rely on: both lists have `len + SPARE` places in each column.
    #[inline(always)]
    pub(super) fn prepare(&mut self, from: &Self, len: usize) {
        assert!(len <= from.len);
        if self.stride < len + SPARE {
            self.grow(len);
        }
    }

    #[cold]
    fn grow(&mut self, capacity: usize) {
        // An odd number of cache lines keeps the columns in different cache sets.
        self.stride = ((capacity + capacity / 2 + SPARE).div_ceil(8) | 1) * 8;
        self.words = vec![0; W * self.stride];
        self.len = 0;
    }
}

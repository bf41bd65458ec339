//! Masks of a fixed number of words, for the inner loops.

use std::ops::{BitAnd, BitOr, BitXor, Not};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mask<const W: usize>(pub [u64; W]);

impl<const W: usize> Mask<W> {
    pub const EMPTY: Self = Self([0; W]);

    /// The mask that starts with `words` and is empty after them.
    pub fn padded(words: &[u64]) -> Self {
        let mut mask = Self::EMPTY;
        mask.0[..words.len()].copy_from_slice(words);
        mask
    }

    /// Every bit equal to `bit`.
    #[inline(always)]
    pub fn splat(bit: bool) -> Self {
        Self([u64::from(bit).wrapping_neg(); W])
    }
}

macro_rules! wordwise {
    ($operator:ident, $method:ident) => {
        impl<const W: usize> $operator for Mask<W> {
            type Output = Self;
            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for word in 0..W {
                    self.0[word] = self.0[word].$method(other.0[word]);
                }
                self
            }
        }
    };
}
wordwise!(BitAnd, bitand);
wordwise!(BitOr, bitor);
wordwise!(BitXor, bitxor);

impl<const W: usize> Not for Mask<W> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::splat(true)
    }
}

/// What a bit of each word weighs: a power of two, and 1 in the first word.
#[derive(Clone, Copy, Debug)]
pub struct Scale<const W: usize> {
    pub(super) shifts: [u32; W],
    all_ones: bool,
}

impl<const W: usize> Scale<W> {
    pub fn new(shifts: [u32; W]) -> Self {
        assert_eq!(shifts[0], 0);
        Self {
            shifts,
            all_ones: shifts == [0; W],
        }
    }

    #[inline(always)]
    pub(super) fn is_all_ones(&self) -> bool {
        W == 1 || self.all_ones
    }

    #[inline(always)]
    pub fn weigh(&self, mask: Mask<W>) -> u32 {
        let mut weight = 0;
        for word in 0..W {
            let shift = if self.is_all_ones() {
                0
            } else {
                self.shifts[word]
            };
            weight += mask.0[word].count_ones() << shift;
        }
        weight
    }
}

//! Boolean functions on a domain.

use crate::control::{Purpose, Stream};
use crate::error::{Error, Result, refuse};
use crate::words;
use bitvec::vec::BitVec;
use std::{fmt, str::FromStr};

/// A function from the points of a domain to ±1. It reads and prints as one character a point:
/// `1` for +1 and `0` for −1.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Target(BitVec<u64>);

impl Target {
    /// The uniformly random function on m points that is sample `index` of `seed`.
    pub fn random(m: usize, seed: u64, index: u64) -> Self {
        let mut stream = Stream::new(seed, Purpose::Target, index);
        Self::from_words((0..words::needed(m)).map(|_| stream.word()).collect(), m)
    }

    /// The number of points.
    pub fn m(&self) -> usize {
        self.0.len()
    }

    /// For each point, whether the function is +1 there.
    pub fn iter(&self) -> impl Iterator<Item = bool> + '_ {
        self.0.iter().by_vals()
    }

    /// The points on which two functions differ.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = usize> + 'a {
        self.iter()
            .zip(other.iter())
            .enumerate()
            .filter_map(|(point, (a, b))| (a != b).then_some(point))
    }

    #[doc(hidden)]
    pub fn is_positive(&self, point: usize) -> bool {
        words::get(self.words(), point)
    }

    #[doc(hidden)]
    pub fn from_words(words: Vec<u64>, m: usize) -> Self {
        let mut bits = BitVec::from_vec(words);
        bits.truncate(m);
        bits.set_uninitialized(false);
        Self(bits)
    }

    #[doc(hidden)]
    pub fn words(&self) -> &[u64] {
        self.0.as_raw_slice()
    }

    #[doc(hidden)]
    pub fn check_length(&self, m: usize) -> Result<()> {
        if self.m() != m {
            refuse!(
                "the target has {} values and the domain has {m} points; give one 0 or 1 for each point",
                self.m()
            );
        }
        Ok(())
    }
}

impl FromIterator<bool> for Target {
    fn from_iter<I: IntoIterator<Item = bool>>(values: I) -> Self {
        let mut bits: BitVec<u64> = values.into_iter().collect();
        bits.set_uninitialized(false);
        Self(bits)
    }
}

impl FromStr for Target {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let is_stray = |&(_, character): &(usize, char)| !matches!(character, '0' | '1');
        if let Some((place, character)) = (1..).zip(text.chars()).find(is_stray) {
            refuse!(
                "character {place} of the target is {character:?}; write 1 for +1 and 0 for −1 at each point, with nothing between"
            );
        }
        Ok(text.bytes().map(|digit| digit == b'1').collect())
    }
}

impl fmt::Display for Target {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(
            &self
                .iter()
                .map(|positive| if positive { '1' } else { '0' })
                .collect::<String>(),
        )
    }
}

crate::exact::stored_as_text!(Target);

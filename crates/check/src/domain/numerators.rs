//! A list of integers that spends a machine word on each, unless one of them needs more.

use dashu_base::BitTest;
use dashu_int::IBig;
use std::borrow::Cow;
use std::cmp::Ordering;
use std::hash::BuildHasher;
use std::ops::Range;

/// Equal lists have the same variant: `Large` holds at least one value that no `i64` does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Numerators {
    Small(Vec<i64>),
    Large(Vec<IBig>),
}

impl Numerators {
    pub fn len(&self) -> usize {
        match self {
            Self::Small(values) => values.len(),
            Self::Large(values) => values.len(),
        }
    }

    pub fn get(&self, index: usize) -> IBig {
        match self {
            Self::Small(values) => values[index].into(),
            Self::Large(values) => values[index].clone(),
        }
    }

    pub fn slice(&self, range: Range<usize>) -> Cow<'_, [IBig]> {
        match self {
            Self::Small(values) => values[range].iter().map(|&value| value.into()).collect(),
            Self::Large(values) => Cow::Borrowed(&values[range]),
        }
    }

    /// These stretches, one after the other.
    pub fn select(&self, ranges: impl Iterator<Item = Range<usize>>) -> Self {
        match self {
            Self::Small(values) => {
                let stretches: Vec<&[i64]> = ranges.map(|range| &values[range]).collect();
                Self::Small(stretches.concat())
            }
            Self::Large(values) => ranges.flat_map(|range| &values[range]).cloned().collect(),
        }
    }

    pub fn push(&mut self, value: IBig) {
        match (&mut *self, i64::try_from(&value)) {
            (Self::Small(values), Ok(small)) => values.push(small),
            _ => self.widen().push(value),
        }
    }

    /// `factor` is positive, so a large value stays large.
    pub fn multiply(&mut self, index: usize, factor: &IBig) {
        let product = self.get(index) * factor;
        match (&mut *self, i64::try_from(&product)) {
            (Self::Small(values), Ok(small)) => values[index] = small,
            _ => self.widen()[index] = product,
        }
    }

    fn widen(&mut self) -> &mut Vec<IBig> {
        if let Self::Small(values) = self {
            *self = Self::Large(values.iter().map(|&value| value.into()).collect());
        }
        match self {
            Self::Large(values) => values,
            Self::Small(_) => unreachable!("it was just widened"),
        }
    }

    /// The order of two stretches, as of words in a dictionary.
    pub fn compare(&self, first: Range<usize>, second: Range<usize>) -> Ordering {
        match self {
            Self::Small(values) => values[first].cmp(&values[second]),
            Self::Large(values) => values[first].cmp(&values[second]),
        }
    }

    pub fn hash(&self, range: Range<usize>, hasher: &impl BuildHasher) -> u64 {
        match self {
            Self::Small(values) => hasher.hash_one(&values[range]),
            Self::Large(values) => hasher.hash_one(&values[range]),
        }
    }

    pub fn bytes(&self) -> usize {
        match self {
            Self::Small(values) => size_of_val(&values[..]),
            Self::Large(values) => values.iter().map(|value| bytes_of(value.bit_len())).sum(),
        }
    }
}

/// What an [`IBig`] of so many bits takes. Up to two words stand in the value itself.
pub fn bytes_of(bits: usize) -> usize {
    const ALLOCATION: usize = 32;
    size_of::<IBig>() + if bits > 128 { ALLOCATION + bits / 7 } else { 0 }
}

impl FromIterator<IBig> for Numerators {
    fn from_iter<I: IntoIterator<Item = IBig>>(values: I) -> Self {
        let mut list = Self::Small(Vec::new());
        values.into_iter().for_each(|value| list.push(value));
        list
    }
}

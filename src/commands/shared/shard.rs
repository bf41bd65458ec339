//! A share of a run's work.

use crate::error::{Error, Result, quoted, refuse};
use crate::limits;
use std::{fmt, str::FromStr};

/// Shard I of N, written `I/N`. It owns the tasks whose index leaves the remainder I − 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shard {
    number: usize,
    count: usize,
}

impl Shard {
    /// Shard `number` of `count`, from 1.
    pub fn new(number: usize, count: usize) -> Result<Self> {
        format!("{number}/{count}").parse()
    }

    /// Which shard this is, from 1.
    pub fn number(self) -> usize {
        self.number
    }

    /// The number of shards in its run.
    pub fn count(self) -> usize {
        self.count
    }

    /// All the shards of its run, in order.
    pub fn siblings(self) -> impl Iterator<Item = Self> {
        (1..=self.count).map(move |number| Self { number, ..self })
    }

    /// A name for its folder, such as `shard-3-of-8`.
    pub fn label(self) -> String {
        format!("shard-{}-of-{}", self.number, self.count)
    }

    /// The indices below `tasks` that `shard` owns, which are all of them if there is none.
    pub(crate) fn tasks(shard: Option<Self>, tasks: usize) -> impl ExactSizeIterator<Item = usize> {
        let (first, step) = shard.map_or((0, 1), |shard| (shard.number - 1, shard.count));
        (first..tasks).step_by(step)
    }

    /// The sentence that ends its page.
    pub(crate) fn advice(self) -> String {
        format!("This is shard {self}; `merge` joins it with the others.")
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text
            .split_once('/')
            .map(|(number, count)| (number.trim().parse(), count.trim().parse()))
        {
            Some((Ok(number), Ok(count)))
                if (1..=count).contains(&number) && count <= limits::SHARDS =>
            {
                Ok(Self { number, count })
            }
            _ => refuse!(
                "{} is not a shard; write I/N with 1 ≤ I ≤ N ≤ {}, as 3/8",
                quoted(text),
                limits::SHARDS
            ),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}/{}", self.number, self.count)
    }
}

crate::exact::stored_as_text!(Shard);

//! S_n held in memory.

use super::listing::Listing;
use crate::bits::words;
use crate::control::Context;
use crate::domain::{Domain, Target};
use crate::error::{Result, refuse};
use crate::network::Readout;
use rayon::prelude::*;

/// The set S_n = sgn span_n P_d(X), or its like in another output class, on a domain
/// of distinct points.
pub struct FunctionSet {
    points: usize,
    /// The members' masks end to end, ascending.
    masks: Vec<u64>,
}

impl FunctionSet {
    /// Lists S_n. A set that would not fit in half the memory, or would take more than an hour
    /// of one core, is refused at once.
    pub fn new(domain: &Domain, n: usize) -> Result<Self> {
        Self::for_readout(domain, n, Readout::Plain)
    }

    /// The same for the networks of `n` units in an output class.
    pub fn for_readout(domain: &Domain, n: usize, readout: Readout) -> Result<Self> {
        if n == 0 || domain.distinct().m() != domain.m() {
            refuse!(
                "a set of functions needs at least one unit and distinct points; see `Domain::distinct`"
            );
        }
        let (context, width) = (Context::default(), words::needed(domain.m()));
        let listing = Listing::new(domain, n, readout, 3600.0, &context)?;
        context.reserve(
            listing.forecast().members * (16 + 16 * width) as f64,
            &format!("holding S_{n}"),
            "lower `n`",
        )?;
        let parts =
            listing.gather(|part: &mut Vec<u64>, member| part.extend_from_slice(member.words()))?;
        let mut members: Vec<&[u64]> = parts
            .iter()
            .flat_map(|part| part.chunks_exact(width))
            .collect();
        members.par_sort_unstable();
        Ok(Self {
            points: domain.m(),
            masks: members.concat(),
        })
    }

    fn members(&self) -> std::slice::ChunksExact<'_, u64> {
        self.masks.chunks_exact(words::needed(self.points))
    }

    /// The number of members, which is at least 2.
    pub fn card(&self) -> usize {
        self.members().len()
    }

    /// Whether `function` is a member.
    pub fn contains(&self, function: &Target) -> bool {
        let member = |index| {
            self.members()
                .nth(index)
                .expect("the index is below the size")
        };
        let (mut low, mut high) = (0, self.card());
        while low + 1 < high {
            let middle = low.midpoint(high);
            *(if member(middle) <= function.words() {
                &mut low
            } else {
                &mut high
            }) = middle;
        }
        function.m() == self.points && member(low) == function.words()
    }

    /// The members, in a fixed order.
    pub fn iter(&self) -> impl Iterator<Item = Target> + '_ {
        self.members()
            .map(|mask| Target::from_words(mask.to_vec(), self.points))
    }

    /// The distance from `function` to the set, and the first member at that distance.
    pub fn nearest(&self, function: &Target) -> Result<(usize, Target)> {
        function.check_length(self.points)?;
        let distances = self
            .members()
            .map(|mask| (words::distance(mask, function.words()), mask));
        let (distance, mask) = distances.min().expect("the constants are members");
        Ok((distance, Target::from_words(mask.to_vec(), self.points)))
    }
}

//! The exact distribution of the distance over all 2^m functions.
//!
//! The functions within t of the set grow from those within t − 1 by one flip. The cube is taken a
//! slice at a time: with the high points fixed, a member enters the slice at the step that equals
//! its distance on them. So slices are independent, and each fits the caches.

use super::listing::Listing;
use crate::control::Context;
use crate::domain::Target;
use crate::error::{Result, refuse};
use rayon::prelude::*;

/// Distributions are computed up to this many points.
pub const MOST_POINTS: usize = 32;
const SLICE_POINTS: usize = 23;

/// How far every function is from a set.
#[derive(Clone, Debug, PartialEq)]
pub struct Histogram {
    /// The number of functions at distance 0, 1, …, up to the covering radius.
    pub counts: Vec<u64>,
    /// The first function at the covering radius.
    pub hardest: Target,
}

/// Within a word, the bits whose index has a 0 in each binary place.
const LOWER_HALVES: [u64; 6] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0f0f_0f0f_0f0f_0f0f,
    0x00ff_00ff_00ff_00ff,
    0x0000_ffff_0000_ffff,
    0x0000_0000_ffff_ffff,
];

/// Sets `wider` to the functions within one flip of `ball`, on `points` points.
fn widen(ball: &[u64], wider: &mut [u64], points: usize) {
    let in_word = |place: usize, word: u64| {
        (word & LOWER_HALVES[place]) << (1 << place) | word >> (1 << place) & LOWER_HALVES[place]
    };
    let valid = u64::MAX >> (64 - (1 << points.min(6)));
    for (wider, &word) in wider.iter_mut().zip(ball) {
        *wider = (0..6).fold(word, |all, place| all | in_word(place, word)) & valid;
    }
    for stride in (6..points).map(|point| 1 << (point - 6)) {
        for (wider, ball) in wider
            .chunks_exact_mut(2 * stride)
            .zip(ball.chunks_exact(2 * stride))
        {
            let (low, high) = wider.split_at_mut(stride);
            low.iter_mut()
                .zip(&ball[stride..])
                .for_each(|(wider, word)| *wider |= word);
            high.iter_mut()
                .zip(ball)
                .for_each(|(wider, word)| *wider |= word);
        }
    }
}

/// The counts in one slice, and its first hardest function. `groups` has the members' low points
/// for each value of the high ones.
fn slice(
    groups: &[&[u32]],
    high: usize,
    points: usize,
    context: &Context,
) -> Result<(Vec<u64>, u64)> {
    let mut ball = vec![0u64; 1 << points.saturating_sub(6)];
    let (mut wider, mut counts, mut covered) = (ball.clone(), Vec::new(), 0);
    loop {
        context.check()?;
        widen(&ball, &mut wider, points);
        let entering = groups
            .iter()
            .enumerate()
            .filter(|(group, _)| (group ^ high).count_ones() as usize == counts.len());
        for member in entering
            .flat_map(|(_, members)| *members)
            .map(|&member| member as usize % (1 << points))
        {
            wider[member / 64] |= 1 << (member % 64);
        }
        let within: u64 = wider.iter().map(|word| u64::from(word.count_ones())).sum();
        counts.push(within - covered);
        if within == 1 << points {
            let word = ball
                .iter()
                .position(|&word| word != u64::MAX)
                .expect("the ball before was not full");
            return Ok((
                counts,
                (high << points) as u64 + 64 * word as u64 + u64::from(ball[word].trailing_ones()),
            ));
        }
        covered = within;
        std::mem::swap(&mut ball, &mut wider);
    }
}

impl Histogram {
    /// Refuses a domain that is too large, before any work.
    pub fn check_size(m: usize) -> Result<()> {
        if m > MOST_POINTS {
            refuse!(
                "`histogram` visits all 2^m functions and takes at most {MOST_POINTS} points, not {m}; the main command samples them"
            );
        }
        Ok(())
    }

    pub fn new(listing: &Listing, m: usize, context: &Context) -> Result<Self> {
        Self::sliced(listing, m, m.min(SLICE_POINTS), context)
    }

    pub(super) fn sliced(
        listing: &Listing,
        m: usize,
        low_points: usize,
        context: &Context,
    ) -> Result<Self> {
        Self::check_size(m)?;
        let slices = (rayon::current_num_threads() << low_points >> 2) as f64;
        context.reserve(
            listing.forecast().members * 16.0 + slices,
            "the histogram",
            "lower `n`",
        )?;
        let mut members = listing
            .gather(|part: &mut Vec<u32>, member| part.push(member.words()[0] as u32))?
            .concat();
        members.par_sort_unstable();
        let start =
            |high: u64| members.partition_point(|&member| u64::from(member) >> low_points < high);
        let groups: Vec<&[u32]> = (0..1 << (m - low_points))
            .map(|high| &members[start(high)..start(high + 1)])
            .collect();
        let slices: Vec<_> = (0..groups.len())
            .into_par_iter()
            .map(|high| slice(&groups, high, low_points, context))
            .collect::<Result<_>>()?;
        let (longest, hardest) = slices
            .iter()
            .rev()
            .max_by_key(|(counts, _)| counts.len())
            .expect("there is a slice");
        let counts = (0..longest.len())
            .map(|distance| {
                slices
                    .iter()
                    .filter_map(|(counts, _)| counts.get(distance))
                    .sum()
            })
            .collect();
        Ok(Self {
            counts,
            hardest: Target::from_words(vec![*hardest], m),
        })
    }
}

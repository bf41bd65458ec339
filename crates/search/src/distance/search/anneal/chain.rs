//! What the moves of all classes share.

use crate::bits::{Block, Simd, Weight, words};
use crate::control::Stream;
use crate::distance::search::variables::Variables;

/// A network that moves. Its costs are divided to fit 16 bits.
pub trait Chain {
    /// Makes a move that raises the cost by at most `slack`. Returns the new cost and the work done.
    fn step(&mut self, simd: impl Simd, slack: u32, stream: &mut Stream) -> (u32, usize);
    /// Each unit after its output weight, and the bias.
    fn network(&self) -> (Vec<(i32, usize)>, i32);
}

/// Clears the bits of `choices` that stand for no unit, and counts the others.
#[inline(always)]
pub fn count_choices(choices: &mut [u64], variables: &Variables) -> usize {
    choices[choices.len() - 1] &= u64::MAX >> (variables.units.wrapping_neg() % 64);
    words::count(choices)
}

/// A point and its cost.
pub type Stake = (u32, Weight);

/// For each unit of one word, the cost of those of the points that it gets right.
#[inline(always)]
pub fn saved(simd: impl Simd, variables: &Variables, word: usize, points: &[Stake]) -> Block {
    let right = variables.right(word);
    simd.loads(
        points
            .iter()
            .map(|(point, cost)| (&right[*point as usize], cost)),
    )
}

//! Disjoint pairs of nearby points with opposite labels. Few hyperplanes pass between the two of
//! a pair, which is what makes a random target hard. Any pairs give valid bounds; close ones give good bounds.

use super::coordinates::Coordinates;
use super::problem::Problem;
use crate::control::{Context, Stream};
use itertools::{Itertools, iproduct};

pub type Pair = [usize; 2];

/// Pairs are matched within cells of this many points.
const CELL: usize = 512;

/// Greedy matching, the closest pair first. The longest tenth is left out: those are cut so
/// easily that they weaken a bound.
pub fn matched(coordinates: &Coordinates, problem: &Problem, context: &Context) -> Vec<Pair> {
    let mut taken = vec![false; problem.len()];
    let mut pairs = Vec::new();
    let counted = (0..problem.len())
        .filter(|&point| problem.weights[point] > 0)
        .collect();
    for cell in coordinates
        .cells(counted, CELL)
        .into_iter()
        .take_while(|_| !context.stopped())
    {
        let (positive, negative): (Vec<usize>, Vec<usize>) =
            cell.iter().partition(|&&point| problem.is_positive(point));
        let candidates = iproduct!(positive, negative).map(|(a, b)| {
            (
                coordinates.squared_distance(a, b).to_bits(),
                a as u32,
                b as u32,
            )
        });
        for (length, a, b) in candidates.sorted_unstable() {
            let pair = [a as usize, b as usize];
            if !taken[pair[0]] && !taken[pair[1]] {
                (taken[pair[0]], taken[pair[1]]) = (true, true);
                pairs.push((length, pair));
            }
        }
    }
    let kept = pairs.len() - pairs.len() / 10;
    pairs
        .into_iter()
        .sorted_unstable()
        .take(kept)
        .map(|(_, pair)| pair)
        .collect()
}

/// Deals the closest pairs at random into as many whole blocks of `size` pairs as they fill.
/// In a block, points 2j and 2j + 1 are a pair.
pub fn deal(pairs: &[Pair], size: usize, stream: &mut Stream) -> Vec<Vec<usize>> {
    let mut dealt = pairs[..pairs.len() / size * size].to_vec();
    stream.shuffle(&mut dealt);
    dealt.chunks(size).map(|block| block.concat()).collect()
}

//! Pairs of nearby points with opposite labels. Few hyperplanes pass between the two of a pair,
//! which is what makes a random target hard. Any pairs give valid bounds; close ones give good ones.

use super::coordinates::Coordinates;
use super::problem::Problem;
use crate::control::{Context, Stream};
use crate::distance::tuning::weights::{CELL, SHORT};
use itertools::{Itertools, iproduct};
use rayon::prelude::*;

/// A point labelled +1, and then one labelled −1.
pub type Pair = [u32; 2];

/// Disjoint pairs, the closest first. The longest tenth is left out: those are parted so easily
/// that they weaken a bound.
pub fn matched(coordinates: &Coordinates, problem: &Problem, context: &Context) -> Vec<Pair> {
    let mut is_free = problem
        .weights
        .iter()
        .map(|&weight| weight > 0)
        .collect_vec();
    let mut pairs = Vec::new();
    // The second pass matches what each cell had too many of.
    for _ in 0..2 {
        let free = is_free.iter().positions(|&is_free| is_free).collect();
        let cells = coordinates.cells(free, CELL, context);
        let unstopped = cells.par_iter().filter(|_| !context.stopped());
        pairs.par_extend(unstopped.flat_map_iter(|cell| greedy(coordinates, problem, cell)));
        for &point in pairs.iter().flat_map(|(_, pair)| pair) {
            is_free[point as usize] = false;
        }
    }
    pairs.sort_unstable();
    let short = pairs.partition_point(|&(square, _)| square < (SHORT * SHORT).to_bits());
    pairs.truncate(short.max(pairs.len() - pairs.len() / 10));
    pairs.into_iter().map(|(_, pair)| pair).collect()
}

/// The leading bits of a squared length, so that rounding seldom parts the equal lengths of a grid.
fn coarse(square: f32) -> u32 {
    square.to_bits() & !0x7fff
}

/// Matches the closest pair first. Each pair comes with the bits of its squared length.
fn greedy(coordinates: &Coordinates, problem: &Problem, cell: &[usize]) -> Vec<(u32, Pair)> {
    let (positive, negative): (Vec<u16>, Vec<u16>) =
        (0..cell.len() as u16).partition(|&place| problem.is_positive(cell[usize::from(place)]));
    let chart = coordinates.chart(cell);
    let measured = |(p, q): (u16, u16)| {
        let gaps = chart.iter().map(|x| x[usize::from(p)] - x[usize::from(q)]);
        let square: f32 = gaps.map(|gap| gap * gap).sum();
        u64::from(coarse(square)) << 32 | u64::from(p) << 16 | u64::from(q)
    };
    let mut is_taken = vec![false; cell.len()];
    let mut pairs = Vec::new();
    for key in iproduct!(positive, negative)
        .map(measured)
        .sorted_unstable()
    {
        let [p, q] = [key >> 16, key].map(|bits| usize::from(bits as u16));
        if !is_taken[p] && !is_taken[q] {
            (is_taken[p], is_taken[q]) = (true, true);
            pairs.push(((key >> 32) as u32, [cell[p] as u32, cell[q] as u32]));
        }
    }
    pairs
}

/// Each point with its `count` nearest of the other label, the closest pair first.
pub fn nearest(
    columns: &[Vec<f32>],
    problem: &Problem,
    count: usize,
    context: &Context,
) -> Vec<Pair> {
    let mut pairs = Vec::new();
    for label in [true, false] {
        let counted = (0..problem.len()).filter(|&point| problem.weights[point] > 0);
        let (own, others): (Vec<usize>, Vec<usize>) =
            counted.partition(|&point| problem.is_positive(point) == label);
        let gathered = |column: &Vec<f32>| others.iter().map(|&other| column[other]).collect_vec();
        let others_columns = columns.iter().map(gathered).collect_vec();
        for point in own.into_iter().take_while(|_| !context.stopped()) {
            let mut squares = vec![0f32; others.len()];
            for (column, others) in columns.iter().zip(&others_columns) {
                for (square, other) in squares.iter_mut().zip(others) {
                    *square += (column[point] - other) * (column[point] - other);
                }
            }
            let measured = squares.iter().copied().map(coarse).zip(&others);
            for (square, &other) in measured.k_smallest_relaxed(count) {
                let ends = if label {
                    [point, other]
                } else {
                    [other, point]
                };
                pairs.push((square, ends.map(|end| end as u32)));
            }
        }
    }
    pairs.sort_unstable();
    pairs.into_iter().map(|(_, pair)| pair).dedup().collect()
}

/// Deals the closest pairs at random into as many whole hands of `size` pairs as they fill. In a
/// hand, points 2j and 2j + 1 are a pair.
pub fn deal(pairs: &[Pair], size: usize, stream: &mut Stream) -> Vec<Vec<usize>> {
    let mut dealt = pairs[..pairs.len() / size * size].to_vec();
    stream.shuffle(&mut dealt);
    let points = |hand: &[Pair]| hand.iter().flatten().map(|&point| point as usize).collect();
    dealt.chunks(size).map(points).collect()
}

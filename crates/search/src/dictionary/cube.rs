//! The units of a Boolean cube, from its symmetry: each threshold function, with its inputs in every
//! order and with every sign.
//!
//! By Chow's theorem no other function has the Chow parameters of a threshold function. So a flip
//! is a wall exactly if its parameters, up to that symmetry, are those of one on the list.

use crate::gate::{self, Vote};
use hashbrown::HashSet;
use itertools::Itertools;
use rayon::prelude::*;

/// A function on the corners, with bit x for the corner whose coordinates are the bits of x.
type Table = u64;

pub struct Cube {
    d: usize,
    /// The corner at which each point stands.
    corners: Vec<usize>,
}

impl Cube {
    pub const MOST_DIMENSIONS: usize = gate::MOST_INPUTS;

    pub fn new(corners: Vec<usize>) -> Self {
        let d = corners.len().ilog2() as usize;
        Self { d, corners }
    }

    fn votes(&self) -> impl Iterator<Item = &'static Vote> + use<> {
        (1..=self.d).flat_map(gate::votes)
    }

    /// The distinct ways to give the weights of `vote` to the axes.
    fn placings(&self, vote: &Vote) -> impl Iterator<Item = Vec<u32>> {
        let weights = vote.weights.iter().copied().pad_using(self.d, |_| 0);
        weights.permutations(self.d).unique()
    }

    /// At least the number of units.
    pub fn most_units(&self) -> f64 {
        let factorial = |count: usize| (1..=count).product::<usize>();
        let orbit = |vote: &Vote| {
            let runs = vote.weights.iter().dedup_with_count();
            let alike: usize = runs.map(|(count, _)| factorial(count)).product();
            let inputs = vote.weights.len();
            (factorial(self.d) / alike / factorial(self.d - inputs)) << inputs
        };
        (2 + self.votes().map(orbit).sum::<usize>()) as f64
    }

    fn table(&self, is_positive: impl Fn(usize) -> bool) -> Table {
        let bit = |corner| u64::from(is_positive(corner)) << corner;
        (0..self.corners.len()).map(bit).sum()
    }

    fn chow_parameters(&self, table: Table) -> (u32, Vec<u32>) {
        let ones = table.count_ones();
        let lean = |axis| (2 * (table & low_half(axis)).count_ones()).abs_diff(ones);
        (ones, (0..self.d).map(lean).sorted_unstable().collect())
    }

    /// Lists of units, each followed by its walls. Every unit that is −1 on point 0 is in one.
    pub fn records(&self) -> Vec<Vec<u64>> {
        let table = |weights: &[u32], quota| self.table(|x| gate::weight_of(weights, x) >= quota);
        let constant = |quota| Vote {
            weights: Vec::new(),
            quota,
        };
        let votes = self
            .votes()
            .cloned()
            .chain([0, 1].map(constant))
            .collect_vec();
        let parameters = |vote: &Vote| self.chow_parameters(table(&vote.weights, vote.quota));
        let known: HashSet<_> = votes.iter().map(parameters).collect();
        let in_point_order = self.reordering();
        let orbit = |vote: &Vote| {
            let first = table(&vote.weights, vote.quota);
            let walls = self.table(|x| known.contains(&self.chow_parameters(first ^ 1 << x)));
            let mut records = Vec::new();
            for weights in self.placings(vote) {
                let axes = (0..self.d).sorted_by_key(|&axis| std::cmp::Reverse(weights[axis]));
                let axes = axes.collect_vec();
                let source = |x: usize| axes.iter().rfold(0, |y, axis| y << 1 | x >> axis & 1);
                let mut pair =
                    [first, walls].map(|table| self.table(|x| table >> source(x) & 1 == 1));
                // The signs of the inputs, in Gray code.
                for step in 0..1usize << vote.weights.len() {
                    if step > 0 {
                        let axis = axes[step.trailing_zeros() as usize];
                        pair = pair.map(|table| mirrored(table, axis));
                    }
                    if pair[0] >> self.corners[0] & 1 == 0 {
                        records.extend(pair.map(&in_point_order));
                    }
                }
            }
            records
        };
        votes.par_iter().map(orbit).collect()
    }

    /// From a table to a mask of the points, a byte at a time.
    fn reordering(&self) -> impl Fn(Table) -> u64 {
        let of_byte = |place: usize| {
            let table = ((place % 256) as u64) << (place / 256 * 8);
            self.table(|point| table >> self.corners[point] & 1 == 1)
        };
        let masks = (0..8 * 256).map(of_byte).collect_vec();
        move |table| {
            let bytes = table.to_le_bytes().into_iter().zip(masks.chunks_exact(256));
            bytes.map(|(byte, masks)| masks[usize::from(byte)]).sum()
        }
    }
}

/// The corners at which `axis` is 0.
fn low_half(axis: usize) -> Table {
    u64::MAX / ((1 << (1 << axis)) + 1)
}

fn mirrored(table: Table, axis: usize) -> Table {
    let (low, shift) = (low_half(axis), 1 << axis);
    (table & low) << shift | table >> shift & low
}

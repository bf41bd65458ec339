//! The units as masks of a fixed length, whose weight is the cost of the points that they get wrong.

use crate::bits::{Mask, Scale, words};
use crate::distance::search::solution::Solution;
use crate::distance::search::variables::Variables;
use dashu_int::IBig;
use itertools::Itertools;
use std::sync::Arc;

/// Which point each bit of a mask stands for. A point has a bit for each one in the binary digits
/// of its weight, and the bits of one word share a digit.
pub struct Layout {
    /// For each word, its digit and its points. Empty when every weight is 1.
    weighted: Vec<(u32, Vec<usize>)>,
    points: usize,
}

impl Layout {
    pub fn new(costs: &[u32]) -> Self {
        let mut weighted = Vec::new();
        if costs.iter().any(|&weight| weight != 1) {
            for digit in 0..u32::BITS {
                let points = costs
                    .iter()
                    .positions(|weight| weight >> digit & 1 == 1)
                    .collect_vec();
                weighted.extend(points.chunks(64).map(|chunk| (digit, chunk.to_vec())));
                if weighted.is_empty() {
                    weighted.push((0, Vec::new()));
                }
            }
        }
        Self {
            weighted,
            points: costs.len(),
        }
    }

    pub fn width(&self) -> usize {
        if self.weighted.is_empty() {
            words::needed(self.points)
        } else {
            self.weighted.len()
        }
    }

    fn mask<const W: usize>(&self, points: &[u64]) -> Mask<W> {
        if self.weighted.is_empty() {
            return Mask::padded(points);
        }
        let word = |(_, members): &(u32, Vec<usize>)| {
            members.iter().rev().fold(0, |word, &point| {
                word << 1 | u64::from(words::get(points, point))
            })
        };
        Mask(std::array::from_fn(|index| {
            self.weighted.get(index).map_or(0, word)
        }))
    }
}

pub struct Candidates<const W: usize> {
    variables: Arc<Variables>,
    pub wrong: Vec<Mask<W>>,
    pub everything: Mask<W>,
    /// The points labelled −1, which a tie gets wrong.
    pub negative: Mask<W>,
    pub scale: Scale<W>,
}

impl<const W: usize> Candidates<W> {
    pub fn new(variables: &Arc<Variables>, layout: &Layout) -> Self {
        let everything = layout.mask(&words::full(variables.points()));
        let digit = |word: usize| layout.weighted.get(word).map_or(0, |(digit, _)| *digit);
        Self {
            variables: variables.clone(),
            wrong: (0..variables.units)
                .map(|unit| layout.mask(variables.wrong(unit)))
                .collect(),
            everything,
            negative: everything & !layout.mask(&variables.positive),
            scale: Scale::new(std::array::from_fn(digit)),
        }
    }

    /// The network of these weights and masks.
    pub fn found(&self, units: impl IntoIterator<Item = (u32, Mask<W>)>) -> Solution {
        let unit = |(weight, mask): (u32, Mask<W>)| {
            let place = self.wrong.iter().position(|&wrong| wrong == mask);
            (weight.into(), place.expect("the mask is a candidate's"))
        };
        Solution::new(
            &self.variables,
            units.into_iter().map(unit).collect(),
            IBig::ZERO,
        )
    }
}

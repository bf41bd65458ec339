//! The units worth searching, as masks of the points that they get wrong.
//!
//! Gates are monotone. So a unit that is wrong on one of its walls can be replaced, in any
//! network, by its neighbour across that wall at no cost, and only units that are right on all
//! their walls are needed.

use super::Found;
use crate::bits::{Columns, Mask, Pattern, Scale, Simd, words};
use crate::dictionary::Dictionary;
use crate::distance::problem::Problem;
use itertools::Itertools;

/// Which point each bit of a mask stands for. A point has a bit for each one in the binary digits
/// of its weight, and the bits of one word share a digit.
pub struct Layout {
    /// For each word, its digit and its points. Empty when every weight is 1.
    weighted: Vec<(u32, Vec<usize>)>,
    points: usize,
}

impl Layout {
    pub fn new(problem: &Problem) -> Self {
        let mut weighted = Vec::new();
        if problem.weights.iter().any(|&weight| weight != 1) {
            for digit in 0..u32::BITS {
                let points = problem
                    .weights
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
            points: problem.len(),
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
    pub wrong: Columns<W>,
    /// Each candidate's position in the dictionary, ascending.
    pub origins: Vec<usize>,
    pub everything: Mask<W>,
    /// The points labelled −1, which a tie gets wrong.
    pub negative: Mask<W>,
    pub scale: Scale<W>,
    pub typical_weight: f64,
}

impl<const W: usize> Candidates<W> {
    pub fn new(
        simd: impl Simd,
        dictionary: &Dictionary,
        problem: &Problem,
        layout: &Layout,
    ) -> Self {
        let right_on_walls = problem
            .positive
            .iter()
            .map(|&values| Pattern {
                values,
                always: 0,
                at_walls: u64::MAX,
            })
            .collect_vec();
        let origins: Vec<usize> = simd.enter(
            #[inline(always)]
            || {
                dictionary
                    .matching(simd, &right_on_walls, 0, &mut Vec::new())
                    .iter()
                    .map(|&index| index as usize)
                    .collect()
            },
        );
        let mut differences = problem.positive.clone();
        let wrong_points = |&index: &usize| {
            differences.iter_mut().enumerate().for_each(|(word, bits)| {
                *bits = dictionary.unit_word(index, word) ^ problem.positive[word]
            });
            layout.mask(&differences)
        };
        let everything = layout.mask(&words::full(problem.len()));
        Self {
            wrong: Columns::new(&origins.iter().map(wrong_points).collect_vec()),
            origins,
            everything,
            negative: everything & !layout.mask(&problem.positive),
            scale: Scale::new(std::array::from_fn(|word| {
                layout.weighted.get(word).map_or(0, |(digit, _)| *digit)
            })),
            typical_weight: problem.typical_weight(),
        }
    }

    pub fn best_single(&self) -> Found {
        let costs = self.wrong.iter().map(|wrong| self.scale.weigh(wrong));
        let (cost, &origin) = costs
            .zip(&self.origins)
            .min()
            .expect("a best unit is undominated");
        Found {
            cost,
            units: vec![(1, origin)],
        }
    }

    /// The network of these weights and masks.
    pub fn found(&self, cost: u32, units: impl IntoIterator<Item = (u32, Mask<W>)>) -> Found {
        let origin = |mask| {
            self.origins[self
                .wrong
                .iter()
                .position(|wrong| wrong == mask)
                .expect("the mask is a candidate's")]
        };
        Found {
            cost,
            units: units
                .into_iter()
                .map(|(weight, mask)| (weight, origin(mask)))
                .collect(),
        }
    }
}

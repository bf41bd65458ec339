//! Pairs with whole weights, listed by point.

use crate::distance::pairs::Pair;

pub struct Graph {
    /// Whether a unit covers a pair that it parts in either direction, or only one that it gets right.
    pub either_way: bool,
    pub total: i64,
    /// Where each point's links start, and then where the last ends.
    starts: Vec<u32>,
    /// The other point of a pair, and the pair's weight.
    links: Vec<(u32, u32)>,
    positive: Vec<bool>,
}

impl Graph {
    pub fn new(points: usize, pairs: &[(Pair, u32)], either_way: bool) -> Self {
        let mut starts = vec![0; points + 1];
        let mut positive = vec![false; points];
        for &([p, q], _) in pairs {
            starts[p as usize] += 1;
            starts[q as usize] += 1;
            positive[p as usize] = true;
        }
        for point in 0..points {
            starts[point + 1] += starts[point];
        }
        let mut links = vec![(0, 0); 2 * pairs.len()];
        for &([p, q], weight) in pairs {
            for (from, to) in [(p, q), (q, p)] {
                starts[from as usize] -= 1;
                links[starts[from as usize] as usize] = (to, weight);
            }
        }
        Self {
            either_way,
            total: pairs.iter().map(|&(_, weight)| i64::from(weight)).sum(),
            starts,
            links,
            positive,
        }
    }

    pub fn points(&self) -> usize {
        self.positive.len()
    }

    /// The label of a point that is in some pair.
    #[inline(always)]
    pub fn is_positive(&self, point: usize) -> bool {
        self.positive[point]
    }

    #[inline(always)]
    pub fn links(&self, point: usize) -> &[(u32, u32)] {
        &self.links[self.starts[point] as usize..self.starts[point + 1] as usize]
    }

    /// The weight of a point's pairs.
    pub fn weight_at(&self, point: usize) -> i64 {
        let weights = self.links(point).iter().map(|&(_, weight)| weight);
        weights.map(i64::from).sum()
    }
}

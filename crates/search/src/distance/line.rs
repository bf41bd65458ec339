//! Exact distances for points on a line, by dynamic programming in O(mn).
//!
//! Each unit steps once, so a network of n units changes sign at most n times. With n even and n
//! changes, every unit flips between the two ends, so the sums there are opposite; having one
//! sign, both are 0, which is +1. Every other such labelling is a staircase of n units. With a
//! bias, or any other output, all labellings of n changes are.

use super::problem::Problem;
use crate::control::Context;
use crate::network::Readout;
use bitvec::vec::BitVec;

/// The cheapest labellings that start with one sign, where a run may be empty.
struct Programme {
    starts_positive: bool,
    /// `costs[k]`: the least cost so far, ending in run k.
    costs: Vec<u32>,
    /// For each point and run, whether the best way there comes from an earlier run.
    entered: BitVec<u64>,
}

impl Programme {
    fn solve(
        problem: &Problem,
        order: &[usize],
        changes: usize,
        starts_positive: bool,
        context: &Context,
    ) -> Option<Self> {
        let (mut costs, mut entered) = (
            vec![0u32; changes + 1],
            BitVec::repeat(false, order.len() * (changes + 1)),
        );
        let (words, mut bit) = (entered.as_raw_mut_slice(), 0);
        for (place, &point) in order.iter().enumerate() {
            if place % 4096 == 0 && context.stopped() {
                return None;
            }
            let prices = [
                problem.cost(point, starts_positive),
                problem.cost(point, !starts_positive),
            ];
            let mut least = u32::MAX;
            for (run, cost) in costs.iter_mut().enumerate() {
                words[bit / 64] |= u64::from(least < *cost) << (bit % 64);
                bit += 1;
                least = least.min(*cost);
                *cost = least + prices[run % 2];
            }
        }
        Some(Self {
            starts_positive,
            costs,
            entered,
        })
    }

    /// The least cost with at most `changes` changes, and the run that it ends in.
    fn best(&self, changes: usize) -> (u32, usize) {
        self.costs
            .iter()
            .copied()
            .zip(0..=changes)
            .min()
            .expect("there is a first run")
    }

    fn labels(&self, mut run: usize) -> Vec<bool> {
        let mut labels = vec![false; self.entered.len() / self.costs.len()];
        for (place, label) in labels.iter_mut().enumerate().rev() {
            *label = self.starts_positive == run.is_multiple_of(2);
            while self.entered[place * self.costs.len() + run] {
                run -= 1;
            }
        }
        labels
    }
}

/// The distances on a line for every n up to a limit.
pub struct Distances {
    programmes: [Programme; 2],
    readout: Readout,
}

impl Distances {
    /// `order` lists the points along the line. `None` if the run was stopped.
    pub fn new(
        problem: &Problem,
        order: &[usize],
        most_units: usize,
        readout: Readout,
        context: &Context,
    ) -> Option<Self> {
        let solve =
            |sign| Programme::solve(problem, order, most_units.min(order.len()), sign, context);
        let programmes = [solve(true)?, solve(false)?];
        Some(Self {
            programmes,
            readout,
        })
    }

    /// The memory that [`Self::new`] needs.
    pub fn bytes(points: usize, most_units: usize) -> f64 {
        points as f64 * (most_units.min(points) + 1) as f64 / 4.0
    }

    fn programme(&self, n: usize) -> &Programme {
        let [positive, negative] = &self.programmes;
        let may_start_negative = n % 2 == 1 || self.readout.is_closed_under_negation();
        if may_start_negative && negative.best(n).0 < positive.best(n).0 {
            negative
        } else {
            positive
        }
    }

    pub fn cost(&self, n: usize) -> u32 {
        self.programme(n).best(n).0
    }

    /// A nearest member of S_n, in the order of the line.
    pub fn labels(&self, n: usize) -> Vec<bool> {
        let programme = self.programme(n);
        programme.labels(programme.best(n).1)
    }
}

//! Runs subtasks in parallel, with a result that does not depend on their timing.
//!
//! Subtasks share the best cost only between rounds, and a tie goes to the first. A round counts
//! if its whole work fits the budget and is discarded otherwise, so stopping it early is unseen.

use super::branch::{Descent, Tree};
use crate::bits::Simd;
use crate::control::Context;
use crate::distance::search::solution::Solution;
use rayon::prelude::*;
use std::sync::atomic::{AtomicUsize, Ordering};

pub struct Rounds<'a> {
    /// The best network seen. It costs `cutoff`.
    pub found: Option<Solution>,
    pub cutoff: u32,
    pub spent: f64,
    budget: f64,
    /// Rounds start short, while the cutoff still falls, and grow to keep many cores busy.
    length: usize,
    context: &'a Context,
}

impl<'a> Rounds<'a> {
    pub fn new(cutoff: u32, budget: f64, context: &'a Context) -> Self {
        Self {
            found: None,
            cutoff,
            spent: 0.0,
            budget,
            length: 16,
            context,
        }
    }

    fn offer(&mut self, found: Solution) {
        if found.cost < self.cutoff {
            self.cutoff = found.cost;
            self.found = Some(found);
        }
    }

    /// Searches the subtasks of one gate. Returns whether all were finished.
    pub fn search<S: Simd, const W: usize>(&mut self, tree: &Tree<S, W>) -> bool {
        let subtasks = tree.subtasks(self.cutoff);
        let mut rest = subtasks.as_slice();
        while !rest.is_empty() && self.cutoff > 0 {
            let round;
            (round, rest) = rest.split_at(self.length.min(rest.len()));
            self.length = (2 * self.length).min(1 << 16);
            if !self.round(tree, round) {
                return false;
            }
        }
        true
    }

    fn round<S: Simd, const W: usize>(
        &mut self,
        tree: &Tree<S, W>,
        subtasks: &[super::branch::Tuple],
    ) -> bool {
        let (allowed, work) = (self.budget - self.spent, AtomicUsize::new(0));
        // Called after about a millisecond of work, and at the end of a subtask.
        let charge = |more: usize| {
            (work.fetch_add(more, Ordering::Relaxed) + more) as f64 <= allowed
                && !self.context.stopped()
        };
        let run = |scratch: &mut Vec<_>, &tuple| {
            let mut descent = Descent {
                cutoff: self.cutoff,
                found: None,
                work: 0,
                charge: &charge,
            };
            let is_finished = tree.run(tuple, &mut descent, scratch) && charge(descent.work);
            self.context.progress.subtask_ends();
            is_finished.then_some(descent.found)
        };
        self.context.progress.round_begins();
        let results: Option<Vec<_>> = subtasks
            .par_iter()
            .with_max_len(64)
            .map_init(|| tree.scratch(), run)
            .collect();
        let Some(results) = results else {
            self.spent = self.budget;
            return false;
        };
        self.spent += work.into_inner() as f64;
        results
            .into_iter()
            .flatten()
            .for_each(|found| self.offer(found));
        true
    }
}

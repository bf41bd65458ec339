//! One decision problem of the covering search: parallel branch and bound in deterministic rounds.
//!
//! In a round each stack of open nodes gets the same counted work, and stacks learn nothing from
//! each other. Their number follows the work spent, not the threads, so neither does the answer.

use super::Answer;
use super::constraints::Constraints;
use super::log::Log;
use super::node::Node;
use super::walk::Walk;
use crate::bits::Kernel;
use crate::certificate::Proof;
use crate::control::Context;
use crate::distance::search::rules::Rules;
use crate::distance::search::variables::Variables;
use crate::distance::tuning::search::{MOST_STACKS, ROUND_SHARE, slice};
use crate::error::Result;
use rayon::prelude::*;
use std::sync::Arc;

/// Is there a network of some number of units within some cost?
pub struct DecisionProblem {
    /// The open nodes. Each in a stack is a child of the one before.
    stacks: Vec<Vec<Node>>,
    is_begun: bool,
    pub spent: usize,
}

/// What the decision problems about one target share.
pub struct Covering<'a> {
    variables: Arc<Variables>,
    rules: Rules,
    context: &'a Context,
    /// The constraints of the last root. Good multipliers for one n and t are a good start for the next.
    root_constraints: Constraints,
}

impl<'a> Covering<'a> {
    pub fn new(variables: &Arc<Variables>, rules: Rules, context: &'a Context) -> Self {
        Self {
            variables: variables.clone(),
            rules,
            context,
            root_constraints: Constraints::default(),
        }
    }

    pub fn ask(&self, n: usize, cost: u32) -> DecisionProblem {
        let root = Node::root(&self.variables, n, cost, self.root_constraints.clone());
        DecisionProblem {
            stacks: vec![vec![root]],
            is_begun: false,
            spent: 0,
        }
    }

    /// Goes on with `problem` until it is answered or has had about `work` more. It visits at
    /// least one node.
    pub fn work_on(&mut self, problem: &mut DecisionProblem, work: f64) -> Answer {
        let end = problem.spent.saturating_add(work as usize);
        let slice = slice(self.variables.work_of_a_move());
        loop {
            let allowed = slice.min(end - problem.spent);
            let wanted = (problem.spent / ROUND_SHARE).min(end - problem.spent) / slice;
            problem.spread(wanted.min(MOST_STACKS));
            let mut cover = None;
            for (answer, work) in self.round(problem, allowed) {
                problem.spent += work;
                if let Answer::Cover(found) = answer {
                    cover.get_or_insert(found);
                }
            }
            problem.stacks.retain(|stack| !stack.is_empty());
            match cover {
                Some(found) => return Answer::Cover(found),
                None if problem.stacks.is_empty() => return Answer::Refuted,
                None if problem.spent >= end || self.context.stopped() => return Answer::Open,
                None => {}
            }
        }
    }

    fn round(&mut self, problem: &mut DecisionProblem, allowed: usize) -> Vec<(Answer, usize)> {
        let (variables, rules, context) = (&*self.variables, self.rules, self.context);
        if let [stack] = problem.stacks.as_mut_slice() {
            let mut walk = Walk::new(variables, rules, context, stack, allowed);
            if !std::mem::replace(&mut problem.is_begun, true) {
                walk.root_constraints = Some(&mut self.root_constraints);
            }
            return vec![Kernel::of(context).run(walk)];
        }
        let walk = |stack| {
            let outcome =
                Kernel::of(context).run(Walk::new(variables, rules, context, stack, allowed));
            context.progress.subtask_ends();
            outcome
        };
        context.progress.round_begins();
        problem
            .stacks
            .par_iter_mut()
            .with_max_len(1)
            .map(walk)
            .collect()
    }

    /// Decides on one thread, within about `work`, whether a network of `n` units costs `cost` or
    /// less. `sink` gets the proof part by part.
    pub fn refute(
        &mut self,
        n: usize,
        cost: u32,
        work: f64,
        sink: &mut dyn FnMut(Proof) -> Result<()>,
    ) -> Result<Answer> {
        let (mut log, mut problem) = (Log::default(), self.ask(n, cost));
        let (variables, context) = (&*self.variables, self.context);
        let mut root_constraints = Some(&mut self.root_constraints);
        loop {
            let mut walk = Walk::new(
                variables,
                self.rules,
                context,
                &mut problem.stacks[0],
                slice(variables.work_of_a_move()),
            );
            (walk.log, walk.root_constraints) = (Some(&mut log), root_constraints.take());
            let (answer, spent) = Kernel::of(context).run(walk);
            problem.spent += spent;
            context.check()?;
            sink(std::mem::take(&mut log.proof))?;
            if !matches!(answer, Answer::Open) || problem.spent as f64 >= work {
                return Ok(answer);
            }
        }
    }
}

impl DecisionProblem {
    /// Moves the nodes nearest the root to stacks of their own, until there are `wanted` stacks.
    fn spread(&mut self, wanted: usize) {
        while self.stacks.len() < wanted {
            let divisible = self.stacks.iter_mut().filter(|stack| stack.len() > 1);
            let Some(stack) = divisible.max_by_key(|stack| stack[0].units_left) else {
                return;
            };
            let node = stack.remove(0);
            self.stacks.push(vec![node]);
        }
    }
}

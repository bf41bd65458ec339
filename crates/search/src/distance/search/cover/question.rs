//! One question to the covering search, worked on in rounds.
//!
//! In a round each stack of open nodes gets the same counted work, and stacks learn nothing from
//! each other. Their number follows the work spent, not the threads, so neither does the answer.

use super::Answer;
use super::log::Log;
use super::node::Node;
use super::rows::Rows;
use super::walk::Walk;
use crate::bits::Kernel;
use crate::certificate::Proof;
use crate::control::Context;
use crate::distance::search::items::Items;
use crate::distance::search::rules::Rules;
use crate::error::Result;
use rayon::prelude::*;
use std::sync::Arc;

/// The work of one stack in one round: a millisecond or two.
const SLICE: usize = 6_000_000;
/// A round is at most this part of the work before it, as its other stacks are wasted if one finds
/// a cover.
const ROUND_SHARE: usize = 8;
const MOST_STACKS: usize = 256;

/// Is there a network of some number of units within some cost?
pub struct Question {
    /// The open nodes. Each in a stack is a child of the one before.
    stacks: Vec<Vec<Node>>,
    is_begun: bool,
    pub spent: usize,
}

/// What the questions about one target share.
pub struct Covering<'a> {
    items: Arc<Items>,
    rules: Rules,
    context: &'a Context,
    /// The rows of the last root. Good weights for one n and t are a good start for the next.
    root_rows: Rows,
}

impl<'a> Covering<'a> {
    pub fn new(items: &Arc<Items>, rules: Rules, context: &'a Context) -> Self {
        Self {
            items: items.clone(),
            rules,
            context,
            root_rows: Rows::default(),
        }
    }

    pub fn ask(&self, n: usize, cost: u32) -> Question {
        let root = Node::root(&self.items, n, cost, self.root_rows.clone());
        Question {
            stacks: vec![vec![root]],
            is_begun: false,
            spent: 0,
        }
    }

    /// Goes on with `question` until it is answered or has had about `work` more. It visits at
    /// least one node.
    pub fn work_on(&mut self, question: &mut Question, work: f64) -> Answer {
        let end = question.spent.saturating_add(work as usize);
        loop {
            let allowed = SLICE.min(end - question.spent);
            let wanted = (question.spent / ROUND_SHARE).min(end - question.spent) / SLICE;
            question.spread(wanted.min(MOST_STACKS));
            let mut cover = None;
            for (answer, work) in self.round(question, allowed) {
                question.spent += work;
                if let Answer::Cover(found) = answer {
                    cover.get_or_insert(found);
                }
            }
            question.stacks.retain(|stack| !stack.is_empty());
            match cover {
                Some(found) => return Answer::Cover(found),
                None if question.stacks.is_empty() => return Answer::Refuted,
                None if question.spent >= end || self.context.stopped() => return Answer::Open,
                None => {}
            }
        }
    }

    fn round(&mut self, question: &mut Question, allowed: usize) -> Vec<(Answer, usize)> {
        let (items, rules, context) = (&*self.items, self.rules, self.context);
        if let [stack] = question.stacks.as_mut_slice() {
            let mut walk = Walk::new(items, rules, context, stack, allowed);
            if !std::mem::replace(&mut question.is_begun, true) {
                walk.root_rows = Some(&mut self.root_rows);
            }
            return vec![Kernel::of(context).run(walk)];
        }
        let walk = |stack| {
            let outcome = Kernel::of(context).run(Walk::new(items, rules, context, stack, allowed));
            context.progress.subtask_ends();
            outcome
        };
        context.progress.round_begins();
        question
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
        let (mut log, mut question) = (Log::default(), self.ask(n, cost));
        let (items, context) = (&*self.items, self.context);
        let mut root_rows = Some(&mut self.root_rows);
        loop {
            let mut walk = Walk::new(items, self.rules, context, &mut question.stacks[0], SLICE);
            (walk.log, walk.root_rows) = (Some(&mut log), root_rows.take());
            let (answer, spent) = Kernel::of(context).run(walk);
            question.spent += spent;
            context.check()?;
            sink(std::mem::take(&mut log.proof))?;
            if !matches!(answer, Answer::Open) || question.spent as f64 >= work {
                return Ok(answer);
            }
        }
    }
}

impl Question {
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

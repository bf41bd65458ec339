//! Depth-first search. Each node is bounded, and then split on one item: taken, or refused.

use super::bound::Bounder;
use super::log::Log;
use super::node::Node;
use super::rows::Rows;
use super::tuner::Tuner;
use super::{Answer, leaf, pairs};
use crate::bits::{Job, Simd, words};
use crate::certificate::Item;
use crate::control::Context;
use crate::distance::search::items::Items;
use crate::distance::search::poll::{POLL_WORK, polls_stop};
use crate::distance::search::rules::Rules;
use std::sync::Arc;

/// The rows that each point brings to the root.
const FIRST_ROWS: usize = 3;
/// Steps of the tuning at the root, at a new node, and at one whose child was closed.
const ROOT_STEPS: usize = 100;
const CHILD_STEPS: usize = 16;
const RETURN_STEPS: usize = 10;

pub struct Walk<'a> {
    items: &'a Items,
    rules: Rules,
    context: &'a Context,
    /// The open nodes. Each is searched after those above it.
    stack: &'a mut Vec<Node>,
    /// The walk pauses after the visit in which it has done this much work.
    allowed: usize,
    pub log: Option<&'a mut Log>,
    /// Where the root leaves its rows and their weights after its first visit.
    pub root_rows: Option<&'a mut Rows>,
    bounder: Bounder,
    tuner: Tuner,
    lengths: Vec<u64>,
    next_poll: usize,
}

enum Visit {
    Closed,
    Split(Item),
    Stopped,
}

impl Job for Walk<'_> {
    /// The answer for the nodes on the stack, and the work done.
    type Output = (Answer, usize);

    fn run<S: Simd>(mut self, simd: S) -> Self::Output {
        let answer = simd.enter(
            #[inline(always)]
            || self.descend(simd),
        );
        (answer, self.bounder.work)
    }
}

impl<'a> Walk<'a> {
    pub fn new(
        items: &'a Items,
        rules: Rules,
        context: &'a Context,
        stack: &'a mut Vec<Node>,
        allowed: usize,
    ) -> Self {
        Self {
            items,
            rules,
            context,
            stack,
            allowed,
            log: None,
            root_rows: None,
            bounder: Bounder::default(),
            tuner: Tuner::default(),
            lengths: Vec::new(),
            next_poll: POLL_WORK,
        }
    }

    #[inline(always)]
    fn descend(&mut self, simd: impl Simd) -> Answer {
        while let Some(mut node) = self.stack.pop() {
            self.bounder.work += self.bounder.matrix.set_items(simd, self.items, &node);
            let visit = match self.find_rows(&mut node) {
                Some(answer) => {
                    self.stack.push(node);
                    return answer;
                }
                None => self.visit(simd, &mut node),
            };
            if let Some(root_rows) = self.root_rows.take() {
                root_rows.clone_from(&node.rows);
            }
            match visit {
                Visit::Closed => {}
                Visit::Split(item) => {
                    if let Some(log) = &mut self.log {
                        log.take(item);
                    }
                    self.bounder.work += 4 * node.rows.len() + 1_000;
                    let child = node.split(item, self.items);
                    if let Item::Point(point) = item {
                        // Without all its rows, keeping a point would force too little.
                        let pairs = pairs::all_missed(self.items, &node, point);
                        node.rows.add(&Rows::unweighed(pairs, Vec::new()));
                    }
                    self.stack.extend([node, child]);
                }
                Visit::Stopped => {
                    self.stack.push(node);
                    return Answer::Open;
                }
            }
            if self.bounder.work >= self.allowed && !self.stack.is_empty() {
                return Answer::Open;
            }
        }
        Answer::Refuted
    }

    /// Gives rows to a node that has none. Returns an answer if it is a cover, or the run stops.
    #[inline(always)]
    fn find_rows(&mut self, node: &mut Node) -> Option<Answer> {
        if node.rows.len() > 0 {
            return None;
        }
        let each = if self.root_rows.is_some() {
            FIRST_ROWS
        } else {
            1
        };
        let matrix = &self.bounder.matrix;
        let (pairs, work) = pairs::shortest_missed(self.items, node, matrix, each, self.context);
        self.bounder.work += work;
        let Some(pairs) = pairs else {
            return Some(Answer::Open);
        };
        let mut weighted = Vec::new();
        if pairs.is_empty() {
            let (outcome, work) = leaf::examine(self.items, node);
            self.bounder.work += work;
            match outcome {
                Ok(found) => return Some(Answer::Cover(found)),
                Err(row) => weighted.push(Arc::new(row)),
            }
        }
        node.rows = Rows::unweighed(pairs, weighted);
        // What a node's items miss, the fewer items of those above it miss too.
        self.stack
            .iter_mut()
            .for_each(|above| above.rows.add(&node.rows));
        None
    }

    #[inline(always)]
    fn visit(&mut self, simd: impl Simd, node: &mut Node) -> Visit {
        let steps = match (&self.root_rows, node.is_visited) {
            (Some(_), _) => ROOT_STEPS,
            (None, false) => CHILD_STEPS,
            (None, true) => RETURN_STEPS,
        };
        node.is_visited = true;
        let (items, bounder) = (self.items, &mut self.bounder);
        bounder.begin(simd, items, node);
        self.tuner.begin(bounder);
        for step in 1..=steps {
            let outcome = bounder.evaluate(simd, items, node);
            let closes = outcome.slack < 0 && self.rules.bound;
            // A proof must hold each bound that strikes, so it strikes once a visit.
            let may_strike = self.rules.strike && (self.log.is_none() || step == steps);
            let strikes =
                may_strike && outcome.slack >= 0 && bounder.strike(simd, items, outcome) > 0;
            if let Some(log) = self.log.as_mut().filter(|_| closes || strikes) {
                log.bound(&node.rows, &bounder.rounded, outcome);
            }
            if closes {
                return Visit::Closed;
            }
            if polls_stop(bounder.work, &mut self.next_poll, self.context) {
                return Visit::Stopped;
            }
            self.tuner.step(simd, items, bounder, node, outcome);
        }
        bounder.matrix.pass_refusals_to(node);
        self.choose(node)
    }

    /// Splits on the most loaded unit or, when none is free, point of the shortest row.
    #[inline(always)]
    fn choose(&mut self, node: &Node) -> Visit {
        let Bounder { matrix, work, .. } = &mut self.bounder;
        *work += matrix.count(&matrix.free, &mut self.lengths);
        let shortest = self.lengths.iter().copied().zip(0..).min();
        let (length, row) = shortest.expect("a node has a row");
        if length == 0 {
            if let Some(log) = &mut self.log {
                log.empty_row(&node.rows, row);
            }
            return Visit::Closed;
        }
        let mut heaviest = None;
        for (word, &free) in matrix.free.iter().enumerate() {
            if word == matrix.unit_words && heaviest.is_some() {
                break;
            }
            let is_of_units = word < matrix.unit_words;
            let eligible = if is_of_units {
                free
            } else {
                free & matrix.column(word)[row]
            };
            let loads = &self.tuner.mean_loads[word];
            words::for_each_one(&[eligible], |bit| {
                heaviest = heaviest.max(Some((loads[bit], 64 * word + bit)));
            });
        }
        let (_, bit) = heaviest.expect("the shortest row has an item");
        Visit::Split(matrix.item(bit))
    }
}

//! Depth-first branch and bound. Each node is bounded, and then split on one variable, which is
//! fixed to 1 in its child and to 0 in the node itself.

use super::constraints::Constraints;
use super::lagrangian::LagrangianBound;
use super::leaf::{self, Leaf};
use super::log::Log;
use super::node::Node;
use super::subgradient::Subgradient;
use super::{Answer, pairs};
use crate::bits::{Job, Simd, words};
use crate::certificate::Variable;
use crate::control::Context;
use crate::distance::search::poll::polls_stop;
use crate::distance::search::rules::Rules;
use crate::distance::search::variables::Variables;
use crate::distance::tuning::search::POLL_WORK;
use crate::distance::tuning::search::{FIRST_CONSTRAINTS, RETURN_STEPS, child_steps, root_steps};
use std::sync::Arc;

pub struct Walk<'a> {
    variables: &'a Variables,
    rules: Rules,
    context: &'a Context,
    /// The open nodes. Each is searched after those above it.
    stack: &'a mut Vec<Node>,
    /// The walk pauses after the visit in which it has done this much work.
    allowed: usize,
    pub log: Option<&'a mut Log>,
    /// Where the root leaves its constraints and their multipliers after its first visit.
    pub root_constraints: Option<&'a mut Constraints>,
    lagrangian: LagrangianBound,
    subgradient: Subgradient,
    lengths: Vec<u64>,
    next_poll: usize,
}

enum Visit {
    Closed,
    Split(Variable),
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
        (answer, self.lagrangian.work)
    }
}

impl<'a> Walk<'a> {
    pub fn new(
        variables: &'a Variables,
        rules: Rules,
        context: &'a Context,
        stack: &'a mut Vec<Node>,
        allowed: usize,
    ) -> Self {
        Self {
            variables,
            rules,
            context,
            stack,
            allowed,
            log: None,
            root_constraints: None,
            lagrangian: LagrangianBound::default(),
            subgradient: Subgradient::default(),
            lengths: Vec::new(),
            next_poll: POLL_WORK,
        }
    }

    #[inline(always)]
    fn descend(&mut self, simd: impl Simd) -> Answer {
        while let Some(mut node) = self.stack.pop() {
            self.lagrangian.work +=
                self.lagrangian
                    .matrix
                    .set_variables(simd, self.variables, &node);
            #[cfg(test)]
            let holds_planted = self
                .variables
                .planted
                .as_ref()
                .filter(|planted| planted.is_within(&node, self.variables));
            let visit = match self.find_constraints(&mut node) {
                Some(answer) => {
                    self.stack.push(node);
                    return answer;
                }
                None => self.visit(simd, &mut node),
            };
            #[cfg(test)]
            if let Some(planted) = &self.variables.planted {
                planted.assert_meets_constraints(&node, self.variables);
                let after = (!matches!(visit, Visit::Closed)).then_some(&node);
                holds_planted.inspect(|planted| planted.assert_survives(after, self.variables));
            }
            if let Some(root_constraints) = self.root_constraints.take() {
                root_constraints.clone_from(&node.constraints);
            }
            match visit {
                Visit::Closed => {}
                Visit::Split(variable) => {
                    if let Some(log) = &mut self.log {
                        log.take(variable);
                    }
                    self.lagrangian.work += 4 * node.constraints.len() + 1_000;
                    let child = node.split(variable, self.variables);
                    if let Variable::Point(point) = variable {
                        // Without all its constraints, keeping a point would force too little.
                        let pairs = pairs::all_missed(self.variables, &node, point);
                        node.constraints
                            .add(&Constraints::with_zero_multipliers(pairs, Vec::new()));
                    }
                    self.stack.extend([node, child]);
                }
                Visit::Stopped => {
                    self.stack.push(node);
                    return Answer::Open;
                }
            }
            if self.lagrangian.work >= self.allowed && !self.stack.is_empty() {
                return Answer::Open;
            }
        }
        Answer::Refuted
    }

    /// Gives constraints to a node that has none. Returns an answer if it is a cover, or the run stops.
    #[inline(always)]
    fn find_constraints(&mut self, node: &mut Node) -> Option<Answer> {
        if node.constraints.len() > 0 {
            return None;
        }
        let each = if self.root_constraints.is_some() {
            FIRST_CONSTRAINTS
        } else {
            1
        };
        let matrix = &self.lagrangian.matrix;
        let (pairs, work) =
            pairs::shortest_missed(self.variables, node, matrix, each, self.context);
        self.lagrangian.work += work;
        let Some(pairs) = pairs else {
            return Some(Answer::Open);
        };
        let mut cuts = Vec::new();
        if pairs.is_empty() {
            let Ok((leaf, work)) = leaf::examine(self.variables, node, self.context) else {
                return Some(Answer::Open);
            };
            self.lagrangian.work += work;
            match leaf {
                Leaf::Feasible(found) => return Some(Answer::Cover(found)),
                Leaf::Cut(cut) => cuts.push(Arc::new(cut)),
            }
        }
        node.constraints = Constraints::with_zero_multipliers(pairs, cuts);
        // What a node's variables miss, the fewer variables of those above it miss too.
        self.stack
            .iter_mut()
            .for_each(|above| above.constraints.add(&node.constraints));
        None
    }

    #[inline(always)]
    fn visit(&mut self, simd: impl Simd, node: &mut Node) -> Visit {
        let steps = match (&self.root_constraints, node.is_visited) {
            (Some(_), _) => root_steps(self.variables.points()),
            (None, false) => child_steps(self.variables.points()),
            (None, true) => RETURN_STEPS,
        };
        node.is_visited = true;
        let (variables, lagrangian) = (self.variables, &mut self.lagrangian);
        lagrangian.begin(simd, variables, node);
        self.subgradient.begin(lagrangian);
        for step in 1..=steps {
            let outcome = lagrangian.evaluate(simd, variables, node);
            let closes = outcome.slack < 0 && self.rules.bound;
            // A proof must hold each bound that fixes, so it fixes once a visit.
            let may_fix = self.rules.reduced_cost_fixing && (self.log.is_none() || step == steps);
            let fixes = may_fix
                && outcome.slack >= 0
                && lagrangian.reduced_cost_fixing(simd, variables, outcome) > 0;
            if let Some(log) = self.log.as_mut().filter(|_| closes || fixes) {
                log.bound(&node.constraints, &lagrangian.rounded, outcome);
            }
            if closes {
                return Visit::Closed;
            }
            if polls_stop(lagrangian.work, &mut self.next_poll, self.context) {
                return Visit::Stopped;
            }
            self.subgradient
                .step(simd, variables, lagrangian, node, outcome);
        }
        lagrangian.matrix.pass_fixings_to(node);
        self.choose(node)
    }

    /// Splits on the most loaded unit or, when none is free, point of the shortest constraint.
    #[inline(always)]
    fn choose(&mut self, node: &Node) -> Visit {
        let LagrangianBound { matrix, work, .. } = &mut self.lagrangian;
        *work += matrix.count(&matrix.free, &mut self.lengths);
        let shortest = self.lengths.iter().copied().zip(0..).min();
        let (length, constraint) = shortest.expect("a node has a constraint");
        if length == 0 {
            if let Some(log) = &mut self.log {
                log.empty_constraint(&node.constraints, constraint);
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
                free & matrix.column(word)[constraint]
            };
            let loads = &self.subgradient.mean_loads[word];
            words::for_each_one(&[eligible], |bit| {
                heaviest = heaviest.max(Some((loads[bit], 64 * word + bit)));
            });
        }
        let (_, bit) = heaviest.expect("the shortest constraint has a variable");
        Visit::Split(matrix.variable(bit))
    }
}

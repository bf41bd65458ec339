//! The search over the objective: it spends a budget on one bracket, by a sequence of decision problems.
//!
//! After a short annealing, one less than the upper end is usually refuted at once. Where it is
//! not, the lower end climbs a step at a time. Each step costs several times the last, so little is
//! lost, and whenever the work ends the bracket is the best that it could buy. Annealing keeps a
//! share of the work throughout.

use super::anneal::Cooling;
use super::cover::{Answer, DecisionProblem};
use super::gates::{self, Rounds};
use super::searcher::{Searcher, Unrefuted};
use super::solution::Solution;
use crate::bits::Kernel;
use crate::distance::bracket::Reason;
use crate::distance::tuning::search::{
    ANNEALING_SHARE, DIRECT_MOVES, FIRST_MOVES, GROWTH, QUICK_WORK,
};
use std::ops::Range;

/// What a search added to a bracket.
#[derive(Debug, Default)]
pub struct Narrowed {
    /// No network costs less than this.
    pub lower: Option<(u32, Reason)>,
    /// The best network seen.
    pub found: Option<Solution>,
    pub work: f64,
}

struct ObjectiveSearch<'s, 'a> {
    search: &'s mut Searcher<'a>,
    n: usize,
    /// The costs that are still in doubt.
    open: Range<u32>,
    budget: f64,
    narrowed: Narrowed,
    /// Annealing's part of the work so far.
    annealed: f64,
}

impl Searcher<'_> {
    /// Decides, for as many of the `open` costs as the budget allows, whether some network of `n`
    /// units costs that much or less.
    pub fn narrow(&mut self, n: usize, open: Range<u32>, budget: f64) -> Narrowed {
        if self.best.units.len() > n {
            self.best = Solution::best_single(&self.variables);
        }
        let is_hopeless = self.unrefuted.is_some_and(|easier| {
            easier.n <= n && easier.cost <= open.start && easier.budget >= budget
        });
        let best = self.best.clone();
        let narrowed = Narrowed::default();
        let mut search = ObjectiveSearch {
            search: self,
            n,
            open,
            budget,
            narrowed,
            annealed: 0.0,
        };
        search.offer(best);
        if is_hopeless {
            search.look_for_a_network();
        } else {
            search.run();
            if !search.open.is_empty() {
                search.search.unrefuted = Some(Unrefuted {
                    n,
                    cost: search.open.start,
                    budget,
                });
            }
        }
        search.narrowed
    }
}

impl ObjectiveSearch<'_, '_> {
    fn run(&mut self) {
        if self.n == 1 {
            return self.raise(self.search.best.cost, Reason::Table);
        }
        if self.n <= gates::MOST_UNITS && self.search.rules.gates && self.is_open() {
            self.search_gates();
        }
        if self.open.len() == 1 && self.is_open() {
            self.decide(self.open.start, 0.0);
        }
        let size = (self.n * self.n * self.search.variables.positive.len()) as f64;
        self.anneal(FIRST_MOVES * size * self.work_of_a_move());
        let direct = DIRECT_MOVES * self.work_of_a_move();
        self.descend(direct.min(QUICK_WORK));
        self.bound_at_the_root();
        self.descend(direct);
        self.climb();
    }

    /// Where no proof is within reach, a part of the budget goes to the upper end alone.
    fn look_for_a_network(&mut self) {
        self.budget /= 4.0;
        for share in [64.0, 16.0, 4.0, 4.0] {
            self.anneal(self.budget / share);
        }
        while self.is_open() && self.decide(self.open.end - 1, self.left()) {}
    }

    fn is_open(&self) -> bool {
        !self.open.is_empty() && self.left() > 0.0 && !self.search.context.stopped()
    }

    fn left(&self) -> f64 {
        self.budget - self.narrowed.work
    }

    fn work_of_a_move(&self) -> f64 {
        self.search.variables.work_of_a_move() as f64
    }

    fn offer(&mut self, found: Solution) {
        self.open.end = self.open.end.min(found.cost);
        if found.cost <= self.search.best.cost {
            self.search.best = found.clone();
            self.narrowed.found = Some(found);
        }
    }

    fn raise(&mut self, lower: u32, reason: Reason) {
        debug_assert!(lower <= self.search.best.cost, "a known network is refuted");
        self.open.start = self.open.start.max(lower);
        self.narrowed.lower = Some((lower, reason));
    }

    fn search_gates(&mut self) {
        let search = &mut *self.search;
        if search.gates.is_none() {
            search.gates = gates::on(&search.variables, search.context);
        }
        let Some(gates) = &mut search.gates else {
            return;
        };
        // The other half is for covering, which proves something even when it does not finish.
        let mut rounds = Rounds::new(self.open.end, self.budget / 2.0, search.context);
        let is_complete = gates.search(self.n, &mut rounds);
        self.narrowed.work += rounds.spent;
        if is_complete {
            self.raise(rounds.cutoff, Reason::Gates);
        }
        rounds.found.into_iter().for_each(|found| self.offer(found));
    }

    /// One cooling. Every other one starts afresh.
    fn anneal(&mut self, work: f64) {
        if !self.search.rules.annealing || !self.is_open() {
            return;
        }
        let work = work.min(self.left() / 2.0);
        let search = &mut *self.search;
        let is_fresh = self.annealed > 0.0 && search.stream.below(2) == 0;
        let cooling = Cooling {
            variables: &search.variables,
            n: self.n,
            start: (!is_fresh).then_some(&search.best),
            goal: self.open.start,
            work,
            stream: &mut search.stream,
            context: search.context,
        };
        // Short chains may find worse networks, which matters to a bracket that stays open.
        let found = if self.budget.is_finite() {
            Kernel::of(cooling.context).run(cooling)
        } else {
            cooling.in_chains()
        };
        self.annealed += work;
        self.narrowed.work += work;
        self.offer(found);
    }

    /// Returns whether `work` was enough to decide `cost`.
    fn decide(&mut self, cost: u32, work: f64) -> bool {
        let mut problem = self.search.covering.ask(self.n, cost);
        self.work_on(&mut problem, cost, work)
    }

    fn work_on(&mut self, problem: &mut DecisionProblem, cost: u32, work: f64) -> bool {
        let (before, work) = (problem.spent, work.min(self.left()));
        let answer = self.search.covering.work_on(problem, work);
        self.narrowed.work += (problem.spent - before) as f64;
        match answer {
            Answer::Refuted => self.raise(cost + 1, Reason::Covering),
            Answer::Cover(found) => self.offer(found),
            Answer::Open => return false,
        }
        true
    }

    /// Asks for one less than the upper end, for as long as `work` answers.
    fn descend(&mut self, work: f64) {
        while self.is_open() && self.decide(self.open.end - 1, work.min(self.left() / 8.0)) {}
    }

    /// Finds the highest cost that the bound refutes with no search.
    fn bound_at_the_root(&mut self) {
        let mut unreached = self.open.end;
        while self.is_open() && self.open.start + 1 < unreached {
            let cost = self.open.start.midpoint(unreached - 1);
            if !self.decide(cost, 0.0) {
                unreached = cost;
            }
            unreached = unreached.min(self.open.end);
        }
    }

    fn climb(&mut self) {
        let rung = (self.search.variables.typical_cost / 2.0).max(1.0) as u32;
        while self.is_open() {
            let cost = (self.open.start + rung).min(self.open.end) - 1;
            let mut problem = self.search.covering.ask(self.n, cost);
            while self.is_open() && self.open.contains(&cost) {
                let owed = ANNEALING_SHARE * (self.narrowed.work - self.annealed) - self.annealed;
                if self.search.rules.annealing && owed > self.annealed / 4.0 {
                    self.anneal(owed);
                } else {
                    self.work_on(&mut problem, cost, self.narrowed.work / 2.0);
                }
            }
            let is_refuted = cost < self.open.start;
            if is_refuted && GROWTH * problem.spent as f64 > self.left() {
                return self.anneal(self.annealed);
            }
        }
    }
}

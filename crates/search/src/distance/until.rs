//! The fewest units that reach a given number of errors.
//!
//! The upper end comes from a network that is good enough and then shrinks. The lower end climbs until
//! a number of units is neither refuted nor reached, and what lies above that is bisected. So only a
//! few searches ever spend a whole budget.

use super::best_bounds::BestBounds;
use super::bracket::{Bracket, Reason};
use super::instance::Instance;
use super::local::{LocalSearch, Staircases, Task};
use super::prepared::search_budget;
use super::search::Searcher;
use super::solver::Solver;
use super::tuning::until::*;
use crate::certificate::Weights;
use crate::domain::Target;
use crate::error::{Result, refuse};
use crate::limits;
use crate::network::SignumNetwork;
use itertools::Itertools;

/// One target's bracket on the number of units, while it narrows.
struct UnitSearch<'a> {
    solver: &'a Solver,
    instance: Instance<'a>,
    errors: usize,
    lower: usize,
    proof: (Reason, Option<Weights>),
    upper: usize,
    /// Absent while the best is the staircase, which may be large.
    network: Option<SignumNetwork>,
}

impl Solver {
    #[doc(hidden)]
    pub fn check_size_for_until(points: usize) -> Result<()> {
        if points > limits::POINTS_FOR_UNTIL {
            refuse!(
                "the search for the least n takes at most {} distinct points; give fewer, or use `n`",
                limits::POINTS_FOR_UNTIL
            );
        }
        Ok(())
    }

    /// Brackets the least n at which a network misses at most `errors` rows of `target`. The
    /// bracket counts units. The solver must have been made for at least two.
    pub fn least_units(&self, target: &Target, errors: usize) -> Result<Bracket> {
        let prepared = &self.prepared;
        let is_small = prepared.dictionary.is_some() && prepared.points.m() <= EVERY_N_POINTS;
        self.search_units(target, errors, |search| {
            if is_small {
                search.decide(&(search.lower..search.upper).collect_vec())?;
                return search.shrink();
            }
            search.shrink()?;
            let is_far = search.sprint()? && search.lower + NEAR < search.upper;
            let untried = if is_far {
                search.lower
            } else {
                search.climb()?
            };
            search.descend(untried)
        })
    }

    /// As [`Self::least_units`], with no work on the lower end.
    pub(crate) fn few_units(&self, target: &Target, errors: usize) -> Result<Bracket> {
        self.search_units(target, errors, |search| {
            search.shrink()?;
            search.descend(search.lower)
        })
    }

    /// The label of most rows at each distinct point, and the errors that no function avoids.
    pub(crate) fn majority(&self, target: &Target) -> Result<(Target, usize)> {
        let problem = self.problem(target)?;
        let points = problem.len();
        Ok((Target::from_words(problem.positive, points), problem.offset))
    }

    fn search_units(
        &self,
        target: &Target,
        errors: usize,
        narrow: impl FnOnce(&mut UnitSearch) -> Result<()>,
    ) -> Result<Bracket> {
        let problem = self.problem(target)?;
        Self::check_size_for_until(self.prepared.points.m())?;
        if errors < problem.offset {
            refuse!(
                "repeated points with both labels force {0} errors on every network; give `until={0}` or more",
                problem.offset
            );
        }
        let instance = self.instance(target, &problem);
        let mut search = UnitSearch {
            solver: self,
            instance,
            errors,
            lower: 1,
            proof: (Reason::Trivial, None),
            upper: instance.exact_staircase().units(),
            network: None,
        };
        search.begin()?;
        narrow(&mut search)?;
        search.confirmed()
    }
}

impl UnitSearch<'_> {
    /// Whether an n from `least` on could still lower the upper end.
    fn is_open_from(&self, least: usize) -> bool {
        least < self.upper && !self.instance.prepared.context.stopped()
    }

    /// Takes a network that makes `errors`, if it is good enough and the smallest so far.
    fn offer(&mut self, network: SignumNetwork, errors: usize) {
        let units = network.units.len().max(1);
        if errors <= self.errors && units < self.upper {
            (self.upper, self.network) = (units, Some(network));
        }
    }

    fn try_network(&mut self, network: SignumNetwork) -> Result<()> {
        let errors = network.errors(&self.instance.prepared.rows, self.instance.target)?;
        self.offer(network, errors);
        Ok(())
    }

    /// Learns what the bracket on the errors of `n` units says.
    fn learn(&mut self, n: usize, bracket: Bracket) {
        self.offer(bracket.network, bracket.upper);
        if bracket.lower <= self.errors || n < self.lower {
            return;
        }
        // Weights that were tuned for one n may refute many more.
        let goal = self.errors - self.instance.problem.offset;
        let weights = bracket.weights;
        let is_refuted = |&n: &usize| weights.as_ref().is_some_and(|w| w.errors(n) > goal);
        self.lower = n + 1 + (n + 1..self.upper).take_while(is_refuted).count();
        self.proof = (bracket.reason, weights);
    }

    /// Has every technique decide whether each of `ns` is enough.
    fn decide(&mut self, ns: &[usize]) -> Result<()> {
        let attempt = self.solver.attempt(self.instance, ns, &[])?;
        for (&n, bracket) in ns.iter().zip(attempt.with_goal(self.errors).run()?) {
            self.learn(n, bracket);
        }
        Ok(())
    }

    /// Has `search` look for a good enough network of `n` units.
    fn look(&mut self, n: usize, search: impl FnOnce(&mut BestBounds) -> Result<()>) -> Result<()> {
        let ns = [n];
        let mut bounds = BestBounds::new(self.instance, &ns, &[]);
        bounds.goal = Some(self.errors);
        search(&mut bounds)?;
        self.learn(n, bounds.confirmed()?.remove(0));
        Ok(())
    }

    /// Tries what settles the easy targets.
    fn begin(&mut self) -> Result<()> {
        let (instance, prepared) = (self.instance, self.instance.prepared);
        if let Some(start) = self.solver.start.clone() {
            self.try_network(start.widened_to(instance.readout, &prepared.points)?)?;
        }
        if prepared.is_on_a_line() {
            return self.decide(&(1..=self.upper).collect_vec());
        }
        self.decide(&[1])?;
        if self.is_open_from(self.lower) {
            let staircases = Staircases::new(instance, self.upper - 1);
            let goal = (self.errors - instance.problem.offset) as u32;
            if let Some(n) = (self.lower..self.upper).find(|&n| staircases.cost(n) <= goal) {
                self.look(n, |bounds| staircases.offer_to(bounds, 0))?;
            }
        }
        Ok(())
    }

    fn shrink(&mut self) -> Result<()> {
        if self.is_open_from(self.lower)
            && let Some(network) = self.instance.shrunk(self.errors, self.upper - 1)?
        {
            self.try_network(network)?;
        }
        Ok(())
    }

    /// Refutes one n after another with short searches that pass on their multipliers. Returns
    /// whether the domain and the effort are suited to that.
    fn sprint(&mut self) -> Result<bool> {
        let Instance {
            prepared,
            problem,
            readout,
            ..
        } = self.instance;
        let is_suited = !prepared.effort.is_exact() && !prepared.has_large_dictionary();
        let Some(dictionary) = prepared.dictionary.as_ref().filter(|_| is_suited) else {
            return Ok(false);
        };
        let mut searcher = Searcher::new(dictionary, problem, readout, &prepared.context);
        searcher.check_room(dictionary)?;
        let goal = (self.errors - problem.offset) as u32;
        let budget = prepared
            .effort
            .scale(SPRINT_SHARE * search_budget(dictionary));
        while self.is_open_from(self.lower)
            && let Some((cost, reason)) = searcher.narrow(self.lower, goal..goal + 1, budget).lower
            && cost > goal
        {
            (self.lower, self.proof) = (self.lower + 1, (reason, None));
        }
        Ok(true)
    }

    /// Raises the lower end as far as the budgets go. Returns the least n that is still untried.
    fn climb(&mut self) -> Result<usize> {
        let prepared = self.instance.prepared;
        let skips = prepared.dictionary.is_none() && !prepared.effort.is_exact();
        while self.is_open_from(self.lower) {
            let skipped = usize::from(skips) * self.lower / CLIMB_STEP;
            let n = (self.lower + skipped).min(self.upper - 1);
            self.decide(&[n])?;
            if (self.lower..self.upper).contains(&n) {
                return Ok(n + 1);
            }
        }
        Ok(self.lower)
    }

    /// Tries one unit fewer, and if that is enough bisects down to `least`.
    fn descend(&mut self, mut least: usize) -> Result<()> {
        let (instance, is_only_target) = (self.instance, self.solver.has_one_target);
        let mut n = self.upper - 1;
        while self.is_open_from(least) {
            if instance.prepared.dictionary.is_some() && n <= MOST_LISTED_UNITS {
                self.decide(&[n])?;
            } else {
                self.look(n, |bounds| {
                    let mut local = LocalSearch::new(instance);
                    local.search(Task {
                        n,
                        goal: bounds.undecided(0).start,
                        is_only_target,
                    });
                    local.offer_to(bounds, 0)
                })?;
            }
            if n < self.upper {
                least = n + 1;
            }
            n = least.midpoint(self.upper - 1);
        }
        Ok(())
    }

    fn confirmed(self) -> Result<Bracket> {
        let (instance, prepared) = (self.instance, self.instance.prepared);
        let network = match self.network {
            Some(network) => network,
            None => instance.exact_staircase().readable_network(prepared)?,
        };
        let (reason, weights) = self.proof;
        let bracket = Bracket {
            lower: self.lower,
            upper: network.units.len().max(1),
            reason,
            weights,
            network,
        };
        let made = bracket.network.errors(&prepared.rows, instance.target)?;
        instance.confirm(&bracket, made, made <= self.errors)?;
        Ok(bracket)
    }
}

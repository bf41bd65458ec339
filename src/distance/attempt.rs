//! The work on one target: which technique narrows which bracket.

use super::blocks::Blocks;
use super::cuts::Cuts;
use super::local::Annealer;
use super::problem::Problem;
use super::solver::{Bracket, Solver};
use super::table::{self, Budget, Found, Search};
use super::{budgets, line, pairs, staircase, sweep};
use crate::bits::words;
use crate::control::{Purpose, Stream};
use crate::error::{Error, Result, refuse};
use crate::gate::MOST_INPUTS;
use crate::network::{SignumNetwork, SignumUnit};
use itertools::Itertools;

pub struct Attempt<'a> {
    solver: &'a Solver,
    problem: &'a Problem,
    ns: &'a [usize],
    /// One for each n. They count rows, so they include the problem's offset.
    brackets: Vec<Bracket>,
    /// With a goal, a bracket is narrowed only until the goal is on one side of it.
    goal: Option<usize>,
    search: Option<Box<dyn Search + 'a>>,
    /// The last network from the table, where annealing for the next n starts.
    latest: Option<Found>,
    annealer: Option<Annealer<'a>>,
}

impl<'a> Attempt<'a> {
    pub fn new(
        solver: &'a Solver,
        problem: &'a Problem,
        ns: &'a [usize],
        known: &[Bracket],
    ) -> Self {
        let (cost, sign) = (problem.constant_cost(true), 1).min((problem.constant_cost(false), -1));
        let network =
            SignumNetwork::new(vec![SignumUnit::constant(solver.points.d(), sign.into())]);
        let trivial = Bracket {
            lower: problem.offset,
            upper: problem.offset + cost as usize,
            network,
        };
        let brackets = if known.is_empty() {
            vec![trivial; ns.len()]
        } else {
            known.to_vec()
        };
        let search = solver
            .dictionary
            .as_ref()
            .and_then(|dictionary| table::search(dictionary, problem, &solver.context));
        Self {
            solver,
            problem,
            ns,
            brackets,
            goal: None,
            search,
            latest: None,
            annealer: None,
        }
    }

    pub fn with_goal(self, errors: usize) -> Self {
        Self {
            goal: Some(errors),
            ..self
        }
    }

    /// After a stop the brackets are as true as ever, only wider.
    pub fn run(mut self) -> Result<Vec<Bracket>> {
        if self.solver.is_on_a_line() {
            self.solve_on_the_line();
            return Ok(self.brackets);
        }
        self.fit_without_search();
        // Proofs at small n are cheap, and each n starts from the best network of the one before.
        for row in 0..self.ns.len() {
            if self.is_open(row) {
                self.anneal(row)?;
                self.prove(row, self.proof_budget());
            }
        }
        if self.solver.effort.is_exact() {
            self.close_all()?;
        }
        self.bound_from_pairs()?;
        Ok(self.brackets)
    }

    fn is_open(&self, row: usize) -> bool {
        let Bracket { lower, upper, .. } = self.brackets[row];
        self.goal
            .map_or(lower < upper, |goal| (lower..upper).contains(&goal))
            && !self.solver.context.stopped()
    }

    fn open_rows(&self) -> Vec<usize> {
        (0..self.ns.len())
            .filter(|&row| self.is_open(row))
            .collect()
    }

    /// Records a network for this row and, as S_n grows with n, for the later ones.
    fn offer(&mut self, row: usize, cost: u32, network: impl FnOnce(&Self) -> SignumNetwork) {
        let upper = self.problem.offset + cost as usize;
        if upper < self.brackets[row].upper {
            let network = network(self);
            for bracket in self.brackets[row..]
                .iter_mut()
                .filter(|bracket| upper < bracket.upper)
            {
                bracket.upper = upper;
                bracket.network.clone_from(&network);
            }
        }
    }

    /// Records a proof for this row and the earlier ones.
    fn raise(&mut self, row: usize, cost: u32) {
        let lower = self.problem.offset + cost as usize;
        self.brackets[..=row]
            .iter_mut()
            .for_each(|bracket| bracket.lower = bracket.lower.max(lower));
    }

    /// The costs that are still in question.
    fn undecided(&self, row: usize) -> std::ops::Range<u32> {
        let (Bracket { lower, upper, .. }, offset) = (&self.brackets[row], self.problem.offset);
        let (lower, upper) = self.goal.map_or((*lower, *upper), |goal| (goal, goal + 1));
        (lower - offset) as u32..(upper - offset) as u32
    }

    fn network_of(&self, units: impl IntoIterator<Item = (u32, Vec<u64>)>) -> SignumNetwork {
        let unit = |(weight, values): (u32, Vec<u64>)| {
            self.solver
                .separator()
                .unit(&self.solver.points, &values, weight)
        };
        // A unit that had no hyperplane would be missing here, and the checker would say so.
        SignumNetwork::new(units.into_iter().filter_map(unit).collect())
    }

    fn offer_found(&mut self, row: usize, found: Found) {
        let dictionary = self
            .solver
            .dictionary
            .as_ref()
            .expect("the network came from the table");
        self.offer(row, found.cost, |attempt| {
            attempt.network_of(
                found
                    .units
                    .iter()
                    .map(|&(weight, index)| (weight, dictionary.unit(index))),
            )
        });
        self.latest = Some(found);
    }

    fn solve_on_the_line(&mut self) {
        let (projection, most) = (
            self.solver.projection(),
            self.ns.last().copied().unwrap_or(1),
        );
        let Some(distances) =
            line::Distances::new(self.problem, &projection.order, most, &self.solver.context)
        else {
            return;
        };
        for (row, &n) in self.ns.iter().enumerate() {
            if self.is_open(row) {
                self.offer(row, distances.cost(n), |_| {
                    staircase::with_signs(projection, &distances.labels(n))
                });
                self.raise(row, distances.cost(n));
            }
        }
    }

    fn fit_without_search(&mut self) {
        if !self.ns.is_empty()
            && self
                .solver
                .geometry
                .as_ref()
                .is_some_and(|geometry| geometry.is_shattered())
        {
            self.offer(0, 0, |attempt| {
                attempt.network_of([(1, attempt.problem.positive.clone())])
            });
        }
        let projection = self.solver.projection();
        let labels = projection
            .order
            .iter()
            .map(|&point| self.problem.is_positive(point))
            .collect_vec();
        let needed = staircase::units_for(&labels);
        if let Some(row) = self.ns.iter().position(|&n| n >= needed) {
            self.offer(row, 0, |_| staircase::with_signs(projection, &labels));
        }
    }

    fn anneal(&mut self, row: usize) -> Result<()> {
        let (
            Solver {
                points,
                effort,
                context,
                ..
            },
            n,
        ) = (self.solver, self.ns[row]);
        let (goal, width) = (self.undecided(row).start, words::needed(points.m()));
        let stream = &mut Stream::keyed(&self.problem.positive, Purpose::Annealing, n as u64);
        if let Some(search) = &self.search {
            let found = search.anneal(
                n,
                self.latest.as_ref(),
                goal,
                effort.scale(budgets::annealing(n, width)),
                stream,
            );
            self.offer_found(row, found);
        } else {
            let annealer = self
                .annealer
                .get_or_insert_with(|| Annealer::new(self.solver.coordinates(), self.problem));
            let network = annealer.cool(
                points,
                n,
                goal,
                effort.scale(budgets::local(n, points.m())),
                stream,
                context,
            );
            let signs = network.signs(points)?;
            let cost = signs
                .iter()
                .enumerate()
                .map(|(point, sign)| self.problem.cost(point, sign))
                .sum();
            self.offer(row, cost, |_| network);
        }
        Ok(())
    }

    fn proof_budget(&self) -> Budget {
        let closing = budgets::closing(words::needed(self.problem.len()));
        Budget {
            closing: self.solver.effort.scale(closing),
            partial: self.solver.effort.scale(budgets::PARTIAL),
        }
    }

    fn prove(&mut self, row: usize, budget: Budget) {
        let (
            Solver {
                geometry, context, ..
            },
            n,
        ) = (self.solver, self.ns[row]);
        if !self.is_open(row) || n > MOST_INPUTS {
            return;
        }
        let undecided = self.undecided(row);
        if let Some(search) = &mut self.search {
            let (lower, found) = table::prove(search.as_mut(), n, undecided.clone(), budget);
            // With a goal, the start of the range was a wish and not a proof.
            if lower > undecided.start {
                self.raise(row, lower);
            }
            found
                .into_iter()
                .for_each(|found| self.offer_found(row, found));
        } else if let Some(geometry) = geometry
            .as_ref()
            .filter(|_| n == 1 && self.solver.can_sweep())
        {
            let best = sweep::best_unit(geometry, self.problem, undecided.end, context);
            if !context.stopped() {
                self.raise(row, best.as_ref().map_or(undecided.end, |(cost, _)| *cost));
            }
            best.into_iter().for_each(|(cost, unit)| {
                self.offer(row, cost, |attempt| attempt.network_of([(1, unit)]))
            });
        }
    }

    fn close_all(&mut self) -> Result<()> {
        let open = self.open_rows();
        if let Some(n) = open
            .iter()
            .map(|&row| self.ns[row])
            .find(|&n| n > MOST_INPUTS)
        {
            refuse!(
                "--exact cannot prove n = {n}: the list of output gates is complete only up to n = {MOST_INPUTS}, \
                 and no perfect fit settles it; lower --n, or drop --exact to get brackets"
            );
        }
        if !open.is_empty() && self.search.is_none() {
            return Err(Error::Input(format!(
                "--exact cannot prove n = {} on {} points in {} dimensions: the dictionary is too large to search; \
                 take a smaller domain, or drop --exact to get brackets",
                self.ns[open[0]],
                self.problem.len(),
                self.solver.points.d()
            )));
        }
        open.into_iter().for_each(|row| {
            self.prove(
                row,
                Budget {
                    closing: f64::INFINITY,
                    partial: 0.0,
                },
            )
        });
        Ok(())
    }

    fn bound_from_pairs(&mut self) -> Result<()> {
        let (
            Solver {
                points,
                geometry,
                effort,
                context,
                ..
            },
            problem,
        ) = (self.solver, self.problem);
        if self.open_rows().is_empty() {
            return Ok(());
        }
        let coordinates = self.solver.coordinates();
        let pairs = &pairs::matched(coordinates, problem, context);
        if let Some(geometry) = geometry {
            let stream = &mut Stream::keyed(&problem.positive, Purpose::Blocks, 0);
            let cuts = Cuts::new(points, geometry, problem, pairs, *effort, stream, context);
            (0..self.ns.len()).for_each(|row| self.raise(row, cuts.lower_end(self.ns[row])));
        }
        // On one word of points, the search of the whole table does better than any blocks.
        if self.search.is_some() && problem.len() <= 64 {
            return Ok(());
        }
        // Where half the pairs are already known to cost an error, blocks of them do no better.
        let could_gain = |&row: &usize| {
            self.ns[row] <= MOST_INPUTS
                && 2 * (self.brackets[row].lower - problem.offset) <= pairs.len()
        };
        let rows = self
            .open_rows()
            .into_iter()
            .filter(could_gain)
            .collect_vec();
        let rank = geometry
            .as_ref()
            .map_or(points.d() + 1, |geometry| geometry.rank());
        let blocks = Blocks {
            domain: points,
            coordinates,
            problem,
            pairs,
            rank,
            effort: *effort,
            context,
        };
        let lower_ends = blocks.lower_ends(&rows.iter().map(|&row| self.ns[row]).collect_vec())?;
        rows.into_iter()
            .zip(lower_ends)
            .for_each(|(row, lower)| self.raise(row, lower));
        Ok(())
    }
}

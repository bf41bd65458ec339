//! The work on one target: which technique narrows which bracket.

use super::blocks::Blocks;
use super::bracket::{Bracket, Reason};
use super::cuts::Cuts;
use super::ground::Ground;
use super::local::Annealer;
use super::problem::Problem;
use super::search::{Found, Narrowed, Searcher};
use super::{budgets, line, pairs, staircase, sweep};
use crate::bits::words;
use crate::control::{Purpose, Stream};
use crate::error::{Result, refuse};
use crate::network::{Readout, SignumNetwork, SignumUnit};
use itertools::Itertools;
use std::ops::Range;

pub struct Attempt<'a> {
    ground: &'a Ground,
    readout: Readout,
    problem: &'a Problem,
    ns: &'a [usize],
    /// One for each n. They count rows, so they include the problem's offset.
    brackets: Vec<Bracket>,
    /// With a goal, a bracket is narrowed only until the goal is on one side of it.
    goal: Option<usize>,
    searcher: Option<Searcher<'a>>,
    annealer: Option<Annealer<'a>>,
}

impl<'a> Attempt<'a> {
    pub fn new(
        ground: &'a Ground,
        readout: Readout,
        problem: &'a Problem,
        ns: &'a [usize],
        known: &[Bracket],
    ) -> Self {
        let (cost, sign) = (problem.constant_cost(true), 1).min((problem.constant_cost(false), -1));
        let constant = vec![SignumUnit::constant(ground.points.d(), sign.into())];
        let network = match readout {
            Readout::Plain => SignumNetwork::new(constant),
            Readout::Bias => SignumNetwork::with_bias(constant, 0.into()),
            Readout::Any => SignumNetwork::with_patterns(constant, (sign > 0).then(|| vec![true])),
        };
        let trivial = Bracket {
            lower: problem.offset,
            upper: problem.offset + cost as usize,
            reason: Reason::Trivial,
            network,
        };
        let brackets = if known.is_empty() {
            vec![trivial; ns.len()]
        } else {
            known.to_vec()
        };
        let searcher = |dictionary| Searcher::new(dictionary, problem, readout, &ground.context);
        Self {
            ground,
            readout,
            problem,
            ns,
            brackets,
            goal: None,
            searcher: ground.dictionary.as_ref().map(searcher),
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
        if self.ground.is_on_a_line() {
            self.solve_on_the_line()?;
            return Ok(self.brackets);
        }
        self.fit_without_search()?;
        let width = words::needed(self.problem.len());
        // Each n starts from the best network of the one before.
        for row in 0..self.ns.len() {
            if self.searcher.is_some() {
                self.search(row, self.ground.effort.scale(budgets::search(width)))?;
            } else {
                self.anneal(row)?;
                self.sweep(row)?;
            }
        }
        self.bound_from_pairs()?;
        // Last, so that a stop leaves no bracket wider than the default effort's.
        if self.ground.effort.is_exact() {
            self.close_all()?;
        }
        Ok(self.brackets)
    }

    fn is_open(&self, row: usize) -> bool {
        let Bracket { lower, upper, .. } = self.brackets[row];
        self.goal
            .map_or(lower < upper, |goal| (lower..upper).contains(&goal))
            && !self.ground.context.stopped()
    }

    fn open_rows(&self) -> Vec<usize> {
        (0..self.ns.len())
            .filter(|&row| self.is_open(row))
            .collect()
    }

    /// Records a network for this row and, as S_n grows with n, for the later ones.
    fn offer(
        &mut self,
        row: usize,
        cost: u32,
        network: impl FnOnce(&Self) -> Result<SignumNetwork>,
    ) -> Result<()> {
        let upper = self.problem.offset + cost as usize;
        if upper < self.brackets[row].upper {
            let network = network(self)?.widened_to(self.readout, &self.ground.points)?;
            let later = self.brackets[row..].iter_mut();
            for bracket in later.filter(|bracket| upper < bracket.upper) {
                bracket.upper = upper;
                bracket.network.clone_from(&network);
            }
        }
        Ok(())
    }

    /// Records a proof for this row and the earlier ones.
    fn raise(&mut self, row: usize, cost: u32, reason: Reason) {
        let lower = self.problem.offset + cost as usize;
        let earlier = self.brackets[..=row].iter_mut();
        for bracket in earlier.filter(|bracket| bracket.lower < lower) {
            (bracket.lower, bracket.reason) = (lower, reason);
        }
    }

    /// The costs that are still in question.
    fn undecided(&self, row: usize) -> Range<u32> {
        let (Bracket { lower, upper, .. }, offset) = (&self.brackets[row], self.problem.offset);
        let (lower, upper) = self.goal.map_or((*lower, *upper), |goal| (goal, goal + 1));
        (lower - offset) as u32..(upper - offset) as u32
    }

    /// A unit that had no hyperplane would be missing here, and the checker would say so.
    fn single_unit(&self, values: &[u64]) -> SignumNetwork {
        let unit = self.ground.separator().unit(&self.ground.points, values, 1);
        SignumNetwork::new(unit.into_iter().collect())
    }

    fn network_of(&self, found: &Found) -> Result<SignumNetwork> {
        let searcher = self.searcher.as_ref().expect("a search found it");
        searcher.network(found, &self.ground.points, self.ground.separator())
    }

    fn solve_on_the_line(&mut self) -> Result<()> {
        let (projection, readout) = (self.ground.projection(), self.readout);
        let most = self.ns.last().copied().unwrap_or(1);
        let (order, context) = (&projection.order, &self.ground.context);
        let Some(distances) = line::Distances::new(self.problem, order, most, readout, context)
        else {
            return Ok(());
        };
        for (row, &n) in self.ns.iter().enumerate() {
            if self.is_open(row) {
                self.offer(row, distances.cost(n), |_| {
                    Ok(staircase::with_signs(
                        projection,
                        &distances.labels(n),
                        readout,
                    ))
                })?;
                self.raise(row, distances.cost(n), Reason::Line);
            }
        }
        Ok(())
    }

    fn fit_without_search(&mut self) -> Result<()> {
        let geometry = self.ground.geometry.as_ref();
        if !self.ns.is_empty() && geometry.is_some_and(|geometry| geometry.is_shattered()) {
            self.offer(0, 0, |attempt| {
                Ok(attempt.single_unit(&attempt.problem.positive))
            })?;
        }
        let (projection, readout) = (self.ground.projection(), self.readout);
        let in_order = projection.order.iter();
        let labels = in_order
            .map(|&point| self.problem.is_positive(point))
            .collect_vec();
        let needed = staircase::units_for(&labels, readout);
        if let Some(row) = self.ns.iter().position(|&n| n >= needed) {
            self.offer(row, 0, |_| {
                Ok(staircase::with_signs(projection, &labels, readout))
            })?;
        }
        Ok(())
    }

    /// Narrows one bracket over the table.
    fn search(&mut self, row: usize, budget: f64) -> Result<()> {
        if !self.is_open(row) {
            return Ok(());
        }
        let undecided = self.undecided(row);
        let searcher = self.searcher.as_mut().expect("there is a table");
        let Narrowed { lower, found, .. } = searcher.narrow(self.ns[row], undecided, budget);
        if let Some((cost, reason)) = lower {
            self.raise(row, cost, reason);
        }
        match found {
            Some(found) => self.offer(row, found.cost, |attempt| attempt.network_of(&found)),
            None => Ok(()),
        }
    }

    fn anneal(&mut self, row: usize) -> Result<()> {
        if !self.is_open(row) {
            return Ok(());
        }
        let (ground, n) = (self.ground, self.ns[row]);
        let goal = self.undecided(row).start;
        let work = ground.effort.scale(budgets::local(n, ground.points.m()));
        let stream = &mut Stream::keyed(&self.problem.positive, Purpose::Annealing, n as u64);
        let annealer = self
            .annealer
            .get_or_insert_with(|| Annealer::new(ground.coordinates(), self.problem));
        let network = annealer.cool(&ground.points, n, goal, work, stream, &ground.context);
        let signs = network.signs(&ground.points)?;
        let costs = signs.iter().enumerate();
        let cost = costs
            .map(|(point, sign)| self.problem.cost(point, sign))
            .sum();
        self.offer(row, cost, |_| Ok(network))
    }

    fn sweep(&mut self, row: usize) -> Result<()> {
        let Ground {
            geometry, context, ..
        } = self.ground;
        let is_wanted = self.ns[row] == 1 && self.is_open(row) && self.ground.can_sweep();
        let Some(geometry) = geometry.as_ref().filter(|_| is_wanted) else {
            return Ok(());
        };
        let cutoff = self.undecided(row).end;
        let best = sweep::best_unit(geometry, self.problem, cutoff, context);
        if !context.stopped() {
            let least = best.as_ref().map_or(cutoff, |(cost, _)| *cost);
            self.raise(row, least, Reason::Sweep);
        }
        match best {
            Some((cost, unit)) => self.offer(row, cost, |attempt| Ok(attempt.single_unit(&unit))),
            None => Ok(()),
        }
    }

    fn close_all(&mut self) -> Result<()> {
        let open = self.open_rows();
        if !open.is_empty() && self.searcher.is_none() {
            refuse!(
                "`exact` cannot prove n = {} on {} points in {} dimensions: the dictionary is too large to search; \
                 take a smaller domain, or drop `exact` to get brackets",
                self.ns[open[0]],
                self.problem.len(),
                self.ground.points.d()
            );
        }
        open.into_iter()
            .try_for_each(|row| self.search(row, f64::INFINITY))
    }

    fn bound_from_pairs(&mut self) -> Result<()> {
        let (
            Ground {
                points,
                geometry,
                effort,
                context,
                ..
            },
            problem,
        ) = (self.ground, self.problem);
        // Covering's bound at the root is stronger than either of these.
        if self.open_rows().is_empty() || self.searcher.is_some() {
            return Ok(());
        }
        let coordinates = self.ground.coordinates();
        let pairs = &pairs::matched(coordinates, problem, context);
        if let Some(geometry) = geometry {
            let stream = &mut Stream::keyed(&problem.positive, Purpose::Blocks, 0);
            let cuts = Cuts::new(points, geometry, problem, pairs, *effort, stream, context);
            for row in 0..self.ns.len() {
                self.raise(row, cuts.lower_end(self.ns[row]), Reason::Cuts);
            }
        }
        // Where half the pairs are already known to cost an error, blocks of them do no better.
        let could_gain =
            |&row: &usize| 2 * (self.brackets[row].lower - problem.offset) <= pairs.len();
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
            readout: self.readout,
            pairs,
            rank,
            effort: *effort,
            context,
        };
        let lower_ends = blocks.lower_ends(&rows.iter().map(|&row| self.ns[row]).collect_vec())?;
        for (row, lower) in rows.into_iter().zip(lower_ends) {
            self.raise(row, lower, Reason::Blocks);
        }
        Ok(())
    }
}

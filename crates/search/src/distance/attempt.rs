//! The work on one target: the line, the dictionary, or what `unlisted` can do without either.

use super::best_bounds::BestBounds;
use super::bracket::{Bracket, Reason};
use super::instance::Instance;
use super::line;
use super::local::Staircases;
use super::meter::Meter;
use super::prepared::search_budget;
use super::search::{Narrowed, Searcher};
use super::staircase::Staircase;
use super::unlisted::Unlisted;
use crate::error::{Result, refuse};
use crate::limits;
use crate::network::SignumNetwork;

pub struct Attempt<'a> {
    instance: Instance<'a>,
    bounds: BestBounds<'a>,
    is_only_target: bool,
}

impl<'a> Attempt<'a> {
    pub fn new(instance: Instance<'a>, ns: &'a [usize], known: &[Bracket]) -> Self {
        Self {
            instance,
            bounds: BestBounds::new(instance, ns, known),
            is_only_target: false,
        }
    }

    pub fn with_goal(mut self, errors: usize) -> Self {
        self.bounds.goal = Some(errors);
        self
    }

    /// A run's only target gets more work on its upper ends.
    pub fn for_only_target(self, is_only_target: bool) -> Self {
        Self {
            is_only_target,
            ..self
        }
    }

    /// No bracket that has room for the units of `start` ends worse, even after a stop.
    pub fn starting_from(mut self, start: Option<&SignumNetwork>) -> Result<Self> {
        let Instance {
            prepared,
            target,
            problem,
            ..
        } = self.instance;
        if let Some(start) = start
            && let Some(n_index) = self.bounds.first_index_for(start.units.len())
        {
            let cost = start.errors(&prepared.rows, target)? - problem.offset;
            self.bounds
                .offer(n_index, cost as u32, || Ok(start.clone()))?;
        }
        Ok(self)
    }

    /// After a stop the brackets are as true as ever, only wider.
    pub fn run(mut self) -> Result<Vec<Bracket>> {
        let Instance {
            prepared,
            problem,
            readout,
            ..
        } = self.instance;
        if self.bounds.open_indices().is_empty() {
            return self.bounds.confirmed();
        }
        if prepared.is_on_a_line() {
            self.solve_on_the_line()?;
            return self.bounds.confirmed();
        }
        self.fit_along_a_projection()?;
        // With an arbitrary output no unit is dominated, and a large dictionary is too many variables.
        let is_large = prepared.has_large_dictionary() && !prepared.effort.is_exact();
        let dictionary = prepared
            .dictionary
            .as_ref()
            .filter(|_| !is_large || readout.is_weighted_sum());
        if let Some(dictionary) = dictionary {
            let searcher = Searcher::new(dictionary, problem, readout, &prepared.context);
            searcher.check_room(dictionary)?;
            self.search_the_dictionary(searcher, search_budget(dictionary))?;
        }
        if (dictionary.is_none() || is_large) && !self.bounds.open_indices().is_empty() {
            Unlisted::new(self.instance, &mut self.bounds, self.is_only_target).run()?;
            self.refuse_if_not_exact()?;
        }
        self.bounds.confirmed()
    }

    fn solve_on_the_line(&mut self) -> Result<()> {
        let Instance {
            prepared,
            problem,
            readout,
            ..
        } = self.instance;
        let (ns, projection) = (self.bounds.ns, prepared.projection());
        let most = ns[ns.len() - 1];
        let Some(distances) =
            line::Distances::new(problem, &projection.order, most, readout, &prepared.context)
        else {
            return Ok(());
        };
        for (n_index, &n) in ns.iter().enumerate() {
            if self.bounds.is_open(n_index) {
                self.bounds.raise(n_index, distances.cost(n), Reason::Line);
            }
            if self.bounds.is_open(n_index) {
                let staircase = Staircase::new(&distances.labels(n), readout);
                let network = staircase.readable_network(self.instance.prepared)?;
                self.bounds.try_network(n_index, &network)?;
            }
        }
        Ok(())
    }

    /// Enough units fit any target. On a large domain that would be more than a network may have.
    fn fit_along_a_projection(&mut self) -> Result<()> {
        if self.instance.problem.len() > 4 * limits::UNITS {
            return Ok(());
        }
        let staircase = self.instance.exact_staircase();
        match self.bounds.first_index_for(staircase.units()) {
            Some(n_index) => self.bounds.offer(n_index, 0, || {
                staircase.readable_network(self.instance.prepared)
            }),
            None => Ok(()),
        }
    }

    fn search_the_dictionary(&mut self, mut searcher: Searcher, budget: f64) -> Result<()> {
        let prepared = self.instance.prepared;
        let budget = prepared.effort.scale(budget);
        let mut meter = Meter::new(&prepared.context);
        // Each n starts from the best network of the one before.
        for n_index in 0..self.bounds.ns.len() {
            meter.begin(n_index, self.bounds.ns.len());
            self.narrow(&mut searcher, n_index, budget)?;
        }
        let open = self.bounds.open_indices();
        if let Some(&last) = open.last() {
            let staircases = Staircases::new(self.instance, self.bounds.ns[last]);
            for n_index in open {
                staircases.offer_to(&mut self.bounds, n_index)?;
            }
        }
        // Last, so that a stop leaves no bracket wider than the default effort's.
        if prepared.effort.is_exact() {
            for n_index in 0..self.bounds.ns.len() {
                self.narrow(&mut searcher, n_index, f64::INFINITY)?;
            }
        }
        Ok(())
    }

    fn narrow(&mut self, searcher: &mut Searcher, n_index: usize, budget: f64) -> Result<()> {
        if !self.bounds.is_open(n_index) {
            return Ok(());
        }
        let (n, undecided) = (self.bounds.ns[n_index], self.bounds.undecided(n_index));
        let Narrowed { lower, found, .. } = searcher.narrow(n, undecided, budget);
        if let Some((cost, reason)) = lower {
            self.bounds.raise(n_index, cost, reason);
        }
        let Some(found) = found else {
            return Ok(());
        };
        let prepared = self.instance.prepared;
        let network = || searcher.network(&found, &prepared.points, prepared.separator());
        self.bounds.offer(n_index, found.cost, network)
    }

    fn refuse_if_not_exact(&self) -> Result<()> {
        let prepared = self.instance.prepared;
        match self.bounds.open_indices().first() {
            Some(&n_index) if prepared.effort.is_exact() => refuse!(
                "`exact` cannot prove n = {} on {} points in {} dimensions: the dictionary is too large to search; \
                 take a smaller domain, or drop `exact` to get brackets",
                self.bounds.ns[n_index],
                prepared.points.m(),
                prepared.points.d()
            ),
            _ => Ok(()),
        }
    }
}

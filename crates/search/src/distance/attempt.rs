//! The work on one target: the line, the table, or what `untabled` can do without either.

use super::bracket::{Bracket, Reason};
use super::instance::Instance;
use super::local::Staircases;
use super::search::{Narrowed, Searcher};
use super::staircase::Staircase;
use super::standing::Standing;
use super::untabled::Untabled;
use super::{budgets, line};
use crate::bits::words;
use crate::error::{Result, refuse};
use crate::limits;
use crate::network::SignumNetwork;

pub struct Attempt<'a> {
    instance: Instance<'a>,
    standing: Standing<'a>,
    is_only_target: bool,
}

impl<'a> Attempt<'a> {
    pub fn new(instance: Instance<'a>, ns: &'a [usize], known: &[Bracket]) -> Self {
        Self {
            instance,
            standing: Standing::new(instance, ns, known),
            is_only_target: false,
        }
    }

    pub fn with_goal(mut self, errors: usize) -> Self {
        self.standing.goal = Some(errors);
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
            ground,
            target,
            problem,
            ..
        } = self.instance;
        if let Some(start) = start
            && let Some(row) = self.standing.first_row_for(start.units.len())
        {
            let cost = start.errors(&ground.rows, target)? - problem.offset;
            self.standing
                .offer(row, cost as u32, || Ok(start.clone()))?;
        }
        Ok(self)
    }

    /// After a stop the brackets are as true as ever, only wider.
    pub fn run(mut self) -> Result<Vec<Bracket>> {
        let Instance {
            ground,
            problem,
            readout,
            ..
        } = self.instance;
        if self.standing.open_rows().is_empty() {
            return self.standing.confirmed();
        }
        if ground.is_on_a_line() {
            self.solve_on_the_line()?;
            return self.standing.confirmed();
        }
        self.fit_along_a_projection()?;
        match &ground.dictionary {
            Some(dictionary) => {
                let searcher = Searcher::new(dictionary, problem, readout, &ground.context);
                searcher.check_room(dictionary)?;
                self.search_the_table(searcher)?;
            }
            None => {
                Untabled::new(self.instance, &mut self.standing, self.is_only_target).run()?;
                self.refuse_if_not_exact()?;
            }
        }
        self.standing.confirmed()
    }

    fn solve_on_the_line(&mut self) -> Result<()> {
        let Instance {
            ground,
            problem,
            readout,
            ..
        } = self.instance;
        let (ns, projection) = (self.standing.ns, ground.projection());
        let most = ns[ns.len() - 1];
        let Some(distances) =
            line::Distances::new(problem, &projection.order, most, readout, &ground.context)
        else {
            return Ok(());
        };
        for (row, &n) in ns.iter().enumerate() {
            if self.standing.is_open(row) {
                self.standing.raise(row, distances.cost(n), Reason::Line);
            }
            if self.standing.is_open(row) {
                let staircase = Staircase::new(&distances.labels(n), readout);
                let network = staircase.readable_network(self.instance.ground)?;
                self.standing.try_network(row, &network)?;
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
        match self.standing.first_row_for(staircase.units()) {
            Some(row) => self
                .standing
                .offer(row, 0, || staircase.readable_network(self.instance.ground)),
            None => Ok(()),
        }
    }

    fn search_the_table(&mut self, mut searcher: Searcher) -> Result<()> {
        let Instance {
            ground, problem, ..
        } = self.instance;
        let budget = ground
            .effort
            .scale(budgets::search(words::needed(problem.len())));
        // Each n starts from the best network of the one before.
        for row in 0..self.standing.ns.len() {
            self.narrow(&mut searcher, row, budget)?;
        }
        let open = self.standing.open_rows();
        if let Some(&last) = open.last() {
            let staircases = Staircases::new(self.instance, self.standing.ns[last]);
            for row in open {
                staircases.offer_to(&mut self.standing, row)?;
            }
        }
        // Last, so that a stop leaves no bracket wider than the default effort's.
        if ground.effort.is_exact() {
            for row in 0..self.standing.ns.len() {
                self.narrow(&mut searcher, row, f64::INFINITY)?;
            }
        }
        Ok(())
    }

    fn narrow(&mut self, searcher: &mut Searcher, row: usize, budget: f64) -> Result<()> {
        if !self.standing.is_open(row) {
            return Ok(());
        }
        let (n, undecided) = (self.standing.ns[row], self.standing.undecided(row));
        let Narrowed { lower, found, .. } = searcher.narrow(n, undecided, budget);
        if let Some((cost, reason)) = lower {
            self.standing.raise(row, cost, reason);
        }
        let Some(found) = found else {
            return Ok(());
        };
        let ground = self.instance.ground;
        let network = || searcher.network(&found, &ground.points, ground.separator());
        self.standing.offer(row, found.cost, network)
    }

    fn refuse_if_not_exact(&self) -> Result<()> {
        let ground = self.instance.ground;
        match self.standing.open_rows().first() {
            Some(&row) if ground.effort.is_exact() => refuse!(
                "`exact` cannot prove n = {} on {} points in {} dimensions: the dictionary is too large to search; \
                 take a smaller domain, or drop `exact` to get brackets",
                self.standing.ns[row],
                ground.points.m(),
                ground.points.d()
            ),
            _ => Ok(()),
        }
    }
}

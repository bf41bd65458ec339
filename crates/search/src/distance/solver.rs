//! The solver that callers hold, and the check of what it finds.

use super::attempt::Attempt;
use super::bracket::Bracket;
use super::instance::Instance;
use super::prepared::PreparedDomain;
use super::problem::Problem;
use crate::control::{Context, Effort};
use crate::domain::{Domain, Target};
use crate::error::{Result, refuse};
use crate::limits;
use crate::network::{Readout, SignumNetwork};
use std::sync::Arc;

/// Brackets the distances from targets on one domain to the sets S_n.
#[derive(Clone)]
pub struct Solver {
    pub(crate) prepared: Arc<PreparedDomain>,
    pub(super) readout: Readout,
    pub(super) start: Option<SignumNetwork>,
    pub(super) has_one_target: bool,
}

impl Solver {
    /// Prepares for networks of up to `most_units` units. Repeated points count once for each row.
    pub fn new(domain: &Domain, most_units: usize, effort: Effort) -> Result<Self> {
        Self::within(domain, most_units, effort, &Context::default())
    }

    #[doc(hidden)]
    pub fn within(
        domain: &Domain,
        most_units: usize,
        effort: Effort,
        context: &Context,
    ) -> Result<Self> {
        if !(1..=limits::UNITS).contains(&most_units) {
            refuse!(
                "networks of {most_units} units are out of range; give `n` from 1 to {}",
                limits::UNITS
            );
        }
        let mut prepared = PreparedDomain::new(domain, most_units, effort, context);
        prepared.prepare()?;
        Ok(Self::on(prepared))
    }

    /// Refuses at once a dictionary that [`Self::within`] would not find room for.
    #[doc(hidden)]
    pub fn check_room(
        domain: &Domain,
        most_units: usize,
        effort: Effort,
        context: &Context,
    ) -> Result<()> {
        PreparedDomain::new(domain, most_units, effort, context).check_room()
    }

    /// Enough for a run that is stopped, and only has to give the brackets that need no search.
    #[doc(hidden)]
    pub fn without_dictionary(
        domain: &Domain,
        most_units: usize,
        effort: Effort,
        context: &Context,
    ) -> Self {
        Self::on(PreparedDomain::new(domain, most_units, effort, context))
    }

    fn on(prepared: PreparedDomain) -> Self {
        Self {
            prepared: Arc::new(prepared),
            readout: Readout::Plain,
            start: None,
            has_one_target: false,
        }
    }

    /// A solver for another output class than the plain one. It shares this one's preparations.
    pub fn with_readout(&self, readout: Readout) -> Self {
        Self {
            readout,
            ..self.clone()
        }
    }

    /// A solver that begins from `start`. For each n that has room for its units, no upper end is
    /// worse than that network's errors. Its class must lie within the solver's.
    pub fn with_start(&self, start: &SignumNetwork) -> Result<Self> {
        if start.units.is_empty() {
            refuse!("the network of `start` has no units; give one with at least one");
        }
        // One point is enough to find a wrong number of input weights, or a wrong class.
        let first = self.prepared.points.subset(&[0]);
        let fits = start
            .signs(&first)
            .and_then(|_| start.clone().widened_to(self.readout, &first));
        fits.map_err(|error| error.about("the starting network"))?;
        let start = Some(start.clone());
        Ok(Self {
            start,
            ..self.clone()
        })
    }

    /// A solver that spends several times the work on the upper ends of a domain with no dictionary, as
    /// befits a run's only target.
    pub fn for_one_target(&self) -> Self {
        Self {
            has_one_target: true,
            ..self.clone()
        }
    }

    /// The memory that the weights of one target's `brackets` may take, as data and as text.
    #[doc(hidden)]
    pub fn proof_bytes(&self, brackets: usize) -> f64 {
        /// Weights prove nothing for many more units than this.
        const MOST_BRACKETS: usize = 128;
        let (prepared, m) = (&self.prepared, self.prepared.points.m());
        if prepared.dictionary.is_some() && !prepared.has_large_dictionary()
            || prepared.is_on_a_line()
            || m > limits::LISTED_POINTS
        {
            return 0.0;
        }
        let pairs = if prepared.can_sweep() { 3 * m } else { m / 2 };
        (28 * pairs * brackets.min(MOST_BRACKETS)) as f64
    }

    pub(super) fn problem(&self, target: &Target) -> Result<Problem> {
        let PreparedDomain {
            rows,
            places,
            points,
            ..
        } = &*self.prepared;
        target.check_length(rows.m())?;
        Ok(Problem::new(target, places, points.m()))
    }

    pub(super) fn instance<'a>(&'a self, target: &'a Target, problem: &'a Problem) -> Instance<'a> {
        Instance {
            prepared: &self.prepared,
            readout: self.readout,
            target,
            problem,
        }
    }

    pub(super) fn attempt<'a>(
        &self,
        instance: Instance<'a>,
        ns: &'a [usize],
        known: &[Bracket],
    ) -> Result<Attempt<'a>> {
        let attempt = Attempt::new(instance, ns, known).for_only_target(self.has_one_target);
        attempt.starting_from(self.start.as_ref())
    }

    /// For each of `ns`, which must ascend, the fewest rows on which a network of n units differs
    /// from `target`. Neither end rises with n.
    pub fn distances(&self, target: &Target, ns: &[usize]) -> Result<Vec<Bracket>> {
        self.narrow(target, ns, &[])
    }

    /// As [`Self::distances`], starting from brackets that are `known`, if any.
    #[doc(hidden)]
    pub fn narrow(&self, target: &Target, ns: &[usize], known: &[Bracket]) -> Result<Vec<Bracket>> {
        if !ns.is_sorted_by(|a, b| a < b)
            || ns
                .iter()
                .any(|n| !(1..=self.prepared.most_units).contains(n))
        {
            refuse!(
                "the numbers of units must ascend, from 1 to the {} that the solver was made for",
                self.prepared.most_units
            );
        }
        let problem = self.problem(target)?;
        self.attempt(self.instance(target, &problem), ns, known)?
            .run()
    }
}

//! The solver that callers hold, and the check of what it finds.

use super::attempt::Attempt;
use super::bracket::Bracket;
use super::ground::Ground;
use super::problem::Problem;
use crate::control::{Context, Effort};
use crate::domain::{Domain, Target};
use crate::error::{Error, Result, refuse};
use crate::limits;
use crate::network::Readout;
use std::sync::Arc;

/// Brackets the distances from targets on one domain to the sets S_n.
pub struct Solver {
    rows: Domain,
    /// Each row's index among the distinct points.
    places: Vec<usize>,
    pub(super) ground: Arc<Ground>,
    pub(super) readout: Readout,
}

impl Solver {
    /// Prepares for networks of up to `most_units` units. Repeated points count once for each row.
    pub fn new(domain: &Domain, most_units: usize, effort: Effort) -> Result<Self> {
        Self::within(domain, most_units, effort, &Context::default())
    }

    pub(crate) fn within(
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
        let (points, places) = domain.group_rows();
        let mut ground = Ground::new(points, most_units, effort, context);
        ground.prepare()?;
        Ok(Self::on(ground, domain, places))
    }

    /// Enough for a run that is stopped, and only has to give the brackets that need no search.
    pub(crate) fn without_table(
        domain: &Domain,
        most_units: usize,
        effort: Effort,
        context: &Context,
    ) -> Self {
        let (points, places) = domain.group_rows();
        Self::on(
            Ground::new(points, most_units, effort, context),
            domain,
            places,
        )
    }

    fn on(ground: Ground, rows: &Domain, places: Vec<usize>) -> Self {
        Self {
            rows: rows.clone(),
            places,
            ground: Arc::new(ground),
            readout: Readout::Plain,
        }
    }

    /// A solver for another output class than the plain one. It shares this one's preparations.
    pub fn with_readout(&self, readout: Readout) -> Self {
        Self {
            rows: self.rows.clone(),
            places: self.places.clone(),
            ground: self.ground.clone(),
            readout,
        }
    }

    pub(super) fn problem(&self, target: &Target) -> Result<Problem> {
        target.check_length(self.rows.m())?;
        Ok(Problem::new(target, &self.places, self.ground.points.m()))
    }

    /// For each of `ns`, which must ascend, the fewest rows on which a network of n units differs
    /// from `target`. Neither end rises with n.
    pub fn distances(&self, target: &Target, ns: &[usize]) -> Result<Vec<Bracket>> {
        self.narrow(target, ns, &[])
    }

    /// As [`Self::distances`], starting from brackets that are `known`, if any.
    pub(crate) fn narrow(
        &self,
        target: &Target,
        ns: &[usize],
        known: &[Bracket],
    ) -> Result<Vec<Bracket>> {
        if !ns.is_sorted_by(|a, b| a < b)
            || ns.iter().any(|n| !(1..=self.ground.most_units).contains(n))
        {
            refuse!(
                "the numbers of units must ascend, from 1 to the {} that the solver was made for",
                self.ground.most_units
            );
        }
        let problem = self.problem(target)?;
        let brackets = Attempt::new(&self.ground, self.readout, &problem, ns, known).run()?;
        let mut checked: Option<&Bracket> = None;
        for (&n, bracket) in ns.iter().zip(&brackets) {
            if checked.is_none_or(|checked| {
                (checked.upper, &checked.network) != (bracket.upper, &bracket.network)
            }) {
                self.confirm(target, bracket, |errors, units| {
                    errors == bracket.upper && units <= n
                })?;
            }
            checked = Some(bracket);
        }
        Ok(brackets)
    }

    /// Has the checker count the network's errors, and `holds` judge those and its units.
    pub(super) fn confirm(
        &self,
        target: &Target,
        bracket: &Bracket,
        holds: impl Fn(usize, usize) -> bool,
    ) -> Result<()> {
        let (errors, units) = (
            bracket.network.errors(&self.rows, target)?,
            bracket.network.units.len(),
        );
        let is_of_the_class = bracket.network.readout() == self.readout;
        if bracket.lower > bracket.upper || !is_of_the_class || !holds(errors, units) {
            return Err(Error::Failed(format!(
                "the checker rejects the bracket [{}, {}], whose network has {units} units and {errors} errors; \
                 this is a fault in lbexplore, so please report the command",
                bracket.lower, bracket.upper
            )));
        }
        Ok(())
    }
}

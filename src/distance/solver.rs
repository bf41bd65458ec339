//! What all the targets on one domain share, and the checked results.

use super::attempt::Attempt;
use super::coordinates::Coordinates;
use super::problem::Problem;
use super::{budgets, line, table};
use crate::bits::words;
use crate::control::{Context, Effort};
use crate::dictionary::{Dictionary, Geometry, Separator};
use crate::domain::{Domain, Projection, Target};
use crate::error::{Error, Result, refuse};
use crate::limits;
use crate::network::SignumNetwork;
use std::sync::OnceLock;

/// A proven lower end, and an upper end with a network that achieves it.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Bracket {
    /// The true value is at least this.
    pub lower: usize,
    /// The true value is at most this.
    pub upper: usize,
    /// The witness of `upper`, confirmed in exact arithmetic.
    pub network: SignumNetwork,
}

impl Bracket {
    /// Whether the ends meet, so that the value is known.
    pub fn is_proved(&self) -> bool {
        self.lower == self.upper
    }
}

/// Brackets the distances from targets on one domain to the sets S_n.
pub struct Solver {
    rows: Domain,
    /// Each row's index in `points`.
    places: Vec<usize>,
    pub(super) points: Domain,
    pub(super) most_units: usize,
    pub(super) geometry: Option<Geometry>,
    pub(super) dictionary: Option<Dictionary>,
    pub(super) effort: Effort,
    pub(super) context: Context,
    separator: OnceLock<Option<Separator>>,
    projection: OnceLock<Projection>,
    coordinates: OnceLock<Coordinates>,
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
                "networks of {most_units} units are out of range; give --n from 1 to {}",
                limits::UNITS
            );
        }
        let mut solver = Self::without_table(domain, most_units, effort, context);
        if solver.is_on_a_line() {
            let bytes = line::Distances::bytes(solver.points.m(), most_units)
                * rayon::current_num_threads() as f64;
            context.reserve(
                bytes,
                "the dynamic programme on the line",
                "lower --n or --threads",
            )?;
        } else if let Some(geometry) = solver
            .geometry
            .as_ref()
            .filter(|geometry| solver.wants_table(geometry))
        {
            solver.dictionary = Some(Dictionary::new(geometry, context)?);
        }
        Ok(solver)
    }

    /// Enough for a run that is stopped, and only has to give the brackets that need no search.
    pub(crate) fn without_table(
        domain: &Domain,
        most_units: usize,
        effort: Effort,
        context: &Context,
    ) -> Self {
        let (points, places) = domain.group_rows();
        Self {
            rows: domain.clone(),
            places,
            geometry: Geometry::new(&points),
            points,
            most_units,
            dictionary: None,
            effort,
            context: context.clone(),
            separator: OnceLock::new(),
            projection: OnceLock::new(),
            coordinates: OnceLock::new(),
        }
    }

    /// The choice rests on the effort alone: free memory never chooses an algorithm.
    fn wants_table(&self, geometry: &Geometry) -> bool {
        let (points, width) = (geometry.len(), words::needed(geometry.len()));
        let size = geometry.most_units(points) * width as f64;
        if geometry.is_shattered()
            || self.most_units == 1 && size > budgets::SMALL_TABLE_WORDS && self.can_sweep()
        {
            return false;
        }
        width <= table::MOST_WORDS
            && size <= self.effort.limit(budgets::TABLE_WORDS)
            && Dictionary::work(geometry, points) <= self.effort.limit(budgets::TABLE_RAYS)
    }

    pub(super) fn can_sweep(&self) -> bool {
        let allowed = self
            .effort
            .limit(budgets::SWEEP_RAYS)
            .min(budgets::HOPELESS_RAYS);
        self.geometry
            .as_ref()
            .is_some_and(|geometry| geometry.sweep_work(geometry.len()) <= allowed)
    }

    pub(super) fn is_on_a_line(&self) -> bool {
        self.geometry
            .as_ref()
            .is_some_and(|geometry| geometry.rank() <= 2)
    }

    pub(super) fn separator(&self) -> &Separator {
        self.separator
            .get_or_init(|| Separator::new(&self.points))
            .as_ref()
            .expect("only a domain with a geometry has units to separate")
    }

    pub(super) fn projection(&self) -> &Projection {
        self.projection
            .get_or_init(|| Projection::new(&self.points))
    }

    pub(super) fn coordinates(&self) -> &Coordinates {
        self.coordinates
            .get_or_init(|| Coordinates::new(&self.points))
    }

    pub(super) fn problem(&self, target: &Target) -> Result<Problem> {
        target.check_length(self.rows.m())?;
        Ok(Problem::new(target, &self.places, self.points.m()))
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
        if !ns.is_sorted_by(|a, b| a < b) || ns.iter().any(|n| !(1..=self.most_units).contains(n)) {
            refuse!(
                "the numbers of units must ascend, from 1 to the {} that the solver was made for",
                self.most_units
            );
        }
        let problem = self.problem(target)?;
        let brackets = Attempt::new(self, &problem, ns, known).run()?;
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
        if bracket.lower > bracket.upper || !holds(errors, units) {
            return Err(Error::Failed(format!(
                "the checker rejects the bracket [{}, {}], whose network has {units} units and {errors} errors; \
                 this is a fault in lbexplore, so please report the command",
                bracket.lower, bracket.upper
            )));
        }
        Ok(())
    }
}

//! One target's brackets on the squared distance, for each n.

use super::bounds::{LinearReason, lower_end_without_search};
use super::elimination::{Span, is_exact};
use super::pool::{Listed, Masks, Proposed};
use crate::bits::words;
use crate::control::{Effort, Purpose, Stream};
use crate::distance::{Bracket, PreparedDomain, Solver};
use crate::domain::{Domain, Target};
use crate::error::{Error, Result, refuse};
use crate::exact::Rational;
use crate::network::{SignumNetwork, SignumUnit};
use dashu_ratio::RBig;
use itertools::Itertools;

/// The exact weights take time as n⁴ and more.
const MOST_UNITS: usize = 64;
/// All subsets are searched if they are at most this many: about 0.1 s.
const SUBSETS: f64 = 2e7;
/// The restarts' work for one n, in entries updated: about 5 ms.
const RESTARTS: f64 = 8e6;
/// Without a dictionary, each further unit is chosen after so many more are proposed.
const PROPOSALS: f64 = 16.0;

/// What is known of one squared distance.
pub struct LinearBracket {
    pub lower: Rational,
    pub upper: Rational,
    pub reason: LinearReason,
    /// Its values, before any sign is taken, are `upper` away from the target.
    pub network: SignumNetwork,
    /// The bracket on the errors of the same number of units, with a sign at the output.
    pub signum: Bracket,
}

/// Brackets the squared distances on one domain.
pub struct LinearSolver {
    solver: Solver,
    listed: Option<Listed>,
}

/// Σ (value − label)² over the rows, by the checker's evaluation.
pub fn squared_distance(
    network: &SignumNetwork,
    rows: &Domain,
    target: &Target,
) -> Result<Rational> {
    target.check_length(rows.m())?;
    let values = network.values(rows)?.into_iter().zip(target.iter());
    let square = |((value, label), count): ((Rational, bool), usize)| {
        (value.0 - RBig::from(if label { 1 } else { -1 })).sqr() * RBig::from(count)
    };
    let squares = values.counts().into_iter().map(square);
    Ok(Rational(
        squares.fold(RBig::ZERO, |sum, square| sum + square),
    ))
}

/// The least-squares weights of `units`, by Gauss–Jordan elimination on the normal equations. A unit
/// that depends on those before it gets 0.
fn weights(masks: &Masks, units: &[usize], target: &Target) -> Vec<RBig> {
    let columns = units.iter().map(|&unit| masks.get(unit));
    let equation = |own: &[u64]| {
        let product = |other| masks.rows as i64 - 2 * words::distance(own, other) as i64;
        let others = columns.clone().chain([target.words()]);
        others.map(product).map(RBig::from).collect_vec()
    };
    let mut equations = columns.clone().map(equation).collect_vec();
    for unit in 0..units.len() {
        let pivot = equations[unit][unit].clone();
        if pivot.is_zero() {
            continue;
        }
        let scaled = equations[unit]
            .iter()
            .map(|entry| entry / &pivot)
            .collect_vec();
        for equation in &mut equations {
            let factor = equation[unit].clone();
            equation
                .iter_mut()
                .zip(&scaled)
                .for_each(|(entry, own)| *entry -= &factor * own);
        }
        equations[unit] = scaled;
    }
    equations
        .into_iter()
        .filter_map(|mut equation| equation.pop())
        .collect()
}

impl LinearSolver {
    pub fn check_units(n: usize) -> Result<()> {
        if n > MOST_UNITS {
            refuse!("a linear output takes at most {MOST_UNITS} units; lower `n`");
        }
        Ok(())
    }

    /// `solver` must be of the plain class, and made for the most units that will be asked for.
    pub fn new(solver: &Solver) -> Result<Self> {
        let listed = match Listed::of(&solver.prepared) {
            Err(Error::Stopped) => None,
            listed => listed?,
        };
        let candidates = listed.as_ref().map_or(0, |listed| listed.masks.len());
        let levels = rayon::current_num_threads() * (solver.prepared.most_units + 1);
        let bytes = (24 * levels * candidates) as f64;
        let context = &solver.prepared.context;
        context.reserve(bytes, "least squares", "lower `n` or `threads`")?;
        let solver = solver.clone();
        Ok(Self { solver, listed })
    }

    #[cfg(test)]
    pub(super) fn unlisted(solver: &Solver) -> Self {
        let (solver, listed) = (solver.clone(), None);
        Self { solver, listed }
    }

    fn prepared(&self) -> &PreparedDomain {
        &self.solver.prepared
    }

    /// One bracket for each of `ns`, which must ascend.
    pub fn distances(&self, target: &Target, ns: &[usize]) -> Result<Vec<LinearBracket>> {
        let prepared = self.prepared();
        let signums = self.solver.distances(target, ns)?;
        let networks = match &self.listed {
            Some(listed) => self.among_all(listed, target, ns)?,
            None => self.among_proposed(target, ns, &signums)?,
        };
        let mut brackets = Vec::<LinearBracket>::new();
        for ((&n, signum), mut network) in ns.iter().zip(signums).zip(networks) {
            let (mut lower, mut reason) =
                lower_end_without_search(&prepared.rows, target, n, signum.lower);
            let mut upper = squared_distance(&network, &prepared.rows, target)?;
            if let Some(fewer) = brackets.last().filter(|fewer| fewer.upper < upper) {
                (upper, network) = (fewer.upper.clone(), fewer.network.clone());
            }
            if lower < upper
                && let Some(best) = self.best_of_all(target, n, prepared.effort)?
            {
                upper = squared_distance(&best, &prepared.rows, target)?;
                (lower, reason, network) = (upper.clone(), LinearReason::Search, best);
            }
            if lower < upper && prepared.effort.is_exact() && !prepared.context.stopped() {
                refuse!(
                    "`exact` cannot prove n = {n} with a linear output on {} rows; lower `n`, or drop `exact` to get brackets",
                    prepared.rows.m()
                );
            }
            brackets.push(LinearBracket {
                lower,
                upper,
                reason,
                network,
                signum,
            });
        }
        Ok(brackets)
    }

    /// The nearest network of all, unless `effort` or the arithmetic does not allow the search, or a
    /// stop ends it.
    pub fn best_of_all(
        &self,
        target: &Target,
        n: usize,
        effort: Effort,
    ) -> Result<Option<SignumNetwork>> {
        let is_affordable = |listed: &&Listed| {
            let factor =
                |taken: usize| listed.masks.len().saturating_sub(taken) as f64 / (taken + 1) as f64;
            is_exact(target.m(), n) && (0..n).map(factor).product::<f64>() <= effort.limit(SUBSETS)
        };
        let Some(listed) = self.listed.as_ref().filter(is_affordable) else {
            return Ok(None);
        };
        // The units span every function, so as many as the points are independent.
        let n = n.min(self.prepared().points.m());
        let mut span = Span::new(&listed.masks, target.words());
        match span.best_of_all(n, &self.prepared().context) {
            Err(Error::Stopped) => Ok(None),
            units => units?
                .map(|units| self.of_listed(listed, &units, target))
                .transpose(),
        }
    }

    fn of_listed(
        &self,
        listed: &Listed,
        units: &[usize],
        target: &Target,
    ) -> Result<SignumNetwork> {
        network(&listed.masks, units, target, |unit| {
            listed.unit(unit, self.prepared())
        })
    }

    /// Each n starts from the better of plain forward selection and the best of the n before.
    fn among_all(
        &self,
        listed: &Listed,
        target: &Target,
        ns: &[usize],
    ) -> Result<Vec<SignumNetwork>> {
        let PreparedDomain {
            effort, context, ..
        } = self.prepared();
        let stream = &mut Stream::keyed(target.words(), Purpose::Annealing, 4);
        let mut span = Span::new(&listed.masks, target.words());
        let (mut forward, mut best) = (Vec::new(), Vec::new());
        let select = |&n: &usize| {
            let [plain, carried] = [&forward, &best].map(|units| {
                span.reset_to(units);
                span.fill(n);
                (span.distance(), span.units.clone())
            });
            if plain.0 < carried.0 {
                span.reset_to(&plain.1);
            }
            let work = if n > 1 { effort.scale(RESTARTS) } else { 0.0 };
            (forward, best) = (plain.1, span.improved(work, stream, context));
            self.of_listed(listed, &best, target)
        };
        ns.iter().map(select).collect()
    }

    /// The pool starts with the units of the signum networks, and grows with each further unit.
    fn among_proposed(
        &self,
        target: &Target,
        ns: &[usize],
        signums: &[Bracket],
    ) -> Result<Vec<SignumNetwork>> {
        let PreparedDomain {
            effort, context, ..
        } = self.prepared();
        let stream = &mut Stream::keyed(target.words(), Purpose::Annealing, 4);
        let mut pool = Proposed::new(self.prepared());
        let (mut best, mut networks) = (Vec::new(), Vec::new());
        for (&n, signum) in ns.iter().zip(signums) {
            for unit in &signum.network.units {
                pool.add(unit.clone())?;
            }
            for size in best.len() + 1..=n {
                pool.grow(
                    target,
                    &best,
                    effort.scale(PROPOSALS).ceil() as usize,
                    stream,
                )?;
                let mut span = Span::new(&pool.masks, target.words());
                span.reset_to(&best);
                span.fill(size);
                let work = if size == n {
                    effort.scale(RESTARTS)
                } else {
                    0.0
                };
                best = span.improved(work, stream, context);
            }
            networks.push(network(&pool.masks, &best, target, |unit| {
                Ok(pool.units[unit].clone())
            })?);
        }
        Ok(networks)
    }
}

/// The least-squares network on `units`, whose hyperplanes come from `exact`.
fn network(
    masks: &Masks,
    units: &[usize],
    target: &Target,
    exact: impl Fn(usize) -> Result<SignumUnit>,
) -> Result<SignumNetwork> {
    let weighted = |(&unit, weight)| {
        let SignumUnit { v, b, .. } = exact(unit)?;
        Ok(SignumUnit::new(Rational(weight), v, b))
    };
    let units = units.iter().zip(weights(masks, units, target));
    units.map(weighted).try_collect().map(SignumNetwork::new)
}

//! The best single unit, with no list of the dictionary. It is the same in every output class.
//!
//! `descent` searches boxes of hyperplanes for a unit below a cutoff, and `sweep` tries every
//! spanned hyperplane of a few points. A pass that ends proves its cutoff. The cutoffs rise, so
//! that a true lower end is left whenever the work runs out.

mod descent;
mod flats;
mod sweep;
#[cfg(test)]
mod tests;

use super::boxes::{MOST_RANK, SignedRows};
use super::bracket::Reason;
use super::prepared::PreparedDomain;
use super::problem::Problem;
use super::tuning::one_unit::*;
use crate::bits::words;
use crate::certificate::BoxProof;
use crate::control::Effort;
use crate::dictionary::{Geometry, Separation, Separator};
use crate::error::{Error, Result};
use crate::network::SignumUnit;
use descent::{Pass, Search};
use itertools::Itertools;
use std::ops::Range;

#[derive(Default)]
pub struct Outcome {
    /// No unit costs less than this.
    pub lower: Option<(u32, Reason)>,
    /// The best unit that was seen below the first cutoff.
    pub unit: Option<SignumUnit>,
}

/// Whether the boxes can be searched on such points.
pub fn has_boxes(geometry: &Geometry) -> bool {
    (2..=MOST_RANK).contains(&geometry.rank())
}

/// Whether [`narrow`] is likely to close a bracket, or nearly so.
pub fn is_promising(prepared: &PreparedDomain) -> bool {
    let rank = prepared.geometry.as_ref().map(Geometry::rank);
    prepared.can_sweep() || rank.is_some_and(|rank| rank <= PROMISING_RANK)
}

/// Decides, for as many of the `open` costs as the effort allows, whether some unit costs that much or less.
pub fn narrow(prepared: &PreparedDomain, problem: &Problem, mut open: Range<u32>) -> Outcome {
    let (mut outcome, mut right) = (Outcome::default(), None);
    let Some(geometry) = &prepared.geometry else {
        return outcome;
    };
    let rays = geometry.sweep_work(geometry.len());
    if has_boxes(geometry) && rays > QUICK_SWEEP_RAYS {
        let mut budget = prepared.effort.limit(WORK).min(HOPELESS);
        if prepared.can_sweep() {
            budget = budget.min(rays * WORK_PER_RAY);
        }
        let rows = signed_rows(prepared, problem);
        let mut search = Search::new(prepared, geometry, problem, &rows, budget);
        let known = open.start;
        right = climb(&mut search, &mut open, budget, prepared.effort);
        outcome.lower = (open.start > known).then_some((open.start, Reason::Boxes));
    }
    if !open.is_empty()
        && prepared.can_sweep()
        && let Ok(best) = sweep::best_unit(geometry, problem, open.end, &prepared.context)
    {
        let lower = best.as_ref().map_or(open.end, |(cost, _)| *cost);
        outcome.lower = Some((lower, Reason::Sweep));
        if let Some((_, unit)) = best {
            let is_right = |&point: &usize| problem.cost(point, words::get(&unit, point)) == 0;
            right = Some(
                (0..problem.len())
                    .filter(|&point| problem.weights[point] > 0)
                    .filter(is_right)
                    .collect(),
            );
        }
    }
    outcome.unit = right.and_then(|right| separate(prepared, problem, &right).ok()?.unit());
    outcome
}

fn signed_rows(prepared: &PreparedDomain, problem: &Problem) -> SignedRows {
    SignedRows::new(&prepared.coordinates().columns, |point| {
        problem.is_positive(point)
    })
}

/// Whether some unit is right on `points`. The only error is a stop.
fn separate(prepared: &PreparedDomain, problem: &Problem, points: &[usize]) -> Result<Separation> {
    let points = if points.is_empty() { &[0] } else { points };
    let subset = prepared.points.subset(points);
    let separator = Separator::within(&subset, &prepared.context).ok_or(Error::Stopped)?;
    separator.separate(&subset, &problem.subset(points).positive)
}

/// Narrows `open` by passes with rising cutoffs. Returns the points on which the best unit is right.
///
/// The work of the next pass is predicted from the last two, as if it grew exponentially. That is
/// too hopeful near the optimum, and too gloomy far below it.
fn climb(
    search: &mut Search,
    open: &mut Range<u32>,
    budget: f64,
    effort: Effort,
) -> Option<Vec<usize>> {
    let (mut right, mut spent, mut last) = (None, 0.0, None);
    let out_of_sight = budget.min(SHARE_OUT_OF_SIGHT * effort.scale(WORK));
    let mut allowed = if effort.is_exact() {
        budget
    } else {
        out_of_sight
    };
    let mut step = (open.end >> search.rank()).max(1);
    while open.start < open.end && spent < allowed {
        let cutoff = match open.start + step {
            near if near + step / 2 >= open.end => open.end,
            cutoff => cutoff,
        };
        let Pass {
            best,
            work,
            is_complete,
            ..
        } = search.pass(cutoff, allowed - spent);
        spent += work;
        if let Some(best) = best {
            (open.end, right) = (best.cost, Some(best.right));
        }
        if !is_complete {
            break;
        }
        open.start = open.start.max(cutoff.min(open.end));
        let Some((before, less)) = last.replace((cutoff, work)) else {
            continue;
        };
        let rate = (libm::log(work / less) / f64::from(cutoff - before)).max(1e-9);
        let to_close = work * libm::exp(rate * f64::from(open.end - open.start));
        allowed = if to_close <= OUT_OF_SIGHT * budget {
            budget
        } else {
            out_of_sight
        };
        // Half of what is left allows for the prediction.
        let growth = GROWTH.min((allowed - spent) / work / 2.0).max(1.0);
        step = ((libm::log(growth) / rate) as u32).clamp(1, 2 * step);
        if work * libm::exp(rate) > allowed - spent {
            break;
        }
    }
    right
}

/// A proof that no unit costs less than `cost`, for the checker.
///
/// [`Error::Failed`] if one does, and [`Error::OutOfReach`] if `patience` times a run's work is too little.
pub fn prove(
    prepared: &PreparedDomain,
    problem: &Problem,
    cost: u32,
    patience: f64,
) -> Result<BoxProof> {
    let geometry = prepared
        .geometry
        .as_ref()
        .filter(|geometry| has_boxes(geometry));
    let Some(geometry) = geometry else {
        return Err(Error::OutOfReach(
            "boxes take too few or too many dimensions".into(),
        ));
    };
    let rows = signed_rows(prepared, problem);
    let pass = Search::new(prepared, geometry, problem, &rows, patience * WORK)
        .with_leaves()
        .pass(cost, patience * WORK);
    prepared.context.check()?;
    if let Some(best) = pass.best {
        let (lower, reached) = (
            problem.offset + cost as usize,
            problem.offset + best.cost as usize,
        );
        return Err(Error::Failed(format!(
            "the lower end {lower} is false, since one unit reaches {reached}"
        )));
    }
    if !pass.is_complete {
        return Err(Error::OutOfReach(
            "the search of boxes did not finish; raise `effort`".into(),
        ));
    }
    Ok(BoxProof {
        map: prepared.coordinates().integer_map().to_vec(),
        leaves: pass.leaves.into_iter().sorted().collect(),
    })
}

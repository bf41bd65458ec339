//! Checks that each `reason` names a technique that can prove its lower end.
//!
//! Only what a technique's own definition rules out is refused. Which technique this release would
//! choose does not matter, since another may have chosen otherwise.

use crate::certificate::{LowerClaim, Places};
use crate::commands::shared::fail;
use crate::commands::study::stated::{End, StatedEnds};
use crate::distance::Reason;
use crate::domain::Domain;
use crate::error::Result;
use crate::limits;
use dashu_ratio::RBig;
use itertools::Itertools;
use std::cell::LazyCell;

/// The most inputs of a gate that [`Reason::Gates`] stands for.
const GATE_INPUTS: usize = 3;

fn is_collinear(domain: &Domain) -> bool {
    let mut points = domain.points();
    let origin = points.next().unwrap_or_default();
    let mut offsets = points.map(|point| {
        let pairs = point.into_iter().zip(&origin);
        pairs.map(|(x, origin)| x.0 - &origin.0).collect_vec()
    });
    let with_axis = |offset: Vec<RBig>| Some((offset.iter().position(|x| !x.is_zero())?, offset));
    let Some((axis, direction)) = offsets.find_map(with_axis) else {
        return true;
    };
    offsets.all(|offset| {
        let mut pairs = offset.iter().zip(&direction);
        pairs.all(|(x, along)| x * &direction[axis] == along * &offset[axis])
    })
}

/// Returns the number of reasons that it checked.
pub fn check_reasons(stated: &StatedEnds, places: &Places) -> Result<usize> {
    let is_on_a_line = LazyCell::new(|| stated.domain.d() == 1 || is_collinear(&stated.domain));
    let keeps_weights = places.points.m() <= limits::LISTED_POINTS;
    let objection = |end: &End, LowerClaim { n, lower }, forced: usize| match end.sample.reason {
        Reason::Trivial if lower > forced => Some("no repeated rows force it"),
        Reason::Line if !*is_on_a_line => Some("the points are not on a line"),
        Reason::Table | Reason::Sweep | Reason::Boxes | Reason::Inseparable if n > 1 => {
            Some("that speaks of one unit only")
        }
        Reason::Gates if n > GATE_INPUTS => Some("that speaks of at most three units"),
        Reason::Weights => match &end.sample.weights {
            None => keeps_weights.then_some("there are none"),
            Some(weights) => (weights.scale == 0 || forced + weights.errors(n) < lower)
                .then_some("they do not add up to it"),
        },
        _ => None,
    };
    let mut checked = 0;
    for own in &stated.targets {
        let forced = places.tally(&own.target).forced_errors() as usize;
        for (end, claim) in own.ends.iter().filter_map(|end| Some((end, end.claim?))) {
            let (lower, reason) = (end.sample.lower, end.sample.reason);
            if let Some(objection) = objection(end, claim, forced) {
                fail!(
                    "{}: the reason for the lower end {lower} is given as \"{reason}\", and {objection}",
                    own.slot.name(end.n)
                );
            }
            checked += usize::from(reason != Reason::Unrecorded);
        }
    }
    Ok(checked)
}

//! Refits each unit by linear programming: it keeps the points that it decides rightly, and takes
//! on those of its errors that it can.

use super::anneal::Annealer;
use super::decided::Decided;
use super::float_network::Priced;
use super::margin::{Margin, Separation};
use crate::control::Context;
use crate::distance::tuning::local::REFIT_PATIENCE;
use itertools::Itertools;

/// Refits the units in turn until none gains, or about `work` numbers have been multiplied.
pub fn refit(annealer: &Annealer, start: Priced, work: f64) -> Priced {
    let Annealer {
        landscape,
        goal,
        context,
        ..
    } = *annealer;
    if start.cost <= goal
        || !Margin::is_worth_starting(landscape.points(), landscape.dimensions(), work)
    {
        return start;
    }
    let mut state = annealer.state(&start.float_network);
    let n = state.float_network().units.len();
    let (mut done, mut idle) = (0.0, 0);
    for slot in (0..n).cycle() {
        if idle == n || state.cost() <= goal || done > work || context.stopped() {
            break;
        }
        let (before, old) = (state.cost(), state.float_network().units[slot].form.clone());
        let decided = Decided::new(landscape.columns, &state.stakes(slot), &old);
        let mut margin = Margin::new(landscape.dimensions());
        if let Some(form) = mended(&decided, &mut margin, work - done, context) {
            state.set_form(slot, form);
        }
        // Rounding can undo a very thin margin.
        if state.cost() > before {
            state.set_form(slot, old);
        }
        done += margin.work + (landscape.points() * landscape.dimensions()) as f64;
        idle = if state.cost() < before { 0 } else { idle + 1 };
    }
    state.priced()
}

fn mended(
    decided: &Decided,
    margin: &mut Margin,
    work: f64,
    context: &Context,
) -> Option<Vec<f32>> {
    let wants_above = |point: usize| decided.stakes[point] < 0;
    let is_right = |&point: &usize| (decided.heights[point] >= 0.0) == wants_above(point);
    let (right, wrong): (Vec<usize>, Vec<usize>) = (0..decided.stakes.len()).partition(is_right);
    for point in right {
        margin.demand(&decided.columns, point, wants_above(point));
    }
    let nearest_first = wrong
        .into_iter()
        .sorted_by_key(|&point| decided.heights[point].abs().to_bits());
    let (mut best, mut failures) = (None, 0);
    for point in nearest_first {
        margin.demand(&decided.columns, point, wants_above(point));
        match margin.solve(work, context) {
            Some(Separation::Separated(form)) => (best, failures) = (Some(form), 0),
            Some(Separation::Contradiction(_)) if failures < REFIT_PATIENCE => {
                margin.withdraw();
                failures += 1;
            }
            _ => break,
        }
    }
    best
}

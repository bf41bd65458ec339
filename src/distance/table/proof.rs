//! Spends a budget on the highest lower end that it can buy.
//!
//! The work of showing D ≥ t grows about geometrically with t. So a sample of the subtasks picks
//! t, and only that search is run in full. The sample decides what is tried, never what is claimed.

use super::{Found, Search};
use std::ops::Range;

#[derive(Clone, Copy)]
pub struct Budget {
    /// For a search that closes the bracket.
    pub closing: f64,
    /// For one that only raises the lower end.
    pub partial: f64,
}

/// A sample may be this many times too hopeful.
const OVERRUN: f64 = 2.0;

/// Narrows `open`, which runs from a proven lower end to the cost of a known network. Returns the
/// new lower end and any better network.
pub fn prove(
    search: &mut dyn Search,
    n: usize,
    open: Range<u32>,
    budget: Budget,
) -> (u32, Option<Found>) {
    let (mut ceiling, mut best) = (open.end, None);
    if open.is_empty() {
        return (open.start, None);
    }
    let mut attempt = |search: &mut dyn Search, cutoff: u32, budget: f64| {
        let outcome = search.below(
            n,
            cutoff.min(best.as_ref().map_or(u32::MAX, |found: &Found| found.cost)),
            budget * OVERRUN,
        );
        best = outcome.found.or(best.take());
        outcome
            .complete
            .then(|| best.as_ref().map_or(cutoff, |found| found.cost.min(cutoff)))
    };
    let mut lower = None;
    if budget.closing.is_infinite() || search.seems_to_fit(n, ceiling, budget.closing) {
        lower = attempt(search, ceiling, budget.closing);
    }
    for _ in 0..2 {
        if lower.is_some() {
            break;
        }
        let mut affordable = open.start;
        while affordable + 1 < ceiling {
            let middle = affordable.midpoint(ceiling);
            *(if search.seems_to_fit(n, middle, budget.partial) {
                &mut affordable
            } else {
                &mut ceiling
            }) = middle;
        }
        lower = if affordable == open.start {
            Some(affordable)
        } else {
            attempt(search, affordable, budget.partial)
        };
        ceiling = affordable;
    }
    (lower.unwrap_or(open.start), best)
}

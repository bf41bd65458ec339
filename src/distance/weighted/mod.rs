//! Lower ends for any n from weights on pairs, with no table. `certificate::weights` says why they
//! are sound.
//!
//! Weights come from a matching, or are tuned in floats against a pool of heavy units. Either way
//! one last search, in exact integers, finds the greatest load of any unit and so makes them a proof.

mod boxes;
mod graph;
mod group;
mod pool;
mod programme;
mod sweep;
#[cfg(test)]
mod tests;
mod tuner;

pub use tuner::Tuner;

use super::budgets;
use super::case::Case;
use super::pairs::{self, Pair};
use crate::certificate::Weights;
use crate::control::{Purpose, Stream};
use crate::limits;
use group::Group;
use itertools::Itertools;
use rayon::prelude::*;

/// The whole weight that stands for one error.
const SCALE: u32 = 2_000;
const _: () = assert!(SCALE as usize * limits::POINTS <= u32::MAX as usize);

/// Each pair of `matching` at the most that its points can carry. Where the checker's sweep could
/// not take them all at once, they are dealt into groups. A stop leaves groups out.
pub fn of_matching(case: Case, matching: &[Pair]) -> Weights {
    let Case {
        ground, problem, ..
    } = case;
    let first_rows = ground.first_rows();
    let prove = |hand: Vec<usize>| {
        let at_capacity = |(p, q): (u32, u32)| {
            let [a, b] = [p, q].map(|place| problem.weights[hand[place as usize]]);
            ([p, q], a.min(b))
        };
        let weights = (0..hand.len() as u32)
            .tuples()
            .map(at_capacity)
            .collect_vec();
        Group::new(case, hand).proof(&weights, 0, &first_rows)
    };
    let unstopped = hands(case, matching)
        .into_par_iter()
        .filter(|_| !ground.context.stopped());
    let groups = unstopped
        .filter_map(prove)
        .filter(|group| group.errors(1, 1) > 0);
    Weights {
        scale: 1,
        groups: groups.collect(),
    }
}

/// As few groups as the effort allows.
fn hands(case: Case, matching: &[Pair]) -> Vec<Vec<usize>> {
    let Some(geometry) = &case.ground.geometry else {
        return Vec::new();
    };
    let allowed = case
        .ground
        .effort
        .scale(budgets::group_rays(geometry.rank()));
    let is_affordable = |&count: &usize| {
        count as f64 * geometry.sweep_work(2 * (matching.len() / count)) <= allowed
    };
    // One unit can bear any `rank - 1` pairs, so smaller groups bound nothing.
    let count = (1..=matching.len() / geometry.rank()).find(is_affordable);
    let stream = &mut Stream::keyed(&case.problem.positive, Purpose::Blocks, 0);
    count.map_or(Vec::new(), |count| {
        pairs::deal(matching, matching.len() / count, stream)
    })
}

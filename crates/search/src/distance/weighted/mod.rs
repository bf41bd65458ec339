//! Lower ends for any n from weights on pairs: the Lagrangian bound by column generation, with no
//! list of the dictionary. `certificate::weights` says why they are sound.
//!
//! Weights come from a matching, or are tuned in floats against a pool of heavy units. Either way
//! one last search, in exact integers, finds the greatest load of any unit and so makes them a proof.

mod boxes;
mod fixing;
mod graph;
mod group;
mod pool;
mod programme;
mod sweep;
#[cfg(test)]
mod tests;
mod tuner;

pub use fixing::narrow_by_fixing;
pub use tuner::Tuner;

use super::budgets;
use super::instance::Instance;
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
/// not take them all at once, they are dealt into groups. They are for `n` units or more. A stop
/// leaves groups out.
pub fn of_matching(instance: Instance, matching: &[Pair], n: usize) -> Weights {
    let Instance {
        prepared, problem, ..
    } = instance;
    let first_rows = prepared.first_rows();
    let prove = |hand: Vec<usize>| {
        let at_capacity = |(p, q): (u32, u32)| {
            let [a, b] = [p, q].map(|place| problem.weights[hand[place as usize]]);
            ([p, q], a.min(b))
        };
        let weights = (0..hand.len() as u32)
            .tuples()
            .map(at_capacity)
            .collect_vec();
        Group::new(instance, hand).proof(&weights, 0, &first_rows)
    };
    let unstopped = hands(instance, matching, n)
        .into_par_iter()
        .filter(|_| !prepared.context.stopped());
    let groups = unstopped
        .filter_map(prove)
        .filter(|group| group.errors(n, 1) > 0);
    Weights {
        scale: 1,
        groups: groups.collect(),
    }
}

/// As few groups as the effort allows.
fn hands(instance: Instance, matching: &[Pair], n: usize) -> Vec<Vec<usize>> {
    let Some(geometry) = &instance.prepared.geometry else {
        return Vec::new();
    };
    let allowed = instance
        .prepared
        .effort
        .scale(budgets::group_rays(geometry.rank()));
    let is_affordable = |&count: &usize| {
        count as f64 * geometry.sweep_work(2 * (matching.len() / count)) <= allowed
    };
    // One unit can cover about `rank - 1` of any pairs, so smaller groups bound nothing.
    let count = (1..=matching.len() / (n * (geometry.rank() - 1) + 1)).find(is_affordable);
    let stream = &mut Stream::keyed(&instance.problem.positive, Purpose::Blocks, 0);
    count.map_or(Vec::new(), |count| {
        pairs::deal(matching, matching.len() / count, stream)
    })
}

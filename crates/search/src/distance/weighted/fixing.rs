//! Reduced-cost fixing with no list of the dictionary.
//!
//! Let the pairs weigh T, and let no unit cover more than L. The n units of a network that costs at
//! most t cover T − t between them, so each covers at least T − t − (n − 1)·L. Near the lower end few
//! units do. A sweep lists them, and a search of those alone is then a proof.

use super::graph::Graph;
use super::sweep;
use crate::certificate::{MOST_FIXED_UNITS, WeightedPair, Weights};
use crate::distance::best_bounds::BestBounds;

use crate::distance::instance::Instance;
use crate::distance::search::Searcher;
use crate::distance::tuning::weights::{FIXING_RAYS, FIXING_SLACK, FIXING_WORDS, FIXING_WORK};
use crate::error::Result;
use itertools::Itertools;

/// Narrows one bracket by the weights that gave its lower end, if they leave few enough units.
pub fn narrow_by_fixing(instance: Instance, bounds: &mut BestBounds, n_index: usize) -> Result<()> {
    let Instance {
        prepared,
        problem,
        readout,
        ..
    } = instance;
    let (n, open) = (bounds.ns[n_index], bounds.undecided(n_index));
    let weights = bounds
        .weights(n_index)
        .filter(|_| (2..=MOST_FIXED_UNITS).contains(&n) && bounds.is_open(n_index));
    let share = prepared.effort.scale(FIXING_SLACK * FIXING_SLACK).sqrt();
    let Some(units) =
        weights.and_then(|weights| kept_units(instance, weights, n, open.end - 1, share))
    else {
        return Ok(());
    };
    if units.is_empty() {
        bounds.raise_by_fixing(n_index, open.end);
        return Ok(());
    }
    let mut searcher = Searcher::on_units(&units, problem, readout, &prepared.context);
    let narrowed = searcher.narrow(n, open.clone(), prepared.effort.scale(FIXING_WORK));
    if let Some((lower, _)) = narrowed.lower {
        // Above the costs that were asked about, a network may have other units.
        bounds.raise_by_fixing(n_index, lower.min(open.end));
    }
    let Some(found) = narrowed.found else {
        return Ok(());
    };
    let network = || searcher.network(&found, &prepared.points, prepared.separator());
    bounds.offer(n_index, found.cost, network)
}

/// The units that a network of `n` units within `cost` may need. `None` if they are too many to
/// list, or the least of their loads is more than `share` of the greatest below it.
pub fn kept_units(
    instance: Instance,
    weights: &Weights,
    n: usize,
    cost: u32,
    share: f64,
) -> Option<Vec<Vec<u64>>> {
    let Instance {
        prepared,
        problem,
        readout,
        ..
    } = instance;
    let (geometry, [group]) = (prepared.geometry.as_ref()?, weights.groups.as_slice()) else {
        return None;
    };
    let on_points = |pair: &WeightedPair| {
        let ends = [pair.positive, pair.negative].map(|row| prepared.places[row as usize] as u32);
        (ends, pair.weight)
    };
    let pairs = group.pairs.iter().map(on_points).collect_vec();
    let graph = Graph::new(problem.len(), &pairs, readout.covers_pairs_either_way());
    let load = group.load as i64;
    let least = graph.total - i64::from(cost) * i64::from(weights.scale) - (n as i64 - 1) * load;
    let is_worth_it = (load - least) as f64 <= share * load.max(1) as f64
        && geometry.sweep_work(problem.len()) <= prepared.effort.scale(FIXING_RAYS);
    let most = FIXING_WORDS / (problem.positive.len() + 6);
    is_worth_it.then(|| {
        sweep::units_above(
            geometry,
            &graph,
            &problem.positive,
            least - 1,
            most,
            &prepared.context,
        )
    })?
}

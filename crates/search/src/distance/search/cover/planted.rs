//! A known network that tests hold the search against, so that a fault shows at the very step that
//! excludes it. The idea is that of the debug solution in HiGHS and SCIP.

use super::node::Node;
use crate::bits::words;
use crate::certificate::Variable;
use crate::distance::search::variables::Variables;
use std::sync::atomic::{AtomicUsize, Ordering};

pub struct Planted {
    pub units: Vec<usize>,
    /// The points that it gets wrong.
    pub lost: Vec<usize>,
    /// The visits to nodes that held it.
    pub visits: AtomicUsize,
}

impl Planted {
    pub fn assert_meets_constraints(&self, node: &Node, variables: &Variables) {
        let units = self.units.iter().map(|&unit| Variable::Unit(unit));
        let ones = units.chain(self.lost.iter().map(|&point| Variable::Point(point)));
        let missed = ones.fold(node.constraints.clone(), |missed, variable| {
            missed.missed_by(variable, variables)
        });
        assert_eq!(missed.len(), 0, "a constraint excludes the planted network");
    }

    /// Whether the node's decisions and budgets allow it.
    pub fn is_within(&self, node: &Node, variables: &Variables) -> bool {
        let units = self
            .units
            .iter()
            .filter(|unit| !node.chosen_units.contains(unit));
        let points = self
            .lost
            .iter()
            .filter(|&&point| words::get(&node.kept_points, point));
        units
            .clone()
            .all(|&unit| words::get(&node.free_units, unit))
            && points
                .clone()
                .all(|&point| words::get(&node.free_points, point))
            && units.count() <= node.units_left
            && points.map(|&point| variables.costs[point]).sum::<u32>() <= node.cost_left
    }

    /// For a node that held it before a visit, and is `after` that unless it was pruned.
    pub fn assert_survives(&self, after: Option<&Node>, variables: &Variables) {
        self.visits.fetch_add(1, Ordering::Relaxed);
        let node = after.expect("a node that holds the planted network is pruned");
        assert!(
            self.is_within(node, variables),
            "a variable of the planted network is fixed to 0"
        );
    }
}

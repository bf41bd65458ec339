//! Some of the points, and the proof of the greatest load on them.

use super::boxes::{self, Wanted};
use super::graph::Graph;
use super::sweep;
use crate::certificate::{PairGroup, WeightedPair};
use crate::dictionary::Geometry;
use crate::distance::instance::Instance;
use crate::distance::pairs::Pair;
use crate::distance::tuning::weights::{BOXES_PER_RAY, MOST_DIMENSIONS};
use itertools::Itertools;

/// Pairs count their points within the group.
pub struct Group<'a> {
    instance: Instance<'a>,
    geometry: &'a Geometry,
    members: Vec<usize>,
    /// The members' rows.
    pub columns: Vec<Vec<f32>>,
}

impl<'a> Group<'a> {
    /// The domain must have a geometry.
    pub fn new(instance: Instance<'a>, members: Vec<usize>) -> Self {
        let geometry = instance
            .prepared
            .geometry
            .as_ref()
            .expect("the caller has seen it");
        let gathered = |column: &Vec<f32>| members.iter().map(|&point| column[point]).collect();
        let columns = &instance.prepared.coordinates().columns;
        let columns = columns.iter().map(gathered).collect_vec();
        Self {
            instance,
            geometry,
            members,
            columns,
        }
    }

    pub fn has_boxes(&self) -> bool {
        self.columns.len() <= MOST_DIMENSIONS + 1
    }

    pub fn either_way(&self) -> bool {
        self.instance.readout.covers_pairs_either_way()
    }

    pub fn graph(&self, weights: &[(Pair, u32)]) -> Graph {
        Graph::new(self.members.len(), weights, self.either_way())
    }

    /// `weights` on the points' `first_rows`, with a load of `at_least` or more that no unit passes.
    /// `None` after a stop.
    pub fn proof(
        &self,
        weights: &[(Pair, u32)],
        at_least: i64,
        first_rows: &[u32],
    ) -> Option<PairGroup> {
        let load = self.greatest_load(&self.graph(weights), at_least)? as u64;
        let on_rows = |&(pair, weight): &(Pair, u32)| {
            let [positive, negative] = pair.map(|place| first_rows[self.members[place as usize]]);
            WeightedPair {
                positive,
                negative,
                weight,
            }
        };
        let pairs = weights.iter().map(on_rows).collect();
        Some(PairGroup { load, pairs })
    }

    /// Boxes are quicker than the sweep, unless many points share a flat.
    fn greatest_load(&self, graph: &Graph, at_least: i64) -> Option<i64> {
        let (points, context) = (
            &self.instance.prepared.points,
            &self.instance.prepared.context,
        );
        if self.has_boxes() {
            let query = Wanted {
                above: at_least,
                count: 1,
                tolerance: 0.0,
                work: BOXES_PER_RAY * self.geometry.sweep_work(self.members.len()),
            };
            let priced = boxes::heavy_units(&self.columns, graph, query, context);
            let heaviest = priced.units.first();
            if priced.is_complete && !heaviest.is_some_and(|unit| unit.is_doubtful) {
                return Some(heaviest.map_or(at_least, |unit| unit.load));
            }
        }
        let geometry = Geometry::within(&points.subset(&self.members), context)?;
        sweep::greatest_load(&geometry, graph, at_least, context)
    }
}

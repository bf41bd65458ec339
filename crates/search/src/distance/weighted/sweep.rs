//! The greatest load of any unit, or all the units above a load, by a rotating sweep of every spanned
//! hyperplane.
//!
//! Every unit touches such a hyperplane. Where the points on one could lift its load high enough, the
//! units on those points are swept in turn, one dimension lower.

use super::graph::Graph;
use crate::bits::words;
use crate::control::Context;
use crate::dictionary::{Geometry, Pencil};
use crate::error::Result;
use itertools::Itertools;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicI64, AtomicUsize, Ordering};

/// The greatest load on `graph`, whose points `geometry` holds, or `at_least` if that is more.
/// `None` after a stop.
pub fn greatest_load(
    geometry: &Geometry,
    graph: &Graph,
    at_least: i64,
    context: &Context,
) -> Option<i64> {
    if geometry.is_shattered() {
        return Some(graph.total.max(at_least));
    }
    // Each part starts from the greatest load so far. That saves work, and changes no result.
    let greatest = AtomicI64::new(at_least);
    let finish = |sweep: Sweep| greatest.fetch_max(sweep.greatest, Ordering::Relaxed);
    sweep(
        geometry,
        graph,
        || (greatest.load(Ordering::Relaxed), None),
        finish,
        context,
    )
    .ok()?;
    Some(greatest.into_inner())
}

/// A unit's values, and whether it is wrong on a wall at the hyperplane where it was met.
type Meeting = (Vec<u64>, bool);

/// The units with a load above `load` that a best network may be taken to use, in order. `None` after
/// a stop, or if they are met more than `most` times.
pub fn units_above(
    geometry: &Geometry,
    graph: &Graph,
    labels: &[u64],
    load: i64,
    most: usize,
    context: &Context,
) -> Option<Vec<Vec<u64>>> {
    let count = AtomicUsize::new(0);
    let listing = || Listing {
        labels,
        met: Vec::new(),
        count: &count,
        most,
    };
    let finish = |sweep: Sweep| sweep.listing.map_or(Vec::new(), |listing| listing.met);
    let parts = sweep(geometry, graph, || (load, Some(listing())), finish, context).ok()?;
    let mut met = (count.into_inner() <= most).then(|| parts.concat())?;
    met.sort_unstable();
    let units = met.chunk_by(|a, b| a.0 == b.0);
    let needed =
        units.filter(|meetings| graph.either_way || meetings.iter().all(|(_, is_wrong)| !is_wrong));
    Some(needed.map(|meetings| meetings[0].0.clone()).collect())
}

/// `begin` gives each part the load to pass, and a list if all such units are wanted.
fn sweep<'a, T: Send>(
    geometry: &Geometry,
    graph: &Graph,
    begin: impl Fn() -> (i64, Option<Listing<'a>>) + Sync,
    finish: impl Fn(Sweep) -> T + Sync,
    context: &Context,
) -> Result<Vec<T>> {
    let points = (0..graph.points()).collect_vec();
    let weights = points.iter().map(|&p| graph.weight_at(p)).collect_vec();
    let start = || {
        let (greatest, listing) = begin();
        Sweep {
            graph,
            weights: &weights,
            above: vec![false; points.len()],
            loads: [0, 0],
            greatest,
            listing,
            context,
        }
    };
    let turn = |sweep: &mut Sweep, pencil: &Pencil| sweep.turn(geometry, &points, pencil, false);
    geometry.sweep(context, start, turn, finish)
}

struct Listing<'a> {
    labels: &'a [u64],
    met: Vec<Meeting>,
    /// The meetings of all parts. Whether it passes `most` does not depend on their order.
    count: &'a AtomicUsize,
    most: usize,
}

struct Sweep<'a> {
    graph: &'a Graph,
    weights: &'a [i64],
    above: Vec<bool>,
    /// The weight of the pairs that `above` gets right, and of those that its negation does.
    loads: [i64; 2],
    /// The load to pass. It rises with the units that are met, unless they are listed.
    greatest: i64,
    listing: Option<Listing<'a>>,
    context: &'a Context,
}

impl Sweep<'_> {
    fn load(&self) -> i64 {
        let [forward, backward] = self.loads;
        if self.graph.either_way {
            forward + backward
        } else {
            forward.max(backward)
        }
    }

    /// The weight of the pairs at `point` whose ends are on opposite sides.
    fn parted_at(&self, point: usize) -> i64 {
        let if_parted = |&(other, weight): &(u32, u32)| {
            i64::from(weight) * i64::from(self.above[other as usize] != self.above[point])
        };
        self.graph.links(point).iter().map(if_parted).sum()
    }

    fn flip(&mut self, point: usize) {
        let side = !self.above[point];
        self.above[point] = side;
        let parted = self.parted_at(point);
        let is_wrong = side != self.graph.is_positive(point);
        self.loads[usize::from(is_wrong)] += parted;
        self.loads[usize::from(!is_wrong)] -= self.weights[point] - parted;
    }

    fn put(&mut self, point: usize, side: bool) {
        if self.above[point] != side {
            self.flip(point);
        }
    }

    /// Takes note of the unit `above` and of its negation. They have the points `walls` as walls.
    fn meet(&mut self, walls: &[usize]) {
        let load = self.load();
        let Some(listing) = &mut self.listing else {
            self.greatest = self.greatest.max(load);
            return;
        };
        for is_negated in [false, true] {
            let is_heavy = match self.graph.either_way {
                true => is_negated == self.above[0] && load > self.greatest,
                false => self.loads[usize::from(is_negated)] > self.greatest,
            };
            if is_heavy && listing.count.fetch_add(1, Ordering::Relaxed) < listing.most {
                let value = |point: usize| self.above[point] != is_negated;
                let is_wrong = walls
                    .iter()
                    .any(|&wall| value(wall) != words::get(listing.labels, wall));
                listing
                    .met
                    .push((words::from_fn(self.above.len(), value), is_wrong));
            }
        }
    }

    /// Half a turn about one axis. `points` names the points of `geometry` in the graph.
    fn turn(
        &mut self,
        geometry: &Geometry,
        points: &[usize],
        pencil: &Pencil,
        reversed: bool,
    ) -> ControlFlow<()> {
        for ray in &pencil.rays {
            self.put(points[ray.point()], ray.starts_above() ^ reversed);
        }
        let weights = self.weights;
        let on_axis: i64 = pencil.axis.iter().map(|&p| weights[points[p]]).sum();
        for hyperplane in pencil.hyperplanes() {
            let passed = hyperplane.iter().map(|ray| weights[points[ray.point()]]);
            let at_stake = on_axis + passed.sum::<i64>();
            if self.load() + at_stake > self.greatest && pencil.owns(hyperplane) {
                self.split(
                    geometry,
                    points,
                    &pencil.points_on(hyperplane).collect_vec(),
                )?;
            }
            for ray in hyperplane {
                self.put(points[ray.point()], ray.starts_above() == reversed);
            }
        }
        if self.greatest >= self.graph.total || self.context.stopped() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    /// A bound on the load, whatever sides the points `free` take. It may move them.
    fn most_with_free(&mut self, free: &[usize]) -> i64 {
        if self.graph.either_way {
            let unparted = |&point: &usize| self.weights[point] - self.parted_at(point);
            return self.load() + free.iter().map(unparted).sum::<i64>();
        }
        // Being right on a point loses no pair.
        let with_all_right = |is_negated: bool| {
            for &point in free {
                self.put(point, self.graph.is_positive(point) != is_negated);
            }
            self.loads[usize::from(is_negated)]
        };
        let [forward, backward] = [false, true].map(with_all_right);
        forward.max(backward)
    }

    /// Tries every unit on the points `on` one hyperplane, while the others keep their sides.
    fn split(&mut self, geometry: &Geometry, points: &[usize], on: &[usize]) -> ControlFlow<()> {
        let named = on.iter().map(|&point| points[point]).collect_vec();
        if self.most_with_free(&named) <= self.greatest {
            return ControlFlow::Continue(());
        }
        if on.len() == geometry.rank() - 1 {
            // Independent points take every labelling, here in Gray code.
            self.meet(&named);
            for step in 1..1usize << on.len() {
                self.flip(named[step.trailing_zeros() as usize]);
                self.meet(&named);
            }
            return ControlFlow::Continue(());
        }
        let (flat, mut flow) = (geometry.of_flat(on), ControlFlow::Continue(()));
        for part in 0..flat.parts() {
            flat.pencils(part, |pencil| {
                let mut both = [false, true].into_iter();
                flow = both.try_for_each(|reversed| self.turn(&flat, &named, pencil, reversed));
                flow
            });
            flow?;
        }
        flow
    }
}

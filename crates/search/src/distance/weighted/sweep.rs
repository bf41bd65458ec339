//! The greatest load of any unit, by a rotating sweep of every spanned hyperplane.
//!
//! Every unit touches such a hyperplane. Where the points on one could lift its load past the
//! greatest so far, the units on those points are swept in turn, one dimension lower.

use super::graph::Graph;
use crate::control::Context;
use crate::dictionary::{Geometry, Pencil};
use itertools::Itertools;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicI64, Ordering};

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
    let points = (0..graph.points()).collect_vec();
    let weights = points.iter().map(|&p| graph.weight_at(p)).collect_vec();
    // Each part starts from the greatest load so far. That saves work, and changes no result.
    let greatest = AtomicI64::new(at_least);
    let start = || Sweep {
        graph,
        weights: &weights,
        above: vec![false; points.len()],
        loads: [0, 0],
        greatest: greatest.load(Ordering::Relaxed),
        context,
    };
    let turn = |sweep: &mut Sweep, pencil: &Pencil| sweep.turn(geometry, &points, pencil, false);
    let finish = |sweep: Sweep| greatest.fetch_max(sweep.greatest, Ordering::Relaxed);
    geometry.sweep(context, start, turn, finish).ok()?;
    Some(greatest.into_inner())
}

struct Sweep<'a> {
    graph: &'a Graph,
    weights: &'a [i64],
    above: Vec<bool>,
    /// The weight of the pairs that `above` gets right, and of those that its negation does.
    loads: [i64; 2],
    greatest: i64,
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
            self.greatest = self.greatest.max(self.load());
            for step in 1..1usize << on.len() {
                self.flip(named[step.trailing_zeros() as usize]);
                self.greatest = self.greatest.max(self.load());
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

//! Lists the chambers of the arrangement, each at its lowest vertex, as in Avis and Fukuda's reverse
//! search. The parts of the sweep share nothing.
//!
//! Fix the value of a form at point 0, and order forms by the sizes of their values at the points
//! 1, 2, … in turn. Each chamber then has one lowest vertex, and so has each of its facets. Where
//! just d points lie on a vertex's hyperplane, each gives an edge: the hyperplane turns about the
//! other d − 1. The chamber that rises along all those edges is listed, with the d points as walls.
//! A facet is thus found on one of its two sides. Any other vertex lists every chamber around it.
//!
//! The facets at point 0 need another point fixed. For them, point 1 takes its place.

use super::{Geometry, Pencil};
use crate::bits::words;
use crate::control::Context;
use crate::error::Result;
use itertools::Itertools;
use std::ops::ControlFlow;

/// Lists of units that are −1 on point 0, each followed by some of its walls. A unit may stand
/// several times, and each wall stands with at least one of its two units. `of_flat` gives all the
/// units of some points, in the same form and with all their walls.
pub fn records(
    geometry: &Geometry,
    of_flat: &(dyn Fn(&Geometry) -> Result<Vec<u64>> + Sync),
    context: &Context,
) -> Result<Vec<Vec<u64>>> {
    if geometry.rank() == 1 {
        return Ok(vec![vec![0, 1]]);
    }
    let (edges, everything) = (Edges::new(geometry, context), words::full(geometry.len()));
    let width = everything.len();
    let visit = |found: &mut Vec<u64>, pencil: &Pencil| {
        let (mut record, mut free) = (vec![0; 2 * width], Vec::new());
        let mut push = |record: &[u64]| {
            let negation = u64::from(words::get(record, 0)).wrapping_neg();
            let unit = record.iter().zip(&everything);
            found.extend(unit.map(|(word, all)| word ^ all & negation));
            found.extend_from_slice(&record[width..]);
        };
        vertices(pencil, width, |above, on| {
            let restart = |record: &mut [u64]| {
                record[..width].copy_from_slice(above);
                record[width..].fill(0);
            };
            if on.len() >= geometry.rank() {
                // After a stop, the sweep itself ends with the error.
                let local = of_flat(&geometry.of_flat(on)).unwrap_or_default();
                for local in local.chunks_exact(2 * words::needed(on.len())) {
                    let (unit, walls) = local.split_at(local.len() / 2);
                    restart(&mut record);
                    words::for_each_one(unit, |place| words::flip(&mut record, on[place]));
                    words::for_each_one(walls, |place| {
                        words::flip(&mut record[width..], on[place])
                    });
                    push(&record);
                    on.iter().for_each(|&point| words::flip(&mut record, point));
                    push(&record);
                }
            } else if !on.starts_with(&[0, 1]) {
                restart(&mut record);
                on.iter()
                    .for_each(|&point| words::flip(&mut record[width..], point));
                edges.rise(on, &mut record, &mut free);
                push(&record);
                for step in 1..1usize << free.len() {
                    words::flip(&mut record, free[step.trailing_zeros() as usize]);
                    push(&record);
                }
            }
        });
        ControlFlow::Continue(())
    };
    let finish = |mut found: Vec<u64>| {
        found.shrink_to_fit();
        found
    };
    geometry.sweep(context, Vec::new, visit, finish)
}

/// Visits the hyperplanes that `pencil` owns, each with the points above it and those on it. Where
/// those are independent, they ascend.
fn vertices(pencil: &Pencil, width: usize, mut visit: impl FnMut(&[u64], &[usize])) {
    let (mut above, mut on) = (vec![0; width], Vec::new());
    for ray in &pencil.rays {
        above[ray.point() / 64] |= u64::from(ray.starts_above()) << (ray.point() % 64);
    }
    for hyperplane in pencil.hyperplanes() {
        let flip = |above: &mut [u64], side: bool| {
            for ray in hyperplane {
                above[ray.point() / 64] ^=
                    u64::from(ray.starts_above() == side) << (ray.point() % 64);
            }
        };
        flip(&mut above, true);
        if pencil.owns(hyperplane) {
            on.clear();
            on.extend(pencil.points_on(hyperplane));
            visit(&above, &on);
        }
        flip(&mut above, false);
    }
}

/// The hyperplanes through point 0 and just d − 1 others. An edge runs towards one of them.
struct Edges {
    points: usize,
    /// C(point, size), for one size after another.
    binomials: Vec<usize>,
    /// By the rank of those others in the combinatorial number system: the points on the same side as
    /// the first that is off the hyperplane. Empty where more points lie on it.
    sides: Vec<u64>,
}

impl Edges {
    fn new(geometry: &Geometry, context: &Context) -> Self {
        let (points, others) = (geometry.len(), geometry.rank() - 2);
        let mut binomials = vec![1usize; points + 1];
        for _ in 0..others {
            let smaller = binomials[binomials.len() - points - 1..].to_vec();
            binomials.extend(smaller.into_iter().scan(0usize, |sum, term| {
                Some(std::mem::replace(sum, sum.saturating_add(term)))
            }));
        }
        let everything = words::full(points);
        let (count, width) = (binomials[binomials.len() - 1], everything.len());
        let mut edges = Self {
            points,
            binomials,
            sides: vec![0; count * width],
        };
        geometry.pencils(0, |pencil| {
            vertices(pencil, width, |above, on| {
                if on.len() == others + 1 && on[0] == 0 {
                    let rank: usize = on[1..]
                        .iter()
                        .zip(1..)
                        .map(|(&p, size)| edges.binomial(p, size))
                        .sum();
                    let first_off = on
                        .iter()
                        .zip(0..)
                        .take_while(|&(&point, place)| point == place)
                        .count();
                    let negation = u64::from(!words::get(above, first_off)).wrapping_neg();
                    let sides = above
                        .iter()
                        .zip(&everything)
                        .map(|(word, all)| word ^ all & negation);
                    edges.sides[rank * width..].iter_mut().set_from(sides);
                }
            });
            if context.stopped() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        edges
    }

    fn binomial(&self, point: usize, size: usize) -> usize {
        self.binomials[size * (self.points + 1) + point]
    }

    /// Gives the points `on` a vertex's hyperplane the values in `unit` that rise from it. Those for
    /// which both do, or may, are left in `free`.
    fn rise(&self, on: &[usize], unit: &mut [u64], free: &mut Vec<usize>) {
        let width = words::needed(self.points);
        // Point 1 stands in for point 0.
        let named = |place: usize| on[place].max(1);
        let mut rank: usize = (1..on.len())
            .map(|place| self.binomial(on[place], place))
            .sum();
        let first_gap = 1
            + (0..on.len())
                .take_while(|&place| named(place) == place + 1)
                .count();
        free.clear();
        for (place, &point) in on.iter().enumerate() {
            if place > 0 {
                rank = rank + self.binomial(named(place - 1), place) - self.binomial(point, place);
            }
            let sides = &self.sides[rank * width..][..width];
            // The edge changes the first value that its hyperplane does not hold at 0.
            if point < first_gap || !words::get(sides, first_gap) {
                free.push(point);
            } else {
                let is_positive = words::get(unit, first_gap) == words::get(sides, point);
                unit[point / 64] |= u64::from(is_positive) << (point % 64);
            }
        }
    }
}

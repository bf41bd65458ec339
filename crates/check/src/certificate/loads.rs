//! Whether some unit covers more than a stated load: a plain sweep in exact integers.
//!
//! A unit can be moved, with no point changing sides, until it lies on a hyperplane that points
//! span. So it gives the points off such a hyperplane their sides, and is some unit on the points
//! on it. The sweep turns a hyperplane about each flat of one dimension less, and so meets them all.

use crate::control::Context;
use crate::domain::Domain;
use crate::error::Result;
use dashu_int::IBig;
use itertools::Itertools;
use rayon::prelude::*;
use std::cmp::Ordering;

/// A weighted pair of points.
#[derive(Clone, Copy)]
pub struct Link {
    pub positive: usize,
    pub negative: usize,
    pub weight: u64,
}

/// A point lifted to (1, x), or the image of that under a linear map.
type Vector = Vec<IBig>;

/// `links` has the pairs at each of the distinct `points`. The only error is a stop.
pub fn some_unit_covers_more(
    points: &Domain,
    links: &[Vec<Link>],
    either_way: bool,
    limit: u64,
    context: &Context,
) -> Result<bool> {
    if links.is_empty() {
        return Ok(false);
    }
    let lifted = |point| {
        std::iter::once(IBig::ONE)
            .chain(points.numerators(point).into_owned())
            .collect()
    };
    let flat = Flat::new(
        (0..points.m()).collect(),
        (0..points.m()).map(lifted).collect(),
        context,
    );
    let carried = |links: &Vec<Link>| links.iter().map(|link| link.weight).sum();
    let carried = links.iter().map(carried).collect_vec();
    let start = || Sweep {
        links,
        carried: &carried,
        either_way,
        limit,
        above: vec![false; links.len()],
        load: 0,
        context,
    };
    let exceeds = if flat.rank() <= 2 {
        start().exceeds_on(&flat)
    } else {
        let firsts = (0..points.m()).into_par_iter();
        firsts.any(|first| start().exceeds_through(&flat, &flat.vectors, first))
    };
    // A sweep that was stopped has seen only some of the units.
    context.check().map(|()| exceeds)
}

/// `vectors` modulo `pivot`, in one coordinate less; `None` if `pivot` is zero.
fn modulo(vectors: &[Vector], pivot: &[IBig]) -> Option<(usize, Vec<Vector>)> {
    let column = pivot.iter().position(|entry| !entry.is_zero())?;
    let reduced = |vector: &Vector| {
        let others = (0..pivot.len()).filter(|&other| other != column);
        let minor = |other| &vector[other] * &pivot[column] - &vector[column] * &pivot[other];
        others.map(minor).collect()
    };
    Some((column, vectors.iter().map(reduced).collect()))
}

/// Some of the points, in as many coordinates as their rank.
struct Flat {
    points: Vec<usize>,
    vectors: Vec<Vector>,
}

impl Flat {
    fn new(points: Vec<usize>, vectors: Vec<Vector>, context: &Context) -> Self {
        let (mut rest, mut free) = (vectors.clone(), (0..vectors[0].len()).collect_vec());
        let mut columns = Vec::new();
        for index in (0..vectors.len()).take_while(|&index| index == 0 || !context.stopped()) {
            if let Some((column, reduced)) = modulo(&rest, &rest[index]) {
                columns.push(free.remove(column));
                rest = reduced;
            }
        }
        let cut = |vector: &Vector| {
            columns
                .iter()
                .map(|&column| vector[column].clone())
                .collect()
        };
        Self {
            points,
            vectors: vectors.iter().map(cut).collect(),
        }
    }

    fn rank(&self) -> usize {
        self.vectors[0].len()
    }
}

/// A vector of the plane, turned into the upper half of it.
struct Ray {
    index: usize,
    x: IBig,
    y: IBig,
    was_turned: bool,
}

impl Ray {
    fn new(index: usize, vector: &[IBig]) -> Self {
        let (x, y) = (vector[0].clone(), vector[1].clone());
        let was_turned = (&y, &x) < (&IBig::ZERO, &IBig::ZERO);
        let (x, y) = if was_turned { (-x, -y) } else { (x, y) };
        Self {
            index,
            x,
            y,
            was_turned,
        }
    }

    fn by_angle(&self, other: &Self) -> Ordering {
        (&self.y * &other.x).cmp(&(&other.y * &self.x))
    }

    /// Roughly in the order of angles.
    fn rough_angle(&self) -> u32 {
        let (x, y) = (self.x.to_f64().value(), self.y.to_f64().value());
        ((1.0 - x / (x.abs() + y)) * 1e9) as u32
    }
}

struct Sweep<'a> {
    links: &'a [Vec<Link>],
    carried: &'a [u64],
    either_way: bool,
    limit: u64,
    /// The values of the unit at hand, and what it covers.
    above: Vec<bool>,
    load: u64,
    context: &'a Context,
}

impl Sweep<'_> {
    fn covered_at(&self, point: usize) -> u64 {
        let covered = |link: &Link| {
            let (positive, negative) = (self.above[link.positive], self.above[link.negative]);
            link.weight * u64::from((positive != negative) & (positive | self.either_way))
        };
        self.links[point].iter().map(covered).sum()
    }

    fn put(&mut self, point: usize, side: bool) {
        if self.above[point] != side {
            self.load -= self.covered_at(point);
            self.above[point] = side;
            self.load += self.covered_at(point);
        }
    }

    /// Whether some unit on `flat` passes the limit, while the other points keep their sides.
    fn exceeds_on(&mut self, flat: &Flat) -> bool {
        match flat.rank() {
            1 => self.exceeds_freely(&flat.points),
            2 => self.exceeds_in_turning(flat, &flat.vectors, 0),
            _ => {
                (0..flat.points.len()).any(|first| self.exceeds_through(flat, &flat.vectors, first))
            }
        }
    }

    /// The same for independent points, which a unit can label in every way.
    fn exceeds_freely(&mut self, points: &[usize]) -> bool {
        let Some((&point, others)) = points.split_first() else {
            return self.load > self.limit;
        };
        if others.len() > 16 && self.context.stopped() {
            return false;
        }
        [false, true].into_iter().any(|side| {
            self.put(point, side);
            self.exceeds_freely(others)
        })
    }

    /// Adds point `next` to the axis, which `vectors` are taken modulo, and then later points.
    fn exceeds_through(&mut self, flat: &Flat, vectors: &[Vector], next: usize) -> bool {
        if self.context.stopped() {
            return false;
        }
        let Some((_, reduced)) = modulo(vectors, &vectors[next]) else {
            return false;
        };
        if reduced[0].len() == 2 {
            return self.exceeds_in_turning(flat, &reduced, next + 1);
        }
        (next + 1..vectors.len()).any(|later| self.exceeds_through(flat, &reduced, later))
    }

    /// A whole turn about the axis. In `plane` the axis is the origin, and a hyperplane is a line.
    ///
    /// A hyperplane is left to another axis if it has a point before `first_free` off this one. The
    /// start of its first basis is an axis with no such point.
    fn exceeds_in_turning(&mut self, flat: &Flat, plane: &[Vector], first_free: usize) -> bool {
        let is_on_axis = |&index: &usize| plane[index].iter().all(IBig::is_zero);
        let (axis, off): (Vec<usize>, Vec<usize>) = (0..plane.len()).partition(is_on_axis);
        let mut rays = off
            .iter()
            .map(|&index| Ray::new(index, &plane[index]))
            .collect_vec();
        // The rough order only saves the exact sort most of its comparisons.
        rays.sort_by_cached_key(Ray::rough_angle);
        rays.sort_by(Ray::by_angle);
        let hyperplanes = rays.chunk_by(|a, b| a.by_angle(b).is_eq()).collect_vec();

        for ray in &rays {
            self.put(flat.points[ray.index], ray.was_turned);
        }
        for is_second_half in [false, true] {
            for hyperplane in &hyperplanes {
                let on = || {
                    axis.iter()
                        .copied()
                        .chain(hyperplane.iter().map(|ray| ray.index))
                };
                let at_stake: u64 = on().map(|index| self.carried[flat.points[index]]).sum();
                let is_ours = hyperplane.iter().all(|ray| ray.index >= first_free);
                if is_ours
                    && self.load + at_stake > self.limit
                    && self.exceeds_within(flat, on().collect())
                {
                    return true;
                }
                for ray in *hyperplane {
                    self.put(flat.points[ray.index], ray.was_turned == is_second_half);
                }
            }
        }
        false
    }

    /// A bound on the load, whatever sides the points `free` take. It may move them.
    fn most_with_free(&mut self, free: &[usize]) -> u64 {
        if self.either_way {
            let uncovered = |&point: &usize| self.carried[point] - self.covered_at(point);
            return self.load + free.iter().map(uncovered).sum::<u64>();
        }
        // Being right on a point loses no pair.
        for &point in free {
            self.put(point, self.links[point][0].positive == point);
        }
        self.load
    }

    /// Whether some unit passes the limit on the points of `flat` that are `on` one hyperplane.
    fn exceeds_within(&mut self, flat: &Flat, on: Vec<usize>) -> bool {
        let points = on.iter().map(|&index| flat.points[index]).collect_vec();
        if self.most_with_free(&points) <= self.limit {
            return false;
        }
        if on.len() == flat.rank() - 1 {
            return self.exceeds_freely(&points);
        }
        let vectors = on
            .iter()
            .map(|&index| flat.vectors[index].clone())
            .collect();
        self.exceeds_on(&Flat::new(points, vectors, self.context))
    }
}

//! The proof of a lower end for one unit, by boxes of hyperplanes.
//!
//! A unit is the signs of a linear form on the lifted points (1, x), and so on their images under any
//! map that keeps their rank. Up to scale, the form lies on a face of the cube [−1, 1]^rank. The
//! checker halves each face until the points that are surely wrong in a box cost enough. Where the
//! proof names some points for a box, it tries every unit on those instead.

use super::reject;
use super::tally::RowCounts;
use super::units::{Units, lifted, rank};
use crate::control::Context;
use crate::domain::Domain;
use crate::error::Result;
use crate::exact::dot;
use dashu_base::BitTest;
use dashu_int::IBig;
use hashbrown::HashMap;
use itertools::Itertools;
use rayon::prelude::*;
use std::sync::{Arc, Mutex};

/// An image is scaled until its largest entry has this many bits. Each is then off by less than 1.
const BITS: usize = 48;
/// Threads share the boxes down to this depth.
const SHARED_DEPTH: usize = 12;

#[derive(Clone, Debug)]
pub struct BoxProof {
    /// A row of integers over (1, numerators) for each factor of a form.
    pub map: Vec<Vec<IBig>>,
    /// In the order of their paths.
    pub leaves: Vec<BoxLeaf>,
}

/// A box in which every unit loses enough on `points`, besides those that it surely loses.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct BoxLeaf {
    /// Twice the axis of its face, plus 1 if that factor is +1. Then 1 for each upper half, and 0 for each lower.
    pub path: Vec<u8>,
    pub points: Vec<usize>,
}

/// The axis that is halved at `depth` on a face of the axis `face`, and how often it was halved before.
pub fn halving_at(rank: usize, face: usize, depth: usize) -> (usize, u32) {
    let other = depth % (rank - 1);
    (
        other + usize::from(other >= face),
        (depth / (rank - 1)) as u32,
    )
}

/// A point whose height in a box, counted towards its label, may have either sign.
#[derive(Clone, Copy)]
struct Open {
    point: usize,
    least: i64,
    most: i64,
}

#[derive(Clone, Copy)]
struct Place<'a> {
    face: usize,
    depth: usize,
    /// What the points that are surely wrong leave of the claim.
    gap: u64,
    /// The box that it is half of, and the points that it is the first to make surely wrong.
    parent: Option<&'a Place<'a>>,
    wrong: &'a [usize],
    /// The proof's leaves within it.
    leaves: &'a [BoxLeaf],
}

struct Boxes<'a> {
    points: &'a Domain,
    tally: &'a RowCounts,
    /// The images, negated at the points labelled −1.
    columns: Vec<Vec<i64>>,
    /// The units on the points of each leaf so far. The leaves along a flat name the same points.
    listed: Mutex<HashMap<Vec<usize>, Arc<Units>>>,
    context: &'a Context,
}

impl BoxProof {
    /// Fails unless every unit makes at least `lower` errors on the rows at the distinct `points`.
    pub fn check(
        &self,
        points: &Domain,
        tally: &RowCounts,
        lower: usize,
        context: &Context,
    ) -> Result<()> {
        let gap = (lower as u64).saturating_sub(tally.forced_errors());
        let (width, columns) = (self.map.len(), self.images(points, tally)?);
        let boxes = Boxes {
            points,
            tally,
            columns,
            listed: Mutex::default(),
            context,
        };
        (0..2 * width).into_par_iter().try_for_each(|number| {
            let (face, sign) = (number / 2, 2 * (number % 2) as i64 - 1);
            let open = |point: usize| {
                let free = (0..width).filter(|&axis| axis != face);
                let radius = width as i64
                    + free
                        .map(|axis| boxes.columns[axis][point].abs())
                        .sum::<i64>();
                let middle = sign * boxes.columns[face][point];
                Open {
                    point,
                    least: middle - radius,
                    most: middle + radius,
                }
            };
            let leaves = within(&self.leaves, 0, number as u8);
            let root = Place {
                face,
                depth: 0,
                gap,
                parent: None,
                wrong: &[],
                leaves,
            };
            boxes.close(&root, &(0..points.m()).map(open).collect_vec())
        })
    }

    fn images(&self, points: &Domain, tally: &RowCounts) -> Result<Vec<Vec<i64>>> {
        let width = self.map.len();
        if !(2..=64).contains(&width) || self.map.iter().any(|row| row.len() != points.d() + 1) {
            reject!("the map has the wrong shape");
        }
        let lifted = lifted(points);
        let image = |vector: &Vec<IBig>| self.map.iter().map(|row| dot(row, vector)).collect_vec();
        let images = lifted.iter().map(image).collect_vec();
        if rank(images.clone()) != rank(lifted) {
            reject!("the map loses a dimension of the points, and so some units");
        }
        let mut columns = vec![Vec::new(); width];
        for (point, image) in images.into_iter().enumerate() {
            let bits = image.iter().map(IBig::bit_len).max().unwrap_or(0);
            let sign = if tally.is_positive(point) { 1 } else { -1 };
            for (column, entry) in columns.iter_mut().zip(image) {
                column.push(sign * i64::try_from((entry << BITS) >> bits).expect("it has 48 bits"));
            }
        }
        Ok(columns)
    }
}

/// Those of `leaves` whose path has `step` at `place`.
fn within(leaves: &[BoxLeaf], place: usize, step: u8) -> &[BoxLeaf] {
    let end = |step| leaves.partition_point(|leaf| leaf.path.get(place) < Some(&step));
    leaves.get(end(step)..end(step + 1)).unwrap_or_default()
}

impl Boxes<'_> {
    fn close(&self, place: &Place, open: &[Open]) -> Result<()> {
        if place.gap == 0 {
            return Ok(());
        }
        if let Some(leaf) = place
            .leaves
            .first()
            .filter(|leaf| leaf.path.len() == place.depth + 1)
        {
            return self.close_by_listing(place, open, &leaf.points);
        }
        let (axis, halvings) = halving_at(self.columns.len(), place.face, place.depth);
        if open.is_empty() || halvings as usize == BITS {
            reject!("a box of hyperplanes is not shown to make enough errors");
        }
        if place.depth.is_multiple_of(8) {
            self.context.check()?;
        }
        let close_half = |half: u8| {
            let (mut still_open, mut wrong) = (open.to_vec(), vec![0; open.len()]);
            let (mut kept, mut lost) = (0, 0);
            for mut entry in open.iter().copied() {
                let rise = (2 * i64::from(half) - 1) * self.columns[axis][entry.point];
                entry.least += rise.max(0) >> halvings;
                entry.most -= (-rise).max(0) >> halvings;
                // Each entry is stored and only the right list advances, which avoids a branch.
                (still_open[kept], wrong[lost]) = (entry, entry.point);
                kept += usize::from((entry.least <= 0) & (entry.most >= 0));
                lost += usize::from(entry.most < 0);
            }
            let cost = wrong[..lost]
                .iter()
                .map(|&point| u64::from(self.tally.cost(point)));
            let inner = Place {
                depth: place.depth + 1,
                gap: place.gap.saturating_sub(cost.sum()),
                parent: Some(place),
                wrong: &wrong[..lost],
                leaves: within(place.leaves, place.depth + 1, half),
                ..*place
            };
            self.close(&inner, &still_open[..kept])
        };
        if place.depth < SHARED_DEPTH {
            return (0..2).into_par_iter().try_for_each(close_half);
        }
        (0..2).try_for_each(close_half)
    }

    fn units_on(&self, points: &[usize]) -> Result<Arc<Units>> {
        let listed = || self.listed.lock().expect("nothing panics under the lock");
        if let Some(units) = listed().get(points) {
            return Ok(units.clone());
        }
        let units = Arc::new(Units::of(&self.points.subset(points), self.context)?);
        listed().insert(points.to_vec(), units.clone());
        Ok(units)
    }

    /// On the `named` points, a unit of the box is some unit that is right wherever the box surely is.
    fn close_by_listing(&self, place: &Place, open: &[Open], named: &[usize]) -> Result<()> {
        if named.is_empty()
            || !named.iter().all_unique()
            || named.iter().any(|&point| point >= self.points.m())
        {
            reject!("a box must name distinct points that exist");
        }
        let above = || std::iter::successors(Some(place), |place| place.parent);
        let cost = |&point: &usize| {
            if open.iter().any(|entry| entry.point == point) {
                self.tally.cost(point).into()
            } else if above().any(|place| place.wrong.contains(&point)) {
                0
            } else {
                place.gap
            }
        };
        let costs: Vec<u64> = named.iter().map(cost).collect();
        for unit in self.units_on(named)?.all() {
            let wrong =
                (0..named.len()).filter(|&k| unit.bit(k) != self.tally.is_positive(named[k]));
            if wrong.map(|k| costs[k]).sum::<u64>() < place.gap {
                reject!("a unit makes too few errors on the points that a box names");
            }
        }
        Ok(())
    }
}

//! A lower end for every n, from pairs that no unit cuts.
//!
//! If no unit tells the two points of a pair apart, the network gives them one sign and misses one.
//! So with pairs of total weight T, of which one unit cuts at most C, D_n ≥ T − nC. No gate enters.

use super::budgets;
use super::pairs::{self, Pair};
use super::problem::Problem;
use crate::control::{Context, Effort, Stream};
use crate::dictionary::{Geometry, Pencil};
use crate::domain::Domain;
use itertools::Itertools;
use rayon::prelude::*;
use std::ops::ControlFlow;

/// T and C for each of some disjoint groups of pairs.
#[derive(Default)]
pub struct Cuts(Vec<(u32, u32)>);

impl Cuts {
    /// Sweeps groups that are as large as the effort allows. After a stop there are none.
    pub fn new(
        domain: &Domain,
        geometry: &Geometry,
        problem: &Problem,
        pairs: &[Pair],
        effort: Effort,
        stream: &mut Stream,
        context: &Context,
    ) -> Self {
        let affordable = |groups: &usize| {
            *groups as f64 * geometry.sweep_work(2 * (pairs.len() / groups))
                <= effort.scale(budgets::CUT_RAYS)
        };
        // One unit can cut any `rank - 1` pairs, so smaller groups bound nothing.
        let Some(groups) = (1..=pairs.len() / geometry.rank()).find(affordable) else {
            return Self::default();
        };
        let measure = |points: &Vec<usize>| {
            let weights = points
                .chunks(2)
                .map(|pair| problem.weights[pair[0]].min(problem.weights[pair[1]]))
                .collect_vec();
            Some((
                weights.iter().sum(),
                most_cut(&Geometry::new(&domain.subset(points))?, &weights, context),
            ))
        };
        let groups = pairs::deal(pairs, pairs.len() / groups, stream)
            .par_iter()
            .filter_map(measure)
            .collect();
        if context.stopped() {
            Self::default()
        } else {
            Self(groups)
        }
    }

    pub fn lower_end(&self, n: usize) -> u32 {
        self.0
            .iter()
            .map(|&(total, cut)| total.saturating_sub(cut.saturating_mul(n as u32)))
            .sum()
    }
}

/// At least the weight that any unit cuts, where points 2j and 2j + 1 are pair j. Every unit
/// touches a spanned hyperplane, and a pair with a point on that hyperplane is counted as cut.
pub(super) fn most_cut(geometry: &Geometry, weights: &[u32], context: &Context) -> u32 {
    let part = |part| {
        let (mut most, mut changes) = (0, Vec::new());
        if !context.stopped() {
            geometry.pencils(part, |pencil| {
                most = most.max(most_cut_in(pencil, weights, &mut changes));
                if context.stopped() {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            });
        }
        most
    };
    (0..geometry.parts())
        .into_par_iter()
        .with_max_len(8)
        .map(part)
        .max()
        .unwrap_or(0)
}

/// `changes[j]` is what the cut weight gains when a point of pair j next changes sides.
fn most_cut_in(pencil: &Pencil, weights: &[u32], changes: &mut Vec<i32>) -> u32 {
    changes.clear();
    changes.extend(weights.iter().map(|&weight| weight as i32));
    for ray in &pencil.rays {
        changes[ray.point() / 2] *= 1 - 2 * i32::from(ray.starts_above());
    }
    let mut cut = pencil
        .axis
        .iter()
        .map(|point| std::mem::take(&mut changes[point / 2]).abs())
        .sum::<i32>();
    cut += changes.iter().map(|change| (-change).max(0)).sum::<i32>();
    let mut most = cut;
    for hyperplane in pencil.hyperplanes() {
        most = most.max(
            cut + hyperplane
                .iter()
                .map(|ray| changes[ray.point() / 2].max(0))
                .sum::<i32>(),
        );
        for ray in hyperplane {
            let change = &mut changes[ray.point() / 2];
            cut += *change;
            *change = -*change;
        }
    }
    most as u32
}

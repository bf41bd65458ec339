//! The best single unit, exactly, by a rotating sweep of the hyperplane arrangement.
//!
//! Every unit touches a hyperplane spanned by points. Its cost is that of the points off the
//! hyperplane, which a rotating sweep keeps up to date, plus that of some unit on the points on it.

use crate::bits::words;
use crate::control::Context;
use crate::dictionary::{Geometry, Pencil};
use crate::distance::problem::Problem;
use crate::error::Result;
use itertools::Itertools;

use std::ops::ControlFlow;

/// The cost and the values of the best unit that costs less than `cutoff`. The only error is a
/// stop.
pub fn best_unit(
    geometry: &Geometry,
    problem: &Problem,
    cutoff: u32,
    context: &Context,
) -> Result<Option<(u32, Vec<u64>)>> {
    if geometry.is_shattered() {
        return Ok((cutoff > 0).then(|| (0, problem.positive.clone())));
    }
    // What a point adds to the cost when it moves from the negative side to the positive.
    let gains = (0..problem.len())
        .map(|point| i64::from(problem.cost(point, true)) - i64::from(problem.cost(point, false)))
        .collect_vec();
    let start = || Sweep {
        geometry,
        problem,
        gains: &gains,
        cutoff,
        best: None,
        context,
    };
    let best = |sweep: Sweep| sweep.best.map(|unit| (sweep.cutoff, unit));
    let parts = geometry.sweep(context, start, Sweep::turn, best)?;
    Ok(parts.into_iter().flatten().min_by_key(|(cost, _)| *cost))
}

struct Sweep<'a> {
    geometry: &'a Geometry,
    problem: &'a Problem,
    gains: &'a [i64],
    cutoff: u32,
    best: Option<Vec<u64>>,
    context: &'a Context,
}

impl Sweep<'_> {
    fn turn(&mut self, pencil: &Pencil) -> ControlFlow<()> {
        // The costs of the points off the hyperplane, and their weight.
        let (mut cost, mut weight) = (0i64, 0i64);
        for ray in &pencil.rays {
            let gain = self.gains[ray.point()];
            cost += (if ray.starts_above() { gain } else { -gain }).max(0);
            weight += gain.abs();
        }
        let mut passed = 0;
        let mut winner = None;
        for hyperplane in pencil.hyperplanes() {
            let (mut before, mut after) = (0, 0);
            for ray in hyperplane {
                let gain = self.gains[ray.point()] * (2 * i64::from(ray.starts_above()) - 1);
                before += gain.max(0);
                after += (-gain).max(0);
            }
            let off = [cost - before, weight - cost - after];
            if off[0].min(off[1]) < i64::from(self.cutoff) && pencil.owns(hyperplane) {
                // Both orientations leave the same problem on the hyperplane.
                let (off_cost, reversed) = (off[0].min(off[1]) as u32, off[1] < off[0]);
                let on = pencil.points_on(hyperplane).collect_vec();
                let Ok(best) = self.best_on(&on, self.cutoff - off_cost) else {
                    return ControlFlow::Break(());
                };
                if let Some((on_cost, unit)) = best {
                    self.cutoff = off_cost + on_cost;
                    winner = Some((passed, reversed, on, unit));
                }
            }
            cost += after - before;
            passed += hyperplane.len();
        }
        if let Some((passed, reversed, on, unit)) = winner {
            let mut values = vec![false; self.problem.len()];
            for (place, ray) in pencil.rays.iter().enumerate() {
                values[ray.point()] = ray.starts_above() ^ (place < passed) ^ reversed;
            }
            on.iter()
                .enumerate()
                .for_each(|(local, &point)| values[point] = words::get(&unit, local));
            self.best = Some(words::from_fn(values.len(), |point| values[point]));
        }
        if self.cutoff == 0 {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    fn best_on(&self, points: &[usize], cutoff: u32) -> Result<Option<(u32, Vec<u64>)>> {
        let problem = self.problem.subset(points);
        if points.len() == self.geometry.rank() - 1 {
            return Ok(Some((0, problem.positive)));
        }
        best_unit(
            &self.geometry.of_flat(points),
            &problem,
            cutoff,
            self.context,
        )
    }
}

//! Remembers the best unit's cost on sets of open points. All the boxes along a flat of the
//! arrangement leave the same points open, so one sweep serves them all.

use super::sweep;
use crate::control::Context;
use crate::dictionary::Geometry;
use crate::distance::problem::Problem;
use crate::distance::tuning::one_unit::{LOOKUP_WORK, PROGRAMME_WORK, WORK_PER_RAY};
use crate::error::Result;
use hashbrown::HashMap;

#[derive(Clone, Copy)]
pub struct Flat {
    /// The work of a sweep of its points, in rays.
    pub rays: f64,
    /// The least that a unit loses on them, if they were swept.
    pub least: Option<u32>,
}

pub type Flats = HashMap<Vec<usize>, Flat>;

/// What earlier rounds found, and what one stack adds to that.
pub struct Memo<'a> {
    pub geometry: &'a Geometry,
    pub problem: &'a Problem,
    pub context: &'a Context,
    pub earlier: &'a Flats,
    pub added: Flats,
}

impl Memo<'_> {
    /// Sweeps `points` if that is new, and takes at most `allowed` rays. The only error is a stop.
    pub fn flat(&mut self, points: &[usize], allowed: f64, work: &mut usize) -> Result<Flat> {
        *work += LOOKUP_WORK;
        let known = self.added.get(points).or_else(|| self.earlier.get(points));
        if let Some(&flat) = known.filter(|flat| flat.least.is_some() || flat.rays > allowed) {
            return Ok(flat);
        }
        let geometry = self.geometry.of_flat(points);
        let mut flat = Flat {
            rays: geometry.sweep_work(points.len()),
            least: None,
        };
        *work += PROGRAMME_WORK * points.len() * geometry.rank();
        if flat.rays <= allowed {
            *work += (WORK_PER_RAY * flat.rays) as usize;
            let best = sweep::best_unit(
                &geometry,
                &self.problem.subset(points),
                u32::MAX,
                self.context,
            )?;
            flat.least = best.map(|(cost, _)| cost);
        }
        self.added.insert(points.to_vec(), flat);
        Ok(flat)
    }
}

/// Keeps a sweep's result where another stack has none.
pub fn merge(flats: &mut Flats, added: Flats) {
    for (points, flat) in added {
        let known = flats.entry(points).or_insert(flat);
        known.least = known.least.or(flat.least);
    }
}

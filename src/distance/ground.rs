//! What all the targets on one domain share.

use super::coordinates::Coordinates;
use super::{budgets, line};
use crate::bits::words;
use crate::control::{Context, Effort};
use crate::dictionary::{Dictionary, Geometry, Separator};
use crate::domain::{Domain, Projection};
use crate::error::Result;
use std::sync::OnceLock;

pub struct Ground {
    /// They are distinct.
    pub points: Domain,
    pub most_units: usize,
    pub geometry: Option<Geometry>,
    pub dictionary: Option<Dictionary>,
    pub effort: Effort,
    pub context: Context,
    separator: OnceLock<Option<Separator>>,
    projection: OnceLock<Projection>,
    coordinates: OnceLock<Coordinates>,
}

impl Ground {
    /// Without a table.
    pub fn new(points: Domain, most_units: usize, effort: Effort, context: &Context) -> Self {
        Self {
            geometry: Geometry::new(&points),
            points,
            most_units,
            dictionary: None,
            effort,
            context: context.clone(),
            separator: OnceLock::new(),
            projection: OnceLock::new(),
            coordinates: OnceLock::new(),
        }
    }

    /// Builds the table if it is wanted, and refuses what would not fit the memory.
    pub fn prepare(&mut self) -> Result<()> {
        if self.is_on_a_line() {
            let each = line::Distances::bytes(self.points.m(), self.most_units);
            self.context.reserve(
                each * rayon::current_num_threads() as f64,
                "the dynamic programme on the line",
                "lower `n` or `threads`",
            )?;
        } else if let Some(geometry) = &self.geometry
            && self.wants_table(geometry)
        {
            self.dictionary = Some(Dictionary::new(geometry, &self.context)?);
        }
        Ok(())
    }

    /// The choice rests on the effort alone: free memory never chooses an algorithm.
    fn wants_table(&self, geometry: &Geometry) -> bool {
        let (points, width) = (geometry.len(), words::needed(geometry.len()));
        let size = geometry.most_units(points) * width as f64;
        if geometry.is_shattered()
            || self.most_units == 1 && size > budgets::SMALL_TABLE_WORDS && self.can_sweep()
        {
            return false;
        }
        size <= self.effort.limit(budgets::TABLE_WORDS)
            && Dictionary::work(geometry, points) <= self.effort.limit(budgets::TABLE_RAYS)
    }

    pub fn can_sweep(&self) -> bool {
        let allowed = self
            .effort
            .limit(budgets::SWEEP_RAYS)
            .min(budgets::HOPELESS_RAYS);
        self.geometry
            .as_ref()
            .is_some_and(|geometry| geometry.sweep_work(geometry.len()) <= allowed)
    }

    pub fn is_on_a_line(&self) -> bool {
        self.geometry
            .as_ref()
            .is_some_and(|geometry| geometry.rank() <= 2)
    }

    pub fn separator(&self) -> &Separator {
        self.separator
            .get_or_init(|| Separator::new(&self.points))
            .as_ref()
            .expect("only a domain with a geometry has units to separate")
    }

    pub fn projection(&self) -> &Projection {
        self.projection
            .get_or_init(|| Projection::new(&self.points))
    }

    pub fn coordinates(&self) -> &Coordinates {
        self.coordinates
            .get_or_init(|| Coordinates::new(&self.points))
    }
}

//! What all the targets on one domain share.

use super::coordinates::Coordinates;
use super::{budgets, line, one_unit};
use crate::bits::words;
use crate::control::{Context, Effort};
use crate::dictionary::{Dictionary, Geometry, Separator};
use crate::domain::{Domain, Projection};
use crate::error::{Error, Result};
use std::sync::OnceLock;

pub struct PreparedDomain {
    pub rows: Domain,
    /// Each row's index among the points.
    pub places: Vec<usize>,
    /// The distinct rows, in the order in which they first stand.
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

impl PreparedDomain {
    /// Without a dictionary.
    pub fn new(rows: &Domain, most_units: usize, effort: Effort, context: &Context) -> Self {
        let (points, places) = rows.group_rows();
        Self {
            geometry: Geometry::within(&points, context),
            rows: rows.clone(),
            places,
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

    /// Builds the dictionary if it is wanted, and refuses what would not fit the memory.
    pub fn prepare(&mut self) -> Result<()> {
        self.context.check()?;
        if let Some(geometry) = self.listed_geometry() {
            self.dictionary = Some(Dictionary::new(geometry, &self.context)?);
            return Ok(());
        }
        let what = format!("the search on {} points", self.points.m());
        let remedy = "take fewer points, or lower `n` or `threads`";
        self.context
            .reserve(self.bytes_without_dictionary(), &what, remedy)?;
        if !self.is_on_a_line() {
            // Now, while every thread can help.
            self.coordinates();
        }
        Ok(())
    }

    /// The geometry, if its units are to be listed in a dictionary.
    fn listed_geometry(&self) -> Option<&Geometry> {
        let geometry = self.geometry.as_ref()?;
        (!self.is_on_a_line() && self.wants_dictionary(geometry)).then_some(geometry)
    }

    pub fn check_room(&self) -> Result<()> {
        let geometry = self.listed_geometry();
        match geometry.map(|geometry| Dictionary::check_room(geometry, &self.context)) {
            None | Some(Err(Error::Stopped)) => Ok(()),
            Some(outcome) => outcome,
        }
    }

    fn bytes_without_dictionary(&self) -> f64 {
        let (m, d) = (self.points.m(), self.points.d());
        let has_repeats = m < self.rows.m();
        let domains = self.rows.bytes() + usize::from(has_repeats) * self.points.bytes();
        let (shared, each_target) = if self.is_on_a_line() {
            // The projection's big integers, and its order twice while it is sorted.
            (72 * m, line::Distances::bytes(m, self.most_units))
        } else {
            (
                Coordinates::bytes(m, d),
                budgets::bytes_without_dictionary(m, d, self.most_units, self.can_sweep()),
            )
        };
        let threads = rayon::current_num_threads() as f64;
        (domains + 8 * self.rows.m() + shared) as f64 + threads * (each_target + 8.0 * m as f64)
    }

    /// The first row at each point.
    pub fn first_rows(&self) -> Vec<u32> {
        let mut first_rows = Vec::with_capacity(self.points.m());
        for (row, &place) in self.places.iter().enumerate() {
            if place == first_rows.len() {
                first_rows.push(row as u32);
            }
        }
        first_rows
    }

    /// The choice rests on the effort alone: free memory never chooses an algorithm.
    fn wants_dictionary(&self, geometry: &Geometry) -> bool {
        let is_for_one_unit = self.most_units == 1
            && mask_words(geometry) > budgets::SMALL_DICTIONARY_WORDS
            && !geometry.is_cube()
            && (self.can_sweep() || one_unit::has_boxes(geometry));
        !geometry.is_shattered() && !is_for_one_unit && can_list(geometry, self.effort)
    }

    pub fn has_large_dictionary(&self) -> bool {
        self.dictionary.as_ref().is_some_and(is_large)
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
        // Not within the lock: a thread that waits for its subtasks may take up another target.
        self.coordinates.get().unwrap_or_else(|| {
            let made = Coordinates::new(&self.points, self.geometry.as_ref(), &self.context);
            self.coordinates.get_or_init(|| made)
        })
    }
}

/// At least the words in the masks of the dictionary.
pub fn mask_words(geometry: &Geometry) -> f64 {
    Dictionary::most_units(geometry) * words::needed(geometry.len()) as f64
}

pub fn can_list(geometry: &Geometry, effort: Effort) -> bool {
    mask_words(geometry) <= effort.limit(budgets::dictionary_words(geometry.len(), geometry.rank()))
        && Dictionary::work(geometry) <= effort.limit(budgets::DICTIONARY_RAYS)
}

fn is_large(dictionary: &Dictionary) -> bool {
    (dictionary.len() * dictionary.width()) as f64 > budgets::LARGE_DICTIONARY_WORDS
}

/// The work for one bracket on `dictionary`, at effort 1.
pub fn search_budget(dictionary: &Dictionary) -> f64 {
    budgets::search(dictionary.width(), is_large(dictionary))
}

//! The units that selection chooses from: the whole dictionary, or those that a heuristic proposes.

use crate::bits::words;
use crate::control::{Context, Stream};
use crate::dictionary::{Dictionary, Separator};
use crate::distance::PreparedDomain;
use crate::domain::Target;
use crate::error::Result;
use crate::fewest::{Cloud, orthonormal, sign};
use crate::network::SignumUnit;
use itertools::Itertools;

/// The dictionary is listed if its masks take at most this many words: 780 points in the plane.
const LISTED_WORDS: f64 = 8e6;
/// And if that takes at most this many rays, a few seconds.
const LISTING_RAYS: f64 = 4e8;

/// Units by their values on the rows.
pub struct Masks {
    pub rows: usize,
    words: Vec<u64>,
}

impl Masks {
    pub fn len(&self) -> usize {
        self.words.len() / words::needed(self.rows)
    }

    pub fn get(&self, unit: usize) -> &[u64] {
        let width = words::needed(self.rows);
        &self.words[unit * width..][..width]
    }

    /// The masks from that of unit `first` on.
    pub fn from(&self, first: usize) -> impl Iterator<Item = &[u64]> {
        let width = words::needed(self.rows);
        self.words[first * width..].chunks_exact(width)
    }
}

/// One of each pair ±g, which span the same.
pub struct Listed {
    pub masks: Masks,
    separator: Separator,
}

impl Listed {
    /// `None` where the effort does not allow it.
    pub fn of(prepared: &PreparedDomain) -> Result<Option<Self>> {
        let (rows, m, effort) = (prepared.rows.m(), prepared.points.m(), prepared.effort);
        let geometry = prepared.geometry.as_ref().filter(|geometry| {
            geometry.most_units(m) * words::needed(rows) as f64 <= effort.scale(LISTED_WORDS)
                && Dictionary::work(geometry) <= effort.scale(LISTING_RAYS)
        });
        let Some(geometry) = geometry else {
            return Ok(None);
        };
        let dictionary = match &prepared.dictionary {
            Some(dictionary) => dictionary,
            None => &Dictionary::new(geometry, &prepared.context)?,
        };
        let is_above =
            |unit, point: usize| dictionary.unit_word(unit, point / 64) >> (point % 64) & 1 == 1;
        let halved = (0..dictionary.len()).filter(|&unit| is_above(unit, 0));
        let on_rows = |unit| words::from_fn(rows, |row| is_above(unit, prepared.places[row]));
        let words = halved.flat_map(on_rows).collect();
        // Even a run that is stopped needs its units' hyperplanes.
        let separator = Separator::within(&prepared.points, &Context::default());
        Ok(separator.map(|separator| Self {
            masks: Masks { rows, words },
            separator,
        }))
    }

    pub fn unit(&self, unit: usize, prepared: &PreparedDomain) -> Result<SignumUnit> {
        let (mask, first_rows) = (self.masks.get(unit), prepared.first_rows());
        let at_point = |point: usize| words::get(mask, first_rows[point] as usize);
        let positive = words::from_fn(first_rows.len(), at_point);
        let separation = self.separator.separate(&prepared.points, &positive)?;
        Ok(separation.unit().expect("it is in the dictionary"))
    }
}

/// The units that have been proposed for one target.
pub struct Proposed<'a> {
    pub masks: Masks,
    pub units: Vec<SignumUnit>,
    prepared: &'a PreparedDomain,
    cloud: Cloud,
}

impl<'a> Proposed<'a> {
    pub fn new(prepared: &'a PreparedDomain) -> Self {
        let (rows, words) = (prepared.rows.m(), Vec::new());
        Self {
            masks: Masks { rows, words },
            units: Vec::new(),
            prepared,
            cloud: prepared.cloud(&prepared.places),
        }
    }

    pub fn add(&mut self, unit: SignumUnit) -> Result<()> {
        let sides = unit.sides(&self.prepared.rows)?;
        self.masks.words.extend(sides.words());
        self.units.push(unit);
        Ok(())
    }

    /// Adds up to `count` units that correlate with what the units `taken` leave of `target`.
    pub fn grow(
        &mut self,
        target: &Target,
        taken: &[usize],
        count: usize,
        stream: &mut Stream,
    ) -> Result<()> {
        let signs = |mask| {
            (0..target.m())
                .map(|row| sign(words::get(mask, row)))
                .collect_vec()
        };
        let mut basis = Vec::new();
        for &unit in taken {
            basis.push(orthonormal(signs(self.masks.get(unit)), &basis));
        }
        let residuals = orthonormal(signs(target.words()), &basis);
        for _ in (0..count).take_while(|_| !self.prepared.context.stopped()) {
            if let Some(cut) = self.cloud.correlated(&residuals, stream) {
                self.add(self.prepared.unit_near(&cut.form, 1))?;
            }
        }
        Ok(())
    }
}

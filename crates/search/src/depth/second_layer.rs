//! A second hidden layer is the shallow problem again, on the first layer's patterns.

use crate::bits::words;
use crate::control::{Context, Effort};
use crate::distance::Solver;
use crate::domain::{Domain, Target};
use crate::error::{Error, Result};
use crate::exact::Rational;
use crate::fewest::{Cells, peel};
use crate::network::{Layer, Readout, SignPattern, SignumLayers, SignumNetwork, SignumUnit};
use dashu_int::IBig;
use itertools::Itertools;
use std::collections::BTreeSet;

/// The share of a run's effort that one search for a second layer gets. It lists the units on the
/// cells of up to five lines, and a target may ask for dozens of searches.
const EFFORT: f64 = 0.02;
/// A wider first layer is only peeled: preparing a search on its patterns takes seconds.
const MOST_SEARCHED: usize = 48;

/// The units of a first layer, with their values on the rows of a domain.
pub struct FirstLayer<'a> {
    units: Vec<SignumUnit>,
    patterns: Vec<SignPattern>,
    /// The patterns where most rows are +1.
    positive: BTreeSet<SignPattern>,
    target: &'a Target,
}

impl<'a> FirstLayer<'a> {
    pub fn new(units: Vec<SignumUnit>, rows: &Domain, target: &'a Target) -> Result<Self> {
        let layer = SignumNetwork::new(units);
        Ok(Self {
            patterns: layer.patterns(rows)?,
            positive: layer.best_patterns(rows, target)?.into_iter().collect(),
            units: layer.units,
            target,
        })
    }

    pub fn width(&self) -> usize {
        self.units.len()
    }

    fn followed_by(&self, later: Vec<Layer>) -> SignumLayers {
        let first = Layer::of_units(self.units.iter().map(|u| (u.v.clone(), u.b.clone())));
        SignumLayers::new(std::iter::once(first).chain(later).collect())
    }

    /// The network that gives each pattern the label of most of its rows, if peeling needs no more
    /// than `most` units for that.
    pub fn peeled(&self, most: usize, context: &Context) -> Option<SignumLayers> {
        let patterns = self.patterns.iter().unique().collect_vec();
        let count = patterns.len();
        let unit = |unit| words::from_fn(count, |cell| patterns[cell][unit]);
        let cells = Cells {
            count,
            units: (0..self.width()).map(unit).collect(),
            labels: words::from_fn(count, |cell| self.positive.contains(patterns[cell])),
        };
        let peels = peel(&cells, most, context)?;
        let sign = |label: bool| IBig::from(if label { 1 } else { -1 });
        // A unit that is +1 adds twice its weight, which outweighs all the later ones.
        let ranked = peels.iter().zip((0..peels.len()).rev());
        let weights = ranked.map(|(peel, rank)| sign(peel.label) << rank);
        let weights = weights.collect_vec();
        let bias = weights.iter().sum::<IBig>() - sign(peels.last()?.label);
        let weights = weights.into_iter().map(Rational::integer).collect();
        let second = peels.into_iter().map(|peel| {
            let weights = peel.weights.into_iter().map(Rational::from);
            (weights.collect(), peel.bias.into())
        });
        Some(self.followed_by(vec![
            Layer::of_units(second),
            Layer::of_units([(weights, Rational::integer(bias))]),
        ]))
    }

    /// The best network that a short search finds with `width` units in the second layer.
    pub fn searched(
        &self,
        width: usize,
        effort: Effort,
        context: &Context,
    ) -> Result<Option<SignumLayers>> {
        let values = self.patterns.iter().flatten();
        let values = values
            .map(|&side| if side { 1i8 } else { -1 })
            .collect_vec();
        if self.width() > MOST_SEARCHED || values.len() > crate::limits::COORDINATES {
            return Ok(None);
        }
        let patterns = Domain::from_integers(&values, self.width())?;
        let effort = Effort::times(effort.scale(EFFORT).max(1e-3))?;
        let solver = match Solver::within(&patterns, width, effort, context) {
            Err(Error::Stopped) => return Ok(None),
            solver => solver?.with_readout(Readout::Bias),
        };
        let found = solver.distances(self.target, &[width])?.remove(0);
        Ok(Some(self.followed_by(found.network.layered().layers)))
    }
}

//! The result of `relu contrast`.

use super::settings::Contrast;
use crate::commands::study::Measured;
use crate::network::Readout;
use crate::relu::Size;
use crate::store::Head;
use crate::theory::{Level, units_needed};
use serde::{Deserialize, Serialize};

/// The sizes of networks that make no error, as m grows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ContrastResult {
    /// What wrote it, and whether it is whole.
    #[serde(flatten)]
    pub head: Head,
    /// What was asked for.
    pub settings: Contrast,
    /// One for each d.
    pub results: Vec<ContrastRow>,
}

/// The sizes in one dimension.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ContrastRow {
    /// The dimension.
    pub d: usize,
    /// From this m two ReLU layers have fewer units than `counting`.
    pub crossover: Option<u64>,
    /// One for each m, ascending.
    pub sizes: Vec<ContrastPoint>,
}

/// The sizes at one d and m.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ContrastPoint {
    /// The number of points.
    pub m: usize,
    /// The signum units that 95% of targets need at least.
    pub counting: u64,
    /// The ReLU network of Lemma 2.1.
    pub one_layer: Size,
    /// The ReLU network of Lemma 2.2.
    pub two_layers: Size,
    /// Brackets on the least number of signum units that make no error.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub search: Option<Measured>,
}

impl ContrastPoint {
    /// The formulas alone.
    pub(super) fn new(d: usize, m: usize) -> Self {
        Self {
            m,
            counting: units_needed(d as u64, m as u64, Readout::Plain, Level::default()),
            one_layer: Size::of_one_layer(d, m),
            two_layers: Size::of_two_layers(d, m),
            search: None,
        }
    }
}

impl ContrastResult {
    /// Every point, with its d.
    pub(super) fn points(&self) -> impl Iterator<Item = (usize, &ContrastPoint)> {
        self.results
            .iter()
            .flat_map(|row| row.sizes.iter().map(|point| (row.d, point)))
    }
}

//! The result of `relu train`.

use crate::relu::{Architecture, Protocol, SmoothFunction};
use crate::store::Head;
use itertools::Itertools;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

/// The errors of every architecture.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TrainResult {
    /// What wrote it, and whether it is whole.
    #[serde(flatten)]
    pub head: Head,
    /// What was asked for.
    pub settings: Protocol,
    /// The mean squared error of answering 0, averaged over the functions.
    pub mean_square: f64,
    /// The functions' variance, as the mean of the least 80%: what the best constant would score
    /// in a row. Absent in results of the first release.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub variance: Option<f64>,
    /// One for each architecture, or none if a stop came before one function was finished.
    pub results: Vec<Trained>,
}

/// One architecture. All errors are mean squared errors on the test points.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Trained {
    /// Its depth and width.
    #[serde(flatten)]
    pub architecture: Architecture,
    /// Its weights and biases.
    pub parameters: usize,
    /// The mean of the best 80% of `errors`.
    pub trained_error: f64,
    /// The same for Theorem 3.1's network of this width.
    pub constructed_error: f64,
    /// The error after training, for each function.
    pub errors: Vec<f64>,
}

/// The test errors of one architecture on one function.
#[derive(Clone, Copy)]
pub struct Scores {
    pub trained: f64,
    pub constructed: f64,
}

impl Trained {
    /// The trained, the constructed and the paper's error, each as a share of the variance of its
    /// own functions.
    pub(super) fn relative_errors(&self, variance: f64) -> [f64; 3] {
        [
            self.trained_error / variance,
            self.constructed_error / variance,
            self.architecture.paper_error / Architecture::PAPER_VARIANCE,
        ]
    }
}

/// The mean square and the variance of the first `functions`, as a result holds them.
fn scales(protocol: &Protocol, functions: usize) -> (f64, f64) {
    let of_one = |index| SmoothFunction::new(protocol, index).mean_square_and_variance();
    let (squares, variances): (Vec<_>, Vec<_>) = (0..functions).into_par_iter().map(of_one).unzip();
    let mean_square = squares.iter().sum::<f64>() / functions.max(1) as f64;
    (mean_square, Protocol::mean_of_the_best(&variances))
}

pub fn architectures(protocol: &Protocol) -> Vec<Architecture> {
    protocol
        .tables
        .iter()
        .copied()
        .flat_map(Architecture::of_table)
        .collect()
}

impl TrainResult {
    pub(super) const COMMAND: &str = "relu train";

    /// `whole` has the scores of every architecture, for each of the first few functions.
    pub(super) fn new(protocol: &Protocol, whole: &[Vec<Scores>]) -> Self {
        let row = |(column, architecture): (usize, Architecture)| {
            let scores = whole.iter().map(|scores| scores[column]);
            let errors = scores.clone().map(|scores| scores.trained).collect_vec();
            let constructed = scores.map(|scores| scores.constructed).collect_vec();
            Trained {
                architecture,
                parameters: architecture.parameters(),
                trained_error: Protocol::mean_of_the_best(&errors),
                constructed_error: Protocol::mean_of_the_best(&constructed),
                errors,
            }
        };
        let (mean_square, variance) = scales(protocol, whole.len());
        let rows = architectures(protocol).into_iter().enumerate();
        Self {
            head: Head::new(Self::COMMAND, whole.len() == protocol.functions),
            settings: protocol.clone(),
            mean_square,
            variance: (!whole.is_empty()).then_some(variance),
            results: rows.filter(|_| !whole.is_empty()).map(row).collect(),
        }
    }

    /// The functions that every architecture has finished.
    pub(super) fn functions(&self) -> usize {
        self.results.first().map_or(0, |row| row.errors.len())
    }

    /// [`Self::variance`], computed where it is absent.
    pub(super) fn known_variance(&self) -> f64 {
        self.variance
            .unwrap_or_else(|| scales(&self.settings, self.functions()).1)
    }
}

//! The result of `relu train`.

use crate::control::Context;
use crate::error::Result;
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

    /// `whole` has the error of every architecture, for each of the first few functions.
    pub(super) fn new(protocol: &Protocol, whole: &[Vec<f64>]) -> Result<Self> {
        let architectures = architectures(protocol);
        let functions = (0..whole.len())
            .map(|index| SmoothFunction::new(protocol, index))
            .collect_vec();
        let row = |(column, &architecture): (usize, &Architecture)| {
            let errors = whole.iter().map(|errors| errors[column]).collect_vec();
            let constructed = functions.iter().map(|function| {
                function.constructed_error(architecture.constructed_n(), &Context::default())
            });
            Ok(Trained {
                architecture,
                parameters: architecture.parameters(),
                trained_error: Protocol::mean_of_the_best(&errors),
                constructed_error: Protocol::mean_of_the_best(
                    &constructed.collect::<Result<Vec<_>>>()?,
                ),
                errors,
            })
        };
        let squares = functions
            .iter()
            .map(|function| function.test_error(std::iter::repeat(0.0)));
        Ok(Self {
            head: Head::new(Self::COMMAND, whole.len() == protocol.functions),
            settings: protocol.clone(),
            mean_square: squares.sum::<f64>() / functions.len().max(1) as f64,
            results: architectures
                .par_iter()
                .enumerate()
                .filter(|_| !whole.is_empty())
                .map(row)
                .collect::<Result<_>>()?,
        })
    }
}

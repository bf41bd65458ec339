//! The results of the `relu` commands.

use super::{DomainRecord, Head, Measured, Source};
use crate::control::Effort;
use crate::domain::Target;
use crate::exact::Rational;
use crate::network::ReluNetwork;
use crate::relu::{Architecture, Cost, Errors, Holder, Protocol, Size};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MemoriseSettings {
    pub seed: u64,
    pub samples: usize,
    pub targets: Source,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Memorise {
    #[serde(flatten)]
    pub head: Head,
    pub settings: MemoriseSettings,
    pub domain: DomainRecord,
    pub results: Vec<Memorised>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Memorised {
    pub index: usize,
    pub target: Target,
    /// Lemma 2.2's network.
    #[serde(flatten)]
    pub deep: Checked,
    /// Lemma 2.1's.
    pub control: Checked,
}

/// A network, and how it fares on its target.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Checked {
    #[serde(flatten)]
    pub size: Size,
    /// The wrong signs in exact arithmetic, and the least of output × label.
    pub errors: usize,
    pub margin: Rational,
    pub holds_in_f64: bool,
    /// Absent if an output overflows.
    pub margin_in_f64: Option<f64>,
    pub network: ReluNetwork,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ContrastSettings {
    pub seed: u64,
    pub d: Vec<usize>,
    /// The sizes at which shallow networks are searched for.
    pub m: Vec<usize>,
    pub samples: usize,
    #[serde(flatten)]
    pub effort: Effort,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contrast {
    #[serde(flatten)]
    pub head: Head,
    pub settings: ContrastSettings,
    pub results: Vec<ContrastRow>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ContrastRow {
    pub d: usize,
    pub crossover: Option<u64>,
    pub sizes: Vec<ContrastPoint>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ContrastPoint {
    pub m: usize,
    /// The signum units that 95% of targets need at least.
    pub counting: u64,
    pub one_layer: Size,
    pub two_layers: Size,
    /// Brackets on the least number of signum units that make no error.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub search: Option<Measured>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ApproximateSettings {
    pub function: String,
    pub d: usize,
    pub n: Vec<usize>,
    #[serde(flatten)]
    pub holder: Holder,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Approximate {
    #[serde(flatten)]
    pub head: Head,
    pub settings: ApproximateSettings,
    /// The largest |f(x) − f(y)| / ‖x − y‖^α seen. Above ν, it refutes the theorem's premise.
    pub steepest_ratio: f64,
    /// Of log L¹ error against log N, by least squares.
    pub slope: Option<f64>,
    pub results: Vec<Approximation>,
    /// The function along the cube's diagonal, at the middles of equal steps.
    pub diagonal: Vec<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Approximation {
    pub n: usize,
    #[serde(flatten)]
    pub errors: Errors,
    /// Absent where the function breaks the given ν and α.
    pub bound: Option<f64>,
    #[serde(flatten)]
    pub size: Size,
    /// The cells along each axis, and the width of the strip at the end of each.
    pub cells: usize,
    pub delta: Rational,
    pub diagonal: Vec<f64>,
    pub network: ReluNetwork,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Train {
    #[serde(flatten)]
    pub head: Head,
    pub settings: Protocol,
    /// The mean squared error of answering 0, averaged over the functions.
    pub mean_square: f64,
    pub results: Vec<Trained>,
}

/// All errors are mean squared errors on the test points.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trained {
    #[serde(flatten)]
    pub architecture: Architecture,
    pub parameters: usize,
    pub trained_error: f64,
    pub constructed_error: f64,
    /// For each function.
    pub errors: Vec<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CostSettings {
    pub d: u64,
    pub n: Vec<u64>,
    pub depth: u64,
    pub cores: Vec<u64>,
    pub alpha: f64,
    pub startup: f64,
    pub transfer: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Costs {
    #[serde(flatten)]
    pub head: Head,
    pub settings: CostSettings,
    pub results: Vec<Cost>,
}

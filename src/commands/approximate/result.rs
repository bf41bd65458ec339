//! The result of `relu approximate`.

use super::settings::Approximate;
use crate::exact::Rational;
use crate::network::ReluNetwork;
use crate::relu::{Errors, Size};
use crate::store::Head;
use serde::{Deserialize, Serialize};

/// Theorem 3.1's networks for one function.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ApproximateResult {
    /// What wrote it, and whether it is whole.
    #[serde(flatten)]
    pub head: Head,
    /// What was asked for.
    pub settings: Approximate,
    /// The largest |f(x) − f(y)| / ‖x − y‖^α seen. Above ν, it refutes the theorem's premise.
    pub steepest_ratio: f64,
    /// Of log L¹ error against log N, by least squares.
    pub slope: Option<f64>,
    /// One for each N.
    pub results: Vec<Approximation>,
    /// The function along the cube's diagonal, at the middles of equal steps.
    pub diagonal: Vec<f64>,
}

/// The network for one N.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Approximation {
    /// The paper's N.
    pub n: usize,
    /// Its errors, measured at seeded points.
    #[serde(flatten)]
    pub errors: Errors,
    /// Theorem 3.1's bound on the L¹ error. Absent where the function breaks the given ν and α.
    pub bound: Option<f64>,
    /// Its size.
    #[serde(flatten)]
    pub size: Size,
    /// The cells along each axis.
    pub cells: usize,
    /// The width of the strip at the end of each cell.
    pub delta: Rational,
    /// Its values along the cube's diagonal.
    pub diagonal: Vec<f64>,
    /// The network.
    pub network: ReluNetwork,
}

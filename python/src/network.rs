//! Exact evaluation of networks, which cross the border as the JSON of results.

use crate::table::Table;
use crate::work::quietly;
use lbexplore::{Error, ReluNetwork, Result, SignumNetwork};
use pyo3::prelude::*;

fn no_network(cause: serde_json::Error) -> Error {
    Error::Input(format!(
        "this is no network ({cause}); give one in the form that results use"
    ))
}

pub fn signum_network(json: &str) -> Result<SignumNetwork> {
    serde_json::from_str(json).map_err(no_network)
}

/// A `1` for each point where the output is +1, and a `0` for the others.
#[pyfunction]
pub fn signs(py: Python<'_>, network: String, table: &Table) -> PyResult<String> {
    let domain = table.0.domain.clone();
    quietly(py, move || {
        Ok(signum_network(&network)?.signs(&domain)?.to_string())
    })
}

#[pyfunction]
pub fn equations(py: Python<'_>, network: String, columns: Vec<String>) -> PyResult<Vec<String>> {
    quietly(
        py,
        move || Ok(signum_network(&network)?.equations(&columns)),
    )
}

#[pyfunction]
pub fn relu_values(py: Python<'_>, network: String, table: &Table) -> PyResult<Vec<String>> {
    let domain = table.0.domain.clone();
    quietly(py, move || {
        let network: ReluNetwork = serde_json::from_str(&network).map_err(no_network)?;
        let values = network.values(domain.points())?;
        Ok(values.iter().map(ToString::to_string).collect())
    })
}

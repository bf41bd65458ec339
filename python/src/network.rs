//! Exact evaluation of networks, which cross the border as the JSON of results.

use crate::table::Table;
use crate::work::quietly;
use lbexplore::{
    Domain, Error, Rational, ReluNetwork, Result, SignumLayers, SignumNetwork, Target,
};
use pyo3::prelude::*;

fn no_network(cause: serde_json::Error) -> Error {
    Error::Input(format!(
        "this is no network ({cause}); give one in the form that results use"
    ))
}

pub fn signum_network(json: &str) -> Result<SignumNetwork> {
    serde_json::from_str(json).map_err(no_network)
}

fn values_of(kind: &str, json: &str, domain: &Domain) -> Result<Vec<Rational>> {
    match kind {
        "relu" => serde_json::from_str::<ReluNetwork>(json)
            .map_err(no_network)?
            .values(domain.points()),
        _ => signum_network(json)?.values(domain),
    }
}

fn signs_of(kind: &str, json: &str, domain: &Domain) -> Result<Target> {
    match kind {
        "signum" => signum_network(json)?.signs(domain),
        "layered" => serde_json::from_str::<SignumLayers>(json)
            .map_err(no_network)?
            .signs(domain),
        _ => {
            let values = values_of(kind, json, domain)?;
            Ok(values.iter().map(|value| *value >= 0.into()).collect())
        }
    }
}

/// A `1` for each point where the output is +1, and a `0` for the others.
#[pyfunction]
pub fn signs(py: Python<'_>, kind: String, network: String, table: &Table) -> PyResult<String> {
    let domain = table.0.domain.clone();
    quietly(py, move || {
        Ok(signs_of(&kind, &network, &domain)?.to_string())
    })
}

#[pyfunction]
pub fn values(
    py: Python<'_>,
    kind: String,
    network: String,
    table: &Table,
) -> PyResult<Vec<String>> {
    let domain = table.0.domain.clone();
    quietly(py, move || {
        let values = values_of(&kind, &network, &domain)?;
        Ok(values.iter().map(ToString::to_string).collect())
    })
}

#[pyfunction]
pub fn equations(py: Python<'_>, network: String, columns: Vec<String>) -> PyResult<Vec<String>> {
    quietly(
        py,
        move || Ok(signum_network(&network)?.equations(&columns)),
    )
}

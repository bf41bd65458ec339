//! The result of `audit`.

use super::settings::Audit;
use crate::domain::Shape;
use crate::store::Head;
use serde::{Deserialize, Serialize};

/// How each statement fared.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AuditResult {
    /// What wrote it, and whether it is whole.
    #[serde(flatten)]
    pub head: Head,
    /// What was asked for.
    pub settings: Audit,
    /// The sets S_n that were listed.
    pub sets: usize,
    /// The sets that the effort did not reach.
    pub skipped_sets: usize,
    /// One for each statement.
    pub results: Vec<Finding>,
}

/// How one statement fared.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Finding {
    /// Its name in the settings.
    pub statement: String,
    /// Its name for people.
    pub title: String,
    /// The cases that it applies to.
    pub cases: usize,
    /// The cases in which the statement says something, and so could fail.
    pub informative_cases: usize,
    /// The cases in which it is false.
    pub failures: usize,
    /// The smallest, by m, then d, then n.
    pub counterexample: Option<Counterexample>,
}

/// A case in which a statement is false.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Counterexample {
    /// The shape of the domain.
    pub shape: Shape,
    /// Its dimension.
    pub d: usize,
    /// Its number of points.
    pub m: usize,
    /// The number of units.
    pub n: usize,
    /// The λ, if the statement has one.
    pub lambda: Option<f64>,
    /// What the statement bounds.
    pub quantity: String,
    /// The bound that it gives.
    pub claimed: f64,
    /// The true value.
    pub actual: f64,
    /// A line for a shell that tries this case alone.
    pub command: String,
}

//! The size of a set of functions, as the floors use it.

use crate::exact::Rational;
use crate::theory::{Case, log2_of};
use serde::{Deserialize, Serialize};
use std::f64::consts::LN_2;

/// How the size of a set is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum SizeSource {
    /// By a listing or an exact formula.
    Exact,
    /// It is at most the counting bound.
    Counting,
    /// From the setting `k`.
    Given,
}

/// The k of Theorem 3.3: card S_n, or a proven bound on it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SetSize {
    /// How it is known.
    pub source: SizeSource,
    /// Its logarithm to the base 2.
    pub log2: f64,
    /// The size itself, unless it is only bounded.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub card: Option<Rational>,
}

impl SetSize {
    /// `card` from `source`, or else the counting bound.
    pub(crate) fn new(case: Case, card: Option<Rational>, source: SizeSource) -> Self {
        match &card {
            Some(size) => Self {
                source,
                log2: log2_of(size),
                card,
            },
            None => Self {
                source: SizeSource::Counting,
                log2: case.ln_counting() / LN_2,
                card,
            },
        }
    }
}

//! One target's bracket, as results store it.

use crate::certificate::Weights;
use crate::distance::{Bracket, Reason};
use crate::domain::Target;
use crate::network::SignumNetwork;
use serde::{Deserialize, Serialize};

/// One target at one n. Under `until` its two ends count units, not errors.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sample {
    /// Which target of the run this is, from 0.
    pub index: usize,
    /// The name of a given target's function or column.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The target. Absent for a random one on a large domain, which the seed gives again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<Target>,
    /// The proven lower end.
    pub lower: usize,
    /// The upper end, which `network` achieves.
    pub upper: usize,
    /// The technique that proved `lower`.
    #[serde(default, skip_serializing_if = "is_unrecorded")]
    pub reason: Reason,
    /// The proof of `lower`, where that is weights on pairs. Above 65,536 points they are not kept.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weights: Option<Weights>,
    /// The witness of `upper`.
    pub network: SignumNetwork,
    /// For a given target: the rows that the network misses, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wrong_rows: Option<Vec<usize>>,
    /// The share of the random labellings, counting this one, that are at most as hard: a bracket.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub p_value: Option<(f64, f64)>,
}

fn is_unrecorded(reason: &Reason) -> bool {
    *reason == Reason::Unrecorded
}

impl Sample {
    pub(crate) fn new(index: usize, target: Option<Target>, bracket: Bracket) -> Self {
        Self {
            index,
            name: None,
            target,
            lower: bracket.lower,
            upper: bracket.upper,
            reason: bracket.reason,
            weights: bracket.weights,
            network: bracket.network,
            wrong_rows: None,
            p_value: None,
        }
    }

    /// Its two ends and its network.
    pub fn bracket(&self) -> Bracket {
        Bracket::new(
            (self.lower, self.upper),
            self.reason,
            self.weights.clone(),
            self.network.clone(),
        )
    }
}

//! One layer of a ReLU network.

use crate::exact::Rational;

/// An affine map.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Layer {
    /// A row of weights for each unit.
    pub weights: Vec<Vec<Rational>>,
    /// A bias for each unit.
    pub biases: Vec<Rational>,
}

impl Layer {
    /// The layer of these (weights, bias) pairs.
    #[doc(hidden)]
    pub fn of_units(units: impl IntoIterator<Item = (Vec<Rational>, Rational)>) -> Self {
        let (weights, biases) = units.into_iter().unzip();
        Self { weights, biases }
    }
}

//! Signum networks as plain layers, of any depth.

use super::affine::Layer;
use super::readout::is_positive;
use super::signum::{SignPattern, SignumNetwork, SignumUnit};
use crate::domain::{Domain, Target};
use crate::error::{Result, refuse};
use crate::exact::Rational;

/// Layers with a sign after each, where sgn(0) = +1. The last has one unit, the output.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(tag = "activation", rename = "signum")]
#[non_exhaustive]
pub struct SignumLayers {
    /// The layers, from the input on.
    pub layers: Vec<Layer>,
}

impl SignumNetwork {
    /// The same function on all of R^d, as layers. The class `any` gets a second hidden layer, with
    /// a unit for each positive pattern, and the others keep their one.
    pub fn layered(&self) -> SignumLayers {
        let hyperplane = |unit: &SignumUnit| (unit.v.clone(), unit.b.clone());
        let mut layers = vec![Layer::of_units(self.units.iter().map(hyperplane))];
        let output = match self.positive() {
            Some(positive) => {
                layers.push(Layer::of_units(positive.iter().map(detector)));
                let count = positive.len();
                (vec![1.into(); count], (count as i64 - 1).into())
            }
            None => (
                self.units.iter().map(|unit| unit.w.clone()).collect(),
                self.bias().cloned().unwrap_or_default(),
            ),
        };
        layers.push(Layer::of_units([output]));
        SignumLayers { layers }
    }
}

/// The weights and bias of a unit whose sum is 1 on `pattern`, and at most −1 on every other.
fn detector(pattern: &SignPattern) -> (Vec<Rational>, Rational) {
    let weight = |&side: &bool| if side { 1 } else { -1 }.into();
    let bias = 1 - pattern.len() as i64;
    (pattern.iter().map(weight).collect(), bias.into())
}

fn signs_after(signs: SignPattern, layer: &Layer) -> SignPattern {
    let sign = |(weights, bias): (&Vec<Rational>, &Rational)| {
        let terms = weights.iter().zip(&signs);
        let add = |sum, (weight, &side): (&Rational, _)| match side {
            true => sum + &weight.0,
            false => sum - &weight.0,
        };
        is_positive(&terms.fold(bias.0.clone(), add))
    };
    layer.weights.iter().zip(&layer.biases).map(sign).collect()
}

impl SignumLayers {
    /// The number of units in each hidden layer.
    pub fn widths(&self) -> Vec<usize> {
        let hidden = &self.layers[..self.layers.len().saturating_sub(1)];
        hidden.iter().map(|layer| layer.biases.len()).collect()
    }

    /// The output at each point.
    pub fn signs(&self, domain: &Domain) -> Result<Target> {
        self.check_shape(domain.d())?;
        let (first, later) = (&self.layers[0], &self.layers[1..]);
        let unit = |(v, b): (&Vec<_>, &Rational)| SignumUnit::new(0.into(), v.clone(), b.clone());
        let units = first.weights.iter().zip(&first.biases).map(unit).collect();
        let patterns = SignumNetwork::new(units).patterns(domain)?;
        let output = |pattern| later.iter().fold(pattern, signs_after)[0];
        Ok(patterns.into_iter().map(output).collect())
    }

    fn check_shape(&self, d: usize) -> Result<()> {
        let mut width = d;
        for (number, Layer { weights, biases }) in (1..).zip(&self.layers) {
            if weights.len() != biases.len() || weights.iter().any(|row| row.len() != width) {
                refuse!("layer {number} needs {width} weights and a bias for each unit");
            }
            width = biases.len();
        }
        if width != 1 || self.layers.is_empty() {
            refuse!("the network must end in a layer of one unit");
        }
        Ok(())
    }
}

//! Signum networks as plain layers, of any depth.

use super::affine::Layer;
use super::readout::is_positive;
use super::signum::{SignPattern, SignumNetwork, SignumUnit};
use crate::domain::{Domain, Target};
use crate::error::{Result, refuse};
use crate::exact::{Rational, over_common_denominator};
use dashu_int::IBig;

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

/// What `layer` makes of each of `patterns`.
fn patterns_after(patterns: Vec<SignPattern>, layer: &Layer) -> Vec<SignPattern> {
    let mut after = vec![SignPattern::new(); patterns.len()];
    for (weights, bias) in layer.weights.iter().zip(&layer.biases) {
        let (integers, _) = over_common_denominator(std::iter::once(bias).chain(weights));
        let add = |sum: IBig, (weight, &side): (&IBig, &bool)| match side {
            true => sum + weight,
            false => sum - weight,
        };
        for (pattern, after) in patterns.iter().zip(&mut after) {
            let terms = integers[1..].iter().zip(pattern);
            after.push(is_positive(&terms.fold(integers[0].clone(), add)));
        }
    }
    after
}

impl SignumLayers {
    /// The network of these layers, from the input on.
    pub fn new(layers: Vec<Layer>) -> Self {
        Self { layers }
    }

    /// The units of the first layer, with output weights of 0.
    pub fn first_layer(&self) -> Vec<SignumUnit> {
        let unit = |(v, b): (&Vec<_>, &Rational)| SignumUnit::new(0.into(), v.clone(), b.clone());
        let first = self.layers.iter().take(1);
        let units = first.flat_map(|layer| layer.weights.iter().zip(&layer.biases));
        units.map(unit).collect()
    }

    /// The number of hidden units.
    pub fn units(&self) -> usize {
        self.widths().iter().sum()
    }

    /// The number of points where the output differs from `target`.
    pub fn errors(&self, domain: &Domain, target: &Target) -> Result<usize> {
        target.check_length(domain.m())?;
        Ok(self.signs(domain)?.differences(target).count())
    }

    /// The number of units in each hidden layer.
    pub fn widths(&self) -> Vec<usize> {
        let hidden = &self.layers[..self.layers.len().saturating_sub(1)];
        hidden.iter().map(|layer| layer.biases.len()).collect()
    }

    /// The output at each point.
    pub fn signs(&self, domain: &Domain) -> Result<Target> {
        self.check_shape(domain.d())?;
        let patterns = SignumNetwork::new(self.first_layer()).patterns(domain)?;
        let outputs = self.layers[1..].iter().fold(patterns, patterns_after);
        Ok(outputs.into_iter().map(|output| output[0]).collect())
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

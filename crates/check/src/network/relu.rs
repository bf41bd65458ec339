//! Feed-forward ReLU networks with one output.

use super::affine::Layer;
use super::ridge::Ridge;
use crate::control::Context;
use crate::error::{Result, refuse};
use crate::exact::{Rational, dot, over_common_denominator};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

/// Layers with a ReLU after each but the last, which has one unit.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct ReluNetwork {
    /// The layers, from the input on.
    pub layers: Vec<Layer>,
}

impl ReluNetwork {
    /// The number of units in each hidden layer.
    pub fn widths(&self) -> Vec<usize> {
        self.layers
            .iter()
            .rev()
            .skip(1)
            .rev()
            .map(|layer| layer.biases.len())
            .collect()
    }

    /// The number of weights and biases, zeros included.
    pub fn parameters(&self) -> usize {
        self.layers
            .iter()
            .map(|layer| layer.biases.len() + layer.weights.iter().map(Vec::len).sum::<usize>())
            .sum()
    }

    /// The exact output at each of `points`.
    pub fn values(&self, points: impl IntoIterator<Item = Vec<Rational>>) -> Result<Vec<Rational>> {
        self.values_within(points, &Context::default())
    }

    #[doc(hidden)]
    pub fn values_within(
        &self,
        points: impl IntoIterator<Item = Vec<Rational>>,
        context: &Context,
    ) -> Result<Vec<Rational>> {
        let inputs = self.inputs()?;
        let checked = |point: Vec<Rational>| {
            context.check()?;
            check_inputs(inputs, point.len()).map(|()| point)
        };
        let points = points
            .into_iter()
            .map(checked)
            .collect::<Result<Vec<_>>>()?;
        if let Some(ridge) = Ridge::of(&self.layers) {
            return ridge.values(&points, context);
        }
        let evaluator = self.evaluator()?;
        points
            .into_iter()
            .map(|point| context.check().and_then(|()| evaluator.value(point)))
            .collect()
    }

    /// The output at each of `points` when weights, inputs and arithmetic are 64-bit floats.
    pub fn values_in_f64(&self, points: impl IntoIterator<Item = Vec<f64>>) -> Result<Vec<f64>> {
        self.values_in_f64_within(points, &Context::default())
    }

    #[doc(hidden)]
    pub fn values_in_f64_within(
        &self,
        points: impl IntoIterator<Item = Vec<f64>>,
        context: &Context,
    ) -> Result<Vec<f64>> {
        let inputs = self.inputs()?;
        let rounded = |values: &[Rational]| values.iter().map(Rational::to_f64).collect::<Vec<_>>();
        let layers: Vec<(Vec<_>, _)> = self
            .layers
            .iter()
            .map(|layer| {
                (
                    layer.weights.iter().map(|row| rounded(row)).collect(),
                    rounded(&layer.biases),
                )
            })
            .collect();
        let value = |mut signal: Vec<f64>| {
            context.check()?;
            check_inputs(inputs, signal.len())?;
            for (depth, (weights, biases)) in layers.iter().enumerate() {
                let hidden = depth + 1 < layers.len();
                let sums = weights.iter().zip(biases).map(|(row, bias)| {
                    row.iter().zip(&signal).map(|(w, x)| w * x).sum::<f64>() + bias
                });
                signal = sums
                    .map(|sum| if hidden && sum < 0.0 { 0.0 } else { sum })
                    .collect();
            }
            Ok(signal[0])
        };
        points.into_iter().map(value).collect()
    }

    /// The number of inputs, if the layers fit together.
    fn inputs(&self) -> Result<usize> {
        let inputs = self
            .layers
            .first()
            .and_then(|layer| layer.weights.first())
            .map_or(0, Vec::len);
        let mut width = inputs;
        for layer in &self.layers {
            if layer.weights.len() != layer.biases.len()
                || layer.weights.iter().any(|row| row.len() != width)
            {
                refuse!("the network's layers do not fit together");
            }
            width = layer.biases.len();
        }
        if width != 1 {
            refuse!("the network has {width} outputs, not 1");
        }
        Ok(inputs)
    }

    #[doc(hidden)]
    pub fn evaluator(&self) -> Result<Evaluator> {
        let in_integers = |layer: &Layer| {
            layer
                .weights
                .iter()
                .zip(&layer.biases)
                .map(|(row, bias)| over_common_denominator(row.iter().chain([bias])))
                .collect()
        };
        Ok(Evaluator {
            inputs: self.inputs()?,
            layers: self.layers.iter().map(in_integers).collect(),
        })
    }
}

fn check_inputs(inputs: usize, given: usize) -> Result<()> {
    if given != inputs {
        refuse!("the network has {inputs} inputs and the point has {given} coordinates");
    }
    Ok(())
}

/// A network with each unit's weights and bias over one denominator, which saves a gcd for each term.
pub struct Evaluator {
    inputs: usize,
    layers: Vec<Vec<(Vec<IBig>, UBig)>>,
}

impl Evaluator {
    pub fn value(&self, mut signal: Vec<Rational>) -> Result<Rational> {
        check_inputs(self.inputs, signal.len())?;
        for (depth, units) in self.layers.iter().enumerate() {
            signal.push(1.into());
            let (inputs, input_denominator) = over_common_denominator(&signal);
            let hidden = depth + 1 < self.layers.len();
            let output = |(row, denominator): &(Vec<IBig>, UBig)| match dot(row, &inputs) {
                sum if hidden && sum <= IBig::ZERO => Rational::default(),
                sum => Rational(RBig::from_parts(sum, denominator * &input_denominator)),
            };
            signal = units.iter().map(output).collect();
        }
        Ok(signal.swap_remove(0))
    }
}

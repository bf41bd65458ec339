//! Exact outputs of a network whose first-layer units all look along one direction.
//!
//! Along that direction each unit of the second layer has a piecewise linear input, whose slope
//! and intercept change only where a first-layer unit turns on. So the points are taken in order,
//! and a point costs one step for each second-layer unit, not one for each weight.

use super::relu::{Layer, ReluNetwork};
use crate::exact::Rational;
use dashu_ratio::RBig;
use itertools::Itertools;

fn dot(weights: &[Rational], signal: &[Rational]) -> RBig {
    let terms = weights.iter().zip(signal).filter(|(_, x)| !x.0.is_zero());
    terms.fold(RBig::ZERO, |sum, (w, x)| sum + &w.0 * &x.0)
}

fn after_relu(layer: &Layer, sums: Vec<Rational>) -> Vec<Rational> {
    let signal = sums
        .into_iter()
        .map(|sum| sum.max(Rational::default()))
        .collect_vec();
    layer
        .weights
        .iter()
        .zip(&layer.biases)
        .map(|(row, bias)| Rational(dot(row, &signal) + &bias.0))
        .collect()
}

/// `None` for a network of another shape. The layers must fit each other and the points.
pub fn values(network: &ReluNetwork, points: &[Vec<Rational>]) -> Option<Vec<Rational>> {
    let [first, second, rest @ ..] = network.layers.as_slice() else {
        return None;
    };
    let direction = first.weights.iter().all_equal_value().ok()?;
    let mut waiting = (0..first.biases.len())
        .sorted_by_key(|&unit| &first.biases[unit])
        .rev()
        .peekable();
    let mut lines = second
        .biases
        .iter()
        .map(|bias| (RBig::ZERO, bias.0.clone()))
        .collect_vec();
    let mut outputs = vec![Rational::default(); points.len()];
    for (along, index) in points
        .iter()
        .map(|point| dot(direction, point))
        .zip(0..)
        .sorted()
    {
        while let Some(unit) = waiting.next_if(|&unit| &along + &first.biases[unit].0 > RBig::ZERO)
        {
            for ((slope, intercept), row) in lines.iter_mut().zip(&second.weights) {
                *slope += &row[unit].0;
                *intercept += &row[unit].0 * &first.biases[unit].0;
            }
        }
        let sums = lines
            .iter()
            .map(|(slope, intercept)| Rational(slope * &along + intercept))
            .collect();
        outputs[index] = rest
            .iter()
            .fold(sums, |sums, layer| after_relu(layer, sums))
            .swap_remove(0);
    }
    Some(outputs)
}

//! Exact outputs of a network whose first-layer units all look along one direction.
//!
//! Along that direction each unit of the second layer has a piecewise linear input, whose slope
//! and intercept change only where a first-layer unit turns on. So the points are taken in order,
//! and a point costs one step for each second-layer unit, not one for each weight.

use super::affine::Layer;
use crate::control::Context;
use crate::error::Result;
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

pub struct Ridge<'a> {
    direction: &'a [Rational],
    first: &'a Layer,
    second: &'a Layer,
    rest: &'a [Layer],
}

impl<'a> Ridge<'a> {
    /// `None` for a network of another shape. The layers must fit each other.
    pub fn of(layers: &'a [Layer]) -> Option<Self> {
        let [first, second, rest @ ..] = layers else {
            return None;
        };
        let direction = first.weights.iter().all_equal_value().ok()?;
        Some(Self {
            direction,
            first,
            second,
            rest,
        })
    }

    /// The points must fit the first layer.
    pub fn values(&self, points: &[Vec<Rational>], context: &Context) -> Result<Vec<Rational>> {
        let Self {
            direction,
            first,
            second,
            rest,
        } = *self;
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
        let place = |point: &Vec<Rational>| context.check().map(|()| dot(direction, point));
        let places: Vec<_> = points.iter().map(place).try_collect()?;
        for (along, index) in places.into_iter().zip(0..).sorted() {
            context.check()?;
            while let Some(unit) =
                waiting.next_if(|&unit| &along + &first.biases[unit].0 > RBig::ZERO)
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
        Ok(outputs)
    }
}

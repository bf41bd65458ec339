//! A network with real output weights, on its way to small whole ones.

use super::float_network::{FloatNetwork, FloatUnit};
use super::landscape::Landscape;
use crate::distance::conditioning::scaled_down;
use crate::distance::coordinates::heights;
use crate::distance::prepared::PreparedDomain;
use crate::network::{SignumNetwork, SignumUnit};
use itertools::Itertools;

pub struct RealNetwork {
    pub forms: Vec<Vec<f32>>,
    /// Positive.
    pub weights: Vec<f32>,
    pub bias: f32,
}

impl RealNetwork {
    /// An exact network in rounded numbers.
    pub fn of(network: &SignumNetwork, prepared: &PreparedDomain) -> Self {
        let output = network
            .units
            .iter()
            .map(|unit| &unit.w)
            .chain(network.bias());
        let weights = scaled_down(&output.map(|weight| weight.0.clone()).collect_vec());
        let mut weights = weights
            .into_iter()
            .map(|weight| weight as f32)
            .collect_vec();
        let bias = weights.split_off(network.units.len()).pop().unwrap_or(0.0);
        let oriented = |(unit, weight): (&SignumUnit, &f32)| {
            let form = prepared.coordinates().form(&prepared.points, unit);
            form.into_iter()
                .map(|number| number * weight.signum())
                .collect()
        };
        Self {
            forms: network.units.iter().zip(&weights).map(oriented).collect(),
            weights: weights.into_iter().map(f32::abs).collect(),
            bias,
        }
    }

    /// The cheapest rounding of the output weights to small whole numbers.
    pub fn rounded(&self, landscape: &Landscape, has_bias: bool) -> FloatNetwork {
        let sign = |height: f32| if height >= 0.0 { 1i8 } else { -1 };
        let values_of = |form: &Vec<f32>| {
            heights(landscape.columns, form)
                .into_iter()
                .map(sign)
                .collect_vec()
        };
        let values = self.forms.iter().map(values_of).collect_vec();
        let heaviest = self
            .weights
            .iter()
            .copied()
            .fold(f32::MIN_POSITIVE, f32::max);
        let rounding = |top: i32| {
            let whole = |weight: f32| (weight / heaviest * top as f32).round() as i32;
            let weights = self
                .weights
                .iter()
                .map(|&weight| whole(weight).max(1))
                .collect_vec();
            let bias = if has_bias {
                whole(self.bias).clamp(-1 << 20, 1 << 20)
            } else {
                0
            };
            let mut votes = vec![bias; landscape.points()];
            for (weight, values) in weights.iter().zip(&values) {
                for (vote, &value) in votes.iter_mut().zip(values) {
                    *vote += weight * i32::from(value);
                }
            }
            (
                landscape.cost(votes.iter().map(|&vote| vote >= 0)),
                weights,
                bias,
            )
        };
        let (_, weights, bias) = (1..=16)
            .map(rounding)
            .min()
            .expect("the range is not empty");
        let units = weights.into_iter().zip(self.forms.iter().cloned());
        FloatNetwork {
            units: units
                .map(|(weight, form)| FloatUnit { weight, form })
                .collect(),
            bias,
        }
    }
}

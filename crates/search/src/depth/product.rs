//! Two layers that compute every function on a grid, or on any part of one.
//!
//! The first layer cuts each axis between its values. Every function of one coordinate is then affine
//! in those units, and so is "this coordinate has that value". So one unit of the second layer can be +1
//! exactly on the +1 points of one line along the longest axis, and the output is the OR of those.
//! On a columns and b rows that makes a + 2b − 2 units.

use crate::domain::Domain;
use crate::exact::Rational;
use crate::network::{Layer, SignumLayers, SignumUnit};
use dashu_ratio::RBig;
use itertools::Itertools;
use std::collections::BTreeMap;

/// Distinct points as a part of the product of their coordinates' values.
pub struct Product {
    /// Each axis' values, ascending.
    values: Vec<Vec<Rational>>,
    longest: usize,
    /// The points by their places on the other axes, each with its place on the longest.
    lines: BTreeMap<Vec<usize>, Vec<(usize, usize)>>,
}

impl Product {
    /// `None` if it would take a unit for each point, with which one layer fits everything.
    pub fn of(points: &Domain) -> Option<Self> {
        let (mut values, mut cuts) = (Vec::new(), 0);
        let coordinate = |point, axis: usize| {
            let below = points.denominators()[axis].clone();
            Rational(RBig::from_parts(points.numerator(point, axis), below))
        };
        for axis in 0..points.d() {
            let column = (0..points.m()).map(|point| coordinate(point, axis));
            values.push(column.sorted().dedup().collect_vec());
            cuts += values[axis].len() - 1;
            if cuts + 1 >= points.m() {
                return None;
            }
        }
        let longest = values.iter().position_max_by_key(|values| values.len())?;
        let mut lines = BTreeMap::<_, Vec<_>>::new();
        for (point, coordinates) in points.points().enumerate() {
            let axes = values.iter().zip(&coordinates);
            let places = axes.map(|(values, own)| values.partition_point(|value| value < own));
            let mut places = places.collect_vec();
            let along = std::mem::take(&mut places[longest]);
            lines.entry(places).or_default().push((point, along));
        }
        Some(Self {
            values,
            longest,
            lines,
        })
    }

    /// The hidden units of [`Self::network`].
    pub fn units(&self) -> usize {
        let cuts = self.values.iter().map(|values| values.len() - 1);
        cuts.sum::<usize>() + self.lines.len()
    }

    /// Axis by axis, the units that are +1 above the middle of two neighbouring values.
    pub fn first_layer(&self) -> Vec<SignumUnit> {
        let mut units = Vec::new();
        for (axis, values) in self.values.iter().enumerate() {
            for (below, above) in values.iter().tuple_windows() {
                let v = (0..self.values.len()).map(|other| (2 * i64::from(other == axis)).into());
                let bias = Rational(-(&below.0 + &above.0));
                units.push(SignumUnit::new(0.into(), v.collect(), bias));
            }
        }
        units
    }

    /// The network that is +1 at exactly these points.
    pub fn network(&self, is_positive: impl Fn(usize) -> bool) -> SignumLayers {
        let of_line = |(places, points): (&Vec<usize>, &Vec<(usize, usize)>)| {
            let (mut weights, mut bias) = (Vec::new(), 0);
            for (axis, values) in self.values.iter().enumerate() {
                // This axis' term at each of its values. Off the line, the sum is at most −1.
                let mut terms = vec![if axis == self.longest { -1 } else { -2 }; values.len()];
                if axis == self.longest {
                    let positive = points.iter().filter(|&&(point, _)| is_positive(point));
                    positive.for_each(|&(_, along)| terms[along] = 1);
                } else {
                    terms[places[axis]] = 0;
                }
                let steps = terms.iter().tuple_windows();
                weights.extend(steps.map(|(from, to): (&i64, _)| Rational::from((to - from) / 2)));
                bias += (terms[0] + terms[terms.len() - 1]) / 2;
            }
            (weights, bias.into())
        };
        let count = self.lines.len();
        SignumLayers::new(vec![
            Layer::of_units(self.first_layer().into_iter().map(|unit| (unit.v, unit.b))),
            Layer::of_units(self.lines.iter().map(of_line)),
            Layer::of_units([(vec![1.into(); count], (count as i64 - 1).into())]),
        ])
    }
}

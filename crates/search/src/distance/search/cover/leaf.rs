//! The end of a dive, where the taken items meet every pair row. By Farkas' lemma they either have
//! output weights, or miss a weighted row.

use super::node::Node;
use super::rows::WeightedRow;
use super::simplex::{self, Farkas};
use crate::bits::words;
use crate::distance::search::found::Found;
use crate::distance::search::items::Items;
use crate::exact::common_divisor;
use crate::network::Readout;
use dashu_base::UnsignedAbs;
use dashu_int::IBig;

/// Returns the network of the node's units on its kept points or a row that they miss, and the work done.
pub fn examine(items: &Items, node: &Node) -> (Result<Found, WeightedRow>, usize) {
    let units = &node.taken_units;
    if items.readout == Readout::Any {
        let units = units.iter().map(|&unit| (IBig::ONE, unit)).collect();
        return (Ok(Found::new(items, units, IBig::ZERO)), 0);
    }
    let points = distinct_points(items, node);
    let on_points = |holds: &dyn Fn(usize) -> bool| {
        points.iter().map(|&point| holds(point)).collect::<Vec<_>>()
    };
    let is_right = |&unit: &usize| on_points(&|point| !words::get(items.wrong(unit), point));
    let mut signs: Vec<_> = units.iter().map(is_right).collect();
    let is_negative = on_points(&|point| !items.is_positive(point));
    if items.readout == Readout::Bias {
        signs.extend([
            on_points(&|point| items.is_positive(point)),
            is_negative.clone(),
        ]);
    }
    // A tie is +1, so only the points labelled −1 need a margin.
    let (answer, pivots) = simplex::solve(&signs, &is_negative);
    let work = 10_000 + 15 * pivots * (signs.len() + 1) * points.len();
    match answer {
        Farkas::Weights(weights) => {
            let bias = match &weights[units.len()..] {
                [up, down] => up - down,
                _ => IBig::ZERO,
            };
            let units = weights.into_iter().zip(units.iter().copied());
            let units = units.filter(|(weight, _)| !weight.is_zero()).collect();
            (Ok(Found::new(items, units, bias)), work)
        }
        Farkas::Obstacle(mu) => {
            let mu: Vec<_> = mu
                .into_iter()
                .map(|(column, weight)| (points[column], weight))
                .collect();
            let work = work + 3 * items.units * mu.len();
            (Err(weighted_row(items, mu)), work)
        }
    }
}

/// One kept point for each label and pattern of the node's units.
fn distinct_points(items: &Items, node: &Node) -> Vec<usize> {
    let pattern = |&point: &usize| {
        let wrong = node
            .taken_units
            .iter()
            .map(move |&unit| words::get(items.wrong(unit), point));
        wrong.chain([items.is_positive(point)])
    };
    let mut points: Vec<usize> = words::ones(&node.kept_points).collect();
    points.sort_by(|a, b| pattern(a).cmp(pattern(b)));
    points.dedup_by(|a, b| pattern(a).eq(pattern(b)));
    points
}

fn weighted_row(items: &Items, mut mu: Vec<(usize, IBig)>) -> WeightedRow {
    mu.sort();
    let divisor = IBig::from(common_divisor(mu.iter().map(|(_, weight)| weight)));
    mu.iter_mut().for_each(|(_, weight)| *weight /= &divisor);
    let small: Option<Vec<(usize, i32)>> = mu
        .iter()
        .map(|(point, weight)| Some((*point, weight.try_into().ok()?)))
        .collect();
    let gains = |unit: usize| {
        let sign = |point: usize| {
            if words::get(items.wrong(unit), point) {
                -1i64
            } else {
                1
            }
        };
        match &small {
            Some(mu) => {
                mu.iter()
                    .map(|&(point, weight)| i64::from(weight) * sign(point))
                    .sum::<i64>()
                    > 0
            }
            None => {
                mu.iter()
                    .map(|(point, weight)| weight * sign(*point))
                    .sum::<IBig>()
                    > IBig::ZERO
            }
        }
    };
    let mut points = vec![0; items.positive.len()];
    mu.iter()
        .for_each(|&(point, _)| words::flip(&mut points, point));
    WeightedRow {
        units: words::from_fn(items.units, gains),
        points,
        weighting: mu
            .iter()
            .map(|(point, weight)| (*point, weight.unsigned_abs()))
            .collect(),
    }
}

//! The end of a dive, where the taken variables meet every pair constraint. By Farkas' lemma they either have
//! output weights, or miss a Farkas cut.

use super::constraints::FarkasCut;
use super::node::Node;
use super::simplex::{self, Farkas};
use crate::bits::words;
use crate::distance::search::solution::Solution;
use crate::distance::search::variables::Variables;
use crate::exact::common_divisor;
use crate::network::Readout;
use dashu_base::UnsignedAbs;
use dashu_int::IBig;

/// Returns the network of the node's units on its kept points or a constraint that they miss, and the work done.
pub fn examine(variables: &Variables, node: &Node) -> (Result<Solution, FarkasCut>, usize) {
    let units = &node.chosen_units;
    if variables.readout == Readout::Any {
        let units = units.iter().map(|&unit| (IBig::ONE, unit)).collect();
        return (Ok(Solution::new(variables, units, IBig::ZERO)), 0);
    }
    let points = distinct_points(variables, node);
    let on_points = |holds: &dyn Fn(usize) -> bool| {
        points.iter().map(|&point| holds(point)).collect::<Vec<_>>()
    };
    let is_right = |&unit: &usize| on_points(&|point| !words::get(variables.wrong(unit), point));
    let mut signs: Vec<_> = units.iter().map(is_right).collect();
    let is_negative = on_points(&|point| !variables.is_positive(point));
    if variables.readout == Readout::Bias {
        signs.extend([
            on_points(&|point| variables.is_positive(point)),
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
            (Ok(Solution::new(variables, units, bias)), work)
        }
        Farkas::Obstacle(mu) => {
            let mu: Vec<_> = mu
                .into_iter()
                .map(|(column, weight)| (points[column], weight))
                .collect();
            let work = work + 3 * variables.units * mu.len();
            (Err(farkas_cut(variables, mu)), work)
        }
    }
}

/// One kept point for each label and pattern of the node's units.
fn distinct_points(variables: &Variables, node: &Node) -> Vec<usize> {
    let pattern = |&point: &usize| {
        let wrong = node
            .chosen_units
            .iter()
            .map(move |&unit| words::get(variables.wrong(unit), point));
        wrong.chain([variables.is_positive(point)])
    };
    let mut points: Vec<usize> = words::ones(&node.kept_points).collect();
    points.sort_by(|a, b| pattern(a).cmp(pattern(b)));
    points.dedup_by(|a, b| pattern(a).eq(pattern(b)));
    points
}

fn farkas_cut(variables: &Variables, mut mu: Vec<(usize, IBig)>) -> FarkasCut {
    mu.sort();
    let divisor = IBig::from(common_divisor(mu.iter().map(|(_, weight)| weight)));
    mu.iter_mut().for_each(|(_, weight)| *weight /= &divisor);
    let small: Option<Vec<(usize, i32)>> = mu
        .iter()
        .map(|(point, weight)| Some((*point, weight.try_into().ok()?)))
        .collect();
    let gains = |unit: usize| {
        let sign = |point: usize| {
            if words::get(variables.wrong(unit), point) {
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
    let mut points = vec![0; variables.positive.len()];
    mu.iter()
        .for_each(|&(point, _)| words::flip(&mut points, point));
    FarkasCut {
        units: words::from_fn(variables.units, gains),
        points,
        weighting: mu
            .iter()
            .map(|(point, weight)| (*point, weight.unsigned_abs()))
            .collect(),
    }
}

//! Lazy constraints, at a node whose chosen variables meet every pair constraint. By Farkas' lemma
//! they either have output weights, or miss a Farkas cut, as in Benders' decomposition.

use super::constraints::FarkasCut;
use super::node::Node;
use crate::bits::words;
use crate::control::Context;
use crate::dictionary::{Farkas, solve_nonnegative};
use crate::distance::search::solution::Solution;
use crate::distance::search::variables::Variables;
use crate::error::Result;
use crate::exact::common_divisor;

use dashu_base::UnsignedAbs;
use dashu_int::IBig;

pub enum Leaf {
    /// The network of the node's units that is right on its kept points.
    Feasible(Solution),
    /// A constraint that they miss.
    Cut(FarkasCut),
}

/// Also returns the work done. The only error is a stop.
pub fn examine(variables: &Variables, node: &Node, context: &Context) -> Result<(Leaf, usize)> {
    let units = &node.chosen_units;
    let solution = |units, bias| Leaf::Feasible(Solution::new(variables, units, bias));
    if !variables.readout.is_weighted_sum() {
        let units = units.iter().map(|&unit| (IBig::ONE, unit)).collect();
        return Ok((solution(units, IBig::ZERO), 0));
    }
    // The unknowns are the output weights, and a bias as a difference. None is negative.
    let width = units.len() + 2 * usize::from(variables.readout.has_bias());
    let points = distinct_points(variables, node);
    let margin = |&point: &usize| {
        let right = units
            .iter()
            .map(move |&unit| !words::get(variables.wrong(unit), point));
        let is_positive = variables.is_positive(point);
        let signs = right.chain([is_positive, !is_positive]).take(width);
        signs.map(|is_right| if is_right { 1 } else { -1 })
    };
    let entries: Vec<_> = points.iter().flat_map(margin).collect();
    // A tie is +1, so only the points labelled −1 need a margin above 0.
    let bounds: Vec<_> = points
        .iter()
        .map(|&point| u8::from(!variables.is_positive(point)))
        .collect();
    let (answer, pivots) = solve_nonnegative(width, &entries, &bounds, context)?;
    let work = 10_000 + 15 * pivots * (width + 1) * (points.len() + 4 * width);
    Ok(match answer {
        Farkas::Solution(weights) => {
            let bias = match &weights[units.len()..] {
                [up, down] => up - down,
                _ => IBig::ZERO,
            };
            let units = weights.into_iter().zip(units.iter().copied());
            let units = units.filter(|(weight, _)| !weight.is_zero()).collect();
            (solution(units, bias), work)
        }
        Farkas::Contradiction(multipliers) => {
            let at_point = |(row, mu): (usize, IBig)| (points[row], mu);
            let mu: Vec<_> = multipliers.into_iter().map(at_point).collect();
            let work = work + 3 * variables.units * mu.len();
            (Leaf::Cut(farkas_cut(variables, mu)), work)
        }
    })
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

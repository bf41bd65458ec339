//! A second layer for a first that parts the labels, by sequential learning: Marchand, Golea and
//! Ruján, *A convergence theorem for sequential learning in two-layer perceptrons*.
//!
//! Each unit cuts off cells of one label from all the remaining cells of the other. The output is the
//! label of the first unit that is +1, which weights 2^i give. Patterns are vertices of a cube, so a
//! unit can always cut off one. With k inputs it takes about 2k.

use super::hinge::{Hinge, sign, sums};
use crate::bits::{Kernel, words};
use crate::control::Context;
use itertools::Itertools;

/// Against margins of 1. It only keeps the Hessian invertible: at 1, a unit cuts off half as many.
const RIDGE: f64 = 1e-3;
/// A step gives up one cell for so many that are wrong. A slower pace gained nothing.
const PACE: usize = 10;
/// The steps that may follow once only one cell is left to give up.
const LAST_STEPS: usize = 8;

/// The distinct patterns of a first layer.
pub struct Cells {
    pub count: usize,
    /// For each unit, the cells where it is +1.
    pub units: Vec<Vec<u64>>,
    /// The cells labelled +1.
    pub labels: Vec<u64>,
}

/// A unit of the second layer, in whole numbers.
pub struct Peel {
    pub weights: Vec<i64>,
    pub bias: i64,
    /// The output where this is the first unit that is +1.
    pub label: bool,
}

/// At most `most` units, after which only cells of one label are left: the opposite of the last
/// unit's. `None` if more are needed, or a stop comes first.
pub fn peel(cells: &Cells, most: usize, context: &Context) -> Option<Vec<Peel>> {
    let constant = words::full(cells.count);
    let inputs = cells.units.iter().chain([&constant]);
    let inputs = inputs.map(Vec::as_slice).collect_vec();
    let (mut rest, mut peels) = ((0..cells.count).collect_vec(), Vec::new());
    loop {
        let is_positive = |cell: &&usize| words::get(&cells.labels, **cell);
        let (positive, negative): (Vec<usize>, Vec<usize>) = rest.iter().partition(is_positive);
        // Taking from the larger side shrinks both, until one unit parts what is left.
        let (label, own, others) = match positive.len() >= negative.len() {
            true => (true, positive, negative),
            false => (false, negative, positive),
        };
        if others.is_empty() {
            return Some(peels);
        }
        if peels.len() == most {
            return None;
        }
        let cutting_off = |weights: Vec<f64>| {
            let values = sums(&inputs, &weights, cells.count);
            let top = others.iter().map(|&c| values[c]).fold(f64::MIN, f64::max);
            let is_of_use = own.iter().any(|&cell| values[cell] > top);
            is_of_use.then_some((weights, values, top))
        };
        let detector = inputs.iter().map(|input| sign(words::get(input, own[0])));
        let (weights, values, top) = cutting_off(trained(&inputs, cells, &own, &others, context)?)
            .or_else(|| cutting_off(detector.collect()))?;
        rest.retain(|&cell| values[cell] <= top);
        let mut weights = weights.into_iter().map(|w| w as i64).collect_vec();
        let bias = weights.pop()? - top as i64;
        // Doubled, the threshold lies strictly between the values.
        peels.push(Peel {
            weights: weights.into_iter().map(|weight| 2 * weight).collect(),
            bias: 2 * bias - 1,
            label,
        });
    }
}

/// Whole weights that put many of the cells `own` above all of `others`. The worst of `own` are given
/// up, a few after each step, until the rest can be parted from them. `None` after a stop.
fn trained(
    inputs: &[&[u64]],
    cells: &Cells,
    own: &[usize],
    others: &[usize],
    context: &Context,
) -> Option<Vec<f64>> {
    let mut labels = vec![0; cells.labels.len()];
    own.iter().for_each(|&cell| words::flip(&mut labels, cell));
    let mut hinge = Hinge::new(&labels, cells.count, inputs.len(), RIDGE);
    hinge.wanted.fill(f64::NEG_INFINITY);
    for &cell in own.iter().chain(others) {
        hinge.wanted[cell] = 1.0;
    }
    let (mut kept, mut last_steps) = (own.to_vec(), 0);
    while last_steps < LAST_STEPS {
        last_steps += usize::from(kept.len() == 1);
        context.check().ok()?;
        hinge.step(inputs, Kernel::of(context));
        let counted = kept.iter().chain(others);
        let wrong = counted.filter(|&&cell| hinge.is_wrong(cell)).count();
        if wrong == 0 {
            break;
        }
        kept.sort_by(|&a, &b| hinge.values[b].total_cmp(&hinge.values[a]));
        let staying = kept.len().saturating_sub(1 + wrong / PACE).max(1);
        for cell in kept.drain(staying..) {
            hinge.wanted[cell] = f64::NEG_INFINITY;
        }
    }
    Some(hinge.whole_weights(inputs))
}

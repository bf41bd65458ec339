//! Networks that pass through samples on a line: Lemmas 2.1 and 2.2, and Corollary 3.2.

use crate::control::Context;
use crate::error::{Result, refuse};
use crate::exact::Rational;
use crate::network::{Layer, ReluNetwork};
use dashu_ratio::RBig;
use itertools::Itertools;

/// A point (x, y). In a list, x ascends.
pub type Knot = (RBig, RBig);

fn slope((from, to): (&Knot, &Knot)) -> RBig {
    (&to.1 - &from.1) / (&to.0 - &from.0)
}

/// Lemma 2.1: on the units ReLU(x − x_i) of [`hinges`], the weights are the changes of slope.
pub fn through(knots: &[Knot]) -> (Vec<Rational>, Rational) {
    let slopes = std::iter::once(RBig::ZERO).chain(knots.iter().tuple_windows().map(slope));
    (
        slopes
            .tuple_windows()
            .map(|(before, after)| Rational(after - before))
            .collect(),
        Rational(knots[0].1.clone()),
    )
}

/// The units ReLU(direction · input − x_i), for each knot but the last.
pub fn hinges(knots: &[Knot], direction: &[Rational]) -> Layer {
    Layer::of_units(
        knots[..knots.len() - 1]
            .iter()
            .map(|(x, _)| (direction.to_vec(), Rational(-x))),
    )
}

/// Repeats the last value at steps of 1 until there are `count` samples.
pub fn pad(samples: &mut Vec<Knot>, count: usize) {
    while let Some((x, y)) = samples.last().filter(|_| samples.len() < count) {
        samples.push((x + RBig::ONE, y.clone()));
    }
}

/// Lemma 2.1: one hidden layer through samples at x = direction · input.
pub fn one_layer(samples: &[Knot], direction: &[Rational]) -> ReluNetwork {
    ReluNetwork {
        layers: vec![
            hinges(samples, direction),
            Layer::of_units([through(samples)]),
        ],
    }
}

/// Lemma 2.2: widths [2a, 2b + 1] through a(b + 1) + 1 samples at x = direction · input.
///
/// The samples fall into a blocks of b + 1, and the first layer bends only at the blocks' ends. So
/// a second-layer unit can be any line on each block. Unit 0 joins the ends; the k-th pair adds the
/// change of slope at each block's k-th sample, one of them where that is positive and one where
/// it is negative. Between blocks the network is not linear: those are the "don't-care" strips.
pub fn two_layers(
    samples: &[Knot],
    b: usize,
    direction: &[Rational],
    context: &Context,
) -> Result<ReluNetwork> {
    let (last, blocks) = samples.split_last().expect("there are samples");
    let blocks = blocks.chunks_exact(b + 1).collect_vec();
    // Unit 0 must not be cut off by its ReLU, so it is lifted, and the output lowered again.
    let least = samples
        .iter()
        .map(|(_, y)| y)
        .min()
        .expect("there are samples");
    let ends = blocks
        .iter()
        .flat_map(|block| [&block[0], &block[b]])
        .chain([last]);
    let knots = ends.map(|(x, y)| (x.clone(), y - least)).collect_vec();

    let (mut units, mut signs) = (vec![through(&knots)], vec![Rational::from(1)]);
    let mut slopes = blocks
        .iter()
        .map(|block| slope((&block[0], &block[b])))
        .collect_vec();
    for k in 0..b {
        context.check()?;
        let next = blocks
            .iter()
            .map(|block| slope((&block[k], &block[k + 1])))
            .collect_vec();
        for sign in [1, -1] {
            let line_ends =
                itertools::izip!(&blocks, &slopes, &next).flat_map(|(block, before, after)| {
                    let change = ((after - before) * RBig::from(sign)).max(RBig::ZERO);
                    [0, b].map(|end| {
                        (
                            block[end].0.clone(),
                            &change * (&block[end].0 - &block[k].0),
                        )
                    })
                });
            units.push(through(
                &line_ends
                    .chain([(last.0.clone(), RBig::ZERO)])
                    .collect_vec(),
            ));
            signs.push(sign.into());
        }
        slopes = next;
    }
    let output = Layer::of_units([(signs, Rational(least.clone()))]);
    Ok(ReluNetwork {
        layers: vec![hinges(&knots, direction), Layer::of_units(units), output],
    })
}

impl ReluNetwork {
    /// Corollary 3.2 of Shen, Yang and Zhang: widths [2a, 2b + 1] for the continuous function of
    /// a·b linear pieces through `knots`, which are (x, y) with x ascending.
    ///
    /// The network equals the function except on a strips of width `delta`, and it stays bounded
    /// as `delta` shrinks, so the L¹ error tends to 0.
    pub fn piecewise_linear(
        knots: &[(Rational, Rational)],
        a: usize,
        b: usize,
        delta: &Rational,
    ) -> Result<Self> {
        if a == 0 || b == 0 || a.checked_mul(b) != knots.len().checked_sub(1) {
            refuse!(
                "{a} blocks of {b} pieces do not have {} knots; give a·b + 1 knots, with a, b ≥ 1",
                knots.len()
            );
        }
        let knots = knots
            .iter()
            .map(|(x, y)| (x.0.clone(), y.0.clone()))
            .collect_vec();
        if delta.0 <= RBig::ZERO
            || knots
                .iter()
                .tuple_windows()
                .any(|(from, to)| &to.0 - &from.0 <= delta.0)
        {
            refuse!(
                "the knots must ascend, and δ must be positive and below every gap between them"
            );
        }
        let mut samples = vec![knots[0].clone()];
        for (piece, (from, to)) in knots.iter().tuple_windows().enumerate() {
            if (piece + 1).is_multiple_of(b) {
                samples.push((&to.0 - &delta.0, &to.1 - slope((from, to)) * &delta.0));
            }
            samples.push(to.clone());
        }
        two_layers(&samples, b, &[1.into()], &Context::default())
    }
}

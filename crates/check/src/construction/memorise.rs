//! ReLU networks that fit any labelling: project the points to a line, and interpolate there.

use super::interpolate::{Knot, one_layer, pad, two_layers};
use crate::control::Context;
use crate::domain::{Domain, Projection, Target};
use crate::error::{Result, refuse};
use crate::exact::Rational;
use crate::limits;
use crate::network::ReluNetwork;
use dashu_ratio::RBig;

/// The size of a network with one output.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Size {
    /// The units in each hidden layer.
    pub widths: Vec<usize>,
    /// The hidden units in all.
    pub units: usize,
    /// Weights and biases, zeros included.
    pub parameters: usize,
}

impl Size {
    #[doc(hidden)]
    pub fn new(d: usize, widths: Vec<usize>) -> Self {
        let inputs = std::iter::once(&d).chain(&widths);
        let parameters = inputs
            .zip(widths.iter().chain([&1]))
            .map(|(inputs, width)| (inputs + 1) * width)
            .sum();
        Self {
            units: widths.iter().sum(),
            widths,
            parameters,
        }
    }

    /// Lemma 2.1 on m points.
    #[doc(hidden)]
    pub fn of_one_layer(d: usize, m: usize) -> Self {
        Self::new(d, vec![m.max(2) - 1])
    }

    /// Lemma 2.2 on m points: the fewest units, and with those the fewest parameters.
    #[doc(hidden)]
    pub fn of_two_layers(d: usize, m: usize) -> Self {
        // With a + b fixed, a(b + 1) is largest in the middle, so the best a is near √m.
        let (root, reach) = (m.isqrt(), 2 * m.isqrt().isqrt() + 2);
        let size = |a: usize| Self::new(d, vec![2 * a, 2 * (m - 1).div_ceil(a).max(2) - 1]);
        let sizes = (root.saturating_sub(reach).max(1)..=root + reach).map(size);
        sizes
            .min_by_key(|size| (size.units, size.parameters))
            .expect("the range is not empty")
    }
}

/// The labels along a projection, and its direction.
fn on_a_line(domain: &Domain, target: &Target) -> Result<(Vec<Knot>, Vec<Rational>)> {
    target.check_length(domain.m())?;
    let (points, places) = domain.group_rows();
    if points.m() > limits::MEMORISED_POINTS {
        refuse!(
            "a memoriser takes at most {} points, not {}; give fewer",
            limits::MEMORISED_POINTS,
            points.m()
        );
    }
    let mut first_rows = vec![None; points.m()];
    for (row, &place) in places.iter().enumerate() {
        let first = *first_rows[place].get_or_insert(row);
        if target.is_positive(first) != target.is_positive(row) {
            refuse!(
                "rows {} and {} are one point with both labels, which no network fits; remove one",
                first + 1,
                row + 1
            );
        }
    }
    let Projection {
        direction,
        values,
        order,
    } = Projection::new(&points);
    let label = |point: usize| {
        if first_rows[point].is_some_and(|row| target.is_positive(row)) {
            1
        } else {
            -1
        }
    };
    Ok((
        values
            .into_iter()
            .zip(order)
            .map(|(x, point)| (x.into(), RBig::from(label(point))))
            .collect(),
        direction,
    ))
}

impl ReluNetwork {
    /// Two hidden layers, of about 4√m units in all, whose output is the target's ±1 at every
    /// point: Lemma 2.2 of Shen, Yang and Zhang with the fewest units.
    pub fn memorising(domain: &Domain, target: &Target) -> Result<Self> {
        Self::memorising_within(domain, target, &Context::default())
    }

    #[doc(hidden)]
    pub fn memorising_within(domain: &Domain, target: &Target, context: &Context) -> Result<Self> {
        let (mut samples, direction) = on_a_line(domain, target)?;
        let widths = Size::of_two_layers(domain.d(), samples.len()).widths;
        let (a, b) = (widths[0] / 2, widths[1] / 2);
        pad(&mut samples, a * (b + 1) + 1);
        two_layers(&samples, b, &direction, context)
    }

    /// One hidden layer of m − 1 units whose output is the target's ±1 at every point: their Lemma 2.1.
    pub fn memorising_in_one_layer(domain: &Domain, target: &Target) -> Result<Self> {
        let (mut samples, direction) = on_a_line(domain, target)?;
        pad(&mut samples, 2);
        Ok(one_layer(&samples, &direction))
    }
}

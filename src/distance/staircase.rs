//! Networks that fit values along a projection, with a unit for each step.
//!
//! This is Theorem 4.1 of Kůrková and Sanguineti made constructive. If y jumps by Δ_i at θ_i, then
//! y = (first + last)/2 + Σ (Δ_i/2)·sgn(t − θ_i): at most m − 1 steps and one constant.

use crate::domain::{Domain, Projection};
use crate::error::{Result, refuse};
use crate::exact::Rational;
use crate::network::{Readout, SignumNetwork, SignumUnit};
use dashu_ratio::RBig;
use itertools::Itertools;

/// The unit that steps by `2 * weight` just before place `place` of the projection.
fn step(projection: &Projection, place: usize, weight: Rational) -> SignumUnit {
    let middle =
        RBig::from(&projection.values[place - 1] + &projection.values[place]) / RBig::from(2);
    SignumUnit::new(weight, projection.direction.clone(), Rational(-middle))
}

fn changes(labels: &[bool]) -> impl Iterator<Item = usize> {
    (1..labels.len()).filter(|&place| labels[place] != labels[place - 1])
}

/// Whether the steps' sum needs a constant unit. Where it is 0 the sign is +1 without one.
fn needs_constant(labels: &[bool]) -> bool {
    let ends_negative = !labels[0] && !labels[labels.len() - 1];
    ends_negative || changes(labels).next().is_none()
}

/// The number of units in [`with_signs`].
pub fn units_for(labels: &[bool], readout: Readout) -> usize {
    let constants = usize::from(readout.is_plain() && needs_constant(labels));
    (changes(labels).count() + constants).max(1)
}

/// A network with these signs, given in the order of the projection. It has a bias unless the class
/// is the plain one.
pub fn with_signs(projection: &Projection, labels: &[bool], readout: Readout) -> SignumNetwork {
    let sign = |place: usize| Rational::from(if labels[place] { 1 } else { -1 });
    let steps = changes(labels).map(|place| step(projection, place, sign(place)));
    let mut units = steps.collect_vec();
    let mut bias = Rational::from(0);
    if needs_constant(labels) {
        if readout.is_plain() || units.is_empty() {
            units.push(SignumUnit::constant(projection.direction.len(), sign(0)));
        } else {
            bias = sign(0);
        }
    }
    match readout {
        Readout::Plain => SignumNetwork::new(units),
        _ => SignumNetwork::with_bias(units, bias),
    }
}

impl SignumNetwork {
    /// A network of at most m units whose sum equals `values` on m distinct points: Theorem 4.1
    /// of Kůrková and Sanguineti.
    pub fn interpolating(domain: &Domain, values: &[Rational]) -> Result<Self> {
        if values.len() != domain.m() || domain.distinct().m() != domain.m() {
            refuse!(
                "interpolation needs distinct points and one value for each; see `Domain::distinct`"
            );
        }
        let projection = Projection::new(domain);
        let halves = projection
            .order
            .iter()
            .map(|&point| &values[point].0 / RBig::from(2))
            .collect_vec();
        let steps = (1..halves.len()).map(|place| {
            step(
                &projection,
                place,
                Rational(&halves[place] - &halves[place - 1]),
            )
        });
        let constant =
            SignumUnit::constant(domain.d(), Rational(&halves[0] + &halves[halves.len() - 1]));
        Ok(Self::new(
            steps
                .chain([constant])
                .filter(|unit| !unit.w.0.is_zero())
                .collect(),
        ))
    }
}

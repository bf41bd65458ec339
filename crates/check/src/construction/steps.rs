//! Theorem 4.1 of Kůrková and Sanguineti made constructive. Along a projection, if y jumps by Δ_i at
//! θ_i, then y = (first + last)/2 + Σ (Δ_i/2)·sgn(t − θ_i): at most m − 1 steps and one constant.

use crate::domain::{Domain, Projection};
use crate::error::{Result, refuse};
use crate::exact::Rational;
use crate::network::{SignumNetwork, SignumUnit};
use dashu_ratio::RBig;
use itertools::Itertools;

/// The unit that steps by `2 * weight` just before place `place` of the projection.
pub fn step(projection: &Projection, place: usize, weight: Rational) -> SignumUnit {
    let middle =
        RBig::from(&projection.values[place - 1] + &projection.values[place]) / RBig::from(2);
    SignumUnit::new(weight, projection.direction.clone(), Rational(-middle))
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

//! Measures an approximant at seeded, stratified points. These are measurements, not proofs.

use super::approximate::{Approximant, Function};
use crate::control::{Context, Purpose, Stream};
use crate::error::Result;
use crate::exact::Rational;
use itertools::Itertools;

/// The strips are far too narrow to be hit by chance, so they get points of their own.
const CELL_POINTS: usize = 32_768;
const STRIP_POINTS: usize = 4_096;
/// Points at which the network is also evaluated exactly.
const EXACT_POINTS: usize = 32;
const PAIRS: usize = 100_000;

/// How far a network is from its function, as measured at sample points.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Errors {
    /// Over all of [0, 1]^d.
    pub l1_error: f64,
    /// The part of `l1_error` that is on the strips.
    pub l1_error_on_strips: f64,
    /// The largest error seen outside the strips.
    pub sup_error: f64,
    /// The largest difference seen between exact and 64-bit evaluation outside the strips.
    pub float_drift: f64,
}

impl Approximant {
    pub fn errors(&self, function: Function, context: &Context) -> Result<Errors> {
        let (side, delta, stream) = (
            self.side as f64,
            self.delta.to_f64(),
            &mut Stream::new(0, Purpose::Approximation, 0),
        );
        let cells = self.side.pow(self.d as u32);
        let in_cell = |index: usize| {
            let place = (index as f64 + stream.fraction()) / CELL_POINTS as f64 * cells as f64;
            let coordinate = |axis: u32| {
                let within = if axis == 0 {
                    place.fract()
                } else {
                    stream.fraction()
                };
                (place as usize / self.side.pow(axis) % self.side) as f64 / side
                    + within * (1.0 / side - delta)
            };
            (0..self.d as u32).map(coordinate).collect_vec()
        };
        let inner = (0..CELL_POINTS).map(in_cell).collect_vec();
        let on_strip = |index: usize| {
            let mut point = (0..self.d).map(|_| stream.fraction()).collect_vec();
            point[index % self.d] =
                (stream.below(self.side) + 1) as f64 / side - delta * stream.fraction();
            point
        };
        let strips = (0..STRIP_POINTS).map(on_strip).collect_vec();
        let errors_at = |points: &[Vec<f64>]| -> Result<Vec<f64>> {
            let outputs = self
                .network
                .values_in_f64_within(points.iter().cloned(), context)?;
            points
                .iter()
                .zip(outputs)
                .map(|(point, output)| Ok((function(point)? - output).abs()))
                .collect()
        };
        let mean = |errors: &[f64]| errors.iter().sum::<f64>() / errors.len() as f64;
        let inner_errors = errors_at(&inner)?;
        // Where strips cross they count twice, which can only overstate the error.
        let l1_error_on_strips = self.d as f64 * side * delta * mean(&errors_at(&strips)?);
        Ok(Errors {
            l1_error: libm::pow(1.0 - side * delta, self.d as f64) * mean(&inner_errors)
                + l1_error_on_strips,
            l1_error_on_strips,
            sup_error: inner_errors.iter().copied().fold(0.0, f64::max),
            float_drift: self.drift(
                inner
                    .into_iter()
                    .step_by(CELL_POINTS / EXACT_POINTS + 1)
                    .collect(),
                context,
            )?,
        })
    }

    fn drift(&self, points: Vec<Vec<f64>>, context: &Context) -> Result<f64> {
        let exactly = |point: &Vec<f64>| {
            point
                .iter()
                .filter_map(|&x| Rational::from_f64(x))
                .collect()
        };
        let exact = self
            .network
            .values_within(points.iter().map(exactly), context)?;
        let rounded = self.network.values_in_f64(points)?;
        Ok(exact
            .iter()
            .zip(rounded)
            .map(|(exact, rounded)| (exact.to_f64() - rounded).abs())
            .fold(0.0, f64::max))
    }
}

/// The largest |f(x) − f(y)| / ‖x − y‖^α seen, on pairs at every scale down to 2^−20, some of them
/// on the cube's faces. The function's true ν is at least this.
pub fn steepest_ratio(function: Function, d: usize, alpha: f64) -> Result<f64> {
    let (mut steepest, mut stream) = (0.0, Stream::new(0, Purpose::Approximation, 1));
    for _ in 0..PAIRS {
        let scale = libm::exp2(-20.0 * stream.fraction());
        let x = (0..d)
            .map(|_| (1.02 * stream.fraction() - 0.01).clamp(0.0, 1.0))
            .collect_vec();
        let y = x
            .iter()
            .map(|x| (x + scale * stream.normal()).clamp(0.0, 1.0))
            .collect_vec();
        let distance = x
            .iter()
            .zip(&y)
            .map(|(x, y)| (x - y) * (x - y))
            .sum::<f64>()
            .sqrt();
        let (at_x, at_y) = (function(&x)?, function(&y)?);
        // Rounding in the function must not pass for a slope.
        let rise = (at_x - at_y).abs() - 1e-12 * (1.0 + at_x.abs());
        if distance > 0.0 {
            steepest = f64::max(steepest, rise / libm::pow(distance, alpha));
        }
    }
    Ok(steepest)
}

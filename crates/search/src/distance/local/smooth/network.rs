//! A network in training, and its steps down a gradient.

use super::loss::{Gradient, total};
use crate::bits::{Job, STRIP, Simd, Strip};
use crate::distance::integer_rows::{ONE, rounded};
use crate::distance::local::real::RealNetwork;
use crate::distance::tuning::local::MEMORY;
use itertools::{Itertools, izip};
use std::ops::Range;

type Vector = [[f32; STRIP]];

#[derive(Clone)]
pub struct SoftUnit {
    pub weight: f32,
    /// Of length 1.
    form: Vec<[f32; STRIP]>,
    momentum: Vec<[f32; STRIP]>,
    /// The recent mean square of its gradient's length.
    square: f32,
}

/// The output is the sign of one vote, or the product of the signs of two.
#[derive(Clone)]
pub struct SoftNetwork {
    pub units: Vec<SoftUnit>,
    /// The first vote's bias.
    bias: f32,
    /// So many of the last units make the second vote, which has no bias.
    second: usize,
    /// As in a unit, for the output weights.
    square: f32,
}

pub struct Vote {
    pub units: Range<usize>,
    pub bias: f32,
}

#[inline(always)]
fn dot(a: &Vector, b: &Vector) -> f32 {
    let mut sums = [0.0; STRIP];
    for (a, b) in a.iter().zip(b) {
        for lane in 0..STRIP {
            sums[lane] += a[lane] * b[lane];
        }
    }
    total(&sums)
}

/// Sets `a` to `keep`·`a` + `add`·`b`.
#[inline(always)]
fn mix(a: &mut Vector, keep: f32, add: f32, b: &Vector) {
    for (a, b) in a.as_flattened_mut().iter_mut().zip(b.as_flattened()) {
        *a = keep * *a + add * b;
    }
}

#[inline(always)]
fn normalise(form: &mut Vector) {
    let scale = 1.0 / dot(form, form).sqrt().max(1e-18);
    form.as_flattened_mut().iter_mut().for_each(|x| *x *= scale);
}

/// Takes `latest` into the mean `square`, and returns the reciprocal of its root.
#[inline(always)]
fn normaliser(square: &mut f32, latest: f32) -> f32 {
    let memory = if *square > 0.0 { MEMORY } else { 0.0 };
    // The 1 is far below any gradient that is not 0, and keeps subnormal numbers away.
    *square = memory * *square + (1.0 - memory) * (latest + 1.0);
    1.0 / square.sqrt()
}

impl SoftUnit {
    pub fn new(weight: f32, factors: &[f32]) -> Self {
        let mut form = vec![[0.0; STRIP]; factors.len().div_ceil(STRIP)];
        let momentum = form.clone();
        form.as_flattened_mut()[..factors.len()].copy_from_slice(factors);
        normalise(&mut form);
        Self {
            weight,
            form,
            momentum,
            square: 0.0,
        }
    }
}

impl SoftNetwork {
    pub fn new(units: Vec<SoftUnit>, bias: f32, second: usize) -> Self {
        Self {
            units,
            bias,
            second,
            square: 0.0,
        }
    }

    #[inline(always)]
    pub fn votes(&self) -> impl Iterator<Item = Vote> {
        let (len, split) = (self.units.len(), self.units.len() - self.second);
        let votes = [(0..split, self.bias), (split..len, 0.0)].into_iter();
        let votes = votes.map(|(units, bias)| Vote { units, bias });
        votes.take(1 + usize::from(self.second > 0))
    }

    pub fn integer_forms(&self) -> Vec<Strip> {
        let mut strips = Vec::with_capacity(self.units.len() * self.units[0].form.len());
        for unit in &self.units {
            let whole = |strip: &[f32; STRIP]| Strip(strip.map(|x| rounded(ONE * x)));
            strips.extend(unit.form.iter().map(whole));
        }
        strips
    }

    /// Moves the output weights and the bias by about `rate` each, and keeps the weights' mean square at 1.
    fn move_output(&mut self, gradient: &[f32], rate: f32) {
        let Some((for_bias, for_weights)) = gradient.split_last() else {
            return;
        };
        let count = self.units.len() as f32;
        let square = gradient.iter().map(|x| x * x).sum::<f32>() / count;
        let rate = rate * normaliser(&mut self.square, square);
        izip!(&mut self.units, for_weights).for_each(|(unit, x)| unit.weight += rate * x);
        let squares: f32 = self
            .units
            .iter()
            .map(|unit| unit.weight * unit.weight)
            .sum();
        let scale = (count / squares.max(1e-6)).sqrt();
        self.units.iter_mut().for_each(|unit| unit.weight *= scale);
        // A bias above all the weights together would only grow.
        self.bias = ((self.bias + rate * for_bias) * scale).clamp(-count, count);
    }

    /// Removes the unit that is best made up for by a multiple of another, or of the constant. On evenly
    /// spread rows, two units at an angle θ have the correlation 1 − 2θ/π.
    pub fn merge_one(&mut self) {
        let count = self.units.len();
        let merger = |(gone, heir): (usize, usize)| {
            let SoftUnit { weight, form, .. } = &self.units[gone];
            let other = self.units.get(heir);
            let cosine = other.map_or(form[0][0], |other| dot(form, &other.form));
            let correlation = libm::asinf(cosine.clamp(-1.0, 1.0)) * std::f32::consts::FRAC_2_PI;
            let damage = weight * weight * (1.0 - correlation * correlation);
            (damage, gone, heir, weight * correlation)
        };
        let choices = (0..count).flat_map(|gone| (0..=count).map(move |heir| (gone, heir)));
        let mergers = choices.filter(|(gone, heir)| gone != heir).map(merger);
        let best = mergers.min_by(|a, b| a.0.total_cmp(&b.0));
        let (_, gone, heir, inherited) = best.expect("there is a unit");
        match self.units.get_mut(heir) {
            Some(heir) => heir.weight += inherited,
            None => self.bias += inherited,
        }
        self.units.remove(gone);
    }

    /// The units as one vote, in rows of `rank` entries.
    pub fn real(&self, rank: usize) -> RealNetwork {
        let oriented = |unit: &SoftUnit| {
            let factors = unit.form.as_flattened()[..rank].iter();
            factors.map(|x| x * unit.weight.signum()).collect_vec()
        };
        RealNetwork {
            forms: self.units.iter().map(oriented).collect(),
            weights: self.units.iter().map(|unit| unit.weight.abs()).collect(),
            bias: self.bias,
        }
    }
}

/// One step of descent with momentum. Each form stays on its sphere, and its gradient is scaled by its
/// own recent length, so the rates are in radians.
pub struct Step<'a> {
    pub network: &'a mut SoftNetwork,
    pub gradient: Gradient,
    pub rate: f32,
    pub output_rate: f32,
}

impl Job for Step<'_> {
    type Output = ();

    fn run<S: Simd>(mut self, simd: S) {
        self.network
            .move_output(&self.gradient.output, self.output_rate);
        let gradients = self
            .gradient
            .forms
            .chunks_mut(self.network.units[0].form.len());
        simd.enter(
            #[inline(always)]
            || {
                for (unit, gradient) in self.network.units.iter_mut().zip(gradients) {
                    mix(gradient, 1.0, -dot(gradient, &unit.form), &unit.form);
                    let square = dot(gradient, gradient);
                    // A unit that no row pulls stays where it is.
                    if square > 0.0 {
                        let scale = normaliser(&mut unit.square, square);
                        mix(&mut unit.momentum, MEMORY, (1.0 - MEMORY) * scale, gradient);
                        mix(&mut unit.form, 1.0, self.rate, &unit.momentum);
                        normalise(&mut unit.form);
                    }
                }
            },
        );
    }
}

//! A first guess from gradient descent on a smooth network.
//!
//! A network with spare units finds the hyperplanes of a structured target far more often than one
//! of the right size. So training starts wide, merges the units that add least, and sharpens the
//! rest into steps. Sums are taken in a fixed order, so every CPU gives the same digits.

use super::float_network::{FloatNetwork, FloatUnit};
use super::landscape::Landscape;
use super::real::RealNetwork;
use crate::control::{Context, Stream};
use crate::distance::coordinates::heights;
use itertools::{Itertools, izip};

/// The points in one step of descent.
const BATCH: usize = 64;
/// Training sees at most this many coordinates.
const MOST_COORDINATES: usize = 1 << 20;

type Lanes = [f32; BATCH];

struct Batch {
    /// Standardised coordinates, and then a column of ones.
    columns: Vec<Lanes>,
    labels: Lanes,
    prices: Lanes,
}

pub struct Trainer {
    batches: Vec<Batch>,
    /// Each axis's mean and standard deviation.
    moments: Vec<(f32, f32)>,
}

/// A number that Kingma and Ba's Adam moves.
#[derive(Clone, Copy, Default)]
struct Parameter {
    value: f32,
    drift: f32,
    square: f32,
}

impl Parameter {
    fn at(value: f32) -> Self {
        Self {
            value,
            ..Self::default()
        }
    }

    #[inline(always)]
    fn descend(&mut self, gradient: f32, rate: f32) {
        self.drift += 0.1 * (gradient - self.drift);
        self.square += 0.02 * (gradient * gradient - self.square);
        self.value -= rate * self.drift / (self.square + 1e-12).sqrt();
    }
}

/// A unit whose factors have length 1.
struct Soft {
    weight: Parameter,
    form: Vec<Parameter>,
    values: Lanes,
    slopes: Lanes,
}

#[inline(always)]
fn dot(a: &Lanes, b: &Lanes) -> f32 {
    let mut sums = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        for lane in 0..8 {
            sums[lane] += a[lane] * b[lane];
        }
    }
    sums.iter().sum()
}

/// A step from −1 to 1, and its slope.
#[inline(always)]
fn sigmoid(x: f32) -> (f32, f32) {
    let inverse = 1.0 / (1.0 + x * x).sqrt();
    (x * inverse, inverse * inverse * inverse)
}

impl Soft {
    fn new(weight: f32, form: impl Iterator<Item = f32>) -> Self {
        let mut unit = Self {
            weight: Parameter::at(weight),
            form: form.map(Parameter::at).collect(),
            values: [0.0; BATCH],
            slopes: [0.0; BATCH],
        };
        unit.normalise();
        unit
    }

    fn normalise(&mut self) {
        let factors = &self.form[..self.form.len() - 1];
        let squares: f32 = factors
            .iter()
            .map(|factor| factor.value * factor.value)
            .sum();
        let scale = 1.0 / squares.sqrt().max(1e-6);
        self.form
            .iter_mut()
            .for_each(|factor| factor.value *= scale);
    }

    fn evaluate(&mut self, batch: &Batch, sharpness: f32) {
        let mut heights = [0.0; BATCH];
        for (factor, column) in self.form.iter().zip(&batch.columns) {
            for (height, x) in heights.iter_mut().zip(column) {
                *height += factor.value * x;
            }
        }
        for (value, slope, height) in izip!(&mut self.values, &mut self.slopes, heights) {
            (*value, *slope) = sigmoid(sharpness * height);
        }
    }
}

/// Where training is in its schedule.
struct Phase {
    sharpness: f32,
    /// The share of the spare units that are gone.
    merged: f64,
    /// The step sizes for the hidden units, and for the output.
    hidden_rate: f32,
    output_rate: f32,
}

impl Phase {
    /// The spare units go between 40% and 70% of the way. The rest sharpens, in ever smaller steps.
    fn at(progress: f64) -> Self {
        let (merging, sharpening) = (0.4, 0.7);
        let (softest, middle, sharpest) = (2.0, 6.0, 30.0);
        let sharpness = if progress < sharpening {
            softest + (middle - softest) * progress / sharpening
        } else {
            middle
                * libm::pow(
                    sharpest / middle,
                    (progress - sharpening) / (1.0 - sharpening),
                )
        };
        let slowing = (middle / sharpness).min(1.0) as f32;
        Self {
            sharpness: sharpness as f32,
            merged: ((progress - merging) / (sharpening - merging)).clamp(0.0, 1.0),
            hidden_rate: 0.05 * slowing * slowing.sqrt(),
            output_rate: 0.05 * slowing,
        }
    }
}

/// One step on one batch.
fn descend(units: &mut [Soft], bias: &mut Parameter, batch: &Batch, phase: &Phase) {
    /// The pull of each output weight towards 0, which starves the spare units.
    const DECAY: f32 = 0.002 * BATCH as f32;
    let mut sums = [bias.value; BATCH];
    for unit in &mut *units {
        unit.evaluate(batch, phase.sharpness);
        for (sum, value) in sums.iter_mut().zip(unit.values) {
            *sum += unit.weight.value * value;
        }
    }
    // The loss is like the logistic one, but lets go of points that are far on the wrong side.
    let pulls: Lanes = std::array::from_fn(|lane| {
        let label = batch.labels[lane];
        let wrong = 0.5 - 0.5 * sigmoid(0.5 * label * sums[lane]).0;
        let right = 1.0 - wrong;
        -label * batch.prices[lane] * wrong * right / (right + 0.1)
    });
    bias.descend(pulls.iter().sum(), phase.output_rate);
    for unit in units {
        let through: Lanes =
            std::array::from_fn(|lane| unit.weight.value * pulls[lane] * unit.slopes[lane]);
        for (factor, column) in unit.form.iter_mut().zip(&batch.columns) {
            factor.descend(dot(&through, column), phase.hidden_rate);
        }
        unit.normalise();
        let gradient = dot(&pulls, &unit.values) + DECAY * unit.weight.value.signum();
        unit.weight.descend(gradient, phase.output_rate);
    }
}

impl Trainer {
    pub fn new(landscape: &Landscape, stream: &mut Stream) -> Self {
        let mut order = (0..landscape.points()).collect_vec();
        stream.shuffle(&mut order);
        order.truncate(MOST_COORDINATES / landscape.dimensions());
        let moments_of = |column: &Vec<f32>| {
            let values = || order.iter().map(|&point| f64::from(column[point]));
            let mean = values().sum::<f64>() / order.len() as f64;
            let variance =
                values().map(|x| (x - mean) * (x - mean)).sum::<f64>() / order.len() as f64;
            (
                mean as f32,
                if variance > 0.0 {
                    variance.sqrt() as f32
                } else {
                    1.0
                },
            )
        };
        let chart = |column: &Vec<f32>| -> Vec<f32> {
            izip!(column, &landscape.columns[0])
                .map(|(x, one)| x / one.max(0.01))
                .collect()
        };
        let chart = landscape.columns[1..].iter().map(chart).collect_vec();
        let moments = chart.iter().map(moments_of).collect_vec();
        let batch = |start: usize| {
            let lanes = |value: &dyn Fn(usize) -> f32| -> Lanes {
                std::array::from_fn(|lane| value(order[(start + lane) % order.len()]))
            };
            let standardised = |(column, (mean, deviation)): (&Vec<f32>, &(f32, f32))| {
                lanes(&|point| (column[point] - mean) / deviation)
            };
            let columns = chart.iter().zip(&moments).map(standardised);
            let stake = |point: usize| landscape.stakes[point] as f32;
            Batch {
                columns: columns.chain([[1.0; BATCH]]).collect(),
                labels: lanes(&|point| -stake(point).signum()),
                prices: lanes(&|point| stake(point).abs() / landscape.typical_weight as f32),
            }
        };
        Self {
            batches: (0..order.len()).step_by(BATCH).map(batch).collect(),
            moments,
        }
    }

    fn spare_units(n: usize) -> usize {
        if n == 1 { 0 } else { (n + 2).min(8) }
    }

    /// The work of one step for `n` units, in points slid past.
    pub fn step_work(n: usize, d: usize) -> f64 {
        ((n + Self::spare_units(n) / 2) * (d + 10) * 12) as f64
    }

    /// Trains `n` units for `steps`, from those of `start` and random ones.
    pub fn train(
        &self,
        n: usize,
        start: &FloatNetwork,
        steps: usize,
        stream: &mut Stream,
        context: &Context,
    ) -> RealNetwork {
        let heaviest = start.units.iter().map(|unit| unit.weight).fold(1, i32::max) as f32;
        let known = |unit: &FloatUnit| {
            Soft::new(unit.weight as f32 / heaviest, self.standardised(&unit.form))
        };
        let mut units = start.units.iter().map(known).collect_vec();
        let wide = n + Self::spare_units(n);
        while units.len() < wide {
            units.push(Soft::new(
                0.1,
                (0..=self.moments.len()).map(|_| stream.normal() as f32),
            ));
        }
        let mut bias = Parameter::at(start.bias as f32 / heaviest);
        for step in (0..steps).take_while(|_| !context.stopped()) {
            let phase = Phase::at(step as f64 / steps as f64);
            while units.len() > wide - (phase.merged * (wide - n) as f64).ceil() as usize {
                self.merge_one(&mut units, &mut bias, phase.sharpness);
            }
            let batch = &self.batches[step % self.batches.len()];
            descend(&mut units, &mut bias, batch, &phase);
        }
        // After a stop, spare units may be left.
        units.truncate(n);
        let oriented = |unit: &Soft| self.original(&unit.form, unit.weight.value.signum());
        RealNetwork {
            forms: units.iter().map(oriented).collect(),
            weights: units.iter().map(|unit| unit.weight.value.abs()).collect(),
            bias: bias.value,
        }
    }

    /// Removes the unit that is best made up for by a multiple of one other and a constant.
    fn merge_one(&self, units: &mut Vec<Soft>, bias: &mut Parameter, sharpness: f32) {
        let (count, batches) = (units.len(), &self.batches[..self.batches.len().min(8)]);
        let points = (batches.len() * BATCH) as f32;
        let (mut means, mut products) = (vec![0.0; count], vec![vec![0.0; count]; count]);
        for batch in batches {
            units
                .iter_mut()
                .for_each(|unit| unit.evaluate(batch, sharpness));
            for (unit, mean, products) in izip!(&*units, &mut means, &mut products) {
                *mean += unit.values.iter().sum::<f32>() / points;
                for (other, product) in units.iter().zip(products) {
                    *product += dot(&unit.values, &other.values) / points;
                }
            }
        }
        let covariance = |a: usize, b: usize| products[a][b] - means[a] * means[b];
        let multiple = |gone, heir| covariance(gone, heir) / (covariance(heir, heir) + 1e-3);
        let damage = |&(gone, heir): &(usize, usize)| {
            let unexplained =
                covariance(gone, gone) - multiple(gone, heir) * covariance(gone, heir);
            units[gone].weight.value * units[gone].weight.value * unexplained
        };
        let choices = (0..count)
            .cartesian_product(0..count)
            .filter(|(gone, heir)| gone != heir);
        let (gone, heir) = choices
            .min_by(|a, b| damage(a).total_cmp(&damage(b)))
            .expect("there are spare units");
        let (weight, multiple) = (units[gone].weight.value, multiple(gone, heir));
        units[heir].weight.value += weight * multiple;
        bias.value += weight * (means[gone] - multiple * means[heir]);
        units.remove(gone);
    }

    fn standardised(&self, form: &[f32]) -> impl Iterator<Item = f32> {
        let means = self
            .moments
            .iter()
            .map(|&(mean, _)| vec![mean])
            .collect_vec();
        let factors = form[1..]
            .iter()
            .zip(&self.moments)
            .map(|(factor, (_, deviation))| factor * deviation);
        factors.chain([form[0] + heights(&means, &form[1..])[0]])
    }

    fn original(&self, form: &[Parameter], sign: f32) -> Vec<f32> {
        let mut bias = form[self.moments.len()].value;
        let factor = |(factor, (mean, deviation)): (&Parameter, &(f32, f32))| {
            bias -= factor.value / deviation * mean;
            sign * factor.value / deviation
        };
        let mut original = form.iter().zip(&self.moments).map(factor).collect_vec();
        original.insert(0, sign * bias);
        original
    }
}

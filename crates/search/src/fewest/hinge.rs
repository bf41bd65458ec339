//! The weights of one threshold unit on ±1 inputs, by Newton's method on the squared hinge loss:
//! Keerthi and DeCoste, *A modified finite Newton method for fast solution of large scale linear SVMs*.
//!
//! Hyperplanes on the same points are strongly correlated, so gradient steps would crawl. An input
//! is a mask, and each entry of the Hessian is a count of bits.

use super::cloud::{add_multiple, dot};
use crate::bits::{Job, Kernel, Simd, words};
use itertools::Itertools;

/// A point is right only with this margin, which leaves room to round the weights.
const LEAST_MARGIN: f64 = 1e-3;
/// A step that raises the loss is halved at most this often.
const HALVINGS: usize = 12;

pub fn sign(is_positive: bool) -> f64 {
    if is_positive { 1.0 } else { -1.0 }
}

/// Minimises Σ max(0, wanted − label·value)² + ridge·|weights|² over the kept points.
pub struct Hinge<'a> {
    labels: &'a [u64],
    ridge: f64,
    /// The margin that each point should have. The loss leaves out those with −∞.
    pub wanted: Vec<f64>,
    /// One for each input.
    pub weights: Vec<f64>,
    /// The weighted sum at each point.
    pub values: Vec<f64>,
    /// The Cholesky factor of the last step's Hessian, row after row.
    factor: Vec<f64>,
}

/// The weighted sum of `inputs` at each of `points` points.
pub fn sums(inputs: &[&[u64]], weights: &[f64], points: usize) -> Vec<f64> {
    let mut sums = vec![0.0; 64 * words::needed(points)];
    for (input, &weight) in inputs.iter().zip(weights) {
        let terms: [[f64; 4]; 16] = std::array::from_fn(|nibble| {
            std::array::from_fn(|bit| weight * sign(nibble >> bit & 1 == 1))
        });
        for (block, word) in sums.chunks_exact_mut(64).zip(*input) {
            for (place, four) in block.as_chunks_mut::<4>().0.iter_mut().enumerate() {
                let terms = &terms[(word >> (4 * place) & 15) as usize];
                (0..4).for_each(|bit| four[bit] += terms[bit]);
            }
        }
    }
    sums.truncate(points);
    sums
}

/// The product of two ±1 vectors on the `size` points of `among`.
#[inline(always)]
fn product(a: &[u64], b: &[u64], among: &[u64], size: usize) -> f64 {
    let mut differing = 0;
    for ((a, b), among) in a.iter().zip(b).zip(among) {
        differing += u64::from(((a ^ b) & among).count_ones());
    }
    size as f64 - 2.0 * differing as f64
}

/// The Cholesky factor of the inputs' Gram matrix on the active points, plus the ridge.
struct Factorise<'a> {
    inputs: &'a [&'a [u64]],
    active: &'a [u64],
    ridge: f64,
}

impl Job for Factorise<'_> {
    type Output = Vec<f64>;

    fn run<S: Simd>(self, simd: S) -> Vec<f64> {
        let (inputs, n, size) = (self.inputs, self.inputs.len(), words::count(self.active));
        let mut factor = vec![0.0; n * n];
        simd.enter(
            #[inline(always)]
            || {
                for i in 0..n {
                    let (above, row) = factor.split_at_mut(i * n);
                    for j in 0..i {
                        let entry = product(inputs[i], inputs[j], self.active, size);
                        row[j] = (entry - dot(&row[..j], &above[j * n..])) / above[j * n + j];
                    }
                    row[i] = ((size as f64 - dot(&row[..i], row)).max(0.0) + self.ridge).sqrt();
                }
            },
        );
        factor
    }
}

impl<'a> Hinge<'a> {
    /// Starts from weights of 0, with a margin of 1 wanted everywhere.
    pub fn new(labels: &'a [u64], points: usize, inputs: usize, ridge: f64) -> Self {
        Self {
            labels,
            ridge,
            wanted: vec![1.0; points],
            weights: vec![0.0; inputs],
            values: vec![0.0; points],
            factor: Vec::new(),
        }
    }

    pub fn label(&self, point: usize) -> f64 {
        sign(words::get(self.labels, point))
    }

    pub fn margin(&self, point: usize) -> f64 {
        self.label(point) * self.values[point]
    }

    pub fn is_wrong(&self, point: usize) -> bool {
        self.margin(point) < LEAST_MARGIN
    }

    /// How far `value` would fall short at `point`.
    pub fn shortfall(&self, point: usize, value: f64) -> f64 {
        (self.wanted[point] - self.label(point) * value).max(0.0)
    }

    fn loss(&self, weights: &[f64], values: &[f64]) -> f64 {
        let shortfall = |(point, &value)| self.shortfall(point, value);
        let shortfalls = values.iter().enumerate().map(shortfall).collect_vec();
        dot(&shortfalls, &shortfalls) + self.ridge * dot(weights, weights)
    }

    /// The multiplications and word operations of a step.
    pub fn work(&self) -> f64 {
        let (n, points) = (self.weights.len() as f64, self.values.len() as f64);
        n * n * (n / 6.0 + points / 128.0 + 20.0) + points * (n + 40.0)
    }

    /// The best weights if the points that fall short now were all that count.
    fn least_squares(&mut self, inputs: &[&[u64]], kernel: Kernel) -> Vec<f64> {
        let is_short = |point| self.margin(point) < self.wanted[point];
        let active = &words::from_fn(self.values.len(), is_short)[..];
        let (n, size, ridge) = (inputs.len(), words::count(active), self.ridge);
        let factor = kernel.run(Factorise {
            inputs,
            active,
            ridge,
        });
        let raised = words::ones(active).filter(|&point| self.wanted[point] != 1.0);
        let raised = raised.collect_vec();
        let mut weights = Vec::with_capacity(n);
        for (i, input) in inputs.iter().enumerate() {
            let extra = |&point: &usize| {
                sign(words::get(input, point)) * self.label(point) * (self.wanted[point] - 1.0)
            };
            let correlation =
                product(input, self.labels, active, size) + raised.iter().map(extra).sum::<f64>();
            weights.push((correlation - dot(&weights, &factor[i * n..])) / factor[i * n + i]);
        }
        for i in (0..n).rev() {
            let weight = weights[i] / factor[i * n + i];
            weights[i] = weight;
            add_multiple(&mut weights[..i], -weight, &factor[i * n..]);
        }
        self.factor = factor;
        weights
    }

    /// One damped step of Newton's method.
    pub fn step(&mut self, inputs: &[&[u64]], kernel: Kernel) {
        let mut weights = self.least_squares(inputs, kernel);
        let mut values = sums(inputs, &weights, self.values.len());
        let before = self.loss(&self.weights, &self.values);
        for _ in 0..HALVINGS {
            if self.loss(&weights, &values) <= before {
                break;
            }
            let new = weights.iter_mut().chain(&mut values);
            for (new, old) in new.zip(self.weights.iter().chain(&self.values)) {
                *new = new.midpoint(*old);
            }
        }
        (self.weights, self.values) = (weights, values);
    }

    /// Goes on with fewer inputs, whose weights make up for the others as well as they can.
    pub fn restart(&mut self, inputs: &[&[u64]], kernel: Kernel) {
        self.weights = self.least_squares(inputs, kernel);
        self.values = sums(inputs, &self.weights, self.values.len());
    }

    /// By how much the loss would rise without each input of the last step: Hassibi and Stork,
    /// *Second order derivatives for network pruning: Optimal Brain Surgeon*.
    pub fn saliencies(&self) -> Vec<f64> {
        let (n, factor) = (self.weights.len(), &self.factor);
        let mut column = vec![0.0; n];
        let saliency = |j: usize| {
            column[j] = 1.0 / factor[j * n + j];
            for i in j + 1..n {
                column[i] = -dot(&column[j..i], &factor[i * n + j..]) / factor[i * n + i];
            }
            self.weights[j] * self.weights[j] / dot(&column[j..], &column[j..])
        };
        (0..n).map(saliency).collect()
    }

    /// Small whole weights that are right, with no tie, wherever these are.
    pub fn whole_weights(&self, inputs: &[&[u64]]) -> Vec<f64> {
        let rounded = |power: u32| {
            let scaled = |weight: &f64| (weight * (1u64 << power) as f64).round();
            self.weights.iter().map(scaled).collect_vec()
        };
        let is_as_good = |weights: &Vec<f64>| {
            let mut values = sums(inputs, weights, self.values.len())
                .into_iter()
                .zip(0..);
            values.all(|(value, point)| self.is_wrong(point) || self.label(point) * value > 0.0)
        };
        // By 2^30 the rounding of thousands of weights is within the least margin.
        let found = (0..30).map(rounded).find(is_as_good);
        found.unwrap_or_else(|| rounded(30))
    }
}

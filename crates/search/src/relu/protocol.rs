//! The experiment of section 4: its functions, its architectures and the errors that it reports.

use super::approximate::Approximant;
use crate::construction::Size;
use crate::control::{Context, Purpose, Stream};
use crate::error::{Result, refuse};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use std::f64::consts::TAU;

/// A row of Table 3 or Table 4.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Architecture {
    /// The table's number in the paper.
    pub table: u8,
    /// The hidden layers.
    pub depth: usize,
    /// The units in each.
    pub width: usize,
    /// The test error that the paper prints, under its full protocol.
    pub paper_error: f64,
}

/// Depth, width and the paper's test error.
#[rustfmt::skip]
const TABLES: [[(usize, usize, f64); 12]; 2] = [
    [
        (2, 32, 8.06e-2), (4, 32, 3.98e-4), (8, 32, 1.50e-5), (32, 12, 1.29e-3),
        (2, 64, 2.51e-2), (4, 64, 4.27e-5), (8, 64, 2.01e-6), (64, 12, 1.16e-1),
        (2, 128, 2.04e-3), (4, 128, 1.05e-5), (8, 128, 1.47e-6), (128, 12, 3.17e-1),
    ],
    [
        (2, 69, 1.13e-2), (4, 40, 1.65e-4), (8, 26, 1.69e-5), (33, 12, 4.77e-3),
        (2, 98, 4.69e-3), (4, 57, 7.69e-5), (8, 37, 7.43e-6), (65, 12, 2.80e-1),
        (2, 139, 1.43e-3), (4, 81, 2.30e-5), (8, 53, 2.97e-6), (129, 12, 3.17e-1),
    ],
];

impl Architecture {
    /// The variance of the paper's functions, which it does not state. Its two deepest networks
    /// differ and both score this, as networks do that learn only a function's mean.
    pub const PAPER_VARIANCE: f64 = 0.317;

    #[doc(hidden)]
    pub fn of_table(table: u8) -> impl Iterator<Item = Self> {
        let rows = TABLES
            .into_iter()
            .zip(3..)
            .filter(move |(_, number)| *number == table)
            .flat_map(|(rows, _)| rows);
        rows.map(move |(depth, width, paper_error)| Self {
            table,
            depth,
            width,
            paper_error,
        })
    }

    #[doc(hidden)]
    pub fn parameters(self) -> usize {
        Size::new(1, vec![self.width; self.depth]).parameters
    }

    /// The largest N whose widths [2N, 2N + 1] in Theorem 3.1 fit this width.
    #[doc(hidden)]
    pub fn constructed_n(self) -> usize {
        (self.width - 1) / 2
    }
}

/// How much to train, and on what.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Protocol {
    /// Decides the functions and the initial weights.
    pub seed: u64,
    /// The paper's tables whose architectures are trained: 3, 4 or both.
    pub tables: Vec<u8>,
    /// The number of random functions.
    pub functions: usize,
    /// Adam's steps on each.
    pub steps: usize,
    /// The training points in a step.
    pub batch: usize,
    /// The functions' standard deviation.
    pub amplitude: f64,
}

impl Protocol {
    /// Training points, and as many test points between them.
    pub const POINTS: usize = 10_000;

    #[doc(hidden)]
    pub fn check(&self) -> Result<()> {
        if self.tables.iter().any(|table| !matches!(table, 3 | 4)) {
            refuse!(
                "the architectures are those of Tables 3 and 4; give `table=3`, `table=4` or both"
            );
        }
        if !(1..=10_000).contains(&self.functions)
            || self.steps == 0
            || !(1..=Self::POINTS).contains(&self.batch)
        {
            refuse!("give `functions` and `batch` from 1 to 10000, and `steps` from 1");
        }
        if !(1e-6..=1e6).contains(&self.amplitude) {
            refuse!(
                "an amplitude of {:?} is out of range; give `amplitude` from 1e-6 to 1e6",
                self.amplitude
            );
        }
        Ok(())
    }

    /// Whether it is as large as the paper's: 50 functions, and 20,000 steps on all the points.
    pub fn is_full(&self) -> bool {
        self.functions >= 50 && self.steps >= 20_000 && self.batch == Self::POINTS
    }

    /// The training points for 0, and the test points for 1.
    #[doc(hidden)]
    pub fn points(parity: usize) -> Vec<f64> {
        (0..Self::POINTS)
            .map(|index| (2 * index + parity) as f64 / (2 * Self::POINTS - 1) as f64)
            .collect()
    }

    /// The paper leaves out the worst fifth, as bad local minima.
    #[doc(hidden)]
    pub fn mean_of_the_best(errors: &[f64]) -> f64 {
        let kept = (4 * errors.len()).div_ceil(5);
        errors
            .iter()
            .copied()
            .sorted_by(f64::total_cmp)
            .take(kept)
            .sum::<f64>()
            / kept as f64
    }
}

/// A Fourier series with normal coefficients and no wavelength below 0.1, after Filip, Javeed and
/// Trefethen, *Smooth random functions, random ODEs, and Gaussian processes*. Its period is 1.2, so
/// that it is not periodic on [0, 1].
pub struct SmoothFunction(Vec<(f64, f64)>);

impl SmoothFunction {
    const PERIOD: f64 = 1.2;
    const WAVES: usize = 12;

    pub fn new(protocol: &Protocol, index: usize) -> Self {
        let mut stream = Stream::new(protocol.seed, Purpose::Training, index as u64);
        let deviation = |wave| {
            protocol.amplitude
                * (if wave == 0 { 1.0 } else { 2.0 } / (2 * Self::WAVES + 1) as f64).sqrt()
        };
        Self(
            (0..=Self::WAVES)
                .map(|wave| {
                    (
                        deviation(wave) * stream.normal(),
                        deviation(wave) * stream.normal(),
                    )
                })
                .collect(),
        )
    }

    pub fn at(&self, x: f64) -> f64 {
        let angle = |wave: usize| TAU * wave as f64 * x / Self::PERIOD;
        self.0
            .iter()
            .enumerate()
            .map(|(wave, (a, b))| a * libm::cos(angle(wave)) + b * libm::sin(angle(wave)))
            .sum()
    }

    /// The mean squared error of `outputs` at the test points.
    pub fn test_error(&self, outputs: impl IntoIterator<Item = f64>) -> f64 {
        let errors = Protocol::points(1)
            .into_iter()
            .zip(outputs)
            .map(|(x, output)| output - self.at(x));
        errors.map(|error| error * error).sum::<f64>() / Protocol::POINTS as f64
    }

    /// The test error of answering 0, and that of the best constant.
    pub fn mean_square_and_variance(&self) -> (f64, f64) {
        let values = Protocol::points(1)
            .into_iter()
            .map(|x| self.at(x))
            .collect_vec();
        let count = Protocol::POINTS as f64;
        let mean = values.iter().sum::<f64>() / count;
        let mean_square = values.iter().map(|value| value * value).sum::<f64>() / count;
        (mean_square, mean_square - mean * mean)
    }

    /// The test error of Theorem 3.1's network at this N.
    pub fn constructed_error(&self, n: usize, context: &Context) -> Result<f64> {
        let network = Approximant::new(&|point| Ok(self.at(point[0])), 1, n, context)?.network;
        let points = Protocol::points(1).into_iter().map(|x| vec![x]);
        Ok(self.test_error(network.values_in_f64_within(points, context)?))
    }
}

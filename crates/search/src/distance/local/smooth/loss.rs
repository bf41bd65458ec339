//! The smooth loss, its gradient, and the rows that matter to it.
//!
//! A unit's sign becomes a step t from −1 to 1, which is flat beyond a *width* of its hyperplane.
//! Read t as the mean of a random sign. A vote Σ a·t + b then has a mean s and a variance
//! v = Σ a²(1 − t²), and its sign has about the mean s / √(s² + c·v), for a constant c. With p the
//! chance that the output is right, a row loses −log(p + ε). A large ε counts errors, and a small one
//! insists on every row.

use super::network::{SoftNetwork, Vote};
use crate::bits::{Job, PICKED, STRIP, Simd, Strip};
use crate::distance::integer_rows::{MOST_PULL, ONE, Rows, rounded};
use crate::distance::tuning::local::{LEAST_VARIANCE, PULL, VARIANCE};
use itertools::izip;

type Lanes = [f32; PICKED];

/// A network on some rows.
#[derive(Clone, Copy)]
pub struct Pass<'a> {
    pub rows: &'a Rows,
    /// For each row, the price of an output of −1 less that of +1.
    pub surpluses: &'a [f32],
    pub indices: &'a [u32],
    pub network: &'a SoftNetwork,
    /// The network's forms in integers.
    pub forms: &'a [Strip],
    /// In standard deviations of a height.
    pub width: f32,
}

impl Pass<'_> {
    /// The factor that takes a height to widths.
    fn scale(&self) -> f32 {
        (self.rows.rank as f32).sqrt() / (ONE * ONE * self.width)
    }

    #[inline(always)]
    fn surpluses_at(&self, indices: &[u32]) -> Lanes {
        let mut lanes = [0.0; PICKED];
        for (lane, &index) in lanes.iter_mut().zip(indices) {
            *lane = self.surpluses[index as usize];
        }
        lanes
    }
}

/// What the network does with true signs.
#[derive(Default)]
pub struct Survey {
    /// The cost, less that of an output of −1 everywhere.
    pub cost: i64,
    /// The rows whose output the units within a width could change.
    pub awake: Vec<u32>,
}

pub struct Surveying<'a>(pub Pass<'a>);

impl Job for Surveying<'_> {
    type Output = Survey;

    fn run<S: Simd>(self, simd: S) -> Survey {
        let Self(pass) = self;
        let (network, scale) = (pass.network, pass.scale());
        let mut heights = vec![[0; PICKED]; network.units.len()];
        let (mut cost, mut awake, mut count) = (0, vec![0; pass.indices.len()], 0);
        simd.enter(
            #[inline(always)]
            || {
                for indices in pass.indices.chunks(PICKED) {
                    simd.heights(&pass.rows.pick(indices), pass.forms, &mut heights);
                    let (mut outputs, mut slack) = ([1.0; PICKED], [f32::MAX; PICKED]);
                    for Vote { units, bias } in network.votes() {
                        let (mut far, mut all, mut near) =
                            ([bias; PICKED], [bias; PICKED], [0.0; PICKED]);
                        for (unit, heights) in izip!(&network.units[units.clone()], &heights[units])
                        {
                            for lane in 0..PICKED {
                                let height = heights[lane] as f32 * scale;
                                let term = if height >= 0.0 {
                                    unit.weight
                                } else {
                                    -unit.weight
                                };
                                let is_near = height.abs() < 1.0;
                                all[lane] += term;
                                far[lane] += if is_near { 0.0 } else { term };
                                near[lane] += if is_near { unit.weight.abs() } else { 0.0 };
                            }
                        }
                        for lane in 0..PICKED {
                            outputs[lane] *= if all[lane] >= 0.0 { 1.0 } else { -1.0 };
                            slack[lane] = at_most(slack[lane], far[lane].abs() - near[lane]);
                        }
                    }
                    let surpluses = pass.surpluses_at(indices);
                    for lane in 0..PICKED {
                        outputs[lane] = if outputs[lane] > 0.0 {
                            surpluses[lane]
                        } else {
                            0.0
                        };
                    }
                    // They are whole, and all rows together are fewer than 2^24.
                    cost -= total(&outputs) as i64;
                    for (&index, slack) in indices.iter().zip(slack) {
                        awake[count] = index;
                        count += usize::from(slack < 0.0);
                    }
                }
            },
        );
        awake.truncate(count);
        Survey { cost, awake }
    }
}

/// The direction in which the loss falls, up to a factor.
pub struct Gradient {
    /// A row of strips for each unit.
    pub forms: Vec<[f32; STRIP]>,
    /// For each output weight, and then the bias. It is empty unless they are learnt.
    pub output: Vec<f32>,
}

impl Gradient {
    pub fn plus(mut self, other: Self) -> Self {
        let forms = self.forms.as_flattened_mut().iter_mut();
        let others = other.forms.as_flattened().iter().chain(&other.output);
        izip!(forms.chain(&mut self.output), others).for_each(|(sum, term)| *sum += term);
        self
    }
}

pub struct Differentiating<'a> {
    pub pass: Pass<'a>,
    /// The ε of the loss.
    pub tolerance: f32,
    /// The surplus of a typical row.
    pub typical: f32,
    pub learns_output: bool,
}

/// A vote on a block of rows.
#[derive(Clone, Copy)]
struct SoftVote {
    mean: Lanes,
    /// c·v, and a little more.
    variance: Lanes,
    /// The mean of its sign.
    output: Lanes,
    /// At first (s² + c·v)^−3/2, and then that times the slope of the loss in `output`.
    rate: Lanes,
}

impl Job for Differentiating<'_> {
    type Output = Gradient;

    fn run<S: Simd>(self, simd: S) -> Gradient {
        let Self { pass, .. } = self;
        let (units, scale) = (&pass.network.units, pass.scale());
        let mut gradient = Gradient {
            forms: vec![[0.0; STRIP]; pass.forms.len()],
            output: vec![
                0.0;
                if self.learns_output {
                    units.len() + 1
                } else {
                    0
                }
            ],
        };
        let mut heights = vec![[0; PICKED]; units.len()];
        let mut steps = vec![([0.0; PICKED], [0.0; PICKED]); units.len()];
        let mut pulls = vec![[0; PICKED]; units.len()];
        // A missing second vote is +1 everywhere.
        let mut votes = [SoftVote {
            mean: [0.0; PICKED],
            variance: [0.0; PICKED],
            output: [1.0; PICKED],
            rate: [0.0; PICKED],
        }; 2];
        simd.enter(
            #[inline(always)]
            || {
                for indices in pass.indices.chunks(PICKED) {
                    let rows = pass.rows.pick(indices);
                    simd.heights(&rows, pass.forms, &mut heights);
                    for (vote, soft) in pass.network.votes().zip(&mut votes) {
                        let (mut mean, mut variance) =
                            ([vote.bias; PICKED], [LEAST_VARIANCE; PICKED]);
                        for unit in vote.units {
                            let (weight, heights) = (units[unit].weight, &heights[unit]);
                            let (values, slopes) = &mut steps[unit];
                            for lane in 0..PICKED {
                                let (value, slope) = step(heights[lane] as f32 * scale);
                                (values[lane], slopes[lane]) = (value, slope);
                                mean[lane] += weight * value;
                                variance[lane] +=
                                    VARIANCE * weight * weight * (1.0 - value * value);
                            }
                        }
                        for lane in 0..PICKED {
                            let inverse = 1.0 / (mean[lane] * mean[lane] + variance[lane]).sqrt();
                            soft.output[lane] = mean[lane] * inverse;
                            soft.rate[lane] = inverse * inverse * inverse;
                        }
                        (soft.mean, soft.variance) = (mean, variance);
                    }
                    self.chain(&mut votes, &pass.surpluses_at(indices));
                    for (vote, soft) in pass.network.votes().zip(&votes) {
                        for unit in vote.units {
                            soft.pull(units[unit].weight, &steps[unit], &mut pulls[unit]);
                        }
                    }
                    simd.add_rows(&rows, &pulls, &mut gradient.forms);
                    if let Some((bias, weights)) = gradient.output.split_last_mut() {
                        *bias += votes[0].slope_in_weight(0.0, &[1.0; PICKED]);
                        for (sum, unit, (values, _)) in izip!(weights, units, &steps) {
                            *sum += votes[0].slope_in_weight(unit.weight, values);
                        }
                    }
                }
            },
        );
        gradient
    }
}

impl Differentiating<'_> {
    /// Takes each vote's rate on through the product of the votes and the loss.
    #[inline(always)]
    fn chain(&self, [first, second]: &mut [SoftVote; 2], surpluses: &Lanes) {
        let size = PULL * (self.tolerance + 0.1) / self.typical;
        for (lane, &surplus) in surpluses.iter().enumerate() {
            let (a, b) = (first.output[lane], second.output[lane]);
            let chance = 0.5 + 0.5f32.copysign(surplus) * a * b;
            let slope = size * surplus / (chance + self.tolerance);
            first.rate[lane] *= slope * b;
            second.rate[lane] *= slope * a;
        }
    }
}

impl SoftVote {
    /// Each row's factor in the gradient of one unit's form.
    #[inline(always)]
    fn pull(&self, weight: f32, (values, slopes): &(Lanes, Lanes), pulls: &mut [i16; PICKED]) {
        for lane in 0..PICKED {
            let through = self.variance[lane] + VARIANCE * weight * self.mean[lane] * values[lane];
            let pull = weight * self.rate[lane] * through * slopes[lane];
            pulls[lane] = rounded(within(pull, MOST_PULL));
        }
    }

    #[inline(always)]
    fn slope_in_weight(&self, weight: f32, values: &Lanes) -> f32 {
        let mut terms = [0.0; PICKED];
        for lane in 0..PICKED {
            let spread = VARIANCE * weight * self.mean[lane] * (1.0 - values[lane] * values[lane]);
            terms[lane] = self.rate[lane] * (self.variance[lane] * values[lane] - spread);
        }
        total(&terms)
    }
}

/// The step at a height in widths, and its slope over 15/8. It is the quintic that is flat at ±1.
#[inline(always)]
fn step(height: f32) -> (f32, f32) {
    let x = within(height, 1.0);
    let square = x * x;
    (
        x * (1.875 + square * (0.375 * square - 1.25)),
        (1.0 - square) * (1.0 - square),
    )
}

/// Unlike `f32::min`, this is one vector instruction.
#[inline(always)]
fn at_most(number: f32, limit: f32) -> f32 {
    if number < limit { number } else { limit }
}

#[inline(always)]
fn within(number: f32, limit: f32) -> f32 {
    at_most(if number > -limit { number } else { -limit }, limit)
}

/// The sum, in an order that vectorises.
#[inline(always)]
pub fn total<const LEN: usize>(numbers: &[f32; LEN]) -> f32 {
    let mut sums = [0.0; 8];
    for eight in numbers.as_chunks::<8>().0 {
        for lane in 0..8 {
            sums[lane] += eight[lane];
        }
    }
    sums.iter().sum()
}

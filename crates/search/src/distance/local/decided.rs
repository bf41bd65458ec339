//! The points at which one unit decides the output, and that unit's moves among them.
//!
//! A move samples a pencil of hyperplanes around the unit: shifts, or turns about a flat. One pass
//! over the points prices all of them.

use crate::control::Stream;
use crate::distance::coordinates::heights;
use itertools::{Itertools, izip};

/// The hyperplanes in a sampled pencil.
const SAMPLED: usize = 63;

pub struct Decided {
    /// The price of the unit being +1 at each point, less that of it being −1.
    pub stakes: Vec<i32>,
    pub columns: Vec<Vec<f32>>,
    pub heights: Vec<f32>,
    bins: Vec<(u32, i32)>,
}

/// A pencil: the forms that gain t·`slope` in the column `axis`, and t·`offset` in the first.
#[derive(Clone, Copy)]
pub struct Slide {
    axis: usize,
    slope: f32,
    offset: f32,
}

impl Slide {
    pub const SHIFT: Self = Self {
        axis: 0,
        slope: 0.0,
        offset: 1.0,
    };

    /// Turns that keep the height midway between two `points` of `columns`.
    pub fn turn(columns: &[Vec<f32>], axis: usize, points: [usize; 2]) -> Self {
        let [first, along] =
            [0, axis].map(|axis| columns[axis][points[0]] + columns[axis][points[1]]);
        let length = (first * first + along * along).sqrt().max(1e-20);
        Self {
            axis,
            slope: first / length,
            offset: -along / length,
        }
    }
}

impl Decided {
    /// The points of `columns` with a stake, about the unit `form`.
    pub fn new(columns: &[Vec<f32>], stakes: &[i32], form: &[f32]) -> Self {
        let (mut points, mut count) = (vec![0; stakes.len()], 0);
        for (point, &stake) in stakes.iter().enumerate() {
            points[count] = point;
            count += usize::from(stake != 0);
        }
        points.truncate(count);
        let gather = |column: &Vec<f32>| points.iter().map(|&point| column[point]).collect();
        let columns = columns.iter().map(gather).collect_vec();
        Self {
            stakes: points.iter().map(|&point| stakes[point]).collect(),
            heights: heights(&columns, form),
            columns,
            bins: Vec::new(),
        }
    }

    /// The cost of the unit, less that of one that is −1 everywhere.
    pub fn cost(&self) -> i32 {
        let paid = |(&height, stake): (&f32, &i32)| stake * i32::from(height >= 0.0);
        self.heights.iter().zip(&self.stakes).map(paid).sum()
    }

    /// Moves `form` within `pencil`, by a t of at most `reach`. Takes a t that costs at most
    /// `slack` more than t = 0, or else with no slack the cheapest.
    pub fn slide(
        &mut self,
        form: &mut [f32],
        pencil: Slide,
        reach: f32,
        slack: Option<i32>,
        stream: &mut Stream,
    ) {
        let (spacing, middle) = (2.0 * reach / SAMPLED as f32, SAMPLED / 2);
        let Slide {
            axis,
            slope,
            offset,
        } = pencil;
        let (first, column) = (&self.columns[0], &self.columns[axis]);
        // A point's bin is the first sampled t past the one where it changes sides.
        let bin = |(height, one, x, &stake): (&f32, &f32, &f32, &i32)| {
            let rate = slope * x + offset * one;
            let crossing = (middle + 1) as f32 - height / (rate * spacing);
            let place = crossing.clamp(0.0, SAMPLED as f32);
            // Adding 2^23 leaves the rounded value in the low bits, which vectorises where a cast
            // does not.
            let rounded = (place - 0.499 + 8_388_608.0).max(8_388_608.0).to_bits() & 63;
            (rounded, if rate > 0.0 { stake } else { -stake })
        };
        self.bins.clear();
        self.bins
            .extend(izip!(&self.heights, first, column, &self.stakes).map(bin));
        // Four tallies, so that points in one bin do not wait for each other.
        let mut tallies = [[0; SAMPLED + 1]; 4];
        for (index, &(bin, change)) in self.bins.iter().enumerate() {
            tallies[index % 4][bin as usize % 64] += change;
        }
        let mut costs = [0; SAMPLED];
        for place in 1..SAMPLED {
            costs[place] = costs[place - 1] + tallies.iter().map(|tally| tally[place]).sum::<i32>();
        }
        let ceiling = match slack {
            Some(slack) => costs[middle] + slack,
            None => costs.into_iter().min().unwrap_or(0),
        };
        let allowed = || costs.iter().positions(|&cost| cost <= ceiling);
        let drawn = stream.below(allowed().count());
        let t = (allowed().nth(drawn).unwrap_or(middle) as f32 - middle as f32) * spacing;
        for (height, one, x) in izip!(&mut self.heights, first, column) {
            *height += t * (slope * x + offset * one);
        }
        form[axis] += t * slope;
        form[0] += t * offset;
    }
}

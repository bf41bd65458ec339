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

/// The forms `form + t·(x[axis] − pivot)`, or `form + t`.
#[derive(Clone, Copy)]
pub enum Slide {
    Shift,
    Turn { axis: usize, pivot: f32 },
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
        let (axis, slope, offset) = match pencil {
            Slide::Shift => (0, 0.0, 1.0),
            Slide::Turn { axis, pivot } => (axis, 1.0, -pivot),
        };
        let column = &self.columns[axis];
        // A point's bin is the first sampled t past the one where it changes sides.
        let bin = |(height, x, &stake): (&f32, &f32, &i32)| {
            let rate = slope * x + offset;
            let crossing = (middle + 1) as f32 - height / (rate * spacing);
            let place = crossing.clamp(0.0, SAMPLED as f32);
            // Adding 2^23 leaves the rounded value in the low bits, which vectorises where a cast
            // does not.
            let rounded = (place - 0.499 + 8_388_608.0).max(8_388_608.0).to_bits() & 63;
            (rounded, if rate > 0.0 { stake } else { -stake })
        };
        self.bins.clear();
        self.bins
            .extend(izip!(&self.heights, column, &self.stakes).map(bin));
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
        for (height, x) in self.heights.iter_mut().zip(column) {
            *height += t * (slope * x + offset);
        }
        form[axis] += t * slope;
        form[self.columns.len()] += t * offset;
    }
}

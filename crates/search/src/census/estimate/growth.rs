//! card S_n as a product of growth factors, one for each point.
//!
//! The members on k + 1 points are extensions of those on the first k, each of which extends one
//! way or both. A population is sampled on the most points where members are still common. It is
//! then extended a point at a time, and thinned at random when it grows too large. The product of
//! the sample's share and the growth factors is an unbiased estimate of card S_n.

use super::interval::Estimate;
use super::survey::{Stage, Survey};
use crate::bits::words;
use crate::control::{Context, Stream};
use crate::distance::Membership;
use crate::error::Result;
use itertools::Itertools;
use rayon::prelude::*;
use statrs::distribution::{ContinuousCDF, StudentsT};

const REPEATS: usize = 32;
/// Growth starts where about one function in this many is a member.
const DRAWS_PER_MEMBER: usize = 16;
/// A small first run measures the variance, and sizes the one that is reported.
const PILOT_POPULATION: f64 = 32.0;
/// The width of the interval that the population is sized for, in bits, at effort 1.
const INTENDED_WIDTH: f64 = 0.65;
const POPULATIONS: (f64, f64) = (128.0, 2048.0);
/// The population halves this often on the way. Late tests cost the most, and late members differ
/// the least in their number of descendants.
const HALVINGS: f64 = 3.0;
/// On a line, growth comes from rare members that a pilot misses; and membership is cheap there.
const LINE_FACTOR: f64 = 4.0;
/// The repeats' sizes are skewed, so Student's 97.5% quantile would cover less than 95%.
const STUDENT_QUANTILE: f64 = 0.99;

struct Repeat {
    members: Vec<Vec<u64>>,
    /// log₂ of the estimated size on the points so far.
    log2: f64,
    stream: Stream,
}

impl Repeat {
    /// Goes on with `found`, which stand for `factor` times as many members as before.
    fn advance(&mut self, found: Vec<Vec<u64>>, factor: f64, population: usize) {
        self.log2 += libm::log2(factor);
        // Relatives are neighbours, so an even comb keeps more families alive than a free draw.
        let (kept, offset) = (population.min(found.len()), self.stream.below(found.len()));
        let tooth = |tooth: usize| found[(tooth * found.len() + offset) / kept].clone();
        self.members = (0..kept).map(tooth).collect();
    }

    fn extend(
        &mut self,
        point: usize,
        membership: &Membership,
        population: usize,
        context: &Context,
    ) {
        let extensions = |member: &Vec<u64>| {
            let mut negative = member.clone();
            negative.resize(words::needed(point + 1), 0);
            let mut positive = negative.clone();
            words::flip(&mut positive, point);
            // One of the two is a member, so a first no saves the second search.
            let has_negative = !context.stopped() && membership.contains(&negative);
            let has_positive = !has_negative || membership.contains(&positive);
            [
                has_negative.then_some(negative),
                has_positive.then_some(positive),
            ]
        };
        let members = self.members.par_iter().with_max_len(4);
        let extended: Vec<_> = members.flat_map_iter(extensions).flatten().collect();
        let factor = extended.len() as f64 / self.members.len().max(1) as f64;
        self.advance(extended, factor, population);
    }
}

/// The limits and the middle, in bits, of the mean of the sizes whose logarithms these are. The
/// sizes are unbiased, and their logarithms are not.
fn mean_size(bits: &[f64]) -> [f64; 3] {
    let top = bits.iter().copied().fold(0.0, f64::max);
    let sizes = bits.iter().map(|bits| libm::exp2(bits - top)).collect_vec();
    let count = sizes.len() as f64;
    let mean = sizes.iter().sum::<f64>() / count;
    let squares = sizes.iter().map(|size| (size - mean) * (size - mean));
    let variance = squares.sum::<f64>() / (count - 1.0);
    let quantile = StudentsT::new(0.0, 1.0, count - 1.0)
        .expect("there are several repeats")
        .inverse_cdf(STUDENT_QUANTILE);
    let half_width = quantile * (variance / count).sqrt() / mean / std::f64::consts::LN_2;
    let log2 = top + libm::log2(mean);
    [log2 - half_width, log2, log2 + half_width]
}

impl Survey<'_> {
    fn members_of(
        &self,
        draws: std::ops::Range<usize>,
        stage: Stage,
        points: usize,
        membership: &Membership,
    ) -> Vec<Vec<u64>> {
        let drawn = draws
            .into_par_iter()
            .map(|index| self.draw(stage, index, points));
        drawn
            .filter(|function| !self.context.stopped() && membership.contains(function))
            .collect()
    }

    /// The most points on which members are still common.
    fn start(&self) -> Result<usize> {
        const LEAST_MEMBERS: usize = 16;
        let draws = 0..LEAST_MEMBERS * DRAWS_PER_MEMBER;
        // n units fit any function on n points.
        let mut points = self.n.min(self.domain.m());
        while points < self.domain.m() {
            let membership = self.membership(points + 1)?;
            if self
                .members_of(draws.clone(), Stage::Start, points + 1, &membership)
                .len()
                < LEAST_MEMBERS
            {
                break;
            }
            points += 1;
        }
        self.context.check().map(|()| points)
    }

    fn grow(&self, start: usize, population: usize, stage: Stage) -> Result<Estimate> {
        let (m, context) = (self.domain.m(), self.context);
        context
            .progress
            .begin(&format!("points for S_{}", self.n), m - start);
        let (membership, draws) = (self.membership(start)?, population * DRAWS_PER_MEMBER);
        let sampled = |index: usize| {
            // A repeat's first stream is its own, and the others are its draws.
            let first = index * (draws + 1);
            let found = self.members_of(first + 1..first + 1 + draws, stage, start, &membership);
            let mut repeat = Repeat {
                members: Vec::new(),
                log2: start as f64,
                stream: self.stream(stage, first),
            };
            let share = found.len() as f64 / draws as f64;
            repeat.advance(found, share, population);
            repeat
        };
        let mut repeats: Vec<_> = (0..REPEATS).into_par_iter().map(sampled).collect();
        for point in start..m {
            context.check()?;
            let membership = self.membership(point + 1)?;
            let done = (point + 1 - start) as f64 / (m - start) as f64;
            let population = (population as f64 * libm::exp2(-HALVINGS * done)).ceil() as usize;
            let extend =
                |repeat: &mut Repeat| repeat.extend(point, &membership, population, context);
            repeats.par_iter_mut().for_each(extend);
            context.progress.advance();
        }
        context.check()?;
        let bits = repeats.iter().map(|repeat| repeat.log2).collect_vec();
        Ok(Estimate::new(mean_size(&bits), m))
    }

    pub(super) fn by_growth(&self, needs_search: bool) -> Result<Estimate> {
        let start = self.start()?;
        let tried = self
            .effort
            .scale(PILOT_POPULATION)
            .clamp(4.0, PILOT_POPULATION)
            .floor();
        let pilot = self.grow(start, tried as usize, Stage::GrowthPilot)?;
        let excess = (pilot.high - pilot.low) / INTENDED_WIDTH;
        // A square would do if the pilot saw all the variance, but it misses more the wider it is.
        let needed = tried * excess * excess * excess;
        let factor = if needs_search { 1.0 } else { LINE_FACTOR };
        let population = factor * needed.clamp(POPULATIONS.0, POPULATIONS.1);
        let population = self.effort.scale(population).max(2.0);
        self.context.reserve(
            population * (REPEATS * (200 + self.domain.m())) as f64,
            "the estimate's population",
            "lower `effort`",
        )?;
        self.grow(start, population as usize, Stage::Growth)
    }
}

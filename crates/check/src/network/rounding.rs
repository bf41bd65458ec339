//! Small integer coefficients that give the same values on a domain.
//!
//! A direction is scaled to the sizes 1, 2, 3, … and rounded, until it parts the points as before
//! with room for an integer bias. Doubles only propose: the plain evaluation accepts or rejects.
//! A rounded hyperplane passes through no point, so it does not lean on the tie rule, and gives the
//! same values to a user who evaluates it in doubles.

use super::readout::is_positive;
use super::signum::{SignumNetwork, SignumUnit};
use crate::domain::{Domain, Target};
use crate::error::Result;
use crate::exact::{Rational, common_divisor, dot, over_common_denominator};
use dashu_int::IBig;
use itertools::Itertools;

/// The least distance of a sum from 0, as a share of the most that its terms can add up to.
const CLEARANCE: f64 = 1e-13;
/// Sizes grow by 1 at first, and later by this share.
const GROWTH: f64 = 1.0 / 32.0;

/// Output weights up to this size are not worth an evaluation of the network.
const SMALL_WEIGHT: f64 = 9.0;

/// The integers with no common divisor that are a positive multiple of `values`.
fn in_lowest_terms<'a>(values: impl IntoIterator<Item = &'a Rational> + Clone) -> Vec<Rational> {
    let (integers, _) = over_common_denominator(values);
    let divisor = common_divisor(&integers);
    let divided = |value: IBig| Rational::integer(value / &divisor);
    integers.into_iter().map(divided).collect()
}

/// The first answer of `accept` to ever larger roundings of `direction`, up to twice its own size.
fn first_rounding<T>(
    direction: &[Rational],
    mut accept: impl FnMut(&[f64]) -> Option<T>,
) -> Option<T> {
    let direction = direction.iter().map(Rational::to_f64).collect_vec();
    let largest = direction.iter().fold(1.0, |most, x| x.abs().max(most));
    let mut rounded = direction.clone();
    let grown = |size: &f64| Some(size + (size * GROWTH).floor().max(1.0));
    std::iter::successors(Some(1.0), grown)
        .take_while(|&size| size <= 2.0 * largest && size.is_finite())
        .find_map(|size| {
            for (rounded, x) in rounded.iter_mut().zip(&direction) {
                *rounded = (x / largest * size).round();
            }
            accept(&rounded)
        })
}

/// The integer from `least` to `most` that ends in the most zeros, and of those the nearest to 0.
fn roundest(least: IBig, most: IBig) -> IBig {
    if most < IBig::ZERO {
        return -roundest(-most, -least);
    }
    if least <= IBig::ZERO {
        return IBig::ZERO;
    }
    let steps = std::iter::successors(Some(IBig::ONE), |step| Some(step * 10));
    let multiples = steps.map(|step| (&least + &step - 1) / &step * step);
    let fitting = multiples.take_while(|multiple| *multiple <= most);
    fitting.last().expect("`least` itself fits")
}

fn exactly(values: &[f64]) -> Option<Vec<Rational>> {
    values.iter().map(|&x| Rational::from_f64(x)).collect()
}

fn product(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Rounds hyperplanes on one domain.
pub struct Rounder {
    /// An integer point near the domain, so that doubles keep the digits in which points differ.
    origin: Vec<IBig>,
    /// Point after point, less the origin.
    offsets: Vec<f64>,
    /// The largest size of each coordinate's offsets.
    reach: Vec<f64>,
}

/// The points of each side that lie furthest towards the other, along some direction.
#[derive(Default)]
struct Gap {
    highest_negative: Option<(f64, usize)>,
    lowest_positive: Option<(f64, usize)>,
}

impl Gap {
    /// The first and the last integer in the gap that are further than `clearance` from both sides.
    fn room(&self, clearance: f64) -> Option<[f64; 2]> {
        let above = |(height, _): (f64, usize)| (height + clearance).floor() + 1.0;
        let below = |(height, _): (f64, usize)| (height - clearance).ceil() - 1.0;
        let least = self.highest_negative.map_or(f64::MIN, above);
        let most = self.lowest_positive.map_or(f64::MAX, below);
        (least <= most).then_some([least, most])
    }

    fn ends(&self) -> impl Iterator<Item = usize> {
        let ends = self.highest_negative.iter().chain(&self.lowest_positive);
        ends.map(|&(_, point)| point)
    }
}

impl Rounder {
    pub fn new(domain: &Domain) -> Self {
        let d = domain.d();
        let origin = domain.point(0).iter().map(|x| x.0.trunc()).collect_vec();
        let mut offsets = vec![0.0; d * domain.m()];
        let mut reach = vec![0.0; d];
        for (axis, denominator) in domain.denominators().iter().enumerate() {
            let (shift, scale) = (&origin[axis] * denominator, denominator.to_f64().value());
            for point in 0..domain.m() {
                let offset = (domain.numerator(point, axis) - &shift).to_f64().value() / scale;
                offsets[point * d + axis] = offset;
                reach[axis] = offset.abs().max(reach[axis]);
            }
        }
        Self {
            origin,
            offsets,
            reach,
        }
    }

    fn gap(&self, v: &[f64], sides: &Target, points: impl Iterator<Item = usize>) -> Gap {
        let mut gap = Gap::default();
        for point in points {
            let height = product(v, &self.offsets[point * v.len()..]);
            if sides.is_positive(point) {
                if gap.lowest_positive.is_none_or(|(low, _)| height < low) {
                    gap.lowest_positive = Some((height, point));
                }
            } else if gap.highest_negative.is_none_or(|(high, _)| height > high) {
                gap.highest_negative = Some((height, point));
            }
        }
        gap
    }

    /// `unit`, whose values on `domain` are `sides`, in integers that are as small as can be found.
    pub fn unit(&self, domain: &Domain, unit: &SignumUnit, sides: &Target) -> SignumUnit {
        let with = |v, b| SignumUnit::new(unit.w.clone(), v, b);
        if let Ok(side) = sides.iter().all_equal_value() {
            return with(vec![0.into(); domain.d()], if side { 1 } else { -1 }.into());
        }
        let mut v = in_lowest_terms(unit.v.iter().chain([&unit.b]));
        let b = v.pop().expect("the bias was put last");
        // The few points that have barred a rounding bar most of the next.
        let mut obstacles = Vec::new();
        let rounded = first_rounding(&v, |v| {
            let span = v.iter().zip(&self.reach).map(|(v, x)| v.abs() * x);
            let clearance = CLEARANCE * span.sum::<f64>();
            self.gap(v, sides, obstacles.iter().copied())
                .room(clearance)?;
            let gap = self.gap(v, sides, 0..domain.m());
            obstacles.extend(gap.ends());
            let ([least, most], v) = (gap.room(clearance)?, exactly(v)?);
            let at_origin = dot(&over_common_denominator(&v).0, &self.origin);
            let height = |offset: f64| Some(IBig::try_from(offset).ok()? + &at_origin);
            let threshold = roundest(height(least)?, height(most)?);
            Some(with(v, Rational::integer(-threshold)))
        });
        rounded
            .filter(|rounded| rounded.sides(domain).is_ok_and(|found| found == *sides))
            .unwrap_or_else(|| with(v, b))
    }
}

impl SignumNetwork {
    /// A network of the same class with the same signs on `domain`, in small integers. Each unit
    /// keeps its values there. The result is checked in exact numbers.
    pub fn simplified(&self, domain: &Domain) -> Result<Self> {
        let (rounder, mut network) = (Rounder::new(domain), self.clone());
        for unit in &mut network.units {
            *unit = rounder.unit(domain, unit, &unit.sides(domain)?);
        }
        network.with_small_weights(domain)
    }

    /// [`Self::simplified`] for the output alone. A unit that it does not need gets the weight 0.
    #[doc(hidden)]
    pub fn with_small_weights(self, domain: &Domain) -> Result<Self> {
        if !self.readout().is_weighted_sum() {
            return Ok(self);
        }
        let weights = in_lowest_terms(self.units.iter().map(|unit| &unit.w).chain(self.bias()));
        if weights
            .iter()
            .all(|weight| weight.to_f64().abs() <= SMALL_WEIGHT)
        {
            return Ok(self.with_weights(weights));
        }
        let patterns = self.patterns(domain)?.into_iter().unique().collect_vec();
        let signs_of = |network: &Self| -> Vec<bool> {
            let sign = |pattern: &Vec<bool>| is_positive(&network.value_at(pattern));
            patterns.iter().map(sign).collect()
        };
        let signs = signs_of(&self);
        let has_bias = self.bias().is_some();
        let rounded = first_rounding(&weights, |weights| {
            let is_kept = |(pattern, &sign): (&Vec<bool>, &bool)| {
                // A bias is the weight of a last unit that is always +1.
                let sides = pattern.iter().chain([&true]);
                let term = |(&weight, &side): (&f64, &bool)| if side { weight } else { -weight };
                let sum: f64 = weights.iter().zip(sides).map(term).sum();
                is_positive(&sum) == sign && !(has_bias && sum == 0.0)
            };
            let is_alike = patterns.iter().zip(&signs).all(is_kept);
            is_alike.then(|| exactly(weights))?
        });
        let rounded = rounded.map(|rounded| self.clone().with_weights(rounded));
        Ok(rounded
            .filter(|rounded| signs_of(rounded) == signs)
            .unwrap_or_else(|| self.with_weights(weights)))
    }

    /// The units' weights, and then any bias.
    fn with_weights(self, weights: Vec<Rational>) -> Self {
        let (mut units, mut weights) = (self.units, weights.into_iter());
        for (unit, weight) in units.iter_mut().zip(&mut weights) {
            unit.w = weight;
        }
        match weights.next() {
            Some(bias) => Self::with_bias(units, bias),
            None => Self::new(units),
        }
    }
}

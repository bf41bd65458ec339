//! A domain as text: a list of points, each a list of exact numbers.

use super::builder::DomainBuilder;
use super::points::Domain;
use crate::exact::Rational;
use serde::de::{self, Deserialize, Deserializer, SeqAccess, Visitor};
use serde::ser::{Serialize, Serializer};
use std::fmt::{self, Write};

/// Prints coordinates as [`Rational`] does, in machine words where it can.
struct Speller<'a> {
    domain: &'a Domain,
    /// For each column of short decimals, the factor that makes its denominator 10^places.
    decimals: Vec<Option<(u64, usize)>>,
}

impl<'a> Speller<'a> {
    fn new(domain: &'a Domain) -> Self {
        let decimal = |denominator| {
            let denominator = u64::try_from(denominator).ok()?;
            let places = (0..=u64::MAX.ilog10()).find(|&p| 10u64.pow(p) % denominator == 0)?;
            Some((10u64.pow(places) / denominator, places as usize))
        };
        let decimals = domain.denominators().iter().map(decimal).collect();
        Self { domain, decimals }
    }

    fn write(&self, out: &mut String, point: usize, axis: usize) {
        let short = || {
            let numerator = self.domain.small_numerators()?[point * self.domain.d() + axis];
            let (factor, places) = self.decimals[axis]?;
            let digits = numerator.unsigned_abs().checked_mul(factor)?;
            Some((numerator < 0, digits, places))
        };
        let Some((is_negative, mut digits, mut places)) = short() else {
            write!(out, "{}", self.domain.coordinate(point, axis)).expect("a string takes all");
            return;
        };
        while places > 0 && digits % 10 == 0 {
            (digits, places) = (digits / 10, places - 1);
        }
        if is_negative {
            out.push('-');
        }
        let mut buffer = itoa::Buffer::new();
        let digits = buffer.format(digits);
        let (whole, fraction) = digits.split_at(digits.len().saturating_sub(places));
        out.push_str(if whole.is_empty() { "0" } else { whole });
        if places > 0 {
            out.push('.');
            out.extend(std::iter::repeat_n('0', places - fraction.len()));
            out.push_str(fraction);
        }
    }

    fn line(&self, point: usize) -> String {
        let mut line = String::with_capacity(12 * self.domain.d());
        for axis in 0..self.domain.d() {
            self.write(&mut line, point, axis);
            line.push(',');
        }
        line.pop();
        line
    }
}

impl Domain {
    /// Each point as a line of a table: its exact coordinates between commas.
    pub fn lines(&self) -> impl Iterator<Item = String> + '_ {
        let speller = Speller::new(self);
        (0..self.m()).map(move |point| speller.line(point))
    }
}

struct SpelledPoint(String);

impl Serialize for SpelledPoint {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(self.0.split(','))
    }
}

impl Serialize for Domain {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(self.lines().map(SpelledPoint))
    }
}

struct PointsVisitor;

impl<'de> Visitor<'de> for PointsVisitor {
    type Value = Domain;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a list of points")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut points: A) -> Result<Domain, A::Error> {
        let Some(first) = points.next_element::<Vec<Rational>>()? else {
            return Err(de::Error::invalid_length(0, &self));
        };
        let mut builder = DomainBuilder::new(first.len(), 1).map_err(de::Error::custom)?;
        let mut next = Some(first);
        while let Some(point) = next {
            builder.push_point(&point).map_err(de::Error::custom)?;
            next = points.next_element()?;
        }
        Ok(builder.finish())
    }
}

impl<'de> Deserialize<'de> for Domain {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_seq(PointsVisitor)
    }
}

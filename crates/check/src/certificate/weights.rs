//! Weights on pairs of points, which prove a lower end for every n.
//!
//! A pair is a point labelled +1 and one labelled −1. A unit *covers* a pair if it is right on both
//! points, or in the class `any` if it parts them. A network is wrong on a point of each pair that
//! none of its units covers. So if the pairs weigh T, and no unit covers more than L, then n units
//! miss points that carry at least T − nL. No point carries more than its errors are worth.

use super::loads::{Link, some_unit_covers_more};
use super::reject;
use super::tally::{Places, RowCounts};
use crate::control::Context;
use crate::domain::{Domain, Target};
use crate::error::{Error, Result, quoted, refuse};
use crate::network::Readout;
use hashbrown::HashMap;
use itertools::Itertools;
use std::{fmt, str::FromStr, sync::Arc};

/// A proof of lower ends that a sweep of the hyperplanes can check. A clone shares the pairs.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Weights {
    /// The weight that stands for one error.
    pub scale: u32,
    /// Groups that share no point. Their lower ends add up.
    pub groups: Vec<PairGroup>,
}

/// Weighted pairs, and a limit on what one unit covers of them.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct PairGroup {
    /// No unit covers more weight than this.
    pub load: u64,
    /// The pairs. They are stored as one string, with commas between them.
    #[serde(with = "listed")]
    pub pairs: Arc<[WeightedPair]>,
}

/// Two rows of the domain, counted from 0, and a weight. It reads and prints as `3 17 2500`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WeightedPair {
    /// A row at a point where most rows are labelled +1.
    pub positive: u32,
    /// A row at a point where most rows are labelled −1.
    pub negative: u32,
    /// The pair's weight.
    pub weight: u32,
}

impl fmt::Display for WeightedPair {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {} {}", self.positive, self.negative, self.weight)
    }
}

impl FromStr for WeightedPair {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers = text.split_whitespace().map(str::parse).collect_tuple();
        let Some((Ok(positive), Ok(negative), Ok(weight))) = numbers else {
            refuse!("{} is no pair; write two rows and a weight", quoted(text));
        };
        Ok(Self {
            positive,
            negative,
            weight,
        })
    }
}

/// A result holds many thousands of pairs, which would each take five lines as JSON objects.
mod listed {
    use super::WeightedPair;
    use itertools::Itertools;
    use serde::{Deserialize, Deserializer, Serializer, de::Error};
    use std::sync::Arc;

    pub fn serialize<S: Serializer>(pairs: &[WeightedPair], out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(&pairs.iter().join(","))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(
        input: D,
    ) -> Result<Arc<[WeightedPair]>, D::Error> {
        let text = String::deserialize(input)?;
        let pairs = text.split_terminator(',').map(str::parse);
        pairs.collect::<Result<_, _>>().map_err(D::Error::custom)
    }
}

impl PairGroup {
    /// The errors that the group claims of every network of `n` units.
    #[doc(hidden)]
    pub fn errors(&self, n: usize, scale: u32) -> usize {
        let total: u64 = self.pairs.iter().map(|pair| u64::from(pair.weight)).sum();
        let uncovered = total.saturating_sub(self.load.saturating_mul(n as u64));
        uncovered.div_ceil(u64::from(scale)) as usize
    }
}

/// The point of `row`, where more than half of the rows must have the sign of `label`.
fn point_of(row: u32, label: i8, places: &Places, tally: &RowCounts) -> Result<usize> {
    match places.of_rows.get(row as usize) {
        None => reject!("the weights name row {row}, of {}", places.of_rows.len()),
        Some(&point) if tally.cost(point) > 0 && tally.is_positive(point) == (label > 0) => {
            Ok(point)
        }
        Some(_) => reject!("the weights take row {row} for one labelled {label:+}"),
    }
}

impl Weights {
    /// The errors that the groups claim of every network of `n` units.
    #[doc(hidden)]
    pub fn errors(&self, n: usize) -> usize {
        let groups = self.groups.iter();
        groups.map(|group| group.errors(n, self.scale)).sum()
    }

    /// Checks the weights in exact arithmetic, and returns the lower end that they prove on the
    /// distance from `target` to the networks of `n` units with the output `readout`.
    pub fn check(
        &self,
        domain: &Domain,
        target: &Target,
        readout: Readout,
        n: usize,
    ) -> Result<usize> {
        self.check_within(domain, target, readout, n, &Context::default())
    }

    #[doc(hidden)]
    pub fn check_within(
        &self,
        domain: &Domain,
        target: &Target,
        readout: Readout,
        n: usize,
        context: &Context,
    ) -> Result<usize> {
        target.check_length(domain.m())?;
        if self.scale == 0 {
            reject!("the weights have a scale of 0");
        }
        let places = Places::of(domain);
        let tally = places.tally(target);
        let mut is_used = vec![false; tally.points()];
        for group in &self.groups {
            let (points, links) = self.links(group, &places, &tally)?;
            if points
                .iter()
                .any(|&point| std::mem::replace(&mut is_used[point], true))
            {
                reject!("two groups of the weights share a point");
            }
            let either_way = readout.covers_pairs_either_way();
            let points = places.points.subset(&points);
            if some_unit_covers_more(&points, &links, either_way, group.load, context)? {
                reject!(
                    "a unit bears more of the weights than their stated load of {}",
                    group.load
                );
            }
        }
        Ok(tally.forced_errors() as usize + self.errors(n))
    }

    /// The points of a group, and the pairs at each in terms of their places in that list.
    fn links(
        &self,
        group: &PairGroup,
        places: &Places,
        tally: &RowCounts,
    ) -> Result<(Vec<usize>, Vec<Vec<Link>>)> {
        let (mut points, mut links) = (Vec::new(), Vec::<Vec<Link>>::new());
        let mut listed = HashMap::new();
        for pair in group.pairs.iter() {
            let ends = [
                point_of(pair.positive, 1, places, tally)?,
                point_of(pair.negative, -1, places, tally)?,
            ];
            let [positive, negative] = ends.map(|point| {
                *listed.entry(point).or_insert_with(|| {
                    points.push(point);
                    links.push(Vec::new());
                    points.len() - 1
                })
            });
            let link = Link {
                positive,
                negative,
                weight: pair.weight.into(),
            };
            links[positive].push(link);
            links[negative].push(link);
        }
        for (&point, links) in points.iter().zip(&links) {
            let carried: u64 = links.iter().map(|link| link.weight).sum();
            let worth = u64::from(tally.cost(point)) * u64::from(self.scale);
            if carried > worth {
                reject!(
                    "a point carries a weight of {carried}, and missing it is worth only {worth}"
                );
            }
        }
        Ok((points, links))
    }
}

#[cfg(test)]
mod tests;

//! A domain as results describe it.

use super::verifier::fail;
use crate::control::Context;
use crate::domain::{Domain, Shape};
use crate::error::{Result, refuse};
use crate::limits;
use crate::network::Readout;
use crate::store::sha256;
use crate::theory::Case;
use itertools::Itertools;
use serde::{Deserialize, Deserializer, Serialize, de::Error};
use serde_json::{Value, json};

/// The points of a result.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DomainRecord {
    /// The number of coordinates of a point.
    #[serde(deserialize_with = "size::<{ limits::DIMENSIONS }, _>")]
    pub d: usize,
    /// The number of points.
    #[serde(deserialize_with = "size::<{ limits::POINTS }, _>")]
    pub m: usize,
    /// The family of generated points. Absent for points that were given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shape: Option<Shape>,
    /// The hash of the points, each a line of coordinates parted by commas.
    pub sha256: String,
    /// The names of the coordinates, if they were given.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub columns: Vec<String>,
    /// How many rows repeated an earlier point and were left out.
    #[serde(default)]
    pub merged_rows: usize,
    /// The incomplete rows that were left out, counted from 1 below the header.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub dropped_rows: Vec<usize>,
    /// The coordinates. Absent for a large generated domain, which the seed gives again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub points: Option<Domain>,
}

/// Pages and figures put d and m into the formulas without verifying the result.
fn size<'de, const MOST: usize, D: Deserializer<'de>>(
    input: D,
) -> std::result::Result<usize, D::Error> {
    match usize::deserialize(input)? {
        size if (1..=MOST).contains(&size) => Ok(size),
        size => Err(D::Error::custom(format!(
            "a domain's size {size} is not from 1 to {MOST}"
        ))),
    }
}

/// A domain, with its description for the result.
#[derive(Clone, Debug)]
pub struct DescribedDomain {
    pub domain: Domain,
    pub record: DomainRecord,
}

impl DescribedDomain {
    pub fn new(domain: Domain, shape: Option<Shape>) -> Self {
        Self::with_hash(sha256(domain.lines()), domain, shape)
    }

    /// As [`Self::new`]. Hashing the largest domains takes seconds, which a stop cuts short.
    pub fn within(domain: Domain, shape: Option<Shape>, context: &Context) -> Result<Self> {
        let lines = domain.lines().enumerate();
        let until_stopped = lines.take_while(|(index, _)| index % 256 > 0 || !context.stopped());
        let hash = sha256(until_stopped.map(|(_, line)| line));
        context.check()?;
        Ok(Self::with_hash(hash, domain, shape))
    }

    fn with_hash(sha256: String, domain: Domain, shape: Option<Shape>) -> Self {
        let is_small =
            domain.m() <= limits::LISTED_POINTS && domain.m() * domain.d() <= limits::COORDINATES;
        let record = DomainRecord {
            d: domain.d(),
            m: domain.m(),
            shape,
            sha256,
            columns: Vec::new(),
            merged_rows: 0,
            dropped_rows: Vec::new(),
            points: (shape.is_none() || is_small).then(|| domain.clone()),
        };
        Self { domain, record }
    }

    pub fn generate(shape: Shape, d: usize, m: usize, seed: u64) -> Result<Self> {
        Ok(Self::new(Domain::generate(shape, d, m, seed)?, Some(shape)))
    }
}

impl DomainRecord {
    /// The domain again, from its points or else from the seed.
    pub fn domain(&self, seed: u64) -> Result<Domain> {
        match (&self.points, self.shape) {
            (Some(points), _) => Ok(points.clone()),
            (None, Some(shape)) => Domain::generate(shape, self.d, self.m, seed),
            (None, None) => refuse!(
                "the result has neither points nor a shape; use the file as lbexplore wrote it"
            ),
        }
    }

    pub(crate) fn label(&self) -> String {
        let origin = match self.shape {
            Some(shape) => shape.to_string(),
            None => {
                let digits = self.sha256.chars().filter(char::is_ascii_hexdigit);
                format!("points-{}", digits.take(8).join(""))
            }
        };
        format!("{origin}-d{}-m{}", self.d, self.m)
    }

    /// The name of a coordinate, from 0.
    pub(crate) fn column(&self, axis: usize) -> String {
        let given = self.columns.get(axis).cloned();
        given.unwrap_or_else(|| format!("x{}", axis + 1))
    }

    pub(crate) fn case(&self, n: usize, readout: Readout) -> Case {
        Case {
            d: self.d as u64,
            m: self.m as u64,
            n: n as u64,
            readout,
        }
    }

    /// The first cells of a row of `summary.csv`.
    pub(crate) fn cells(&self) -> Value {
        let origin = self.shape.map_or("file".into(), |shape| shape.to_string());
        json!({"domain": origin, "d": self.d, "m": self.m})
    }

    /// The domain, if it agrees with its hash and with its seed.
    pub(crate) fn verified(&self, seed: u64) -> Result<Domain> {
        let DescribedDomain { domain, record } =
            DescribedDomain::new(self.domain(seed)?, self.shape);
        if (record.d, record.m, &record.sha256) != (self.d, self.m, &self.sha256) {
            fail!("the points do not match the domain's size and hash");
        }
        // With no points listed, the domain came from the seed just now.
        let Some(shape) = self.shape.filter(|_| self.points.is_some()) else {
            return Ok(domain);
        };
        let generated = DescribedDomain::generate(shape, self.d, self.m, seed)?;
        if generated.record.sha256 != self.sha256 {
            fail!("the points are not those of the {shape} domain with seed {seed}");
        }
        Ok(generated.domain)
    }

    /// The numbers in the user's table, from 1, of `points`, which must ascend.
    pub(crate) fn row_numbers(&self, points: impl Iterator<Item = usize>) -> Vec<usize> {
        let mut skipped = 0;
        let number = |point: usize| {
            while self
                .dropped_rows
                .get(skipped)
                .is_some_and(|&dropped| dropped <= point + 1 + skipped)
            {
                skipped += 1;
            }
            point + 1 + skipped
        };
        points.map(number).collect()
    }
}

/// A domain in a few words, such as "grid, d = 2, m = 64".
pub fn describe(domain: &DomainRecord) -> String {
    let shape = domain
        .shape
        .map_or(String::new(), |shape| format!("{shape}, "));
    format!("{shape}d = {}, m = {}", domain.d, domain.m)
}

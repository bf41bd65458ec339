//! What a run is given: a domain, targets, and perhaps a share of the work.

use crate::domain::{Domain, Shape, Target};
use crate::error::{Error, Result, quoted, refuse};
use crate::exact::Rational;
use crate::input::Labels;
use crate::limits;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use std::{fmt, str::FromStr};

/// The SHA-256 of these lines, each ended by a line feed, in hexadecimal.
pub fn sha256(lines: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    let digest = lines.into_iter().fold(Sha256::new(), |hash, line| {
        hash.chain_update(line).chain_update("\n")
    });
    digest
        .finalize()
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .join("")
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DomainRecord {
    pub d: usize,
    pub m: usize,
    /// Absent for points from a file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shape: Option<Shape>,
    pub sha256: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub columns: Vec<String>,
    /// The rows that repeated an earlier point and were left out.
    #[serde(default)]
    pub merged_rows: usize,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub dropped_rows: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub points: Option<Vec<Vec<Rational>>>,
}

/// A domain, with its description for the result.
#[derive(Clone, Debug)]
pub struct Input {
    pub domain: Domain,
    pub record: DomainRecord,
}

impl Input {
    pub fn new(domain: Domain, shape: Option<Shape>) -> Self {
        let record = DomainRecord {
            d: domain.d(),
            m: domain.m(),
            shape,
            sha256: sha256(domain.points().map(|point| point.iter().join(","))),
            columns: Vec::new(),
            merged_rows: 0,
            dropped_rows: Vec::new(),
            points: (shape.is_none() || domain.m() <= limits::LISTED_POINTS)
                .then(|| domain.points().collect()),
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
            (Some(points), _) => Domain::new(points),
            (None, Some(shape)) => Domain::generate(shape, self.d, self.m, seed),
            (None, None) => refuse!(
                "the result has neither points nor a shape; use the file as lbexplore wrote it"
            ),
        }
    }

    pub fn label(&self) -> String {
        let from_a_file = || {
            format!(
                "points-{}",
                self.sha256
                    .chars()
                    .filter(char::is_ascii_hexdigit)
                    .take(8)
                    .join("")
            )
        };
        format!(
            "{}-d{}-m{}",
            self.shape
                .map_or_else(from_a_file, |shape| shape.to_string()),
            self.d,
            self.m
        )
    }

    /// The numbers in the user's table, from 1, of `points`, which must ascend.
    pub fn row_numbers(&self, points: impl Iterator<Item = usize>) -> Vec<usize> {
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

/// Where the targets come from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "source", rename_all = "lowercase")]
pub enum Source {
    Random,
    /// The hash covers every target of the file, however many are taken.
    File {
        sha256: String,
        count: usize,
    },
    Label {
        sha256: String,
        #[serde(flatten)]
        labels: Labels,
    },
    Function {
        names: Vec<String>,
    },
}

/// Given targets, and where they came from.
#[derive(Clone, Debug)]
pub struct Targets {
    pub source: Source,
    pub given: Vec<Target>,
}

impl Targets {
    pub fn of_file(given: Vec<Target>) -> Self {
        Self {
            source: Source::File {
                sha256: Self::hash(&given),
                count: given.len(),
            },
            given,
        }
    }

    pub fn of_labels(labels: Labels, target: Target) -> Self {
        Self {
            source: Source::Label {
                sha256: Self::hash([&target]),
                labels,
            },
            given: vec![target],
        }
    }

    pub fn hash<'a>(targets: impl IntoIterator<Item = &'a Target>) -> String {
        sha256(targets.into_iter().map(Target::to_string))
    }
}

impl Source {
    pub fn name(&self, index: usize) -> Option<String> {
        match self {
            Self::Label { labels, .. } => Some(labels.column.clone()),
            Self::Function { names } => names.get(index).cloned(),
            Self::Random | Self::File { .. } => None,
        }
    }
}

/// Shard `number` of `count` owns the tasks whose index leaves the remainder `number` − 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shard {
    pub number: usize,
    pub count: usize,
}

impl Shard {
    /// The indices below `tasks` that `shard` owns, which are all of them if there is none.
    pub fn tasks(shard: Option<Self>, tasks: usize) -> impl ExactSizeIterator<Item = usize> {
        let Self { number, count } = shard.unwrap_or(Self {
            number: 1,
            count: 1,
        });
        (number - 1..tasks).step_by(count)
    }

    pub fn label(self) -> String {
        format!("shard-{}-of-{}", self.number, self.count)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text
            .split_once('/')
            .map(|(number, count)| (number.trim().parse(), count.trim().parse()))
        {
            Some((Ok(number), Ok(count)))
                if (1..=count).contains(&number) && count <= limits::SHARDS =>
            {
                Ok(Self { number, count })
            }
            _ => refuse!(
                "{} is not a shard; write I/N with 1 ≤ I ≤ N ≤ {}, as 3/8",
                quoted(text),
                limits::SHARDS
            ),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}/{}", self.number, self.count)
    }
}

crate::exact::stored_as_text!(Shard);

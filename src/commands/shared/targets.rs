//! Targets that are given, not drawn at random.

use super::verifier::{Verifier, fail};
use crate::control::Context;
use crate::domain::{Domain, Named, Target};
use crate::error::Result;
use crate::input::{Labels, read_targets};
use crate::store::sha256;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::path::PathBuf;

/// Where given targets come from, other than a table's column of labels.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Targets {
    /// A file with one target a line.
    File(PathBuf),
    /// Functions on a cube or a grid.
    Functions(Vec<Named>),
    /// Targets in memory.
    Given(Vec<Target>),
}

impl Targets {
    pub(crate) fn read(&self, domain: &Domain, context: &Context) -> Result<GivenTargets> {
        let targets = match self {
            Self::File(path) => GivenTargets::of_list(read_targets(path, domain.m(), context)?),
            Self::Functions(functions) => {
                let names = functions
                    .iter()
                    .map(|function| function.name().into())
                    .collect();
                let given = functions
                    .iter()
                    .map(|function| function.on(domain))
                    .try_collect()?;
                GivenTargets {
                    source: TargetSource::Function { names },
                    given,
                }
            }
            Self::Given(targets) => GivenTargets::of_list(targets.clone()),
        };
        for target in &targets.given {
            target.check_length(domain.m())?;
        }
        Ok(targets)
    }
}

/// Where the targets of a result came from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "source", rename_all = "lowercase")]
#[non_exhaustive]
pub enum TargetSource {
    /// From the seed.
    Random,
    /// From a list of targets, in a file or in memory.
    File {
        /// The hash of every target of the list, however many were taken.
        sha256: String,
        /// The length of the list.
        count: usize,
    },
    /// From a column of labels.
    Label {
        /// The hash of the target.
        sha256: String,
        /// Which value is +1.
        #[serde(flatten)]
        labels: Labels,
    },
    /// From functions with names.
    Function {
        /// One for each target.
        names: Vec<String>,
    },
}

fn hash<'a>(targets: impl IntoIterator<Item = &'a Target>) -> String {
    sha256(targets.into_iter().map(Target::to_string))
}

impl TargetSource {
    pub(crate) fn name(&self, index: usize) -> Option<String> {
        match self {
            Self::Label { labels, .. } => Some(labels.column.clone()),
            Self::Function { names } => names.get(index).cloned(),
            Self::Random | Self::File { .. } => None,
        }
    }

    /// Whether the source holds exactly one target, however many a run takes.
    pub(crate) fn is_single(&self) -> bool {
        match self {
            Self::Random => false,
            Self::File { count, .. } => *count == 1,
            Self::Label { .. } => true,
            Self::Function { names } => names.len() == 1,
        }
    }

    /// Its part of a run's identity.
    pub(crate) fn identity(&self) -> Value {
        match self {
            Self::Random => json!({"source": "random"}),
            Self::File { sha256, count } => {
                json!({"source": "file", "sha256": sha256, "count": count})
            }
            Self::Label { sha256, labels } => json!({
                "source": "label",
                "sha256": sha256,
                "column": labels.column,
                "positive": labels.positive,
                "negative": labels.negative,
            }),
            Self::Function { names } => json!({"source": "function", "names": names}),
        }
    }

    /// Checks the given targets of a result, by index. A list's hash needs the whole list.
    pub(crate) fn verify(
        &self,
        given: &BTreeMap<usize, Target>,
        domain: &Domain,
        verifier: &mut Verifier,
    ) -> Result<()> {
        let is_named = |names: &[String], index: usize, target: &Target| {
            let has_the_name =
                |function: &Named| names.get(index).is_some_and(|name| name == function.name());
            let function = Named::ALL.into_iter().find(has_the_name);
            function
                .is_some_and(|function| function.on(domain).is_ok_and(|values| values == *target))
        };
        let are_right = match self {
            Self::Random => true,
            Self::File { count, .. } if given.len() != *count => {
                verifier.trusted(given.len(), "targets, since the hash is of a longer list");
                true
            }
            Self::File { sha256, .. } | Self::Label { sha256, .. } => {
                given.is_empty() || hash(given.values()) == *sha256
            }
            Self::Function { names } => given
                .iter()
                .all(|(&index, target)| is_named(names, index, target)),
        };
        if !are_right {
            fail!("the targets are not those that the settings name");
        }
        Ok(())
    }
}

/// Given targets, and where they came from.
#[derive(Clone, Debug)]
pub struct GivenTargets {
    pub source: TargetSource,
    pub given: Vec<Target>,
}

impl GivenTargets {
    fn of_list(given: Vec<Target>) -> Self {
        let source = TargetSource::File {
            sha256: hash(&given),
            count: given.len(),
        };
        Self { source, given }
    }

    pub fn of_labels(labels: Labels, target: Target) -> Self {
        let source = TargetSource::Label {
            sha256: hash([&target]),
            labels,
        };
        Self {
            source,
            given: vec![target],
        }
    }

    /// Only the first `samples` of a list of targets.
    pub fn first(mut self, samples: Option<usize>) -> Self {
        if let (TargetSource::File { .. }, Some(samples)) = (&self.source, samples) {
            self.given.truncate(samples);
        }
        self
    }
}

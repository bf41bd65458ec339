//! Finished pieces of work, and which run they belong to.

use super::{Command, CountRow, DomainRecord, Record};
use crate::control::Effort;
use crate::distance::Bracket;
use crate::error::Result;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// One target of a study. Controls are the random labellings of `--against-random`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Slot {
    pub control: bool,
    pub index: usize,
}

/// The unit of work: one target across all n.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    pub slot: Slot,
    pub brackets: Vec<Bracket>,
    pub until: Option<Bracket>,
}

impl Outcome {
    pub fn is_proved(&self) -> bool {
        self.brackets
            .iter()
            .chain(&self.until)
            .all(Bracket::is_proved)
    }
}

/// One line of a journal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Entry {
    /// The effort is absent if a stop may have cut the search short.
    Sample {
        effort: Option<Effort>,
        outcome: Outcome,
    },
    Part {
        n: usize,
        part: usize,
        parts: usize,
        members: u64,
    },
    Row {
        effort: Effort,
        row: Box<CountRow>,
    },
    Trained {
        depth: usize,
        width: usize,
        function: usize,
        error: f64,
    },
}

/// The work that is already finished, and where to hand each new piece.
pub struct Ledger<'a> {
    pub finished: Vec<Entry>,
    pub save: &'a (dyn Fn(&Entry) -> Result<()> + Sync),
}

impl Default for Ledger<'_> {
    fn default() -> Self {
        Self {
            finished: Vec::new(),
            save: &|_| Ok(()),
        }
    }
}

/// What makes a run the same run: everything but the settings that can change as it resumes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Identity(Value);

impl Identity {
    pub fn new(command: Command, settings: &impl Serialize, domain: Option<&DomainRecord>) -> Self {
        let free: &[&str] = match command {
            Command::Explore | Command::Fit | Command::Count => &[
                "samples",
                "against_random",
                "effort",
                "exact",
                "lambda",
                "p",
                "confidence",
            ],
            Command::Train => &["functions"],
            _ => &[],
        };
        let mut fields = json!({"command": command, "points": domain.map(|domain| &domain.sha256)});
        if let Value::Object(settings) = json!(settings) {
            settings
                .into_iter()
                .filter(|(key, _)| !free.contains(&&**key))
                .for_each(|(key, value)| fields[key] = value);
        }
        Self(fields)
    }

    pub fn of_series(members: impl Iterator<Item = Self>) -> Self {
        Self(json!({"list of domains": members.collect_vec()}))
    }

    /// The names of the settings in which two runs differ.
    pub fn differences(&self, other: &Self) -> String {
        differing_keys(&self.0, &other.0)
    }
}

pub(crate) fn differing_keys(a: &Value, b: &Value) -> String {
    if a["command"] != b["command"] {
        return "command".into();
    }
    let keys = [a, b]
        .into_iter()
        .filter_map(Value::as_object)
        .flat_map(|fields| fields.keys());
    keys.unique().filter(|&key| a[key] != b[key]).join(", ")
}

impl Record {
    pub fn identity(&self) -> Identity {
        let command = self.head().command;
        match self {
            Self::Study(study) => Identity::new(command, &study.settings, Some(&study.domain)),
            Self::Count(count) => Identity::new(command, &count.settings, Some(&count.domain)),
            Self::Memorise(result) => {
                Identity::new(command, &result.settings, Some(&result.domain))
            }
            Self::Bounds(result) => Identity::new(command, &result.settings, None),
            Self::Audit(result) => Identity::new(command, &result.settings, None),
            Self::Contrast(result) => Identity::new(command, &result.settings, None),
            Self::Approximate(result) => Identity::new(command, &result.settings, None),
            Self::Train(result) => Identity::new(command, &result.settings, None),
            Self::Cost(result) => Identity::new(command, &result.settings, None),
            Self::Series(series) => Identity::of_series(series.studies.iter().map(Self::identity)),
        }
    }

    /// The journal from which a run would take up this result.
    pub fn entries(&self) -> Vec<Entry> {
        match self {
            Self::Study(study) => {
                let effort = study.head.complete.then_some(study.settings.effort);
                study
                    .outcomes()
                    .into_iter()
                    .map(|outcome| Entry::Sample { effort, outcome })
                    .collect()
            }
            Self::Count(count) => {
                let finished = count.results.iter().filter(|row| row.partial.is_none());
                finished
                    .map(|row| Entry::Row {
                        effort: count.settings.effort,
                        row: Box::new(row.clone()),
                    })
                    .collect()
            }
            Self::Train(train) => {
                let runs = train
                    .results
                    .iter()
                    .flat_map(|row| row.errors.iter().enumerate().map(move |run| (row, run)));
                runs.map(|(row, (function, &error))| Entry::Trained {
                    depth: row.architecture.depth,
                    width: row.architecture.width,
                    function,
                    error,
                })
                .collect()
            }
            _ => Vec::new(),
        }
    }
}

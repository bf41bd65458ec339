//! Settings and results as plain data. `docs/formats.md` describes their JSON.

mod bounds;
mod count;
mod entry;
mod input;
mod lists;
mod read;
mod relu;
mod study;

pub use bounds::*;
pub use count::*;
pub(crate) use entry::differing_keys;
pub use entry::{Entry, Identity, Ledger, Outcome, Slot};
pub use input::{DomainRecord, Input, Shard, Source, Targets, sha256};
pub use lists::{format_list, parse_list};
pub use relu::*;
pub use study::*;

use serde::{Deserialize, Serialize};

/// The version of result files and journals.
pub const FORMAT: u64 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Command {
    Explore,
    Fit,
    Count,
    Bounds,
    Audit,
    #[serde(rename = "relu memorise")]
    Memorise,
    #[serde(rename = "relu contrast")]
    Contrast,
    #[serde(rename = "relu approximate")]
    Approximate,
    #[serde(rename = "relu train")]
    Train,
    #[serde(rename = "relu cost")]
    Cost,
}

/// What may differ between two runs of one command.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Run {
    pub seconds: f64,
    pub threads: usize,
    pub kernel: String,
    pub memory: u64,
}

/// The fields that every result has.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Head {
    pub format: u64,
    pub command: Command,
    pub version: String,
    pub complete: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub run: Option<Run>,
}

impl Head {
    pub fn new(command: Command, complete: bool) -> Self {
        Self {
            format: FORMAT,
            command,
            version: env!("CARGO_PKG_VERSION").into(),
            complete,
            run: None,
        }
    }
}

/// One result for each domain, where `--d`, `--m` or `--domain` is a list.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Series {
    #[serde(flatten)]
    pub head: Head,
    pub studies: Vec<Record>,
}

/// The result of any command.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Record {
    Study(Box<Study>),
    Count(Count),
    Bounds(Bounds),
    Audit(Audit),
    Memorise(Memorise),
    Contrast(Contrast),
    Approximate(Approximate),
    Train(Train),
    Cost(Costs),
    Series(Series),
}

/// Evaluates one expression on whichever kind of result a record holds.
macro_rules! on_any {
    ($record:expr, $result:ident => $expression:expr) => {
        match $record {
            Record::Study($result) => $expression,
            Record::Count($result) => $expression,
            Record::Bounds($result) => $expression,
            Record::Audit($result) => $expression,
            Record::Memorise($result) => $expression,
            Record::Contrast($result) => $expression,
            Record::Approximate($result) => $expression,
            Record::Train($result) => $expression,
            Record::Cost($result) => $expression,
            Record::Series($result) => $expression,
        }
    };
}

impl Record {
    pub fn head(&self) -> &Head {
        on_any!(self, result => &result.head)
    }

    pub fn head_mut(&mut self) -> &mut Head {
        on_any!(self, result => &mut result.head)
    }

    /// The members of a series, or else the result itself.
    pub fn members(&self) -> &[Self] {
        match self {
            Self::Series(series) => &series.studies,
            single => std::slice::from_ref(single),
        }
    }

    pub fn study(&self) -> Option<&Study> {
        if let Self::Study(study) = self {
            Some(study)
        } else {
            None
        }
    }

    pub fn count(&self) -> Option<&Count> {
        if let Self::Count(count) = self {
            Some(count)
        } else {
            None
        }
    }

    /// What tells a member of a series from the others, fit to name a folder.
    pub fn label(&self) -> String {
        match self {
            Self::Study(study) => study.domain.label(),
            Self::Count(count) => count.domain.label(),
            Self::Bounds(bounds) => bounds.settings.label(),
            _ => String::new(),
        }
    }
}

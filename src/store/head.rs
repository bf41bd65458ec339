//! The fields that every result has.

use super::files::from_json;
use crate::error::{Result, refuse};
use serde::{Deserialize, Serialize};

/// The format that this release writes. It reads every format from 1 up to this.
const FORMAT: u64 = 2;

/// What wrote a result, and whether it is whole.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Head {
    /// The version of the result's format. A release refuses one that is newer than its own.
    pub format: u64,
    /// The command, such as `explore` or `relu memorise`.
    pub command: String,
    /// The release that wrote it.
    pub version: String,
    /// False after a stop. What the result holds is valid all the same.
    pub complete: bool,
}

impl Head {
    pub(crate) fn new(command: &str, complete: bool) -> Self {
        Self {
            format: FORMAT,
            command: command.into(),
            version: env!("CARGO_PKG_VERSION").into(),
            complete,
        }
    }

    /// Whether `text` begins as the results do that this release reads.
    pub(super) fn begins(text: &[u8]) -> bool {
        let start = |format| format!(r#"{{"format":{format},"command":""#);
        (1..=FORMAT).any(|format| text.starts_with(start(format).as_bytes()))
    }

    /// The head of the result in `json`. The format is read alone first, since nothing else is
    /// known about a newer one.
    pub(crate) fn of_json(json: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u64,
        }
        let Versioned { format } = from_json(json)?;
        if !(1..=FORMAT).contains(&format) {
            refuse!(
                "this result has format {format}, and this lbexplore reads up to format {FORMAT}; upgrade lbexplore"
            );
        }
        from_json(json)
    }
}

/// What may differ between two runs of one command.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct RunFacts {
    /// The time that it took.
    pub seconds: f64,
    /// Its worker threads.
    pub threads: usize,
    /// The name of the [`Kernel`](crate::Kernel) that it used.
    pub kernel: String,
    /// The bytes that it was allowed.
    pub memory: u64,
    /// What was typed, without the flags that change no result. Absent if it was no command line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub command_line: Option<String>,
}

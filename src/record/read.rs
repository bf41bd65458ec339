//! Reads a result back from its JSON.

use super::{Command, FORMAT, Head, Record, Series};
use crate::error::{Error, Result, refuse};
use serde::Deserialize;
use serde_json::value::RawValue;

fn parsed<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T> {
    serde_json::from_str(text).map_err(|cause| {
        let cause: String = cause.to_string().chars().take(300).collect();
        Error::Input(format!("this is not a whole result of lbexplore ({cause}); give a result.json as it was written"))
    })
}

/// The version is read alone first, since nothing else is known about a newer format.
fn head(text: &str) -> Result<Head> {
    #[derive(Deserialize)]
    struct Version {
        format: u64,
    }
    match parsed::<Version>(text)?.format {
        FORMAT => parsed(text),
        other => refuse!(
            "this result has format {other}, and this lbexplore reads format {FORMAT}; upgrade lbexplore"
        ),
    }
}

fn single(command: Command, text: &str) -> Result<Record> {
    match command {
        Command::Explore | Command::Fit => parsed(text).map(Record::Study),
        Command::Count => parsed(text).map(Record::Count),
        Command::Bounds => parsed(text).map(Record::Bounds),
        Command::Audit => parsed(text).map(Record::Audit),
        Command::Memorise => parsed(text).map(Record::Memorise),
        Command::Contrast => parsed(text).map(Record::Contrast),
        Command::Approximate => parsed(text).map(Record::Approximate),
        Command::Train => parsed(text).map(Record::Train),
        Command::Cost => parsed(text).map(Record::Cost),
    }
}

impl Record {
    pub fn from_json(text: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Members<'a> {
            #[serde(borrow)]
            studies: Option<Vec<&'a RawValue>>,
        }
        let outer = head(text)?;
        let Some(members) = parsed::<Members>(text)?.studies else {
            return single(outer.command, text);
        };
        let member = |member: &RawValue| single(head(member.get())?.command, member.get());
        Ok(Self::Series(Series {
            head: outer,
            studies: members.into_iter().map(member).collect::<Result<_>>()?,
        }))
    }
}

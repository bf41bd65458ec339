//! The result of any command: reading it, and its forms for people and programs.

use super::member::{Member, MemberReader, reader};
use crate::commands;
use crate::commands::shared::Subject;
use crate::error::{Result, quoted, refuse};
use crate::render::{Figure, Page, csv};
use crate::setting::{Setting, Wording};
use crate::store::{Head, Identity, RESULT, RunFacts, StoredWork, from_json, read_result_text};
use itertools::Itertools;
use serde::Deserialize;
use serde_json::value::RawValue;
use std::fmt;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

/// Every command whose results can be read.
const READERS: &[(&str, MemberReader)] = &[
    reader::<commands::explore::Explore>(),
    reader::<commands::fit::Fit>(),
    reader::<commands::count::Count>(),
    reader::<commands::gap::Gap>(),
    reader::<commands::depth::Depth>(),
    reader::<commands::linear::Linear>(),
    reader::<commands::bounds::Bounds>(),
    reader::<commands::audit::Audit>(),
    reader::<commands::memorise::Memorise>(),
    reader::<commands::contrast::Contrast>(),
    reader::<commands::approximate::Approximate>(),
    reader::<commands::train::Train>(),
    reader::<commands::cost::Costs>(),
];

/// What a command gives and a `result.json` holds: one result, or a series with one for each domain.
#[derive(Clone)]
pub struct Record {
    /// At least one, and all of one command.
    pub(super) members: Vec<Arc<dyn Member>>,
    pub(super) run: Option<RunFacts>,
}

fn read_member(json: &str, head: &Head) -> Result<Arc<dyn Member>> {
    match READERS.iter().find(|(name, _)| *name == head.command) {
        Some((_, read)) => read(json),
        None => refuse!(
            "this is a result of {}, which is no command here; upgrade lbexplore",
            quoted(&head.command)
        ),
    }
}

impl Record {
    /// The name of its file in a folder.
    pub const FILE: &str = RESULT;

    /// The result in a file, or in a folder's `result.json`.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let file = if path.is_dir() {
            &path.join(RESULT)
        } else {
            path
        };
        Self::from_json(&read_result_text(file)?).map_err(|error| error.about(file.display()))
    }

    /// Reads what [`Self::to_json`] writes, in this release or an earlier one.
    pub fn from_json(json: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Outline<'a> {
            run: Option<RunFacts>,
            #[serde(borrow)]
            studies: Option<Vec<&'a RawValue>>,
        }
        let head = Head::of_json(json)?;
        let Outline { run, studies } = from_json(json)?;
        let Some(studies) = studies else {
            return Ok(Self {
                members: vec![read_member(json, &head)?],
                run,
            });
        };
        let mut members = Vec::new();
        for study in studies {
            let own = Head::of_json(study.get())?;
            if own.command != head.command {
                refuse!("this series mixes commands; give a result.json as it was written");
            }
            members.push(read_member(study.get(), &own)?);
        }
        if members.is_empty() {
            refuse!("this series has no results; give a result.json as it was written");
        }
        Ok(Self { members, run })
    }

    /// Writes the contents of `result.json`.
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let series = self.is_series().then(|| self.head());
        self.members[0].write_json(&self.members, series.as_ref(), self.run.as_ref(), out)?;
        writeln!(out)
    }

    /// The contents of `result.json`.
    pub fn to_json(&self) -> String {
        let mut json = Vec::new();
        self.write_json(&mut json).expect("memory takes any result");
        String::from_utf8(json).expect("JSON is text")
    }

    /// What wrote it, and whether it is whole.
    pub fn head(&self) -> Head {
        let mut head = self.members[0].heading().0.clone();
        for member in &self.members {
            let own = member.heading().0;
            head.format = head.format.max(own.format);
            head.complete &= own.complete;
        }
        head
    }

    /// The time and the means that it took.
    pub fn run_facts(&self) -> Option<&RunFacts> {
        self.run.as_ref()
    }

    /// Its results, one for each domain. Each command names their type `T`.
    ///
    /// # Panics
    ///
    /// If they are of another type. For a record of an unknown command, use [`Self::try_results`].
    #[track_caller]
    pub fn results<T: 'static>(&self) -> Vec<&T> {
        match self.try_results() {
            Ok(results) => results,
            Err(error) => panic!("{error}"),
        }
    }

    /// Its results, or an error if they are not of type `T`.
    ///
    /// ```
    /// use lbexplore::Runner;
    /// use lbexplore::commands::count::{Count, CountResult};
    /// use lbexplore::commands::{Points, study::Study};
    ///
    /// let record = Runner::new().run(&Count::new(Points::uniform(2, 4), [1]))?;
    /// assert_eq!(record.try_results::<CountResult>()?.len(), 1);
    /// let error = record.try_results::<Study>().unwrap_err().to_string();
    /// assert!(error.contains("count") && error.contains("Study"));
    /// # Ok::<(), lbexplore::Error>(())
    /// ```
    pub fn try_results<T: 'static>(&self) -> Result<Vec<&T>> {
        let outputs = self.members.iter().map(|member| member.output());
        match outputs.map(|output| output.downcast_ref()).collect() {
            Some(results) => Ok(results),
            None => refuse!(
                "the results of {} are not of the type {}; ask for the type that the command names",
                quoted(&self.head().command),
                std::any::type_name::<T>()
            ),
        }
    }

    /// Whether it holds several results.
    pub fn is_series(&self) -> bool {
        self.members.len() > 1
    }

    /// Each result of a series as a record of its own, with the name of its subfolder.
    pub fn parts(&self) -> Vec<(String, Self)> {
        let part = |member: &Arc<dyn Member>| {
            let record = Self {
                members: vec![Arc::clone(member)],
                run: None,
            };
            (member.heading().1.label, record)
        };
        self.members
            .iter()
            .filter(|_| self.is_series())
            .map(part)
            .collect()
    }

    /// The page that the command prints, with settings named in `wording`.
    pub fn text(&self, wording: Wording) -> String {
        self.page(wording).finish()
    }

    pub(super) fn page(&self, wording: Wording) -> Page {
        let mut page = Page::new(wording);
        self.members[0].write(&self.members, &mut page);
        if !self.head().complete {
            page.say("PARTIAL: the run was stopped. What is shown is valid, and the same command with the same `out` goes on.");
        }
        page
    }

    /// The contents of `summary.csv`.
    pub fn summary_csv(&self) -> String {
        let rows = self.members.iter().flat_map(|member| member.rows());
        csv(&rows.collect_vec())
    }

    /// Its figures, the main one first. Those of a series compare its [parts](Self::parts), which
    /// have figures of their own.
    pub fn figures(&self) -> Vec<Figure> {
        let mut figures = self.members[0].figures(&self.members);
        figures.retain(|figure| !figure.is_empty());
        match self.head().complete {
            true => figures,
            false => figures.into_iter().map(Figure::partial).collect(),
        }
    }

    pub(super) fn identity(&self) -> Identity {
        identity_of(self.members.iter().map(|member| member.heading().1))
    }

    /// A series has no journal entries of its own: its parts do.
    pub(super) fn work(&self) -> StoredWork {
        let entries = match &self.members[..] {
            [only] => only.entries(),
            _ => Vec::new(),
        };
        StoredWork {
            identity: self.identity(),
            entries,
        }
    }
}

/// The identity of a run whose results have these subjects.
pub fn identity_of(subjects: impl Iterator<Item = Subject>) -> Identity {
    match subjects.map(|subject| subject.identity).exactly_one() {
        Ok(only) => only,
        Err(several) => Identity::of_series(several),
    }
}

/// The work in the `result.json` of a folder.
pub fn stored_work(folder: &Path) -> Result<StoredWork> {
    Record::load(folder).map(|record| record.work())
}

impl fmt::Display for Record {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text(Setting::as_keyword))
    }
}

impl fmt::Debug for Record {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Record")
            .field("head", &self.head())
            .finish_non_exhaustive()
    }
}

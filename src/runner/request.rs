//! Runs a command, each of its results in its folder.

use super::means::{Runner, facts};
use super::member::{Member, erased};
use super::names::may_write;
use super::publish::write_files;
use super::record::{Record, identity_of, stored_work};
use crate::commands::shared::{Definition, Ledger, Subject};
use crate::control::Context;
use crate::error::Result;
use crate::store::{Folder, Identity, from_json};
use itertools::Itertools;
use serde_json::value::RawValue;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

/// The settings of a command, which a [`Runner`] can run. They are in [`commands`](crate::commands).
pub trait Command: Definition {}

impl<C: Definition> Command for C {}

/// The plan for one result, with its command's type erased.
trait AnyPlan: Send + Sync {
    fn subject(&self) -> Subject;
    fn run(
        &self,
        finished: Vec<Box<RawValue>>,
        folder: Option<&Folder>,
        context: &Context,
    ) -> Result<Arc<dyn Member>>;
}

struct PlanOf<C: Definition>(C::Plan);

impl<C: Definition> AnyPlan for PlanOf<C> {
    fn subject(&self) -> Subject {
        C::subject(&self.0)
    }

    /// A line of the journal that this release cannot read is work to do again.
    fn run(
        &self,
        finished: Vec<Box<RawValue>>,
        folder: Option<&Folder>,
        context: &Context,
    ) -> Result<Arc<dyn Member>> {
        let entries = finished
            .into_iter()
            .filter_map(|entry| from_json(entry.get()).ok());
        let ledger = Ledger::new(entries.collect(), folder);
        C::run(&self.0, &ledger, context).map(erased::<C>)
    }
}

/// A command whose inputs are read and whose settings are checked, from [`Runner::prepare`].
pub struct Request {
    /// At least one. Several make a series.
    plans: Vec<Box<dyn AnyPlan>>,
    command: &'static str,
    command_line: Option<String>,
    started: Instant,
}

impl Request {
    /// Records the line for a shell that repeats this run, for the result and its report.
    pub fn typed_as(self, command_line: String) -> Self {
        Self {
            command_line: Some(command_line),
            ..self
        }
    }

    /// A folder under `results` that a run with more samples or effort finds again, if the work is
    /// of a kind that the command keeps without being asked.
    pub fn default_folder(&self) -> Option<PathBuf> {
        let labels = self
            .plans
            .iter()
            .map(|plan| plan.subject().label)
            .collect_vec();
        let name = self.plans[0].subject().folder?.around(&labels);
        Some(Path::new("results").join(name))
    }

    /// Whether `record` is of this run, so that the two could share a folder.
    pub fn matches(&self, record: &Record) -> bool {
        self.identity() == record.identity()
    }

    /// Refuses a folder that belongs to another run, or in which this one would replace a file that
    /// lbexplore did not write. It changes nothing, and [`Runner::execute`] does it too.
    pub fn check_folder(&self, folder: &Path) -> Result<()> {
        let check = |path: &Path, identity: &Identity, is_series| {
            let may_write = |name: &str| may_write(self.command, is_series, name);
            Folder::check(path, identity, stored_work, may_write)
        };
        let is_series = self.plans.len() > 1;
        check(folder, &self.identity(), is_series)?;
        let parts = self.plans.iter().filter(|_| is_series);
        parts
            .map(|plan| plan.subject())
            .try_for_each(|part| check(&folder.join(&part.label), &part.identity, false))
    }

    fn identity(&self) -> Identity {
        identity_of(self.plans.iter().map(|plan| plan.subject()))
    }

    fn run_one(
        &self,
        plan: &dyn AnyPlan,
        path: Option<&Path>,
        context: &Context,
    ) -> Result<Record> {
        in_folder(path, &plan.subject().identity, |folder, finished| {
            let member = plan.run(finished, folder, context)?;
            self.finish(vec![member], folder, context)
        })
    }

    fn run_series(&self, path: Option<&Path>, context: &Context) -> Result<Record> {
        in_folder(path, &self.identity(), |folder, _| {
            let mut members = Vec::new();
            for plan in &self.plans {
                let label = plan.subject().label;
                context.progress.note(&label);
                // After a stop, thousands of folders with no work in them would take minutes.
                let is_worthwhile =
                    |path: &PathBuf| path.exists() || !context.with_grace().stopped();
                let own_path = path.map(|path| path.join(&label)).filter(is_worthwhile);
                let part = self.run_one(&**plan, own_path.as_deref(), context);
                members.extend(part.map_err(|error| error.about(&label))?.members);
            }
            self.finish(members, folder, context)
        })
    }

    fn finish(
        &self,
        members: Vec<Arc<dyn Member>>,
        folder: Option<&Folder>,
        context: &Context,
    ) -> Result<Record> {
        let record = Record {
            members,
            run: Some(facts(self.started, self.command_line.as_deref(), context)),
        };
        if let Some(folder) = folder {
            write_files(&record, folder, context)?;
        }
        Ok(record)
    }
}

/// Does `work` with the folder claimed, if there is one. A failure leaves no empty folder behind.
fn in_folder(
    path: Option<&Path>,
    identity: &Identity,
    work: impl FnOnce(Option<&Folder>, Vec<Box<RawValue>>) -> Result<Record>,
) -> Result<Record> {
    let Some(path) = path else {
        return work(None, Vec::new());
    };
    let (folder, finished) = Folder::open(path, identity, stored_work)?;
    work(Some(&folder), finished).inspect_err(|_| folder.abandon())
}

impl Runner {
    /// Runs a command in memory.
    pub fn run(&self, command: &impl Command) -> Result<Record> {
        self.execute(&self.prepare(command)?, None)
    }

    /// Runs a command in a folder. It takes up the work that the folder's journal holds, adds to
    /// the journal as it goes, and writes the result and its figures there.
    pub fn run_in(&self, command: &impl Command, folder: impl AsRef<Path>) -> Result<Record> {
        self.execute(&self.prepare(command)?, Some(folder.as_ref()))
    }

    /// The first half of a run: reads the inputs and refuses bad settings. It writes nothing.
    pub fn prepare<C: Command>(&self, command: &C) -> Result<Request> {
        let started = Instant::now();
        let boxed = |plan| Box::new(PlanOf::<C>(plan)) as Box<dyn AnyPlan>;
        let plans = self.within(|context| command.plans(context))?;
        Ok(Request {
            plans: plans.into_iter().map(boxed).collect(),
            command: C::NAME,
            command_line: None,
            started,
        })
    }

    /// The second half of [`Self::run`] or, with a folder, of [`Self::run_in`].
    pub fn execute(&self, request: &Request, folder: Option<&Path>) -> Result<Record> {
        folder.map_or(Ok(()), |folder| request.check_folder(folder))?;
        self.within(|context| match &request.plans[..] {
            [plan] => request.run_one(&**plan, folder, context),
            _ => request.run_series(folder, context),
        })
    }
}

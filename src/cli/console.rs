//! A runner with the common flags, and the terminal that it reports to.

use super::command_line::recorded;
use super::flags::{Common, Flags, Format};
use super::signals::{INTERRUPT, reading_until};
use super::slurm;
use super::terminal::{Reporter, print, printable};
use itertools::Itertools;
use lbexplore::{Progress, Record, Request, Result, Runner, Setting};
use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

pub struct Console {
    pub runner: Runner,
    pub common: Common,
    pub reporter: Arc<Reporter>,
    deadline: Option<Instant>,
}

impl Console {
    /// The time limit counts from here.
    pub fn new(common: &Common) -> Self {
        let reporter = Arc::new(Reporter::new(common.quiet));
        let mut runner = Runner::new();
        let memory = match common.memory {
            Some(memory) => memory.as_u64(),
            None => slurm::default_memory(runner.memory_limit()),
        };
        let deadline = common
            .time_limit
            .and_then(|limit| Instant::now().checked_add(limit));
        if let Some(deadline) = deadline {
            runner = runner.deadline(deadline);
        }
        let runner = runner
            .threads(common.threads.unwrap_or_else(slurm::default_threads))
            .memory(memory)
            .kernel(common.kernel.unwrap_or_default())
            .cancellation(&INTERRUPT)
            .progress(reporter.clone());
        Self {
            runner,
            common: common.clone(),
            reporter,
            deadline,
        }
    }

    pub fn prepare(&self, flags: &dyn Flags) -> Result<Request> {
        reading_until(self.deadline, || flags.prepare(&self.common, &self.runner))
    }

    pub fn load(&self, path: &Path) -> Result<Record> {
        reading_until(self.deadline, || Record::load(path))
    }

    pub fn note(&self, message: &str) {
        self.reporter.note(message);
    }

    pub fn format(&self) -> Format {
        self.common.format.unwrap_or_default()
    }

    /// `arguments` are those that gave the flags.
    pub fn compute(&self, flags: &dyn Flags, arguments: &[OsString]) -> Result<()> {
        let request = self.prepare(flags)?.typed_as(recorded(arguments));
        let folder = self.common.out.clone().or_else(|| request.default_folder());
        let record = self.runner.execute(&request, folder.as_deref())?;
        if flags.takes_standard_output() {
            folder.inspect(|folder| self.note(&whereabouts(&record, folder)));
            return Ok(());
        }
        self.show(&record, folder.as_deref())
    }

    /// Prints a result, and says where its files are.
    pub fn show(&self, record: &Record, folder: Option<&Path>) -> Result<()> {
        self.reporter.clear();
        let wording = Setting::as_flag;
        let whereabouts = folder.map(|folder| whereabouts(record, folder));
        print(|out| match self.format() {
            Format::Table => out.write_all(self.screen(record, whereabouts.as_ref()).as_bytes()),
            Format::Csv => out.write_all(record.summary_csv().as_bytes()),
            Format::Json => record.write_json(out),
            Format::Latex => out.write_all(record.latex(wording, self.common.verbose).as_bytes()),
        })?;
        if !matches!(self.format(), Format::Table) {
            whereabouts.inspect(|whereabouts| self.note(whereabouts));
        }
        Ok(())
    }

    /// The page, and a last line on where there is more.
    fn screen(&self, record: &Record, whereabouts: Option<&String>) -> String {
        let whole = record.verbose_text(Setting::as_flag);
        let page = match self.common.verbose {
            true => whole.clone(),
            false => record.text(Setting::as_flag),
        };
        let more = (page != whole).then(|| "--verbose prints more.".to_owned());
        let last = whereabouts.into_iter().chain(&more).join(" ");
        match self.common.quiet || last.is_empty() {
            true => page,
            false => format!("{page}\n{last}\n"),
        }
    }
}

fn whereabouts(record: &Record, folder: &Path) -> String {
    let report = folder.join(Record::REPORT);
    match report.exists() && !record.figures().is_empty() {
        true => format!(
            "The report is {}.",
            printable(&report.to_string_lossy(), &[])
        ),
        false => format!(
            "The files are in {}.",
            printable(&folder.to_string_lossy(), &[])
        ),
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        self.reporter.clear();
    }
}

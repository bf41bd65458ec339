//! A runner with the common flags, and the terminal that it reports to.

use super::flags::{Common, Flags, Format};
use super::signals::{INTERRUPT, reading_until};
use super::slurm;
use super::terminal::{Reporter, print};
use lbexplore::{Progress, Record, Request, Result, Runner, Setting};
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

    pub fn compute(&self, flags: &dyn Flags) -> Result<()> {
        let request = self.prepare(flags)?;
        let folder = self.common.out.clone().or_else(|| request.default_folder());
        let record = self.runner.execute(&request, folder.as_deref())?;
        if !flags.takes_standard_output() {
            self.show(&record)?;
        }
        if let Some(folder) = folder {
            self.note(&format!("the files are in {}", folder.display()));
        }
        Ok(())
    }

    pub fn show(&self, record: &Record) -> Result<()> {
        self.reporter.clear();
        print(|out| match self.format() {
            Format::Table => out.write_all(record.text(Setting::as_flag).as_bytes()),
            Format::Csv => out.write_all(record.summary_csv().as_bytes()),
            Format::Json => record.write_json(out),
        })
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        self.reporter.clear();
    }
}

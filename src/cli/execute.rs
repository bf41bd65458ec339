//! Runs the jobs of one command, each in its folder.

use super::machine::Machine;
use super::request::Request;
use super::terminal::output_error;
use itertools::Itertools;
use lbexplore::internal::{
    CountSettings, Entry, Folder, Head, Identity, Input, Job, Ledger, Record, Series, list_members,
    write_atomically,
};
use lbexplore::{Error, Result};
use std::io::{self, BufWriter, Write};
use std::path::Path;

fn is_standard_output(path: &Path) -> bool {
    path == Path::new("-")
}

/// Does `work` with the folder claimed, if there is one. A failure leaves no empty folder behind.
fn in_folder<T>(
    path: Option<&Path>,
    identity: &Identity,
    work: impl FnOnce(Option<&Folder>, Vec<Entry>) -> Result<T>,
) -> Result<T> {
    let Some(path) = path else {
        return work(None, Vec::new());
    };
    let (folder, finished) = Folder::open(path, identity)?;
    work(Some(&folder), finished).inspect_err(|_| folder.abandon())
}

impl Machine {
    pub fn execute(&self, request: Request) -> Result<()> {
        let (path, list) = (
            self.out.as_deref().or(request.default_folder.as_deref()),
            request.list.as_deref(),
        );
        let record = match &request.jobs[..] {
            [job] => self.run_job(job, path, list)?,
            jobs => in_folder(path, &request.identity(), |folder, _| {
                self.run_series(jobs, folder)
            })?,
        };
        if !list.is_some_and(is_standard_output) {
            self.show(&record)?;
        }
        if let Some(path) = path {
            self.note(&format!("the files are in {}", path.display()));
        }
        Ok(())
    }

    fn run_job(&self, job: &Job, path: Option<&Path>, list: Option<&Path>) -> Result<Record> {
        in_folder(path, &job.identity(), |folder, mut finished| {
            if let (Job::Count(settings, input), Some(list)) = (job, list) {
                match self.write_members(settings, input, list) {
                    Err(Error::Stopped) => {
                        self.note("stopped before the list of members was whole")
                    }
                    parts => finished.extend(parts?),
                }
            }
            let save = |entry: &Entry| folder.map_or(Ok(()), |folder| folder.append(entry));
            self.finish(
                job.run(
                    &Ledger {
                        finished,
                        save: &save,
                    },
                    &self.context,
                )?,
                folder,
            )
        })
    }

    fn run_series(&self, jobs: &[Job], folder: Option<&Folder>) -> Result<Record> {
        let member = |job: &Job| {
            self.note(&job.label());
            let path = folder.map(|folder| folder.path().join(job.label()));
            let mut record = self
                .run_job(job, path.as_deref(), None)
                .map_err(|error| error.about(job.label()))?;
            record.head_mut().run = None;
            Ok(record)
        };
        let studies: Vec<Record> = jobs.iter().map(member).try_collect::<_, _, Error>()?;
        let head = Head::new(
            studies[0].head().command,
            studies.iter().all(|study| study.head().complete),
        );
        self.finish(Record::Series(Series { head, studies }), folder)
    }

    fn finish(&self, mut record: Record, folder: Option<&Folder>) -> Result<Record> {
        record.head_mut().run = Some(self.facts());
        folder
            .map_or(Ok(()), |folder| self.write_files(&record, folder))
            .map(|()| record)
    }

    fn write_members(
        &self,
        settings: &CountSettings,
        input: &Input,
        path: &Path,
    ) -> Result<Vec<Entry>> {
        let fill = |out: &mut dyn Write, failed: &dyn Fn(io::Error) -> Error| {
            let parts = list_members(settings, input, &self.context, |member| {
                writeln!(out, "{member}").map_err(failed)
            })?;
            out.flush().map(|()| parts).map_err(failed)
        };
        if is_standard_output(path) {
            return fill(&mut BufWriter::new(io::stdout().lock()), &output_error);
        }
        write_atomically(path, |out| {
            fill(out, &|cause| Error::unwritable(path, cause))
        })
    }
}

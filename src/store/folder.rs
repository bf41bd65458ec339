//! A folder that belongs to one run.

use super::files::{RESULT, SUMMARY, TEMPORARY, replace};
use super::head::Head;
use super::identity::Identity;
use super::journal::Journal;
use super::outputs::Outputs;
use crate::error::{Error, Result, refuse};
use serde::Serialize;
use serde_json::value::RawValue;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

const JOURNAL: &str = "journal.log";
/// A disk that cannot take this much is reported before the work.
const PROBE_BYTES: usize = 1 << 20;

/// A locked folder.
pub struct Folder {
    outputs: Outputs,
    journal: Journal,
}

/// Whose a result is, and the journal from which a run would take it up.
pub struct StoredWork {
    pub identity: Identity,
    pub entries: Vec<Box<RawValue>>,
}

/// Reads the result in a folder, which takes a knowledge of the commands.
type WorkReader = fn(&Path) -> Result<StoredWork>;

fn check_owner(path: &Path, owner: &Identity, identity: &Identity) -> Result<()> {
    if owner != identity {
        refuse!(
            "{} holds the results of another run (it differs in: {}); choose another `out`, or remove it",
            path.display(),
            owner.differences(identity)
        );
    }
    Ok(())
}

/// The work in a result that lies in the folder without its journal, if it is this run's.
fn adopted(path: &Path, identity: &Identity, read: WorkReader) -> Result<Vec<Box<RawValue>>> {
    if !path.join(RESULT).exists() && !path.join(SUMMARY).exists() {
        return Ok(Vec::new());
    }
    let Ok(work) = read(path) else {
        let name = if path.join(RESULT).exists() {
            RESULT
        } else {
            SUMMARY
        };
        refuse!(
            "{} is not of this run; move it, or choose another `out`",
            path.join(name).display()
        )
    };
    check_owner(path, &work.identity, identity).map(|()| work.entries)
}

/// Refuses a `result.json` beside this run's journal, unless it is this run's too. One that begins
/// as ours do and cannot be read is damaged, and the journal gives it again.
fn check_result(path: &Path, identity: &Identity, read: WorkReader) -> Result<()> {
    let (file, mut start) = (path.join(RESULT), Vec::new());
    if !file.exists() {
        return Ok(());
    }
    if let Ok(work) = read(path) {
        return check_owner(path, &work.identity, identity);
    }
    File::open(&file)
        .and_then(|file| file.take(100).read_to_end(&mut start))
        .map_err(|cause| Error::unreadable(&file, cause))?;
    if !start.is_empty() && !Head::begins(&start) {
        refuse!(
            "{} is not a result that this lbexplore can read; move it, or choose another `out`",
            file.display()
        );
    }
    Ok(())
}

/// Some file systems take any write, and find that they are full only when it is synced.
fn probe_for_space(path: &Path) -> io::Result<()> {
    let mut probe = tempfile::tempfile_in(path)?;
    probe.write_all(&vec![1; PROBE_BYTES])?;
    probe.sync_data()
}

impl Folder {
    /// Claims the folder for the run with this identity, and returns the work that it already holds.
    /// [`Self::check`] must have passed.
    pub fn open(
        path: &Path,
        identity: &Identity,
        read: WorkReader,
    ) -> Result<(Self, Vec<Box<RawValue>>)> {
        let unwritable = |cause: io::Error| Error::unwritable(path, cause);
        let is_new = fs::metadata(path.join(JOURNAL)).map_or(true, |journal| journal.len() == 0);
        let adopted = if is_new {
            adopted(path, identity, read)?
        } else {
            Vec::new()
        };
        fs::create_dir_all(path).map_err(unwritable)?;
        let (journal, owner, mut entries) = Journal::open(&path.join(JOURNAL))?;
        match owner {
            Some(owner) => check_owner(path, &owner, identity)?,
            None => journal.begin(identity)?,
        }
        adopted.iter().try_for_each(|entry| journal.append(entry))?;
        entries.extend(adopted);
        for file in fs::read_dir(path).map_err(unwritable)?.flatten() {
            if file.file_name().to_string_lossy().starts_with(TEMPORARY) && file.path().is_file() {
                fs::remove_file(file.path()).map_err(unwritable)?;
            }
        }
        probe_for_space(path).map_err(unwritable)?;
        let outputs = Outputs::at(path);
        Ok((Self { outputs, journal }, entries))
    }

    /// Refuses a folder that another run has begun or finished in, and claims nothing.
    pub fn check_free_for(path: &Path, identity: &Identity, read: WorkReader) -> Result<()> {
        match Journal::owner(&path.join(JOURNAL)) {
            Some(owner) => check_owner(path, &owner, identity),
            None => adopted(path, identity, read).map(drop),
        }
    }

    /// Refuses the folder of another run, and one with a foreign journal, result, or file that the
    /// run `may_write`. It changes nothing.
    pub fn check(
        path: &Path,
        identity: &Identity,
        read: WorkReader,
        may_write: impl Fn(&str) -> bool,
    ) -> Result<()> {
        Self::check_free_for(path, identity, read)?;
        Journal::check(&path.join(JOURNAL))?;
        check_result(path, identity, read)?;
        Outputs::at(path).check(may_write)
    }

    pub fn outputs(&self) -> &Outputs {
        &self.outputs
    }

    pub fn append(&self, entry: &impl Serialize) -> Result<()> {
        self.journal.append(entry)
    }

    /// Gives the folder up after a refusal. If it holds nothing, it is left free for any run.
    pub fn abandon(self) {
        let Self { outputs, journal } = self;
        let path = outputs.path();
        let lines = fs::read(path.join(JOURNAL)).map_or(0, |bytes| {
            bytes.iter().filter(|&&byte| byte == b'\n').count()
        });
        if lines == 1 && !path.join(RESULT).exists() {
            // Failing to tidy must not hide the refusal, and a folder with other files stays.
            let _ = fs::remove_file(path.join(JOURNAL)).and_then(|()| fs::remove_dir(path));
        }
        drop(journal);
    }

    /// Writes `result.json`, which [`Self::check`] knows by its contents.
    pub fn write_result(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let path = self.outputs.path().join(RESULT);
        replace(&path, |out| {
            fill(out).map_err(|cause| Error::unwritable(&path, cause))
        })
    }

    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        self.outputs.write(name, bytes)
    }

    pub fn write_json(&self, name: &str, value: &impl Serialize) -> Result<()> {
        let fill = |out: &mut dyn Write| {
            serde_json::to_writer(&mut *out, value)?;
            writeln!(out)
        };
        let unwritable = |cause| Error::unwritable(&self.outputs.path().join(name), cause);
        self.outputs
            .write_with(name, |out| fill(out).map_err(unwritable))
    }
}

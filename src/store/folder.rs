//! A folder that belongs to one run.

use super::files::{RESULT, SUMMARY, TEMPORARY, write_atomically, write_bytes};
use super::identity::Identity;
use super::journal::Journal;
use crate::error::{Error, Result, refuse};
use serde::Serialize;
use serde_json::value::RawValue;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

const JOURNAL: &str = "journal.log";
/// A disk that cannot take this much is reported before the work.
const PROBE_BYTES: usize = 1 << 20;

/// A locked folder.
pub struct Folder {
    path: PathBuf,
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
        refuse!(
            "{} holds a {RESULT} or {SUMMARY} that is not this run's; choose another `out`",
            path.display()
        )
    };
    check_owner(path, &work.identity, identity).map(|()| work.entries)
}

impl Folder {
    /// Claims the folder for the run with this identity, and returns the work that it already holds.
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
            if file.file_name().to_string_lossy().starts_with(TEMPORARY) {
                fs::remove_file(file.path()).map_err(unwritable)?;
            }
        }
        tempfile::tempfile_in(path)
            .and_then(|mut probe| probe.write_all(&vec![1; PROBE_BYTES]))
            .map_err(unwritable)?;
        Ok((
            Self {
                path: path.into(),
                journal,
            },
            entries,
        ))
    }

    /// Refuses a folder that another run has begun or finished in, and claims nothing.
    pub fn check_free_for(path: &Path, identity: &Identity, read: WorkReader) -> Result<()> {
        match Journal::owner(&path.join(JOURNAL)) {
            Some(owner) => check_owner(path, &owner, identity),
            None => adopted(path, identity, read).map(drop),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn append(&self, entry: &impl Serialize) -> Result<()> {
        self.journal.append(entry)
    }

    /// Gives the folder up after a refusal. If it holds nothing, it is left free for any run.
    pub fn abandon(self) {
        let Self { path, journal } = self;
        let lines = fs::read(path.join(JOURNAL)).map_or(0, |bytes| {
            bytes.iter().filter(|&&byte| byte == b'\n').count()
        });
        if lines == 1 && !path.join(RESULT).exists() {
            // Failing to tidy must not hide the refusal, and a folder with other files stays.
            let _ = fs::remove_file(path.join(JOURNAL)).and_then(|()| fs::remove_dir(&path));
        }
        drop(journal);
    }

    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        write_bytes(&self.path.join(name), bytes)
    }

    pub fn write_with(
        &self,
        name: &str,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let path = self.path.join(name);
        write_atomically(&path, |out| {
            fill(out).map_err(|cause| Error::unwritable(&path, cause))
        })
    }

    pub fn write_json(&self, name: &str, value: &impl Serialize) -> Result<()> {
        self.write_with(name, |out| {
            serde_json::to_writer(&mut *out, value)?;
            writeln!(out)
        })
    }
}

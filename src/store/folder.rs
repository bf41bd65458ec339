//! A folder that belongs to one run.

use super::files::{TEMPORARY, read_result, write_atomically, write_bytes};
use super::journal::Journal;
use crate::error::{Error, Result, refuse};
use crate::record::{Entry, Identity};
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub const RESULT: &str = "result.json";
pub const SUMMARY: &str = "summary.csv";
const JOURNAL: &str = "journal.log";
/// A disk that cannot take this much is reported before the work.
const PROBE_BYTES: usize = 1 << 20;

/// A locked folder.
pub struct Folder {
    path: PathBuf,
    journal: Journal,
}

fn check_owner(path: &Path, owner: &Identity, identity: &Identity) -> Result<()> {
    if owner != identity {
        refuse!(
            "{} holds the results of another run (it differs in: {}); choose another --out, or remove it",
            path.display(),
            owner.differences(identity)
        );
    }
    Ok(())
}

/// The work in a result that lies in the folder without its journal, if it is this run's.
fn adopted(path: &Path, identity: &Identity) -> Result<Vec<Entry>> {
    match (path.join(RESULT).exists(), path.join(SUMMARY).exists()) {
        (false, false) => Ok(Vec::new()),
        _ => match read_result(path) {
            Ok(record) => {
                check_owner(path, &record.identity(), identity).map(|()| record.entries())
            }
            Err(_) => {
                refuse!(
                    "{} holds a {RESULT} or {SUMMARY} that is not this run's; choose another --out",
                    path.display()
                )
            }
        },
    }
}

impl Folder {
    /// Claims the folder for the run with this identity, and returns the work that it already holds.
    pub fn open(path: &Path, identity: &Identity) -> Result<(Self, Vec<Entry>)> {
        let unwritable = |cause: io::Error| Error::unwritable(path, cause);
        let is_new = fs::metadata(path.join(JOURNAL)).map_or(true, |journal| journal.len() == 0);
        let adopted = if is_new {
            adopted(path, identity)?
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
    pub fn check_free_for(path: &Path, identity: &Identity) -> Result<()> {
        match Journal::owner(&path.join(JOURNAL)) {
            Some(owner) => check_owner(path, &owner, identity),
            None => adopted(path, identity).map(drop),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn append(&self, entry: &Entry) -> Result<()> {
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

    pub fn write_json(&self, name: &str, value: &impl serde::Serialize) -> Result<()> {
        let path = self.path.join(name);
        write_atomically(&path, |out| {
            let written = serde_json::to_writer(&mut *out, value)
                .map_err(io::Error::from)
                .and_then(|()| writeln!(out));
            written.map_err(|cause| Error::unwritable(&path, cause))
        })
    }
}

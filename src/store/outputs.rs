//! The one way to write a file: whole, and never over one that lbexplore did not write.
//!
//! A hidden register in each folder has the checksum of every file that lbexplore put there. A file
//! that the register lacks, as in a folder of an earlier release, is judged by its signature.

use super::files::replace;
use super::hash::Hashed;
use super::signatures::is_signed;
use crate::error::{Error, Result, verbatim};
use itertools::Itertools;
use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};

/// Each line is a SHA-256, two spaces and a name.
const REGISTER: &str = ".lbexplore-files";

/// Several checksums for one name stand for a replacement that a kill may have cut short.
type Checksums = BTreeMap<String, Vec<String>>;

/// The files of one folder.
pub struct Outputs {
    path: PathBuf,
    checksums: Mutex<Checksums>,
    /// The alternative to moving a file that is in the way.
    remedy: &'static str,
}

/// A name as the register spells it, on one line.
fn spelled(name: &OsStr) -> String {
    name.to_string_lossy().escape_debug().collect()
}

fn checksum(path: &Path) -> io::Result<String> {
    let mut hashed = Hashed::new(io::sink());
    io::copy(&mut File::open(path)?, &mut hashed)?;
    Ok(hashed.finish())
}

/// Takes only the bytes that a file already holds.
struct Comparison {
    held: BufReader<File>,
    differs: bool,
}

impl Write for Comparison {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut held = vec![0; bytes.len()];
        self.differs |= self.held.read_exact(&mut held).is_err() || held != bytes;
        match self.differs {
            true => Err(io::ErrorKind::AlreadyExists.into()),
            false => Ok(bytes.len()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Outputs {
    /// The folder need not exist.
    pub fn at(path: &Path) -> Self {
        let register = fs::read_to_string(path.join(REGISTER)).unwrap_or_default();
        let mut checksums = Checksums::new();
        for (checksum, name) in register.lines().filter_map(|line| line.split_once("  ")) {
            let known = checksums.entry(name.into()).or_default();
            known.push(checksum.into());
        }
        Self {
            path: path.into(),
            checksums: Mutex::new(checksums),
            remedy: "choose another `out`",
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    fn checksums(&self) -> MutexGuard<'_, Checksums> {
        self.checksums.lock().expect("no holder panics")
    }

    /// Whether writing under this name could lose something of the user's.
    fn is_foreign(&self, name: &OsStr) -> Result<bool> {
        let path = self.path.join(name);
        match fs::metadata(&path) {
            Ok(found) if found.is_file() && found.len() > 0 => {}
            found => return Ok(found.is_ok_and(|found| found.is_dir())),
        }
        let known = self.checksums().get(&spelled(name)).cloned();
        let is_ours = match known {
            Some(known) => checksum(&path).map(|found| known.contains(&found)),
            None => is_signed(&path),
        };
        Ok(!is_ours.map_err(|cause| Error::unreadable(&path, cause))?)
    }

    fn refusal(&self, name: &OsStr) -> Error {
        Error::Input(format!(
            "{} would be replaced, and is not as lbexplore wrote it; move it, or {}",
            verbatim(&self.path.join(name).display().to_string()),
            self.remedy
        ))
    }

    /// Refuses a folder with a foreign file among those that the work `may_write`.
    pub fn check(&self, may_write: impl Fn(&str) -> bool) -> Result<()> {
        let files = fs::read_dir(&self.path).into_iter().flatten().flatten();
        for name in files.map(|file| file.file_name()).sorted() {
            if name.to_str().is_some_and(&may_write) && self.is_foreign(&name)? {
                return Err(self.refusal(&name));
            }
        }
        Ok(())
    }

    /// Has `fill` write a file. A foreign one passes only if it already holds those very bytes.
    pub fn write_with<T>(
        &self,
        name: impl AsRef<OsStr>,
        fill: impl FnOnce(&mut dyn Write) -> Result<T>,
    ) -> Result<T> {
        let (name, path) = (name.as_ref(), self.path.join(name.as_ref()));
        if self.is_foreign(name)? {
            return self.compare(name, fill);
        }
        let (value, checksum) = replace(&path, |out| {
            let mut out = io::BufWriter::new(Hashed::new(out));
            let value = fill(&mut out)?;
            let hashed = out.into_inner();
            let hashed = hashed.map_err(|cause| Error::unwritable(&path, cause.error()))?;
            let checksum = hashed.finish();
            // Before the file takes its place, so that it is never there unknown.
            self.register(name, &checksum)?;
            Ok((value, checksum))
        })?;
        self.checksums().insert(spelled(name), vec![checksum]);
        Ok(value)
    }

    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let unwritable = |cause| Error::unwritable(&self.path.join(name), cause);
        self.write_with(name, |out| out.write_all(bytes).map_err(unwritable))
    }

    fn compare<T>(
        &self,
        name: &OsStr,
        fill: impl FnOnce(&mut dyn Write) -> Result<T>,
    ) -> Result<T> {
        let held = File::open(self.path.join(name)).map_err(|_| self.refusal(name))?;
        let mut comparison = Comparison {
            held: BufReader::new(held),
            differs: false,
        };
        let outcome = fill(&mut comparison);
        let is_at_the_end = comparison.held.fill_buf().is_ok_and(<[u8]>::is_empty);
        if comparison.differs || outcome.is_ok() && !is_at_the_end {
            return Err(self.refusal(name));
        }
        outcome
    }

    fn register(&self, name: &OsStr, checksum: &str) -> Result<()> {
        // A device or a pipe keeps nothing, and `/dev/stdout` is a link that may lead to a file.
        let is_stream = fs::metadata(self.path.join(name)).is_ok_and(|found| !found.is_file());
        if is_stream || self.path.starts_with("/dev") || self.path.starts_with("/proc") {
            return Ok(());
        }
        let (path, line) = (
            self.path.join(REGISTER),
            format!("{checksum}  {}\n", spelled(name)),
        );
        let register = File::options().append(true).create(true).open(&path);
        register
            .and_then(|mut register| register.write_all(line.as_bytes()))
            .map_err(|cause| Error::unwritable(&path, cause))
    }

    /// Sorts the register, and drops the checksums of replaced files.
    pub fn tidy(&self) -> Result<()> {
        let (path, checksums) = (self.path.join(REGISTER), self.checksums());
        if checksums.is_empty() {
            return Ok(());
        }
        replace(&path, |out| {
            for (name, known) in checksums.iter() {
                for checksum in known {
                    writeln!(out, "{checksum}  {name}")
                        .map_err(|cause| Error::unwritable(&path, cause))?;
                }
            }
            Ok(())
        })
    }
}

/// [`Outputs::write_with`], for a file that the user named.
pub fn write_atomically<T>(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<T>,
) -> Result<T> {
    let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
        return Err(Error::unwritable(path, "it is a folder"));
    };
    let outputs = Outputs {
        remedy: "give another name",
        ..Outputs::at(folder)
    };
    outputs.write_with(name, fill)
}

//! The journal: a header that says whose it is, then a line for each finished piece of work.
//!
//! A line is a checksum, a space and JSON. A line that is torn or damaged is passed over, and its
//! work is done again.

use super::hash::sha256;
use super::identity::Identity;
use crate::error::{Error, Result, refuse};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::value::RawValue;
use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// The version of the journal itself.
const FORMAT: u64 = 1;
const CHECKSUM_DIGITS: usize = 16;
/// A killed process loses nothing. A machine that loses power loses about this much.
const SYNC_INTERVAL: Duration = Duration::from_secs(10);

#[derive(Serialize, Deserialize)]
struct Header<T> {
    format: u64,
    identity: T,
}

fn line(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).expect("records have only text keys");
    format!("{} {json}\n", &sha256([&json])[..CHECKSUM_DIGITS])
}

fn parse<T: DeserializeOwned>(line: &[u8]) -> Option<T> {
    let (checksum, json) = std::str::from_utf8(line).ok()?.trim_end().split_once(' ')?;
    serde_json::from_str(json)
        .ok()
        .filter(|_| sha256([json])[..CHECKSUM_DIGITS] == *checksum)
}

fn not_a_journal(path: &Path) -> Error {
    Error::Input(format!(
        "{} is not a journal of lbexplore; move it, or choose another `out`",
        path.display()
    ))
}

fn lock_error(path: &Path, cause: TryLockError) -> Error {
    let path = path.display();
    match cause {
        TryLockError::WouldBlock => Error::Input(format!(
            "{path} is in use by a live run; wait for it to end, or choose another `out`"
        )),
        TryLockError::Error(cause) => Error::Failed(format!(
            "cannot lock {path}: {cause}; give `out` a folder on a file system with locks, such as a local disk"
        )),
    }
}

/// An open journal. It holds the folder's lock, which ends with the process.
pub struct Journal {
    path: PathBuf,
    /// With the time of its last sync. It is taken once for each finished piece of work.
    file: Mutex<(File, Instant)>,
}

impl Journal {
    /// Opens or creates the file. The identity is absent if no run has begun in it.
    pub fn open(path: &Path) -> Result<(Self, Option<Identity>, Vec<Box<RawValue>>)> {
        let unwritable = |cause: io::Error| Error::unwritable(path, cause);
        let file = File::options()
            .read(true)
            .append(true)
            .create(true)
            .open(path)
            .map_err(unwritable)?;
        file.try_lock().map_err(|cause| lock_error(path, cause))?;
        let (mut reader, mut text) = (BufReader::new(&file), Vec::new());
        let mut header = None::<Header<Identity>>;
        let mut entries = Vec::new();
        let mut whole_bytes = 0;
        while reader
            .read_until(b'\n', &mut text)
            .map_err(|cause| Error::unreadable(path, cause))?
            > 0
            && text.ends_with(b"\n")
        {
            if whole_bytes == 0 {
                header = parse(&text);
                match &header {
                    Some(header) if header.format == FORMAT => {}
                    Some(Header { format, .. }) => {
                        refuse!("{} has format {format}; upgrade lbexplore", path.display())
                    }
                    None => return Err(not_a_journal(path)),
                }
            } else {
                entries.extend(parse(&text));
            }
            whole_bytes += text.len() as u64;
            text.clear();
        }
        if !text.is_empty() {
            file.set_len(whole_bytes).map_err(unwritable)?;
        }
        let journal = Self {
            path: path.into(),
            file: Mutex::new((file, Instant::now())),
        };
        Ok((journal, header.map(|header| header.identity), entries))
    }

    /// Refuses a file that does not begin as a journal does, which [`Self::open`] could take for a
    /// torn line.
    pub fn check(path: &Path) -> Result<()> {
        const AFTER_CHECKSUM: &[u8] = br#" {"format":"#;
        let (length, mut start) = (CHECKSUM_DIGITS + AFTER_CHECKSUM.len(), Vec::new());
        // What cannot be read cannot be opened either, and is reported then.
        let _ = File::open(path).and_then(|file| file.take(length as u64).read_to_end(&mut start));
        if !start.is_empty() && start.get(CHECKSUM_DIGITS..) != Some(AFTER_CHECKSUM) {
            return Err(not_a_journal(path));
        }
        Ok(())
    }

    /// Whose journal this is, if it is one. It takes no lock.
    pub fn owner(path: &Path) -> Option<Identity> {
        let first = BufReader::new(File::open(path).ok()?)
            .split(b'\n')
            .next()?
            .ok()?;
        parse::<Header<Identity>>(&first).map(|header| header.identity)
    }

    pub fn begin(&self, identity: &Identity) -> Result<()> {
        self.write(&line(&Header {
            format: FORMAT,
            identity,
        }))
    }

    pub fn append(&self, entry: &impl Serialize) -> Result<()> {
        self.write(&line(entry))
    }

    fn write(&self, line: &str) -> Result<()> {
        let (file, synced) = &mut *self.file.lock().expect("no writer panics");
        let mut written = file.write_all(line.as_bytes());
        if synced.elapsed() > SYNC_INTERVAL {
            (written, *synced) = (written.and_then(|()| file.sync_data()), Instant::now());
        }
        written.map_err(|cause| Error::unwritable(&self.path, cause))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_system_without_locks_is_not_taken_for_a_full_one() {
        let cause = TryLockError::Error(io::ErrorKind::Unsupported.into());
        let message = lock_error(Path::new("journal.log"), cause).to_string();
        assert!(message.contains("with locks") && !message.contains("space"));
    }
}

//! Certificates are gathered in a hidden folder, and appear only when they are whole.

use super::names::certificates_at;
use crate::certificate::Certificate;
use crate::error::{Error, Result};
use crate::store::TEMPORARY;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use tempfile::TempDir;

pub struct Staging {
    folder: TempDir,
    out: PathBuf,
    /// Tells the folder of a live run from what a kill left behind.
    _lock: File,
}

fn make_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).map_err(|cause| Error::unwritable(folder, cause))
}

/// Failing to tidy must not stop the work.
fn remove_abandoned(home: &Path, prefix: &str) {
    for entry in fs::read_dir(home).into_iter().flatten().flatten() {
        let is_abandoned = || File::open(entry.path()).is_ok_and(|lock| lock.try_lock().is_ok());
        // An empty one may be of a run that is about to lock it.
        let is_used = || fs::read_dir(entry.path()).is_ok_and(|mut files| files.next().is_some());
        if entry.file_name().to_string_lossy().starts_with(prefix) && is_used() && is_abandoned() {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}

impl Staging {
    /// It lies beside an `out` that is still to be made, so that one rename makes all of it.
    pub fn new(out: &Path) -> Result<Self> {
        let unwritable = |cause| Error::unwritable(out, cause);
        let whole = std::path::absolute(out).map_err(unwritable)?;
        let home = whole.parent().filter(|_| !out.exists()).unwrap_or(&whole);
        make_folder(home)?;
        let prefix = format!("{TEMPORARY}certificates-");
        remove_abandoned(home, &prefix);
        let folder = TempDir::with_prefix_in(prefix, home).map_err(unwritable)?;
        let lock = File::open(folder.path()).map_err(unwritable)?;
        // Where there are no locks, nothing is taken for abandoned either.
        let _ = lock.try_lock();
        Ok(Self {
            folder,
            out: out.into(),
            _lock: lock,
        })
    }

    /// `name` is the path below `out`, with no extension.
    pub fn put(&self, name: &Path, certificate: &Certificate) -> Result<()> {
        let path = self.folder.path().join(name);
        path.parent().into_iter().try_for_each(make_folder)?;
        let write = |(extension, text): (&str, &str)| {
            let mut file = File::create(path.with_extension(extension))?;
            file.write_all(text.as_bytes())?;
            file.sync_all()
        };
        let mut files = Certificate::EXTENSIONS.into_iter().zip(certificate.texts());
        let written: io::Result<()> = files.try_for_each(write);
        written.map_err(|cause| Error::unwritable(&self.out.join(name), cause))
    }

    pub fn publish(self) -> Result<()> {
        let staged = self.folder.path();
        if !self.out.exists() && fs::rename(staged, &self.out).is_ok() {
            return Ok(());
        }
        for from in certificates_at(staged)? {
            let name = from.strip_prefix(staged).expect("it was found there");
            let to = self.out.join(name);
            to.parent().into_iter().try_for_each(make_folder)?;
            // The statement goes first and comes last, so it never stands beside another's proof.
            let _ = fs::remove_file(to.with_extension(Certificate::EXTENSIONS[0]));
            for extension in Certificate::EXTENSIONS.into_iter().rev() {
                let to = to.with_extension(extension);
                fs::rename(from.with_extension(extension), &to)
                    .map_err(|cause| Error::unwritable(&to, cause))?;
            }
        }
        Ok(())
    }
}

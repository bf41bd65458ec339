//! `verify` for certificates: reads their files, and has our own checker follow them.

use crate::certificate::Certificate;
use crate::commands::shared::Verifier;
use crate::control::Context;
use crate::error::{Error, Result, refuse};
use crate::limits;
use itertools::Itertools;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// Checking a file takes up to this many times its size in memory.
const MEMORY_PER_BYTE: f64 = 4.0;

/// The certificates that `path` is one file of, or that it holds at any depth, without extensions.
pub fn certificates_at(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        let stem = path.with_extension("");
        return Ok(Vec::from_iter(
            has_a_certificates_name(path).then_some(stem),
        ));
    }
    let unreadable = |cause| Error::unreadable(path, cause);
    let mut found = Vec::new();
    for entry in fs::read_dir(path).map_err(unreadable)? {
        let entry = entry.map_err(unreadable)?;
        // A link to a folder could lead back here.
        if !entry.file_type().map_err(unreadable)?.is_symlink() || !entry.path().is_dir() {
            found.extend(certificates_at(&entry.path())?);
        }
    }
    Ok(found.into_iter().sorted().dedup().collect())
}

/// `nN-sI`, and one of the three extensions.
fn has_a_certificates_name(path: &Path) -> bool {
    let parts = || {
        let (stem, extension) = path.file_name()?.to_str()?.split_once('.')?;
        let (n, index) = stem.strip_prefix('n')?.split_once("-s")?;
        Some((
            n.parse::<u64>().ok()?,
            index.parse::<u64>().ok()?,
            extension,
        ))
    };
    parts().is_some_and(|(_, _, extension)| Certificate::EXTENSIONS.contains(&extension))
}

fn read(path: &Path, context: &Context) -> Result<String> {
    let unreadable = |cause| Error::unreadable(path, cause);
    let file = File::open(path).map_err(unreadable)?;
    let bytes = file.metadata().map_err(unreadable)?.len();
    if bytes > limits::CERTIFICATE_BYTES {
        refuse!(
            "{} is larger than {} GiB; check it with VeriPB",
            path.display(),
            limits::CERTIFICATE_BYTES >> 30
        );
    }
    let what = format!("checking {}", path.display());
    context.reserve(
        bytes as f64 * MEMORY_PER_BYTE,
        &what,
        "check it with VeriPB",
    )?;
    io::read_to_string(file.take(limits::CERTIFICATE_BYTES)).map_err(unreadable)
}

pub fn check_files(certificates: &[PathBuf], verifier: &mut Verifier) -> Result<()> {
    let (context, mut known) = (verifier.context, None);
    context.progress.begin("certificates", certificates.len());
    for path in certificates {
        let text = |extension| read(&path.with_extension(extension), context);
        let [json, opb, pbp] = Certificate::EXTENSIONS.map(text);
        let certificate = Certificate {
            json: json?,
            opb: opb?,
            pbp: pbp?,
        };
        let checked = certificate.check(&mut known, context);
        checked.map_err(|error| error.about(path.display()))?;
        context.progress.advance();
    }
    let count = certificates.len();
    verifier.checked(count, "certificates: their units, their rows and each step");
    verifier.trusted(
        count,
        "sets of points and labels, which only the result can confirm",
    );
    Ok(())
}

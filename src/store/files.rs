//! Whole files: written so that no reader ever sees half of one.

use crate::error::{Error, Result, refuse};
use crate::limits;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::Path;

pub const RESULT: &str = "result.json";
pub const SUMMARY: &str = "summary.csv";
/// The start of every temporary name.
pub const TEMPORARY: &str = ".lbexplore-partial-";

/// Has `write` fill a temporary file, which then takes the place of `path`. On any error the old
/// file stays. A device, a pipe or a link is written through, since a rename would destroy it.
pub(super) fn replace<T>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<T>,
) -> Result<T> {
    let unwritable = |cause: io::Error| Error::unwritable(path, cause);
    let fill = |file: &File| {
        let mut out = BufWriter::new(file);
        write(&mut out).and_then(|value| out.flush().map(|()| value).map_err(unwritable))
    };
    if fs::symlink_metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        return fill(&File::create(path).map_err(unwritable)?);
    }
    let folder = path.parent().unwrap_or(Path::new("."));
    let temporary = tempfile::Builder::new()
        .prefix(TEMPORARY)
        .make_in(folder, |name| File::create_new(name))
        .map_err(unwritable)?;
    let value = fill(temporary.as_file())?;
    temporary.as_file().sync_all().map_err(unwritable)?;
    temporary
        .persist(path)
        .map_err(|failure| unwritable(failure.error))?;
    Ok(value)
}

/// The text of a result file.
pub fn read_result_text(path: &Path) -> Result<String> {
    let file = File::open(path).map_err(|cause| Error::unreadable(path, cause))?;
    if file
        .metadata()
        .is_ok_and(|metadata| metadata.len() > limits::RESULT_BYTES)
    {
        refuse!(
            "{} is larger than {} GiB; split the run by `n`",
            path.display(),
            limits::RESULT_BYTES >> 30
        );
    }
    let decoded = encoding_rs_io::DecodeReaderBytesBuilder::new()
        .strip_bom(true)
        .build(file.take(limits::RESULT_BYTES));
    let mut decoded = BufReader::new(decoded);
    let unreadable = |cause| Error::unreadable(path, cause);
    // Another kind of file is refused before all of it is in memory.
    let start = decoded.fill_buf().map_err(unreadable)?.trim_ascii_start();
    if start.first().is_some_and(|&first| first != b'{') {
        refuse!(
            "{} is not a whole result of lbexplore; give a result.json as it was written",
            path.display()
        );
    }
    io::read_to_string(decoded).map_err(unreadable)
}

/// A result, or a part of one.
pub fn from_json<'a, T: serde::Deserialize<'a>>(json: &'a str) -> Result<T> {
    serde_json::from_str(json).map_err(|cause| {
        Error::Input(format!(
            "this is not a whole result of lbexplore ({:.300}); give a result.json as it was \
             written",
            cause.to_string()
        ))
    })
}

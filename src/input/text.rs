//! Reads users' text files, within the limits.

use crate::error::{Error, Result};
use crate::limits;
use encoding_rs_io::DecodeReaderBytesBuilder;
use itertools::{Either, Itertools};
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

/// Ends the reading as soon as a line or the whole is too long.
struct Bounded<R> {
    source: R,
    line: usize,
    total: u64,
}

impl<R: Read> Read for Bounded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = buffer.len().min(1 << 16);
        let count = self.source.read(&mut buffer[..most])?;
        let line_end = buffer[..count]
            .iter()
            .rposition(|byte| matches!(byte, b'\n' | b'\r'));
        self.line = line_end.map_or(self.line + count, |end| count - end - 1);
        self.total += count as u64;
        let too_large = |what: &str, bytes: u64| {
            io::Error::new(
                io::ErrorKind::FileTooLarge,
                format!("{what} is longer than {} MiB", bytes >> 20),
            )
        };
        if self.line > limits::LINE_BYTES {
            return Err(too_large("a line", limits::LINE_BYTES as u64));
        }
        if self.total > limits::FILE_BYTES {
            return Err(too_large("it", limits::FILE_BYTES));
        }
        Ok(count)
    }
}

/// UTF-8, from that or from UTF-16 with a byte-order mark.
fn decoded(source: impl Read) -> impl BufRead {
    let source = DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(source);
    BufReader::new(Bounded {
        source,
        line: 0,
        total: 0,
    })
}

/// A file, or standard input for `-`.
pub fn open(path: &Path) -> Result<impl Read> {
    if path == Path::new("-") {
        return Ok(Either::Left(io::stdin()));
    }
    let file = std::fs::File::open(path).map(Either::Right);
    file.map_err(|cause| Error::unreadable(path, cause))
}

/// The one refusal for every format that is not read.
pub fn foreign(cause: &str) -> Error {
    Error::Input(format!(
        "{cause}. docs/formats.md has a line that converts each of gzip, xlsx, Parquet, JSON, \
         NumPy, LIBSVM, PLA, Matrix Market and sparse ARFF"
    ))
}

fn reading_error(path: &Path, cause: io::Error) -> Error {
    match cause.kind() {
        io::ErrorKind::InvalidData => foreign("it is not UTF-8 text; save it as UTF-8"),
        io::ErrorKind::FileTooLarge => Error::Input(format!("{cause}; give a smaller file")),
        _ => Error::unreadable(path, cause),
    }
}

/// The lines as they arrive, whichever way they end, each with its number from 1.
pub fn lines(source: impl Read, path: &Path) -> impl Iterator<Item = Result<(usize, String)>> {
    let split_at_returns = |line: String| line.split('\r').map(String::from).collect_vec();
    let lines = decoded(source).lines().map_ok(split_at_returns);
    (1..)
        .zip(lines.flatten_ok())
        .map(|(number, line)| Ok((number, line.map_err(|cause| reading_error(path, cause))?)))
}

/// The text of a file, or of standard input for `-`: UTF-8, or UTF-16 with a byte-order mark.
pub fn read_text(path: &Path) -> Result<String> {
    let read = |source| io::read_to_string(decoded(source)).map_err(|e| reading_error(path, e));
    let text = open(path).and_then(read);
    text.map_err(|error| error.about(path.display()))
}

//! Reads users' text files, within the limits.

use crate::domain::Target;
use crate::error::{Error, Result, refuse};
use crate::limits;
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::{self, Read};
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

/// The text of a file, or of standard input for `-`: UTF-8, or UTF-16 with a byte-order mark.
pub fn read_text(path: &Path) -> Result<String> {
    let source: Box<dyn Read> = if path == Path::new("-") {
        Box::new(io::stdin())
    } else {
        Box::new(std::fs::File::open(path).map_err(|cause| Error::unreadable(path, cause))?)
    };
    let source = DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(source);
    io::read_to_string(Bounded {
        source,
        line: 0,
        total: 0,
    })
    .map_err(|cause| match cause.kind() {
        io::ErrorKind::InvalidData => Error::Input(format!(
            "{} is not UTF-8 text; save it as UTF-8",
            path.display()
        )),
        io::ErrorKind::FileTooLarge => {
            Error::Input(format!("{}: {cause}; give a smaller file", path.display()))
        }
        _ => Error::unreadable(path, cause),
    })
}

/// The targets in a file, or on standard input for `-`, for a domain of m points.
pub fn read_targets(path: &Path, m: usize) -> Result<Vec<Target>> {
    parse_targets(&read_text(path)?, m).map_err(|error| error.about(path.display()))
}

/// The targets of a text that has one on each line, for a domain of m points.
pub fn parse_targets(text: &str, m: usize) -> Result<Vec<Target>> {
    let lines = text
        .lines()
        .flat_map(|line| line.split('\r'))
        .map(|line| line.trim().trim_matches('"'))
        .zip(1..);
    let target = |(line, number): (&str, usize)| {
        let target = line
            .parse::<Target>()
            .and_then(|target| target.check_length(m).map(|()| target));
        target.map_err(|error| error.about(format!("line {number}")))
    };
    let wanted = lines
        .filter(|(line, _)| !line.is_empty())
        .take(limits::SAMPLES + 1);
    let targets: Vec<_> = wanted.map(target).collect::<Result<_>>()?;
    match targets.len() {
        0 => refuse!("there are no targets; write one on each line, as a 0 or 1 for each point"),
        count if count > limits::SAMPLES => {
            refuse!("there are over {} targets; split the file", limits::SAMPLES)
        }
        _ => Ok(targets),
    }
}

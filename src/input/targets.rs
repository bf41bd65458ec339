//! Files with one target on each line.

use super::cells::check_means;
use super::text;
use crate::control::Context;
use crate::domain::Target;
use crate::error::{Result, refuse};
use crate::limits;
use std::io::Read;
use std::path::Path;

/// A target's handle and allocation, and those of its copy in a plan.
const BYTES_BESIDE_BITS: usize = 128;

/// The targets in a file, or on standard input for `-`, for a domain of m points.
pub fn read_targets(path: &Path, m: usize, context: &Context) -> Result<Vec<Target>> {
    let targets = text::open(path).and_then(|source| targets_in(source, path, m, context));
    targets.map_err(|error| error.about(path.display()))
}

/// The targets of a text that has one on each line, for a domain of m points. A line that begins
/// with `#` or `%` is a comment.
#[cfg(any(test, feature = "fuzzing"))]
pub fn parse_targets(text: &str, m: usize) -> Result<Vec<Target>> {
    targets_in(text.as_bytes(), Path::new("-"), m, &Context::default())
}

fn targets_in(source: impl Read, path: &Path, m: usize, context: &Context) -> Result<Vec<Target>> {
    let mut targets = Vec::new();
    for line in text::lines(source, path) {
        let (number, line) = line?;
        check_means(targets.len() * (m / 8 + BYTES_BESIDE_BITS), context)?;
        let line = line.trim().trim_matches('"');
        if line.is_empty() || line.starts_with(['#', '%']) {
            continue;
        }
        if targets.len() == limits::SAMPLES {
            refuse!("there are over {} targets; split the file", limits::SAMPLES);
        }
        let target = line.parse::<Target>();
        let target = target.and_then(|target| target.check_length(m).map(|()| target));
        targets.push(target.map_err(|error| error.about(format!("line {number}")))?);
    }
    if targets.is_empty() {
        refuse!("there are no targets; write one on each line, as a 0 or 1 for each point");
    }
    Ok(targets)
}

//! The output class as a setting.

use crate::error::{Result, refuse};
use crate::network::Readout;
use itertools::Itertools;

/// The classes of a run, from the smallest and without repeats.
pub fn readouts(given: &[Readout]) -> Result<Vec<Readout>> {
    if given.is_empty() {
        refuse!("there is no output class; give `readout` as plain, bias or any");
    }
    Ok(given.iter().copied().sorted().dedup().collect())
}

/// What follows the description of a domain in a title. The plain class needs nothing.
pub fn describe_readout(readout: Readout) -> &'static str {
    match readout {
        Readout::Plain => "",
        Readout::Bias => ", with an output bias",
        Readout::Any => ", with any output",
    }
}

/// How the paper's statements reach a class other than its own.
pub fn carried_over(readout: Readout) -> Option<&'static str> {
    match readout {
        Readout::Plain => None,
        Readout::Bias => {
            Some("A bias is one more unit, so the paper's bounds on the size are read at n + 1.")
        }
        Readout::Any => Some(
            "The paper's bounds on the size, and so Corollary 6.2, say nothing of an arbitrary output.",
        ),
    }
}

//! A folder takes more certificates only of the result that it has some of.

use super::check::read;
use super::names::{certificates_at, has_a_certificates_name, name_of};
use crate::certificate::{Assertion, Certificate, Places};
use crate::commands::study::StatedEnds;
use crate::control::Context;
use crate::error::{Result, refuse};
use crate::store::Outputs;
use itertools::Itertools;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// Refuses `out` if it holds a certificate of none of the lower ends in `parts`, or a foreign file
/// with a certificate's name.
pub fn check(out: &Path, parts: &[(PathBuf, StatedEnds)], context: &Context) -> Result<()> {
    if !out.is_dir() {
        return Ok(());
    }
    let mut unknown = BTreeSet::from_iter(certificates_at(out)?);
    for folder in unknown.iter().filter_map(|path| path.parent()).unique() {
        Outputs::at(folder).check(|name| has_a_certificates_name(name.as_ref()))?;
    }
    for (part, stated) in parts {
        let places = Places::of(&stated.domain);
        for own in &stated.targets {
            for (n, claim) in own.ends.iter().filter_map(|end| Some((end.n, end.claim?))) {
                let path = out.join(part).join(name_of(own.slot, n, claim));
                let statement = path.with_extension(Certificate::EXTENSIONS[0]);
                let expected = || Assertion {
                    readout: stated.readout,
                    claim,
                    points: places.points.clone(),
                    counts: places.tally(&own.target),
                };
                // Without its statement it is what a kill left, and asserts nothing.
                if !statement.exists()
                    || Assertion::of(&read(&statement, context)?).is_ok_and(|it| it == expected())
                {
                    unknown.remove(&path);
                }
            }
        }
    }
    match unknown.first() {
        Some(path) => refuse!(
            "{} is no certificate of this result; choose another `out`, or remove what is there",
            path.display()
        ),
        None => Ok(()),
    }
}

//! Checks a result of any command.

use super::means::Runner;
use super::record::Record;
use crate::commands::shared::{Verified, Verifier, fail};
use crate::control::Context;
use crate::error::{Error, Result};
use crate::setting::Setting;
use itertools::Itertools;

/// A result that cannot even be evaluated has failed the check.
fn as_failure(error: Error) -> Error {
    let lacks_memory = error.settings().contains(&Setting::Memory);
    match error {
        Error::Input(message) if !lacks_memory => Error::Failed(message),
        other => other,
    }
}

/// The results of a series are of one run, and differ in their domain or their class.
pub fn check_series(record: &Record) -> Result<()> {
    let subjects = record.members.iter().map(|member| member.heading().1);
    let subjects = subjects.collect_vec();
    if let Some(twice) = subjects.iter().duplicates_by(|part| &part.identity).next() {
        fail!("the series holds {} twice", twice.label);
    }
    for (first, second) in subjects.iter().tuple_windows() {
        let differs = |name: &&str| !first.identity.shares(&second.identity, name);
        if let Some(name) = ["seed", "n", "shard"].into_iter().find(differs) {
            fail!(
                "{} and {} differ in their {name}, so they are not of one run",
                first.label,
                second.label
            );
        }
    }
    Ok(())
}

fn check(record: &Record, lower: bool, context: &Context) -> Result<Verified> {
    check_series(record)?;
    let mut verifier = Verifier::new(record.head().complete, lower, context);
    for member in &record.members {
        match member.verify(&mut verifier).map_err(as_failure) {
            Err(error) if record.is_series() => return Err(error.about(member.heading().1.label)),
            outcome => outcome?,
        }
    }
    Ok(verifier.verified)
}

impl Runner {
    /// Checks what a result claims, as far as that needs no search: its networks, its summaries
    /// and its floors. The first claim that is wrong gives [`Error::Failed`].
    pub fn verify(&self, record: &Record) -> Result<Verified> {
        self.within(|context| check(record, false, context))
    }

    /// As [`Self::verify`], and also proves the lower ends and counts the sets again. That takes
    /// about as long as the run did.
    pub fn verify_lower(&self, record: &Record) -> Result<Verified> {
        self.within(|context| check(record, true, context))
    }
}

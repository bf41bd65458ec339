//! Checks a saved result. Networks are evaluated by the plain checker, which shares no code with the search.

mod lower;
mod relu;
mod study;

pub(super) use study::networks;

use crate::control::Context;
use crate::domain::Domain;
use crate::error::{Error, Result, refuse};
use crate::record::{DomainRecord, Input, Record};
use serde::Serialize;

/// Returns [`Error::Failed`] with a formatted message.
macro_rules! fail {
    ($($message:tt)*) => {
        return Err($crate::error::Error::Failed(format!($($message)*)))
    };
}
use fail;

/// What was checked and found right.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Verified {
    pub networks: usize,
    /// Absent unless they were proved again.
    pub lower_ends: Option<usize>,
}

/// A result that cannot even be evaluated has failed the check.
fn as_failure(error: Error) -> Error {
    if let Error::Input(message) = error {
        Error::Failed(message)
    } else {
        error
    }
}

/// The domain of a result, if it agrees with its hash and with its seed.
fn domain(record: &DomainRecord, seed: u64) -> Result<Domain> {
    let found = Input::new(record.domain(seed)?, record.shape);
    if (found.record.d, found.record.m, &found.record.sha256)
        != (record.d, record.m, &record.sha256)
    {
        fail!("the points do not match the domain's size and hash");
    }
    if let Some(shape) = record.shape
        && Input::generate(shape, record.d, record.m, seed)?
            .record
            .sha256
            != record.sha256
    {
        fail!("the points are not those of the {shape} domain with seed {seed}");
    }
    Ok(found.domain)
}

/// The first field in which two values differ, as a path.
fn first_difference(stated: &serde_json::Value, found: &serde_json::Value) -> Option<String> {
    use serde_json::Value::{Array, Object};
    match (stated, found) {
        _ if stated == found => None,
        (Object(a), Object(b)) => a.keys().chain(b.keys()).find_map(|key| {
            Some(format!(
                ".{key}{}",
                first_difference(&stated[key], &found[key])?
            ))
        }),
        (Array(a), Array(b)) if a.len() == b.len() => a
            .iter()
            .zip(b)
            .enumerate()
            .find_map(|(index, (a, b))| Some(format!("[{index}]{}", first_difference(a, b)?))),
        _ => Some(format!(
            " is {:.60} and should be {:.60}",
            stated.to_string(),
            found.to_string()
        )),
    }
}

fn agree<T: Serialize + PartialEq>(place: &str, stated: &T, found: &T) -> Result<()> {
    if stated != found {
        let difference = first_difference(&serde_json::json!(stated), &serde_json::json!(found))
            .unwrap_or_default();
        fail!("{place}: {}", difference.trim_start_matches(['.', ' ']));
    }
    Ok(())
}

/// Fails at the first sample or figure that is wrong. `lower` also proves the lower ends again.
pub fn verify(record: &Record, lower: bool, context: &Context) -> Result<Verified> {
    let mut verified = Verified::default();
    for member in record.members() {
        let place = |error: Error| {
            if record.members().len() > 1 {
                error.about(member.label())
            } else {
                error
            }
        };
        let networks = match member {
            Record::Study(result) => {
                study::networks(result).and_then(|count| study::figures(result).map(|()| count))
            }
            Record::Memorise(result) => relu::memorisers(result),
            Record::Contrast(result) => relu::contrast(result),
            Record::Approximate(result) => relu::approximants(result),
            _ => refuse!(
                "this result holds no network; to check it, run its command again and compare"
            ),
        };
        verified.networks += networks.map_err(as_failure).map_err(place)?;
        let lower_ends = match member {
            Record::Study(result) if lower => lower::of_study(result, context),
            Record::Contrast(result) if lower => lower::of_contrast(result, context),
            _ => continue,
        };
        *verified.lower_ends.get_or_insert(0) += lower_ends.map_err(place)?;
    }
    Ok(verified)
}

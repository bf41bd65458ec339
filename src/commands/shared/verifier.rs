//! The means of a command's check: comparisons that name what is wrong, and a tally of the rest.

use super::verified::{Tally, Verified};
use crate::control::Context;
use crate::error::Result;
use serde::Serialize;
use serde_json::{Value, json};

/// Two floats agree if they differ by less than this share of their size.
const TOLERANCE: f64 = 1e-9;

/// Returns [`Error::Failed`] with a formatted message.
macro_rules! fail {
    ($($message:tt)*) => {
        return Err($crate::error::Error::Failed(format!($($message)*)))
    };
}
pub(crate) use fail;

/// One run of `verify`.
pub struct Verifier<'a> {
    /// Whether to repeat the costly work too: lower ends and counts.
    pub lower: bool,
    pub context: &'a Context,
    pub verified: Verified,
}

fn add(tallies: &mut Vec<Tally>, count: usize, what: &str) {
    match tallies.iter_mut().find(|tally| tally.what == what) {
        Some(tally) => tally.count += count,
        None if count > 0 => tallies.push(Tally {
            count,
            what: what.into(),
        }),
        None => {}
    }
}

impl<'a> Verifier<'a> {
    /// `complete` is false for the result of a run that was stopped.
    pub fn new(complete: bool, lower: bool, context: &'a Context) -> Self {
        let verified = Verified {
            complete,
            ..Verified::default()
        };
        Self {
            lower,
            context,
            verified,
        }
    }

    /// Counts networks that were evaluated.
    pub fn networks(&mut self, count: usize) {
        self.verified.networks += count;
    }

    /// Counts lower ends that need no proof, those whose proofs the checker followed, and those that
    /// only the search found again.
    pub fn lower_ends(&mut self, trivial: usize, checked: usize, computed: usize) {
        self.verified.lower_ends_trivial += trivial;
        self.verified.lower_ends_checked += checked;
        self.verified.lower_ends_computed += computed;
        *self.verified.lower_ends.get_or_insert(0) += trivial + checked + computed;
        self.trusted(
            computed,
            "lower ends that rest on the search alone: it found them again, and no checker followed it",
        );
    }

    /// Counts claims that hold. `what` follows their number in the report.
    pub fn checked(&mut self, count: usize, what: &str) {
        add(&mut self.verified.checked, count, what);
    }

    /// Counts claims that were not checked. `what` follows their number, and says how to check them.
    pub fn trusted(&mut self, count: usize, what: &str) {
        add(&mut self.verified.trusted, count, what);
    }
}

fn slack(value: f64) -> f64 {
    TOLERANCE * value.abs() + 1e-14
}

/// The first stated field that is wrong, as a path and its two values.
fn first_difference(stated: &Value, found: &Value) -> Option<String> {
    let is_close = |a: f64, b: f64| (a - b).abs() <= slack(b);
    match (stated, found) {
        (Value::Null, _) => None,
        _ if stated == found => None,
        (Value::Number(a), Value::Number(b))
            if b.is_f64() && is_close(a.as_f64()?, b.as_f64()?) =>
        {
            None
        }
        (Value::Object(fields), Value::Object(_)) => fields.iter().find_map(|(key, value)| {
            Some(format!(".{key}{}", first_difference(value, &found[key])?))
        }),
        (Value::Array(a), Value::Array(b)) if a.len() == b.len() => {
            (0..a.len()).find_map(|index| {
                Some(format!(
                    "[{index}]{}",
                    first_difference(&a[index], &b[index])?
                ))
            })
        }
        _ => Some(format!(
            " is {:.60} and should be {:.60}",
            stated.to_string(),
            found.to_string()
        )),
    }
}

/// Fails unless all that is `stated` is as `found`. An absent field claims nothing, so a result
/// still passes when a later release has more to say.
pub fn agree<T: Serialize + PartialEq>(name: &str, stated: &T, found: &T) -> Result<()> {
    if stated != found
        && let Some(difference) = first_difference(&json!(stated), &json!(found))
    {
        fail!("{name}{difference}");
    }
    Ok(())
}

/// Fails if a claim, such as a floor, is higher than what can be `shown`.
pub fn at_most<T: Serialize + PartialOrd>(name: &str, stated: T, shown: T) -> Result<()> {
    if stated > shown && agree(name, &stated, &shown).is_err() {
        fail!(
            "{name} is {}, and at most {} can be shown",
            json!(stated),
            json!(shown)
        );
    }
    Ok(())
}

/// Fails if a claim, such as a bound on a size, is lower than what can be `shown`.
pub fn at_least<T: Serialize + PartialOrd>(name: &str, stated: T, shown: T) -> Result<()> {
    if stated < shown && agree(name, &stated, &shown).is_err() {
        fail!(
            "{name} is {}, and no less than {} can be shown",
            json!(stated),
            json!(shown)
        );
    }
    Ok(())
}

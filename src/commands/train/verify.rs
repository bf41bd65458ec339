//! `verify` for a training. It keeps no networks, so only what follows from its errors is checked.

use super::result::{TrainResult, architectures};
use crate::commands::shared::{Verifier, agree, at_most, fail};
use crate::error::Result;
use itertools::Itertools;

pub fn verify(result: &TrainResult, verifier: &mut Verifier) -> Result<()> {
    let rows = &result.results;
    result.settings.check()?;
    let functions = rows.first().map_or(0, |row| row.errors.len());
    let has_every_row = rows.is_empty() || rows.len() == architectures(&result.settings).len();
    if !has_every_row || rows.iter().any(|row| row.errors.len() != functions) {
        fail!("the rows are not those that the settings ask for");
    }
    at_most(
        "the number of functions",
        functions,
        result.settings.functions,
    )?;
    let errors_on = |function: usize| rows.iter().map(|row| row.errors[function]).collect();
    let again = TrainResult::new(
        &result.settings,
        &(0..functions).map(errors_on).collect_vec(),
    )?;
    agree("complete", &result.head.complete, &again.head.complete)?;
    agree("mean_square", &result.mean_square, &again.mean_square)?;
    agree("results", rows, &again.results)?;
    verifier.checked(
        rows.len(),
        "rows of means and of the errors of constructed networks",
    );
    verifier.trusted(
        rows.len() * functions,
        "errors of trained networks, which only training again can check",
    );
    Ok(())
}

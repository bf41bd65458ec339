//! `verify` for a training. It keeps no networks, so only what follows from its errors is checked.

use super::result::{Scores, TrainResult, architectures};
use super::run::constructed_error;
use crate::commands::shared::{Verifier, agree, at_most, fail};
use crate::error::Result;
use rayon::prelude::*;

pub fn verify(result: &TrainResult, verifier: &mut Verifier) -> Result<()> {
    let rows = &result.results;
    result.settings.check()?;
    let functions = result.functions();
    let has_every_row = rows.is_empty() || rows.len() == architectures(&result.settings).len();
    if !has_every_row || rows.iter().any(|row| row.errors.len() != functions) {
        fail!("the rows are not those that the settings ask for");
    }
    at_most(
        "the number of functions",
        functions,
        result.settings.functions,
    )?;
    let (protocol, context) = (&result.settings, verifier.context);
    let scores_on = |function: usize| {
        let pairs = rows.par_iter().zip(architectures(protocol));
        let scores = pairs.map(|(row, architecture)| {
            Ok(Scores {
                trained: row.errors[function],
                constructed: constructed_error(protocol, architecture, function, context)?,
            })
        });
        scores.collect::<Result<Vec<_>>>()
    };
    let whole = (0..functions).map(scores_on).collect::<Result<Vec<_>>>()?;
    let again = TrainResult::new(protocol, &whole);
    agree("complete", &result.head.complete, &again.head.complete)?;
    agree("mean_square", &result.mean_square, &again.mean_square)?;
    if result.variance.is_some() {
        agree("variance", &result.variance, &again.variance)?;
    }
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

//! A phase of work that keeps no journal.

use crate::control::{Context, in_order};
use crate::error::{Error, Result};

/// Runs `work` on `0..count` in parallel, as a phase called `what`. A stop leaves the first few.
pub fn until_stopped<T: Send>(
    what: &str,
    count: usize,
    context: &Context,
    work: impl Fn(usize) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    context.progress.begin(what, count);
    let task = |(): &mut (), index: usize| {
        let result = match context.check().and_then(|()| work(index)) {
            Err(Error::Stopped) => return Ok(None),
            result => result?,
        };
        context.progress.advance();
        Ok(Some((index, result)))
    };
    // A later task may have ended before the stop cut an earlier one short.
    let results = in_order(count, || (), task)?.into_iter().enumerate();
    Ok(results
        .map_while(|(place, (index, result))| (place == index).then_some(result))
        .collect())
}

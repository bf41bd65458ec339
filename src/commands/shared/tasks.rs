//! A phase of work that keeps no journal.

use crate::control::{Context, in_order};
use crate::error::Result;

/// Runs `work` on `0..count` in parallel, as a phase called `what`. A stop leaves the first few.
pub fn until_stopped<T: Send>(
    what: &str,
    count: usize,
    context: &Context,
    work: impl Fn(usize) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    context.progress.begin(what, count);
    let task = |(): &mut (), index: usize| {
        if context.stopped() {
            return Ok(None);
        }
        let result = work(index)?;
        context.progress.advance();
        Ok(Some(result))
    };
    in_order(count, || (), task)
}

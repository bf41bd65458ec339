//! Hands out numbered tasks to all threads, in order.

use crate::error::Result;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Runs `work` on `0..count`, with a state from `start` on each thread, until it returns `None`
/// or an error. Returns the results of the tasks that were begun, in order.
///
/// Tasks begin in order and none is abandoned, so an early end keeps the hard tasks with the easy
/// ones. A thread that finds no task left goes back to the pool, and helps with the subtasks of others.
pub fn in_order<State, T: Send>(
    count: usize,
    start: impl Fn() -> State + Sync,
    work: impl Fn(&mut State, usize) -> Result<Option<T>> + Sync,
) -> Result<Vec<T>> {
    let next = AtomicUsize::new(0);
    let worker = |_: rayon::BroadcastContext| {
        let (mut state, mut results) = (start(), Vec::new());
        loop {
            let task = next.fetch_add(1, Ordering::Relaxed);
            match (task < count)
                .then(|| work(&mut state, task))
                .and_then(Result::transpose)
            {
                Some(result) => {
                    if result.is_err() {
                        next.store(count, Ordering::Relaxed);
                    }
                    results.push((task, result));
                }
                None => return results,
            }
        }
    };
    let mut results: Vec<_> = rayon::broadcast(worker).into_iter().flatten().collect();
    results.sort_unstable_by_key(|(task, _)| *task);
    results.into_iter().map(|(_, result)| result).collect()
}

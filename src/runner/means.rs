//! The means of a run: threads, memory, time and somebody to tell.

use super::cancellation::Cancellation;
use crate::control::{Context, Progress};
use crate::error::{Error, Result, refuse};
use crate::limits;
use crate::store::RunFacts;
use lbexplore_search::Kernel;
use std::sync::{Arc, Mutex};
use std::time::Instant;

/// The searches recurse.
const STACK_BYTES: usize = 8 << 20;

/// Runs commands, and saves, merges, verifies and draws their results. Its settings decide whether
/// and when a run ends, never what it finds.
#[derive(Clone, Default)]
pub struct Runner {
    threads: Option<usize>,
    context: Context,
}

/// Counts the items of a phase for a callback.
struct Counted<Callback> {
    /// Its name, the items that are done, and all of them.
    phase: Mutex<(String, usize, usize)>,
    callback: Callback,
}

impl<Callback: Fn(&str, usize, usize) + Send + Sync> Counted<Callback> {
    fn report(&self, change: impl FnOnce(&mut (String, usize, usize))) {
        let mut phase = self.phase.lock().expect("the callback has not panicked");
        change(&mut phase);
        (self.callback)(&phase.0, phase.1, phase.2);
    }
}

impl<Callback: Fn(&str, usize, usize) + Send + Sync> Progress for Counted<Callback> {
    fn begin(&self, what: &str, total: usize) {
        self.report(|phase| *phase = (what.into(), 0, total));
    }

    fn advance(&self) {
        self.report(|(_, done, _)| *done += 1);
    }
}

impl Runner {
    /// A runner on all cores, with half of the memory that the machine allows, and no time limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the number of worker threads.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = Some(threads);
        self
    }

    /// Sets the bytes to stay under. Work that cannot is refused.
    pub fn memory(mut self, bytes: u64) -> Self {
        self.context.memory = bytes;
        self
    }

    /// The bytes that it stays under.
    pub fn memory_limit(&self) -> u64 {
        self.context.memory
    }

    /// Sets the scans to use, in place of the fastest that this CPU has.
    pub fn kernel(mut self, kernel: Kernel) -> Self {
        self.context.vectors = kernel.vectors();
        self
    }

    /// Ends the work at this time, with a valid result that is marked as incomplete.
    pub fn deadline(mut self, deadline: Instant) -> Self {
        self.context.deadline = Some(deadline);
        self
    }

    /// Ends the work when `cancellation` says so. Figures that are not yet drawn are then left out.
    pub fn cancellation(mut self, cancellation: &Cancellation) -> Self {
        self.context.interrupt = Arc::clone(&cancellation.0);
        self
    }

    /// Tells `progress` of each phase, item and note, from the worker threads.
    pub fn progress(mut self, progress: Arc<dyn Progress>) -> Self {
        self.context.progress = progress;
        self
    }

    /// As [`Self::progress`], with a callback that gets the name of the phase, the items that are
    /// done, and the number of all its items.
    pub fn on_progress(
        self,
        callback: impl Fn(&str, usize, usize) + Send + Sync + 'static,
    ) -> Self {
        self.progress(Arc::new(Counted {
            phase: Mutex::default(),
            callback,
        }))
    }

    /// Does `work` in a thread pool of the size asked for.
    pub(super) fn within<T: Send>(
        &self,
        work: impl FnOnce(&Context) -> Result<T> + Send,
    ) -> Result<T> {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let threads = self.threads.unwrap_or_else(cores);
        if !(1..=limits::THREADS).contains(&threads) {
            refuse!(
                "{threads} threads are out of range; give `threads` from 1 to {}",
                limits::THREADS
            );
        }
        let builder = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .stack_size(STACK_BYTES);
        let pool = builder.build().map_err(|cause| {
            Error::Failed(format!(
                "cannot start {threads} threads: {cause}; lower `threads`"
            ))
        })?;
        pool.install(|| work(&self.context))
    }
}

/// The facts of the work that the current pool has done since `started`.
pub fn facts(started: Instant, command_line: Option<&str>, context: &Context) -> RunFacts {
    RunFacts {
        seconds: started.elapsed().as_secs_f64(),
        threads: rayon::current_num_threads(),
        kernel: Kernel::of(context).name().into(),
        memory: context.memory,
        command_line: command_line.map(String::from),
    }
}

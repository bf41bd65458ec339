//! Does the library's work on other threads, while the caller's thread hears signals and shows
//! progress.

use crate::errors::{exception, fault, wording};
use crate::keywords::Keywords;
use lbexplore::{Cancellation, Kernel, Progress, Result, Runner, Setting, reword};
use pyo3::prelude::*;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak, mpsc};
use std::time::{Duration, Instant};

/// How often the caller's thread looks for a signal.
const TICK: Duration = Duration::from_millis(50);
/// How long an interrupt waits for the work to write its partial result. After that the work ends
/// in the background.
const GRACE: Duration = Duration::from_millis(800);

/// How long new work waits for interrupted work, which may still hold its folder.
const PATIENCE: Duration = Duration::from_secs(10);

/// The switch of each run. It is dropped when the run ends.
static RUNS: Mutex<Vec<Weak<Cancellation>>> = Mutex::new(Vec::new());

/// Waits for the interrupted runs to end, and then counts this one as live while the guard is.
fn take_turn(cancellation: Cancellation) -> Arc<Cancellation> {
    let runs = || RUNS.lock().unwrap_or_else(PoisonError::into_inner);
    let is_ending = |run: &Weak<Cancellation>| run.upgrade().is_some_and(|run| run.is_cancelled());
    let started = Instant::now();
    while started.elapsed() < PATIENCE && runs().iter().any(is_ending) {
        std::thread::sleep(TICK);
    }
    let (guard, mut runs) = (Arc::new(cancellation), runs());
    runs.retain(|run| run.strong_count() > 0);
    runs.push(Arc::downgrade(&guard));
    guard
}

/// What the work has said.
#[derive(Default)]
struct News {
    phase: Option<(String, usize, usize)>,
    notes: Vec<String>,
}

#[derive(Default)]
struct Mailbox(Mutex<News>);

impl Mailbox {
    fn news(&self) -> MutexGuard<'_, News> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Hands the news to the Python half's `Display`.
    fn deliver(&self, display: &Bound<'_, PyAny>) -> PyResult<()> {
        let notes = std::mem::take(&mut self.news().notes);
        for note in notes {
            display.call_method1("note", (reword(&note, wording),))?;
        }
        let phase = self.news().phase.clone();
        phase.map_or(Ok(()), |phase| {
            display.call_method1("advance", phase).map(drop)
        })
    }
}

impl Progress for Mailbox {
    fn begin(&self, what: &str, total: usize) {
        self.news().phase = Some((what.into(), 0, total));
    }

    fn advance(&self) {
        if let Some((_, done, _)) = &mut self.news().phase {
            *done += 1;
        }
    }

    fn note(&self, message: &str) {
        self.news().notes.push(message.into());
    }
}

/// Waits for `work` without the GIL, and calls `tick` now and then. An exception from a signal or
/// from `tick` cancels the work.
fn supervise<T: Send + 'static>(
    py: Python<'_>,
    cancellation: &Cancellation,
    tick: impl Fn() -> PyResult<()>,
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> PyResult<T> {
    let (sender, mut receiver) = mpsc::channel();
    std::thread::Builder::new().spawn(move || {
        let outcome =
            catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| Err(fault(panic)));
        // Nobody listens after an interrupt.
        let _ = sender.send(outcome);
    })?;
    let mut wait = |time: Duration| {
        let receiver = &mut receiver;
        py.detach(move || receiver.recv_timeout(time).ok())
    };
    loop {
        let outcome = wait(TICK);
        if let Err(exception) = py.check_signals().and_then(|()| tick()) {
            cancellation.cancel();
            outcome.or_else(|| wait(GRACE));
            return Err(exception);
        }
        if let Some(outcome) = outcome {
            return outcome.map_err(exception);
        }
    }
}

/// Does work that has no progress and no settings.
pub fn quietly<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> PyResult<T> {
    supervise(py, &Cancellation::default(), || Ok(()), work)
}

fn runner_of(keywords: &Keywords) -> PyResult<Runner> {
    let mut runner = Runner::new();
    if let Some(threads) = keywords.take(Setting::Threads)? {
        runner = runner.threads(threads);
    }
    if let Some(memory) = keywords.parsed::<bytesize::ByteSize>(Setting::Memory)? {
        runner = runner.memory(memory.as_u64());
    }
    let kernels = Kernel::available()
        .into_iter()
        .map(|kernel| (kernel.name(), kernel));
    if let Some(kernel) = keywords.choice(Setting::Kernel, kernels)? {
        runner = runner.kernel(kernel);
    }
    if let Some(seconds) = keywords.take::<f64>(Setting::TimeLimit)? {
        if seconds.is_nan() || seconds < 0.0 {
            return Err(Keywords::refusal(
                Setting::TimeLimit,
                "give a number of seconds, from 0",
            ));
        }
        let limit = Duration::try_from_secs_f64(seconds).ok();
        if let Some(deadline) = limit.and_then(|limit| Instant::now().checked_add(limit)) {
            runner = runner.deadline(deadline);
        }
    }
    Ok(runner)
}

/// Does `work` with the runner that the last of the keywords ask for.
pub fn with_runner<T: Send + 'static>(
    keywords: Keywords,
    display: &Bound<'_, PyAny>,
    work: impl FnOnce(Runner) -> Result<T> + Send + 'static,
) -> PyResult<T> {
    let runner = runner_of(&keywords)?;
    keywords.finish()?;
    let (cancellation, mailbox) = (Cancellation::default(), Arc::new(Mailbox::default()));
    let runner = runner.cancellation(&cancellation).progress(mailbox.clone());
    let switch = cancellation.clone();
    let work_in_turn = || {
        let _live = take_turn(switch);
        work(runner)
    };
    supervise(
        display.py(),
        &cancellation,
        || mailbox.deliver(display),
        work_in_turn,
    )
}

//! Turns a signal into a cancellation, and ends a process that cannot heed one.

use super::terminal::{FAILED, INTERRUPTED, complain, tell};
use lbexplore::{Cancellation, Error, Result};
use signal_hook::consts::signal;
use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::{Duration, Instant};

/// After a signal, a run has this long to write its partial result.
const GRACE: Duration = Duration::from_millis(1850);
/// A signal handler may only set a flag, which is looked at this often.
const POLL: Duration = Duration::from_millis(10);

pub static INTERRUPT: LazyLock<Cancellation> = LazyLock::new(Cancellation::default);
static SIGNALLED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub fn was_interrupted() -> bool {
    SIGNALLED.load(Ordering::Relaxed)
}

/// Bit i − 1 is set if signal i is ignored. Only Linux tells this without unsafe code.
fn ignored_signals() -> Option<u128> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status
        .lines()
        .find_map(|line| line.strip_prefix("SigIgn:"))?;
    u128::from_str_radix(mask.trim(), 16).ok()
}

/// A signal that the caller ignores, as `nohup` does SIGHUP, stays ignored.
fn signals_to_catch() -> Vec<c_int> {
    let (mut signals, ignored) = (vec![signal::SIGINT, signal::SIGTERM], ignored_signals());
    #[cfg(unix)]
    signals.extend(ignored.map(|_| signal::SIGHUP));
    signals.retain(|signal| ignored.unwrap_or(0) >> (signal - 1) & 1 == 0);
    signals
}

pub fn catch() -> Result<()> {
    let failed = |cause| Error::Failed(format!("cannot catch signals: {cause}"));
    for signal in signals_to_catch() {
        signal_hook::flag::register(signal, Arc::clone(&SIGNALLED)).map_err(failed)?;
    }
    let watch = || {
        while !was_interrupted() {
            thread::sleep(POLL);
        }
        INTERRUPT.cancel();
        thread::sleep(GRACE);
        tell(
            "interrupted before a result could be written; the same command goes on from the journal",
        );
        std::process::exit(INTERRUPTED.into());
    };
    thread::Builder::new()
        .spawn(watch)
        .map(drop)
        .map_err(failed)
}

/// Does `read`, which writes nothing and may wait on a pipe for ever. The process ends if that
/// goes on well past `deadline`.
pub fn reading_until<T>(deadline: Option<Instant>, read: impl FnOnce() -> T) -> T {
    let Some(deadline) = deadline else {
        return read();
    };
    let (_until_read, ended) = mpsc::channel::<()>();
    thread::spawn(move || {
        let patience = deadline.saturating_duration_since(Instant::now()) + GRACE;
        if ended.recv_timeout(patience) == Err(RecvTimeoutError::Timeout) {
            complain(&Error::Stopped);
            std::process::exit(FAILED.into());
        }
    });
    read()
}

//! Turns a signal into a cancellation.

use super::terminal::{INTERRUPTED, tell};
use lbexplore::{Cancellation, Error, Result};
use std::sync::LazyLock;
use std::time::Duration;

/// After a signal, a run has this long to write its partial result.
const GRACE: Duration = Duration::from_millis(1850);

pub static INTERRUPT: LazyLock<Cancellation> = LazyLock::new(Cancellation::default);

pub fn was_interrupted() -> bool {
    INTERRUPT.is_cancelled()
}

pub fn catch() -> Result<()> {
    let handler = || {
        INTERRUPT.cancel();
        std::thread::sleep(GRACE);
        tell(
            "interrupted before a result could be written; the same command goes on from the journal",
        );
        std::process::exit(INTERRUPTED.into());
    };
    ctrlc::set_handler(handler)
        .map_err(|cause| Error::Failed(format!("cannot catch signals: {cause}")))
}

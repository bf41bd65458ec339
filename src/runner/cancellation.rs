//! Ending a run from outside.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// A switch that ends the work of the runners that hold it or a clone of it. They return a valid
/// result that is marked as incomplete, or [`Error::Stopped`](crate::Error::Stopped) if they have none.
#[derive(Clone, Debug, Default)]
pub struct Cancellation(pub(super) Arc<AtomicBool>);

impl Cancellation {
    /// Asks the work to end. This cannot be taken back.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`Self::cancel`] has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

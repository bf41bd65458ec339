//! What steers a computation without being part of its question: random streams, work budgets,
//! memory, cancellation and progress.

mod effort;
mod memory;
mod stream;
mod workers;

pub use effort::Effort;
pub use stream::{Purpose, Stream};
pub use workers::in_order;

use crate::error::{Error, Result, refuse};
use bytesize::ByteSize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

/// Hears how a run is going.
pub trait Progress: Send + Sync {
    /// A phase of `total` items begins.
    fn begin(&self, _what: &str, _total: usize) {}
    /// One item is done.
    fn advance(&self) {}
    /// A further `share` of an item in hand is done. Before the item's [`Self::advance`], a negative
    /// share takes all of its shares back. Any thread may call it, some tens of times a second.
    fn advance_within(&self, _share: f64) {}
    /// A search begins a round of subtasks, which any threads may share.
    fn round_begins(&self) {}
    /// One subtask of a round is done.
    fn subtask_ends(&self) {}
    /// Something that the user should know now.
    fn note(&self, _message: &str) {}
}

struct Silent;
impl Progress for Silent {}

/// Sets of vector instructions, from the narrowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Vectors {
    Portable,
    Avx2,
    Avx512,
}

/// The means of a run. They decide whether and when it ends, never what it finds.
#[derive(Clone)]
pub struct Context {
    /// The widest vector instructions that a search may use.
    pub vectors: Vectors,
    /// The bytes that the process may hold.
    pub memory: u64,
    /// Set to end the run early.
    pub interrupt: Arc<AtomicBool>,
    /// When to end the run early.
    pub deadline: Option<Instant>,
    /// Where progress goes.
    pub progress: Arc<dyn Progress>,
}

impl Default for Context {
    fn default() -> Self {
        static HALF_OF_MEMORY: LazyLock<u64> =
            LazyLock::new(|| memory::allowed_memory().unwrap_or(u64::MAX) / 2);
        Self {
            vectors: Vectors::Avx512,
            memory: *HALF_OF_MEMORY,
            interrupt: Arc::default(),
            deadline: None,
            progress: Arc::new(Silent),
        }
    }
}

impl Context {
    /// Whether the run has been asked to end. Once true, it stays true.
    pub fn stopped(&self) -> bool {
        self.interrupt.load(Ordering::Relaxed)
            || self
                .deadline
                .is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// For what even a partial result needs: the same means, with a slightly later deadline.
    #[doc(hidden)]
    pub fn with_grace(&self) -> Self {
        const GRACE: Duration = Duration::from_millis(700);
        Self {
            deadline: self
                .deadline
                .and_then(|deadline| deadline.checked_add(GRACE)),
            ..self.clone()
        }
    }

    #[doc(hidden)]
    pub fn check(&self) -> Result<()> {
        if self.stopped() {
            Err(Error::Stopped)
        } else {
            Ok(())
        }
    }

    /// Refuses `what` before it is allocated, unless its `bytes` fit.
    pub fn reserve(&self, bytes: f64, what: &str, remedy: &str) -> Result<()> {
        if bytes > self.memory as f64 {
            let needed = if bytes < 1e18 {
                format!("about {}", ByteSize(bytes as u64))
            } else {
                "over an exabyte".into()
            };
            refuse!(
                "{what} needs {needed} of memory and the limit is {}; raise `memory`, or {remedy}",
                ByteSize(self.memory)
            );
        }
        Ok(())
    }
}

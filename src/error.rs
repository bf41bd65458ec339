//! The one error type.

use std::path::Path;

/// Why an operation gave no result. Messages name the cause and, where there is one, the remedy.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The request or a file is malformed, ambiguous or past a limit.
    #[error("{0}")]
    Input(String),
    /// The request is sound, but would take more work than the effort allows.
    #[error("{0}")]
    OutOfReach(String),
    /// A check failed, or a result could not be saved.
    #[error("{0}")]
    Failed(String),
    /// A signal or a time limit ended the work before it had anything to report.
    #[error("stopped before there was a result")]
    Stopped,
}

/// A result with this crate's [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// The same error, with the place that it is about before its message.
    pub fn about(self, place: impl std::fmt::Display) -> Self {
        match self {
            Self::Input(message) => Self::Input(format!("{place}: {message}")),
            Self::OutOfReach(message) => Self::OutOfReach(format!("{place}: {message}")),
            Self::Failed(message) => Self::Failed(format!("{place}: {message}")),
            Self::Stopped => Self::Stopped,
        }
    }

    pub(crate) fn unreadable(path: &Path, cause: impl std::fmt::Display) -> Self {
        Self::Input(format!(
            "cannot read {}: {cause}; check the path and its permissions",
            path.display()
        ))
    }

    #[doc(hidden)]
    pub fn unwritable(path: &Path, cause: impl std::fmt::Display) -> Self {
        Self::Failed(format!(
            "cannot write {}: {cause}; free some space or choose another place",
            path.display()
        ))
    }
}

/// Returns [`Error::Input`] with a formatted message.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::error::Error::Input(format!($($message)*)))
    };
}
pub(crate) use refuse;

/// Users' text as it may appear in a message: quoted, on one line, and short.
pub(crate) fn quoted(text: &str) -> String {
    const SHOWN: usize = 40;
    let start: String = text.chars().take(SHOWN).collect();
    let rest = if start.len() < text.len() { "…" } else { "" };
    format!("{start:?}{rest}")
}

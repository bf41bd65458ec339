//! The one error type.

use crate::setting::{self, Setting, Wording, reword};
use itertools::Itertools;
use std::fmt::Display;
use std::path::{Path, PathBuf};

/// Why an operation gave no result. Messages name the cause and, where there is one, the remedy.
///
/// ```
/// # mod lbexplore { pub use lbexplore_check::{control::Effort, error::Error, setting::Setting}; }
/// use lbexplore::{Effort, Error, Setting};
///
/// let error = Effort::times(0.0).unwrap_err();
/// assert!(matches!(error, Error::Input(_)));
/// assert_eq!(error.settings(), [Setting::Effort]);
/// assert!(error.to_string().ends_with("give `effort` from 0.001 to 1e9"));
/// assert!(error.worded(Setting::as_flag).ends_with("give --effort from 0.001 to 1e9"));
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The request or a file is malformed, ambiguous or past a limit.
    #[error("{0}")]
    Input(String),
    /// The request is sound, but would take more work than the effort allows.
    #[error("{0}")]
    OutOfReach(String),
    /// A check failed, or the machine did.
    #[error("{0}")]
    Failed(String),
    /// A signal or a time limit ended the work before it had anything to report.
    #[error("stopped before there was a result; let it run for longer")]
    Stopped,
    /// A file could not be read.
    #[error("cannot read {}: {cause}; check the path and its permissions", path.display())]
    Unreadable {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: String,
    },
    /// A file or a folder could not be written.
    #[error("cannot write {}: {cause}; free some space or choose another place", path.display())]
    Unwritable {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        cause: String,
    },
}

/// A result with this crate's [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// The same error, with the place that it is about before its message. An error that names its
    /// file stays as it is.
    pub fn about(self, place: impl Display) -> Self {
        let place = verbatim(&place.to_string());
        match self {
            Self::Input(message) => Self::Input(format!("{place}: {message}")),
            Self::OutOfReach(message) => Self::OutOfReach(format!("{place}: {message}")),
            Self::Failed(message) => Self::Failed(format!("{place}: {message}")),
            Self::Stopped | Self::Unreadable { .. } | Self::Unwritable { .. } => self,
        }
    }

    /// The settings that the cause and the remedy name, each once.
    pub fn settings(&self) -> Vec<Setting> {
        let named = self.message().into_iter().flat_map(setting::named_in);
        named.unique().collect()
    }

    /// The message, with its settings as a face of the library writes them.
    pub fn worded(&self, wording: Wording) -> String {
        match self.message() {
            Some(message) => reword(message, wording),
            None => self.to_string(),
        }
    }

    fn message(&self) -> Option<&str> {
        match self {
            Self::Input(message) | Self::OutOfReach(message) | Self::Failed(message) => {
                Some(message)
            }
            Self::Stopped | Self::Unreadable { .. } | Self::Unwritable { .. } => None,
        }
    }

    /// [`Error::Unreadable`].
    pub fn unreadable(path: &Path, cause: impl Display) -> Self {
        Self::Unreadable {
            path: path.into(),
            cause: cause.to_string(),
        }
    }

    /// [`Error::Unwritable`].
    pub fn unwritable(path: &Path, cause: impl Display) -> Self {
        Self::Unwritable {
            path: path.into(),
            cause: cause.to_string(),
        }
    }
}

/// Returns [`Error::Input`] with a formatted message. It names settings as `setting` describes.
#[macro_export]
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::error::Error::Input(format!($($message)*)))
    };
}
pub use refuse;

/// Users' text with its backticks escaped, so that no part of it is taken for a setting.
pub fn verbatim(text: &str) -> String {
    text.replace('`', "\\`")
}

/// Users' text as it may appear in a message: quoted, on one line, and short.
pub fn quoted(text: &str) -> String {
    const SHOWN: usize = 40;
    let start: String = text.chars().take(SHOWN).collect();
    let rest = if start.len() < text.len() { "…" } else { "" };
    verbatim(&format!("{start:?}{rest}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn users_text_names_no_setting() {
        let message = format!("{} is no column; change `columns`", quoted("`label` `"));
        let error = Error::Input(message).about("`n`.csv");
        assert_eq!(error.settings(), [Setting::Columns]);
        assert_eq!(
            error.worded(Setting::as_flag),
            r#"\`n\`.csv: "\`label\` \`" is no column; change --columns"#
        );
    }
}

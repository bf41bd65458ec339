//! The library's errors as exceptions, with its settings written as keywords.

use lbexplore::{Error, Setting};
use pyo3::exceptions::{
    PyFileNotFoundError, PyOSError, PyRuntimeError, PyTimeoutError, PyValueError,
};
use pyo3::prelude::*;
use std::any::Any;

/// The keyword of a setting. `lambda` is taken.
pub fn keyword(setting: Setting) -> &'static str {
    match setting {
        Setting::Lambda => "lambda_",
        other => other.keyword(),
    }
}

/// Python's [`lbexplore::Wording`]: `` `time_limit` ``, `` `d=2` `` or `` `domain="cube"` ``.
pub fn wording(setting: Setting, value: Option<&str>) -> String {
    let keyword = keyword(setting);
    match (setting, value) {
        (Setting::Format, Some("json")) => "`.data`".into(),
        (Setting::Format, _) => "`to_pandas()`".into(),
        (Setting::Columns, Some(list)) => {
            format!("`columns={:?}`", Vec::from_iter(list.split(',')))
        }
        (Setting::DropIncomplete, None) => format!("`{keyword}=True`"),
        (_, Some(value)) if value.parse::<f64>().is_ok() => format!("`{keyword}={value}`"),
        (_, Some(value)) => format!("`{keyword}={:?}`", value.trim_matches('\'')),
        (_, None) => format!("`{keyword}`"),
    }
}

pub fn exception(error: Error) -> PyErr {
    let message = error.worded(wording);
    match error {
        Error::Input(_) | Error::OutOfReach(_) => PyValueError::new_err(message),
        Error::Unreadable { path, .. } if !path.exists() => PyFileNotFoundError::new_err(message),
        Error::Unreadable { .. } | Error::Unwritable { .. } => PyOSError::new_err(message),
        Error::Stopped => PyTimeoutError::new_err(message),
        _ => PyRuntimeError::new_err(message),
    }
}

/// The error that stands for a panic.
pub fn fault(panic: Box<dyn Any + Send>) -> Error {
    let text = panic.downcast_ref::<String>().map(String::as_str);
    let cause = text
        .or(panic.downcast_ref::<&str>().copied())
        .unwrap_or("no message");
    Error::Failed(format!(
        "a fault in lbexplore ({cause}); please report the call"
    ))
}

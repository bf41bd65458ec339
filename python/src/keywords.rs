//! Reads the keywords of a call. A bad value raises an exception that names its keyword.

use crate::errors::{exception, keyword, wording};
use lbexplore::{Effort, Level, Setting, limits, parse_indices, parse_list};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use std::fmt::Display;
use std::str::FromStr;

/// The keywords that have not been read yet. `None` stands for one that was not given.
#[derive(FromPyObject)]
pub struct Keywords<'py>(Bound<'py, PyDict>);

fn as_sizes(numbers: Vec<u64>) -> Vec<usize> {
    let size = |number: u64| number.try_into().unwrap_or(usize::MAX);
    numbers.into_iter().map(size).collect()
}

impl<'py> Keywords<'py> {
    pub fn refusal(setting: Setting, cause: impl Display) -> PyErr {
        PyValueError::new_err(format!("{}: {cause}", wording(setting, None)))
    }

    /// The same complaint, about a keyword. A number out of range is a bad value.
    fn blame(&self, setting: Setting, error: PyErr) -> PyErr {
        let py = self.0.py();
        let cause = error.value(py).to_string();
        if error.is_instance_of::<PyTypeError>(py) {
            PyTypeError::new_err(format!("{}: {cause}", wording(setting, None)))
        } else {
            Self::refusal(setting, cause)
        }
    }

    pub fn object(&self, setting: Setting) -> PyResult<Option<Bound<'py, PyAny>>> {
        let value = self
            .0
            .call_method1("pop", (keyword(setting), None::<bool>))?;
        Ok(Some(value).filter(|value| !value.is_none()))
    }

    fn convert<T: FromPyObjectOwned<'py>>(
        &self,
        setting: Setting,
        value: &Bound<'py, PyAny>,
    ) -> PyResult<T> {
        value
            .extract::<T>()
            .map_err(|error| self.blame(setting, error.into()))
    }

    pub fn take<T: FromPyObjectOwned<'py>>(&self, setting: Setting) -> PyResult<Option<T>> {
        let value = self.object(setting)?;
        value.map(|value| self.convert(setting, &value)).transpose()
    }

    /// Replaces a default, if the keyword was given.
    pub fn set<T: FromPyObjectOwned<'py>>(&self, setting: Setting, field: &mut T) -> PyResult<()> {
        if let Some(value) = self.take(setting)? {
            *field = value;
        }
        Ok(())
    }

    /// A value that is read from its text, as that of a flag is.
    pub fn parsed<T: FromStr<Err: Display>>(&self, setting: Setting) -> PyResult<Option<T>> {
        let parse = |value: Bound<'py, PyAny>| {
            let text = value.str()?.to_string();
            text.parse().map_err(|cause: T::Err| {
                Self::refusal(setting, lbexplore::reword(&cause.to_string(), wording))
            })
        };
        self.object(setting)?.map(parse).transpose()
    }

    /// The items of a collection, or else the one value. An endless one is cut off past the limit.
    fn items<T: FromPyObjectOwned<'py>>(
        &self,
        setting: Setting,
        value: &Bound<'py, PyAny>,
    ) -> PyResult<Vec<T>> {
        let items = value
            .try_iter()
            .ok()
            .filter(|_| !value.is_instance_of::<PyString>());
        let Some(items) = items else {
            return Ok(vec![self.convert(setting, value)?]);
        };
        let items: Vec<_> = items.take(limits::LIST + 1).collect::<PyResult<_>>()?;
        if items.len() > limits::LIST {
            return Err(Self::refusal(
                setting,
                format!("give at most {} values", limits::LIST),
            ));
        }
        items
            .iter()
            .map(|item| self.convert(setting, item))
            .collect()
    }

    /// One whole number, several, or a text such as `1..8`. There are none if it was not given.
    fn list(
        &self,
        setting: Setting,
        parse: fn(&str) -> lbexplore::Result<Vec<u64>>,
    ) -> PyResult<Vec<u64>> {
        match self.object(setting)? {
            Some(text) if text.is_instance_of::<PyString>() => {
                parse(&text.to_string()).map_err(|cause| Self::refusal(setting, cause))
            }
            Some(value) => self.items(setting, &value),
            None => Ok(Vec::new()),
        }
    }

    pub fn numbers(&self, setting: Setting) -> PyResult<Vec<u64>> {
        self.list(setting, parse_list)
    }

    pub fn sizes(&self, setting: Setting) -> PyResult<Vec<usize>> {
        self.numbers(setting).map(as_sizes)
    }

    /// As [`Self::sizes`], from 0.
    pub fn indices(&self, setting: Setting) -> PyResult<Vec<usize>> {
        self.list(setting, parse_indices).map(as_sizes)
    }

    /// One text, or several.
    pub fn texts(&self, setting: Setting) -> PyResult<Vec<String>> {
        let value = self.object(setting)?;
        value.map_or(Ok(Vec::new()), |value| self.items(setting, &value))
    }

    /// The options that are named, in a collection or between commas.
    pub fn choices<T: Copy>(
        &self,
        setting: Setting,
        options: impl IntoIterator<Item = (&'static str, T)>,
    ) -> PyResult<Vec<T>> {
        let (names, values): (Vec<_>, Vec<_>) = options.into_iter().unzip();
        let choose = |name: &str| match names.iter().position(|known| *known == name) {
            Some(place) => Ok(values[place]),
            None => Err(Self::refusal(
                setting,
                format!("{name:?} is not one of {names:?}"),
            )),
        };
        self.texts(setting)?
            .iter()
            .flat_map(|text| text.split(','))
            .map(choose)
            .collect()
    }

    pub fn choice<T: Copy>(
        &self,
        setting: Setting,
        options: impl IntoIterator<Item = (&'static str, T)>,
    ) -> PyResult<Option<T>> {
        match self.choices(setting, options)?[..] {
            [] => Ok(None),
            [one] => Ok(Some(one)),
            _ => Err(Self::refusal(setting, "give one value")),
        }
    }

    pub fn effort(&self) -> PyResult<Effort> {
        match (self.take(Setting::Effort)?, self.take(Setting::Exact)?) {
            (Some(_), Some(true)) => Err(Self::refusal(
                Setting::Exact,
                "it has no limit to scale; drop `effort`",
            )),
            (None, Some(true)) => Ok(Effort::EXACT),
            (factor, _) => Effort::times(factor.unwrap_or(1.0)).map_err(exception),
        }
    }

    pub fn level(&self) -> PyResult<Level> {
        let mut level = Level::default();
        self.set(Setting::Lambda, &mut level.lambda)?;
        self.set(Setting::P, &mut level.p)?;
        self.set(Setting::Confidence, &mut level.confidence)?;
        Ok(level)
    }

    /// Refuses a keyword that nothing has read.
    pub fn finish(self) -> PyResult<()> {
        match self.0.keys().iter().next() {
            Some(name) => Err(PyTypeError::new_err(format!(
                "unexpected keyword {}",
                name.repr()?
            ))),
            None => Ok(()),
        }
    }
}

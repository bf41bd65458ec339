//! A result, and what can be done with one.

use crate::errors::wording;
use crate::keywords::Keywords;
use crate::work::{quietly, with_runner};
use lbexplore::commands::certify::Certify;
use lbexplore::{Error, Record, Result, Setting};
use pyo3::prelude::*;
use std::path::PathBuf;

#[pyclass(frozen, name = "Record", module = "lbexplore._native")]
pub struct NativeRecord(pub Record);

/// The JSON of a report, and its text.
type Report = (String, String);

impl NativeRecord {
    fn read<T: Send + 'static>(
        &self,
        py: Python<'_>,
        read: impl FnOnce(Record) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let record = self.0.clone();
        quietly(py, || read(record))
    }
}

#[pymethods]
impl NativeRecord {
    #[staticmethod]
    fn load(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        quietly(py, || Record::load(path).map(Self))
    }

    #[staticmethod]
    fn from_json(py: Python<'_>, json: String) -> PyResult<Self> {
        quietly(py, move || Record::from_json(&json).map(Self))
    }

    fn command(&self) -> String {
        self.0.head().command
    }

    fn is_complete(&self) -> bool {
        self.0.head().complete
    }

    fn parts(&self) -> Vec<(String, Self)> {
        let parts = self.0.parts().into_iter();
        parts.map(|(label, part)| (label, Self(part))).collect()
    }

    fn to_json(&self, py: Python<'_>) -> PyResult<String> {
        self.read(py, |record| Ok(record.to_json()))
    }

    fn text(&self, py: Python<'_>, verbose: bool) -> PyResult<String> {
        self.read(py, move |record| match verbose {
            true => Ok(record.verbose_text(wording)),
            false => Ok(record.text(wording)),
        })
    }

    fn latex(&self, py: Python<'_>, verbose: bool) -> PyResult<String> {
        self.read(py, move |record| Ok(record.latex(wording, verbose)))
    }

    fn summary_csv(&self, py: Python<'_>) -> PyResult<String> {
        self.read(py, |record| Ok(record.summary_csv()))
    }

    fn figures(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        self.read(py, |record| {
            let figures = record.figures();
            Ok(figures.iter().map(|figure| figure.name().into()).collect())
        })
    }

    fn svg(&self, py: Python<'_>, name: String, bare: bool) -> PyResult<String> {
        self.read(py, move |record| {
            let figures = record.figures();
            let figure = figures.into_iter().find(|figure| figure.name() == name);
            let absent = || Error::Input(format!("there is no figure {name:?}; see `.figures`"));
            let figure = figure.ok_or_else(absent)?;
            if bare { figure.bare() } else { figure }.svg()
        })
    }

    fn save(&self, out: PathBuf, keywords: Keywords, display: &Bound<'_, PyAny>) -> PyResult<()> {
        let record = self.0.clone();
        with_runner(keywords, display, move |runner| runner.save(&record, out))
    }

    fn verify(
        &self,
        lower: bool,
        keywords: Keywords,
        display: &Bound<'_, PyAny>,
    ) -> PyResult<Report> {
        let record = self.0.clone();
        with_runner(keywords, display, move |runner| {
            let verified = if lower {
                runner.verify_lower(&record)?
            } else {
                runner.verify(&record)?
            };
            Ok((verified.to_json(), verified.text(wording)))
        })
    }

    fn certify(
        &self,
        out: PathBuf,
        keywords: Keywords,
        display: &Bound<'_, PyAny>,
    ) -> PyResult<Report> {
        let mut certify = Certify::default();
        certify.n = keywords.sizes(Setting::N)?;
        certify.sample = keywords.indices(Setting::Sample)?;
        certify.effort = keywords.effort()?;
        let record = self.0.clone();
        with_runner(keywords, display, move |runner| {
            let certified = runner.certify(&record, &certify, out)?;
            Ok((certified.to_json(), certified.text(wording)))
        })
    }
}

#[pyfunction]
pub fn merge(
    shards: Vec<(String, Bound<'_, NativeRecord>)>,
    keywords: Keywords,
    display: &Bound<'_, PyAny>,
) -> PyResult<NativeRecord> {
    let owned = |(name, shard): (String, Bound<'_, NativeRecord>)| (name, shard.get().0.clone());
    let shards: Vec<_> = shards.into_iter().map(owned).collect();
    with_runner(keywords, display, move |runner| {
        runner.merge(&shards).map(NativeRecord)
    })
}

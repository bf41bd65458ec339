//! Points and targets, from arrays or from the keywords that name them.

use crate::errors::exception;
use crate::keywords::Keywords;
use crate::work::quietly;
use lbexplore::commands::{Points, Targets};
use lbexplore::{
    Decimal, Domain, Labels, Named, Rational, Result, Setting, Shape, TableOptions, Target,
};
use pyo3::prelude::*;
use std::path::PathBuf;

/// Points in memory. Each constructor takes their coordinates row after row.
#[pyclass(frozen, name = "Domain", module = "lbexplore._native")]
pub struct NativeDomain(pub Domain);

fn words<T>(bytes: &[u8], read: fn([u8; 8]) -> T) -> Vec<T> {
    bytes.as_chunks().0.iter().copied().map(read).collect()
}

#[pymethods]
impl NativeDomain {
    #[staticmethod]
    fn of_floats(py: Python<'_>, bytes: &[u8], d: usize) -> PyResult<Self> {
        let values = words(bytes, f64::from_ne_bytes);
        quietly(py, move || Domain::from_floats(&values, d).map(Self))
    }

    #[staticmethod]
    fn of_integers(py: Python<'_>, bytes: &[u8], d: usize) -> PyResult<Self> {
        let values = words(bytes, i64::from_ne_bytes);
        quietly(py, move || Domain::from_integers(&values, d).map(Self))
    }

    #[staticmethod]
    fn of_fractions(py: Python<'_>, texts: Vec<String>, d: usize) -> PyResult<Self> {
        quietly(py, move || {
            let point = |row: &[String]| row.iter().map(|text| text.parse()).collect();
            let points: Result<Vec<Vec<Rational>>> = texts.chunks(d).map(point).collect();
            Domain::new(&points?).map(Self)
        })
    }
}

fn table_options(keywords: &Keywords) -> PyResult<TableOptions> {
    let mut options = TableOptions::default();
    let delimiter = keywords.take::<String>(Setting::Delimiter)?;
    options.delimiter = match delimiter.as_deref().map(str::as_bytes) {
        None => None,
        Some(b"tab") => Some(b'\t'),
        Some(&[byte]) => Some(byte),
        Some(_) => return Err(Keywords::refusal(Setting::Delimiter, "give one character")),
    };
    options.decimal = keywords.choice(
        Setting::Decimal,
        [("point", Decimal::Point), ("comma", Decimal::Comma)],
    )?;
    options.header = keywords.take(Setting::Header)?;
    options.columns = keywords.texts(Setting::Columns)?;
    options.label = keywords.parsed(Setting::Label)?;
    options.positive = keywords.parsed(Setting::Positive)?;
    keywords.set(Setting::DropIncomplete, &mut options.drop_incomplete)?;
    Ok(options)
}

/// `points` is a path or a [`NativeDomain`]. Without it, the points are generated.
pub fn points(keywords: &Keywords) -> PyResult<Points> {
    let (d, m) = (keywords.sizes(Setting::D)?, keywords.sizes(Setting::M)?);
    let mut shapes = keywords.choices(
        Setting::Domain,
        Shape::ALL.iter().map(|&shape| (shape.name(), shape)),
    )?;
    let Some(points) = keywords.object(Setting::Points)? else {
        if shapes.is_empty() {
            shapes.push(Shape::Uniform);
        }
        return Ok(Points::Generated { shapes, d, m });
    };
    if d.len() + m.len() + shapes.len() > 0 {
        return Err(Keywords::refusal(
            Setting::Points,
            "given points take no `d`, `m` or `domain`",
        ));
    }
    Ok(match points.cast::<NativeDomain>() {
        Ok(domain) => Points::Given {
            domain: domain.get().0.clone(),
            columns: keywords.texts(Setting::Columns)?,
        },
        Err(_) => Points::File {
            path: points.extract()?,
            options: table_options(keywords)?,
        },
    })
}

/// The forms in which the Python half hands over `targets`.
#[derive(FromPyObject)]
enum GivenTargets {
    File(PathBuf),
    /// The JSON of the labels, and the target.
    Labelled(String, String),
    Lines(Vec<String>),
}

pub fn targets(keywords: &Keywords) -> PyResult<Option<Targets>> {
    let functions = keywords.choices(
        Setting::Function,
        Named::ALL.map(|function| (function.name(), function)),
    )?;
    let parse = |line: &String| line.parse::<Target>().map_err(exception);
    Ok(Some(match keywords.take(Setting::Targets)? {
        None if functions.is_empty() => return Ok(None),
        None => Targets::Functions(functions),
        Some(_) if !functions.is_empty() => {
            return Err(Keywords::refusal(
                Setting::Function,
                "it is a target too; give only one kind",
            ));
        }
        Some(GivenTargets::File(path)) => Targets::File(path),
        Some(GivenTargets::Lines(lines)) => {
            Targets::Given(lines.iter().map(parse).collect::<PyResult<_>>()?)
        }
        Some(GivenTargets::Labelled(labels, line)) => {
            let labels = serde_json::from_str::<Labels>(&labels)
                .map_err(|cause| Keywords::refusal(Setting::Label, cause))?;
            Targets::Labelled(labels, parse(&line)?)
        }
    }))
}

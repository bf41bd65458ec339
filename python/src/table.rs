//! Frames and arrays, which the Python half hands over column by column.

use crate::errors::exception;
use crate::keywords::Keywords;
use crate::work::quietly;
use lbexplore::{Cell, Column, Dataset, Decimal, Rational, Setting, TableOptions};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyBool, PyFloat, PyInt, PyString};
use std::path::PathBuf;

/// What `cell_of` makes of a Python object.
enum Value {
    Text(String),
    Plain(Cell<'static>),
    Exact(Rational),
}

impl<'py> FromPyObject<'_, 'py> for Value {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        Ok(if value.is_instance_of::<PyString>() {
            Self::Text(value.extract()?)
        } else if value.is_instance_of::<PyBool>() {
            Self::Plain(Cell::Boolean(value.extract()?))
        } else if value.is_instance_of::<PyInt>() {
            Self::Plain(Cell::Integer(value.extract()?))
        } else if value.is_instance_of::<PyFloat>() {
            Self::Plain(Cell::Float(value.extract()?))
        } else {
            let (fraction,): (String,) = value.extract()?;
            Self::Exact(fraction.parse().map_err(exception)?)
        })
    }
}

impl Value {
    fn cell(&self) -> Cell<'_> {
        match self {
            Self::Text(text) => Cell::Text(text),
            Self::Plain(cell) => *cell,
            Self::Exact(number) => Cell::Exact(number),
        }
    }
}

#[derive(FromPyObject)]
enum Values {
    /// The name of a NumPy type, and an array of it.
    Packed(String, PyBackedBytes),
    Listed(Vec<Value>),
}

/// A column's name, its values, and their order.
#[derive(FromPyObject)]
struct GivenColumn(Option<String>, Values, Vec<Value>);

impl GivenColumn {
    fn column(&self) -> Column<'_> {
        let Self(name, values, order) = self;
        let name = name.as_deref();
        let column = match values {
            Values::Listed(values) => Column::new(name, values.len(), |row| values[row].cell()),
            Values::Packed(dtype, bytes) if dtype == "bool" => {
                Column::new(name, bytes.len(), |row| Cell::Boolean(bytes[row] > 0))
            }
            Values::Packed(dtype, bytes) => {
                let (words, is_float) = (bytes.as_chunks().0, dtype == "float64");
                Column::new(name, words.len(), move |row| match words[row] {
                    word if is_float => Cell::Float(f64::from_ne_bytes(word)),
                    word => Cell::Integer(i64::from_ne_bytes(word)),
                })
            }
        };
        column.ordered(order.iter().map(Value::cell).collect())
    }
}

/// Points that have been read, perhaps with labels.
#[pyclass(module = "lbexplore._native")]
pub struct Table(pub Dataset);

/// A label's name, and the first row that has it. The rest that one is set against has no row.
type Class = (String, Option<usize>);

#[pymethods]
impl Table {
    /// Each constructor takes the keywords that say how to read a table.
    #[staticmethod]
    fn of_columns(
        py: Python<'_>,
        columns: Vec<GivenColumn>,
        labels: Option<GivenColumn>,
        keywords: Keywords,
    ) -> PyResult<Self> {
        let options = table_options(&keywords)?;
        quietly(py, move || {
            let read = columns.iter().map(GivenColumn::column).collect();
            let mut table =
                Dataset::from_columns(read, labels.as_ref().map(GivenColumn::column), &options)?;
            if columns.iter().all(|GivenColumn(name, ..)| name.is_none()) {
                table.columns.clear();
            }
            Ok(Self(table))
        })
    }

    #[staticmethod]
    fn of_file(py: Python<'_>, path: PathBuf, keywords: Keywords) -> PyResult<Self> {
        let options = table_options(&keywords)?;
        quietly(py, move || Dataset::read(&path, &options).map(Self))
    }

    fn m(&self) -> usize {
        self.0.domain.m()
    }

    fn columns(&self) -> Vec<String> {
        self.0.columns.clone()
    }

    /// The name of the column of labels.
    fn label(&self) -> Option<String> {
        let (labels, _) = self.0.labels.as_ref()?;
        Some(labels.column.clone())
    }

    /// The labels for −1 and for +1.
    fn classes(&self) -> PyResult<(Class, Class)> {
        let Some((labels, target)) = &self.0.labels else {
            return Err(PyValueError::new_err("the table has no labels"));
        };
        let first_row = |wanted: bool| {
            let kept = (0..).filter(|row| self.0.dropped.binary_search(&(row + 1)).is_err());
            Some(
                kept.zip(target.iter())
                    .find(|&(_, label)| label == wanted)?
                    .0,
            )
        };
        let rest = format!("not {}", labels.positive);
        let negative = labels.negative.clone().filter(|name| *name != rest);
        let negative = negative.map_or((rest, None), |name| (name, first_row(false)));
        Ok((negative, (labels.positive.clone(), first_row(true))))
    }

    fn set_literals(&mut self, literals: [String; 2]) {
        if let Some((labels, _)) = &mut self.0.labels {
            labels.literals = Some(literals);
        }
    }
}

pub fn table_options(keywords: &Keywords) -> PyResult<TableOptions> {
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

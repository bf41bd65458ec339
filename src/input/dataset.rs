//! Points with the names of their coordinates, and perhaps labels.

use super::cells::{Cells, ROWS_BETWEEN_CHECKS, check_means, check_rows};
use super::column::Column;
use super::features::Feature;
use super::labels::Labels;
use super::options::TableOptions;
use super::selection::Selection;
use super::table::Table;
use super::{decimal, header, text};
use crate::control::Context;
use crate::domain::{Domain, DomainBuilder, Target};
use crate::error::{Result, refuse};
use itertools::Itertools;
use std::io::Read;
use std::path::Path;

/// What a table holds: a point in each row, repeats included, and perhaps a label.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Dataset {
    /// The points.
    pub domain: Domain,
    /// The name of each coordinate.
    pub columns: Vec<String>,
    /// Which label is +1, and the function that the labels then make.
    pub labels: Option<(Labels, Target)>,
    /// The incomplete rows that were left out, counted from 1 below the header.
    pub dropped: Vec<usize>,
    /// What was skipped or assumed, for the user to see. [`reword`](crate::reword) serves these.
    pub notes: Vec<String>,
}

impl Dataset {
    /// The table in a file, or on standard input for `-`.
    pub fn read(path: &Path, options: &TableOptions) -> Result<Self> {
        Self::read_within(path, options, &Context::default())
    }

    /// As [`Self::read`], within the memory and the time of a run.
    pub fn read_within(path: &Path, options: &TableOptions, context: &Context) -> Result<Self> {
        let read = |source| Self::from_source(source, path, options, context);
        let dataset = text::open(path).and_then(read);
        dataset.map_err(|error| error.about(path.display()))
    }

    /// The table in a text.
    pub fn parse(text: &str, options: &TableOptions) -> Result<Self> {
        let (path, context) = (Path::new("-"), &Context::default());
        Self::from_source(text.as_bytes(), path, options, context)
    }

    /// A frame or an array, by the rules for a file. `labels` stands in for the option `label`.
    pub fn from_columns<'a>(
        columns: Vec<Column<'a>>,
        labels: Option<Column<'a>>,
        options: &TableOptions,
    ) -> Result<Self> {
        let lengths = columns.iter().chain(&labels).map(|column| column.rows);
        match lengths.dedup().collect_vec()[..] {
            [] | [0] => refuse!("there are 0 points; give at least one"),
            [rows] => check_rows(rows)?,
            [m, other, ..] => {
                refuse!("there are {m} points and {other} labels or coordinates; give one for each")
            }
        }
        let (table, context) = (Table::new(columns, None), &Context::default());
        Self::from_table(&table, labels.as_ref(), options, Vec::new(), context)
    }

    fn from_source(
        source: impl Read,
        path: &Path,
        options: &TableOptions,
        context: &Context,
    ) -> Result<Self> {
        let mut cells = Cells::read(text::lines(source, path), options.delimiter, context)?;
        let mut notes = Vec::new();
        let table = header::name_columns(&mut cells, options.header, &mut notes)?;
        Self::from_table(&table, None, options, notes, context)
    }

    fn from_table<'a>(
        table: &Table<'a>,
        labels: Option<&Column<'a>>,
        options: &TableOptions,
        mut notes: Vec<String>,
        context: &Context,
    ) -> Result<Self> {
        let selection = Selection::new(table, labels, options, &mut notes, context)?;
        let (rows, dropped) = selection.complete_rows(&mut notes, context)?;
        let labels = (selection.labels.as_ref()).map(|labels| labels.read(&rows, &mut notes));
        let (labels, features) = (labels.transpose()?, &selection.features);
        let columns = features.iter().flat_map(Feature::names).collect_vec();

        let decimal = decimal::mark_of(table, features, options.decimal)?;
        let mut points = DomainBuilder::new(columns.len(), rows.len())?;
        let held = table.file.map_or(0, Cells::bytes) + size_of_val(&rows[..]);
        for chunk in rows.chunks(ROWS_BETWEEN_CHECKS) {
            for (&row, feature) in chunk.iter().cartesian_product(features) {
                let pushed = feature.push(row, decimal, &mut points);
                pushed.map_err(|error| error.about(table.place(row, feature.column)))?;
            }
            check_means(held + points.bytes(rows.len()), context)?;
        }
        Ok(Self {
            domain: points.finish(),
            columns,
            labels,
            dropped,
            notes,
        })
    }
}

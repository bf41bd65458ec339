//! Points with the names of their coordinates, and perhaps labels.

use super::cells::{Cells, ROWS_BETWEEN_CHECKS, check_means};
use super::features::{self, Content, Feature};
use super::labels::Labels;
use super::named_columns::{NameOrigin, NamedColumns};
use super::options::{Decimal, TableOptions};
use super::values::{is_missing, is_number, listed, respelled, truth};
use super::{decimal, header, text};
use crate::control::Context;
use crate::domain::{Domain, DomainBuilder, Target};
use crate::error::{Error, Result, quoted, refuse};
use crate::limits;
use crate::setting::Setting;
use itertools::Itertools;
use std::fmt::Display;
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
        Self::from_source(
            text.as_bytes(),
            Path::new("-"),
            options,
            &Context::default(),
        )
    }

    /// Points that are in memory already, with coordinates named `x1`, `x2`, … and no labels.
    pub fn new(domain: Domain) -> Self {
        Self {
            columns: (1..=domain.d()).map(|axis| format!("x{axis}")).collect(),
            domain,
            labels: None,
            dropped: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// Names the coordinates.
    pub fn with_columns(self, names: impl IntoIterator<Item = impl Display>) -> Result<Self> {
        let columns = names.into_iter().map(|name| name.to_string()).collect_vec();
        if columns.len() != self.domain.d() {
            refuse!(
                "there are {} names for {} coordinates; give one for each",
                columns.len(),
                self.domain.d()
            );
        }
        Ok(Self { columns, ..self })
    }

    /// Labels the points, as a table's column of this name would if it held `values` as they
    /// print. [`TableOptions::positive`] explains `positive`.
    pub fn with_labels(
        mut self,
        column: &str,
        values: impl IntoIterator<Item = impl Display>,
        positive: Option<&str>,
    ) -> Result<Self> {
        let cells = values
            .into_iter()
            .map(|value| value.to_string())
            .collect_vec();
        if cells.len() != self.domain.m() {
            refuse!(
                "there are {} labels for {} points; give one for each",
                cells.len(),
                self.domain.m()
            );
        }
        let cells = cells.iter().map(|cell| cell.trim());
        if let Some((row, cell)) = cells.clone().find_position(|cell| is_missing(cell)) {
            refuse!(
                "row {} (counted from 1): {} marks a missing label; leave out that row, or label it",
                row + 1,
                quoted(cell)
            );
        }
        self.labels = Some(Labels::read(column, cells, positive, &mut self.notes)?);
        Ok(self)
    }

    fn from_source(
        source: impl Read,
        path: &Path,
        options: &TableOptions,
        context: &Context,
    ) -> Result<Self> {
        let cells = Cells::read(text::lines(source, path), options.delimiter, path, context)?;
        let mut notes = Vec::new();
        let table = header::name_columns(cells, options.header, &mut notes)?;
        let label = options.label.as_ref();
        let label = label
            .map(|name| table.find(name, Setting::Label))
            .transpose()?;
        let features = features::choose(&table, options, label, &mut notes, context)?;
        let selection = Selection {
            table,
            features,
            label,
            options,
            context,
        };

        let (rows, dropped) = selection.complete_rows()?;
        if !dropped.is_empty() {
            let (count, shown) = (dropped.len(), listed(&dropped));
            notes.push(format!("left out {count} incomplete rows: {shown}"));
        }
        let labels = label.map(|column| selection.labels(column, &rows, &mut notes));
        let labels = labels.transpose()?;
        let names = |feature: &Feature| feature.coordinate_names(&selection.table);
        let columns = selection.features.iter().flat_map(names).collect_vec();
        let domain = selection.domain(&rows, columns.len())?;
        Ok(Self {
            domain,
            columns,
            labels,
            dropped,
            notes,
        })
    }
}

/// A table, and the columns to take from it.
struct Selection<'a> {
    table: NamedColumns,
    features: Vec<Feature>,
    label: Option<usize>,
    options: &'a TableOptions,
    context: &'a Context,
}

impl Selection<'_> {
    /// The first column in which this row lacks its value.
    fn gap(&self, row: usize) -> Option<usize> {
        let lacks = |feature: &&Feature| !feature.accepts(self.table.cell(row, feature.column));
        let coordinate = self
            .features
            .iter()
            .find(lacks)
            .map(|feature| feature.column);
        coordinate.or(self
            .label
            .filter(|&column| is_missing(self.table.cell(row, column))))
    }

    /// The rows to read, from 0, and the others, from 1.
    fn complete_rows(&self) -> Result<(Vec<u32>, Vec<usize>)> {
        let (mut rows, mut dropped) = (Vec::new(), Vec::new());
        for row in 0..self.table.row_count() {
            if row % ROWS_BETWEEN_CHECKS == 0 {
                self.context.check()?;
            }
            match self.gap(row) {
                None => rows.push(row as u32),
                Some(_) => dropped.push(row + 1),
            }
        }
        match dropped.first() {
            Some(&first) if rows.is_empty() || !self.options.drop_incomplete => {
                Err(self.incomplete(first - 1, dropped.len()))
            }
            _ => Ok((rows, dropped)),
        }
    }

    /// The refusal of a table with `count` incomplete rows, with the remedies that would work.
    fn incomplete(&self, first: usize, count: usize) -> Error {
        let table = &self.table;
        let is_empty =
            |feature: &&Feature| !table.column(feature.column).any(|c| feature.accepts(c));
        let empty = self.features.iter().find(is_empty);
        let (row, column) = match empty {
            Some(feature) => (0, feature.column),
            None => (first, self.gap(first).expect("the row is incomplete")),
        };
        let cell = table.cell(row, column);
        let complaint = match cell {
            "" => "the cell is empty".into(),
            _ if Some(column) == self.label => format!("{} marks a missing label", quoted(cell)),
            _ => format!("{} is not a number", quoted(cell)),
        };
        // `5%` and `1 200` are values in another spelling, which it would be wrong to drop.
        let is_misspelled = cell.contains(char::is_numeric) && !is_missing(cell);
        let mut remedies = vec!["mend it".to_string()];
        let is_sound =
            |feature: &&Feature| table.column(feature.column).all(|c| feature.accepts(c));
        let is_kept = |feature: &&Feature| match empty {
            Some(_) => !is_empty(feature),
            None => is_sound(feature),
        };
        let kept = self
            .features
            .iter()
            .filter(is_kept)
            .map(|feature| feature.column)
            .collect_vec();
        if table.cells.delimiter == b'\t'
            && cell.contains(' ')
            && cell.split_whitespace().all(is_number)
        {
            remedies.push("give `delimiter=' '` if spaces separate cells too".into());
        } else {
            if count < table.row_count() && !is_misspelled {
                let rows = if count == 1 {
                    "this row".into()
                } else {
                    format!("the {count} such rows")
                };
                remedies.push(format!("give `drop_incomplete` to leave out {rows}"));
            }
            if !kept.is_empty() && kept.len() < self.features.len() {
                remedies.push(format!(
                    "give {} to do without the column",
                    table.choice(&kept)
                ));
            }
        }
        let is_named = |feature: &Feature| {
            let cell = table.cell(0, feature.column);
            !feature.accepts(cell) && !is_missing(cell)
        };
        if empty.is_none() && self.options.header.is_none() && self.features.iter().all(is_named) {
            let line = table.cells.row(0).line;
            remedies.push(format!(
                "give `header={line}` if that line names the columns"
            ));
        }
        let place = table.place(row, column);
        Error::Input(format!("{place}: {complaint}; {}", remedies.join(", or ")))
    }

    fn labels(
        &self,
        column: usize,
        rows: &[u32],
        notes: &mut Vec<String>,
    ) -> Result<(Labels, Target)> {
        let table = &self.table;
        let cells = rows.iter().map(|&row| table.cell(row as usize, column));
        // A header such as `2019,2020,class` passes for a point of a class of its own.
        let (first, mut others) = (table.cell(0, column), cells.clone().skip(1));
        let may_be_header = table.heads[column].origin == NameOrigin::NoHeader
            && self.options.header.is_none()
            && rows[0] == 0
            && !is_number(first)
            && !others.clone().all_equal()
            && !others.any(|cell| cell == first);
        if may_be_header {
            refuse!(
                "only line {0} has the label {1}; give `header={0}` if it names the columns, or `header=0` if it is a point",
                table.cells.row(0).line,
                quoted(first)
            );
        }
        Labels::read(
            table.name(column),
            cells,
            self.options.positive.as_deref(),
            notes,
        )
    }

    fn domain(&self, rows: &[u32], d: usize) -> Result<Domain> {
        let columns = self
            .features
            .iter()
            .map(|feature| feature.column)
            .collect_vec();
        let decimal = decimal::mark_of(&self.table, &columns, self.options.decimal)?;
        let mut builder = DomainBuilder::new(d, rows.len())?;
        let held = self.table.cells.bytes() + size_of_val(rows);
        for (done, &row) in rows.iter().enumerate() {
            if done % ROWS_BETWEEN_CHECKS == 0 {
                check_means(held + builder.bytes(rows.len()), self.context)?;
            }
            for &Feature { column, content } in &self.features {
                let cell = self.table.cell(row as usize, column);
                push_cell(&mut builder, cell, content, decimal)
                    .map_err(|error| error.about(self.table.place(row as usize, column)))?;
            }
        }
        check_means(held + builder.bytes(rows.len()), self.context)?;
        Ok(builder.finish())
    }
}

/// Adds the coordinates in a cell that its column accepts.
fn push_cell(
    builder: &mut DomainBuilder,
    cell: &str,
    content: Content,
    decimal: Decimal,
) -> Result<()> {
    let mut push_bit = |bit: bool| builder.push(&i64::from(bit).into());
    match content {
        Content::Bits(_) => return cell.bytes().try_for_each(|digit| push_bit(digit == b'1')),
        Content::Truths if let Some(truth) = truth(cell) => return push_bit(truth),
        Content::Truths | Content::Numbers => {}
    }
    if cell.len() > limits::DIGITS {
        refuse!(
            "{} is longer than {} characters; round it",
            quoted(cell),
            limits::DIGITS
        );
    }
    builder.push(&respelled(cell, decimal).unwrap_or(cell.into()).parse()?)
}

//! Points and labels from a table as people save it. What is skipped is reported, and what could
//! be read in two ways is refused with the flag that settles it.

mod cells;
mod header;
mod labels;
mod numbers;
#[cfg(test)]
mod tests;
mod text;

pub use labels::Labels;
pub use numbers::Decimal;
pub use text::{parse_targets, read_targets, read_text};

use crate::domain::{Domain, Target};
use crate::error::{Result, quoted, refuse};
use crate::exact::Rational;
use cells::Row;
use header::Layout;
use itertools::Itertools;
use std::path::Path;

/// What the user has said about a table.
#[derive(Clone, Debug, Default)]
pub struct TableOptions {
    pub delimiter: Option<u8>,
    pub decimal: Option<Decimal>,
    /// The header's line, or 0 for none.
    pub header: Option<usize>,
    /// The features. By default, every column but the label, an unnamed index and those of words.
    pub columns: Vec<String>,
    pub label: Option<String>,
    pub positive: Option<String>,
    pub drop_incomplete: bool,
}

#[derive(Debug)]
pub struct Dataset {
    pub domain: Domain,
    /// The features' names.
    pub columns: Vec<String>,
    pub labels: Option<(Labels, Target)>,
    /// The incomplete rows, counted from 1 below the header.
    pub dropped: Vec<usize>,
    /// What was skipped or assumed.
    pub notes: Vec<String>,
}

impl Dataset {
    /// The table in a file, or on standard input for `-`.
    pub fn read(path: &Path, options: &TableOptions) -> Result<Self> {
        Self::parse(&read_text(path)?, options).map_err(|error| error.about(path.display()))
    }

    pub fn parse(text: &str, options: &TableOptions) -> Result<Self> {
        let (delimiter, rows) = cells::split(text, options.delimiter)?;
        let mut notes = Vec::new();
        let layout = Layout::new(rows, options.header, &mut notes)?;
        let label = options
            .label
            .as_ref()
            .map(|name| layout.column(name, "--label"))
            .transpose()?;
        let features = features(&layout, options, label, &mut notes)?;
        let decimal = options
            .decimal
            .map_or_else(|| numbers::decimal_mark(&layout, &features, delimiter), Ok)?;

        let (mut points, mut label_cells, mut dropped) = (Vec::new(), Vec::new(), Vec::new());
        for (index, row) in layout.rows.iter().enumerate() {
            let cell_of_label = label.filter(|&column| labels::is_missing(row.cell(column)));
            let gap = features
                .iter()
                .copied()
                .find(|&column| !numbers::is_number(row.cell(column)))
                .or(cell_of_label);
            match gap {
                Some(_) if options.drop_incomplete => dropped.push(index + 1),
                Some(column) => refuse!(
                    "{}: {}; mend it, or give --drop-incomplete to leave out such rows",
                    layout.place(index, column),
                    complaint(row, column, Some(column) == label)
                ),
                None => {
                    let number = |&column: &usize| {
                        numbers::parse(row.cell(column), decimal)
                            .map_err(|error| error.about(layout.place(index, column)))
                    };
                    points.push(
                        features
                            .iter()
                            .map(number)
                            .collect::<Result<Vec<Rational>>>()?,
                    );
                    label_cells.extend(label.map(|column| row.cell(column)));
                }
            }
        }
        if points.is_empty() {
            refuse!("every row is incomplete; choose other features with --columns");
        }
        if !dropped.is_empty() {
            let more = if dropped.len() > 10 { ", …" } else { "" };
            notes.push(format!(
                "left out {} incomplete rows: {}{more}",
                dropped.len(),
                dropped.iter().take(10).join(", ")
            ));
        }
        let labels = label.map(|column| {
            Labels::read(
                &layout.names[column],
                &label_cells,
                options.positive.as_deref(),
            )
        });
        let columns = features
            .iter()
            .map(|&column| layout.names[column].clone())
            .collect();
        Ok(Self {
            domain: Domain::new(&points)?,
            columns,
            labels: labels.transpose()?,
            dropped,
            notes,
        })
    }
}

fn complaint(row: &Row, column: usize, is_label: bool) -> String {
    match row.cell(column) {
        "" => "the cell is empty".into(),
        cell if is_label => format!("{} marks a missing label", quoted(cell)),
        cell => format!("{} is not a number", quoted(cell)),
    }
}

/// Names or remarks. A column with any digit, or with nothing at all, may be a damaged feature.
fn holds_only_words(layout: &Layout, column: usize) -> bool {
    let cells = || layout.rows.iter().map(|row| row.cell(column));
    !cells().all(labels::is_missing) && !cells().any(|cell| cell.contains(char::is_numeric))
}

fn features(
    layout: &Layout,
    options: &TableOptions,
    label: Option<usize>,
    notes: &mut Vec<String>,
) -> Result<Vec<usize>> {
    let mut features: Vec<_> = options
        .columns
        .iter()
        .map(|name| layout.column(name, "--columns"))
        .try_collect()?;
    if let Some(&twice) = features.iter().chain(&label).duplicates().next() {
        refuse!(
            "column {} is chosen twice; name it once in --columns or --label",
            quoted(&layout.names[twice])
        );
    }
    if features.is_empty() {
        let index = layout
            .index_column()?
            .filter(|&column| Some(column) != label);
        notes.extend(index.map(|_| "skipped the unnamed first column as an index".into()));
        let others =
            (0..layout.names.len()).filter(|&column| ![label, index].contains(&Some(column)));
        let words: Vec<_>;
        (words, features) = others.partition(|&column| holds_only_words(layout, column));
        notes.extend(words.iter().map(|&column| {
            format!(
                "skipped column {}, which holds only text; --columns chooses",
                quoted(&layout.names[column])
            )
        }));
    }
    if features.is_empty() {
        refuse!("the table has no column of coordinates; add one, or check --delimiter");
    }
    let has_no_number = |&&column: &&usize| {
        !layout
            .rows
            .iter()
            .any(|row| numbers::is_number(row.cell(column)))
    };
    if let Some(&column) = features.iter().find(has_no_number) {
        refuse!(
            "{}: {}, nor is any other cell there a number; choose the features with --columns",
            layout.place(0, column),
            complaint(&layout.rows[0], column, false)
        );
    }
    Ok(features)
}

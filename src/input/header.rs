//! Tells the title, the header and the data apart.

use super::cells::{LEADING_ROWS, Row};
use super::labels::is_missing;
use super::numbers::is_number;
use crate::error::{Result, quoted, refuse};
use itertools::Itertools;

/// Named columns over rows of data.
pub struct Layout {
    pub names: Vec<String>,
    pub rows: Vec<Row>,
    has_unnamed_first: bool,
}

/// The commonest number of cells among the rows that hold numbers, the earliest on a tie.
fn usual_width(rows: &[Row]) -> Option<usize> {
    let widths = rows
        .iter()
        .filter(|row| row.filled().any(is_number))
        .map(|row| row.cells.len())
        .collect_vec();
    let counts = widths.iter().counts();
    widths
        .iter()
        .rev()
        .max_by_key(|width| counts[width])
        .copied()
}

fn counts_from(start: usize, cells: impl IntoIterator<Item = impl AsRef<str>>) -> bool {
    cells
        .into_iter()
        .zip(start..)
        .all(|(cell, count)| cell.as_ref().parse() == Ok(count))
}

/// The header's place among `rows`, if there is a header.
fn find_header(rows: &[Row], width: usize) -> Result<Option<usize>> {
    let numeric = (0..width).filter(|&column| {
        rows.iter()
            .rev()
            .take(LEADING_ROWS)
            .any(|row| is_number(row.cell(column)))
    });
    let numeric = numeric.collect_vec();
    let has_number = |row: &Row| numeric.iter().any(|&column| is_number(row.cell(column)));
    let has_word = |row: &Row| {
        numeric
            .iter()
            .map(|&column| row.cell(column))
            .any(|cell| !is_number(cell) && !is_missing(cell))
    };
    let is_data = |row: &Row| row.cells.len() == width && has_number(row) && !has_word(row);
    let first_data = rows.iter().position(is_data).unwrap_or(rows.len() - 1);
    let ambiguous = |row: &Row, why: &str| {
        refuse!(
            "line {0} {why}; give --header {0} if it names the columns, or --header 0 if nothing does",
            row.line
        )
    };

    // pandas numbers the columns that have no names.
    let first = &rows[first_data];
    if first.cell(0).is_empty() && width > 1 && counts_from(0, &first.cells[1..]) {
        return Ok(Some(first_data));
    }
    let used = (0..width)
        .filter(|&column| {
            rows[first_data..]
                .iter()
                .any(|row| !row.cell(column).is_empty())
        })
        .collect_vec();
    let names_all = |row: &Row| {
        used.iter()
            .skip(usize::from(used.len() > 1))
            .all(|&column| !row.cell(column).is_empty())
    };
    let above = &rows[..first_data];
    let candidates = above
        .iter()
        .positions(|row| names_all(row) && row.filled().count() <= width)
        .collect_vec();
    if let Some(&place) = candidates.iter().find(|&&place| !has_number(&rows[place])) {
        return Ok(Some(place));
    }
    if let Some(&place) = candidates.last() {
        return ambiguous(&rows[place], "mixes words and numbers");
    }
    match above.last() {
        None if width > 2 && rows.len() > 1 && counts_from(0, &first.cells) => {
            ambiguous(first, "may be a point or the columns' numbers")
        }
        None => Ok(None),
        // R leaves out the name of its column of row names.
        Some(row)
            if width > 2 && row.cells.len() + 1 == width && has_row_names(&rows[first_data..]) =>
        {
            Ok(Some(first_data - 1))
        }
        Some(row)
            if row.filled().count() == 1 && width > 2 || has_number(row) && !has_word(row) =>
        {
            Ok(None)
        }
        Some(row) => refuse!(
            "line {} has {} names and the rows below have {width} cells; mend it, or give --header 0 if it is a title, \
             or --delimiter ';' if the commas are decimal marks",
            row.line,
            row.filled().count()
        ),
    }
}

fn has_row_names(rows: &[Row]) -> bool {
    counts_from(1, rows.iter().map(|row| row.cell(0)))
        || rows.iter().all(|row| !is_number(row.cell(0)))
}

impl Layout {
    pub fn new(
        mut rows: Vec<Row>,
        header_line: Option<usize>,
        notes: &mut Vec<String>,
    ) -> Result<Self> {
        let Some(width) = usual_width(&rows) else {
            refuse!(
                "there are no rows of numbers; give one point on each line, with its coordinates between commas"
            );
        };
        let header = match header_line {
            None => find_header(&rows, width)?,
            Some(0) => None,
            Some(line) => match rows.iter().position(|row| row.line == line) {
                None => refuse!("line {line} is empty or past the end; change --header"),
                place => place,
            },
        };
        let is_title = |row: &&Row| row.filled().count() < width && !row.filled().any(is_number);
        let titles = header.unwrap_or_else(|| rows.iter().take_while(is_title).count());
        notes.extend(
            rows.drain(..titles)
                .next_back()
                .map(|row| format!("skipped the title, up to line {}", row.line)),
        );
        let header = header.map(|_| rows.remove(0));
        if rows.is_empty() {
            refuse!("there are no rows below the header; add some, or change --header");
        }
        let mut names = header
            .iter()
            .flat_map(|row| &row.cells)
            .map(|name| name.to_string())
            .collect_vec();
        match names.first_mut() {
            None => notes.push(format!(
                "found no header, so line {} is the first point",
                rows[0].line
            )),
            // NumPy writes its header as a comment.
            Some(first) => *first = first.strip_prefix("# ").unwrap_or(first).into(),
        }
        if names.len() + 1 == width
            && has_row_names(&rows)
            && rows.iter().any(|row| !row.cell(width - 1).is_empty())
        {
            names.insert(0, String::new());
        }
        let named = names
            .iter()
            .rposition(|name| !name.is_empty())
            .map(|last| last + 1);
        let filled = |row: &Row| {
            row.cells
                .iter()
                .rposition(|cell| !cell.is_empty())
                .map_or(0, |last| last + 1)
        };
        let width = named.unwrap_or_else(|| rows.iter().map(filled).max().unwrap_or(0).min(width));
        if let Some((index, row)) = rows
            .iter()
            .find_position(|row| row.cells.len() < width || filled(row) > width)
        {
            let count = row.cells.len();
            refuse!(
                "the table has {width} columns, and row {} (line {}) has {count}; mend that row",
                index + 1,
                row.line
            );
        }
        names.resize(width, String::new());
        Ok(Self::without_empty_columns(names, rows, header.is_some()))
    }

    fn without_empty_columns(mut names: Vec<String>, mut rows: Vec<Row>, has_header: bool) -> Self {
        for column in (0..names.len()).rev() {
            if names[column].is_empty() && rows.iter().all(|row| row.cell(column).is_empty()) {
                names.remove(column);
                rows.iter_mut()
                    .for_each(|row| drop(row.cells.remove(column)));
            }
        }
        let has_unnamed_first = has_header
            && names
                .first()
                .is_some_and(|name| name.is_empty() || name == "Unnamed: 0");
        for (column, name) in names
            .iter_mut()
            .enumerate()
            .filter(|(_, name)| name.is_empty())
        {
            *name = format!("x{}", column + 1);
        }
        Self {
            names,
            rows,
            has_unnamed_first,
        }
    }

    /// The unnamed first column that pandas and R write.
    pub fn index_column(&self) -> Result<Option<usize>> {
        let is_measure = |row: &Row| is_number(row.cell(0)) && row.cell(0).parse::<u64>().is_err();
        if self.has_unnamed_first && self.rows.iter().any(is_measure) {
            refuse!(
                "the first column has no name and does not look like an index; choose the features with --columns"
            );
        }
        Ok(self.has_unnamed_first.then_some(0))
    }

    /// The column with this name, in any letter case, or with this number from 1.
    pub fn column(&self, wanted: &str, flag: &str) -> Result<usize> {
        let wanted = wanted.trim();
        let mut matches = self
            .names
            .iter()
            .positions(|name| name == wanted)
            .collect_vec();
        if matches.is_empty() {
            matches = self
                .names
                .iter()
                .positions(|name| name.to_lowercase() == wanted.to_lowercase())
                .collect();
        }
        match (matches.as_slice(), wanted.parse::<usize>()) {
            ([column], _) => Ok(*column),
            ([], Ok(number)) if (1..=self.names.len()).contains(&number) => Ok(number - 1),
            ([], _) => refuse!(
                "there is no column {}; give {flag} one of {}, or a number from 1 to {}",
                quoted(wanted),
                self.names
                    .iter()
                    .take(20)
                    .map(|name| quoted(name))
                    .join(", "),
                self.names.len()
            ),
            (several, _) => refuse!(
                "columns {} are all named {}; give {flag} the number of one",
                several.iter().map(|column| column + 1).join(" and "),
                quoted(wanted)
            ),
        }
    }

    /// A cell as a message names it.
    pub fn place(&self, row: usize, column: usize) -> String {
        format!(
            "row {} (line {}), column {}",
            row + 1,
            self.rows[row].line,
            quoted(&self.names[column])
        )
    }
}

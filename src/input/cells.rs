//! Splits text into rows of cells.

use super::numbers::is_number;
use crate::error::{Error, Result, refuse};
use crate::limits;

/// In order of preference: a comma may also be a decimal mark, and a space padding.
const DELIMITERS: [u8; 5] = *b"\t;|, ";
/// The rows that decide the delimiter, and that may stand above the header.
pub const LEADING_ROWS: usize = 200;

/// A row that is not empty.
pub struct Row {
    pub line: usize,
    pub cells: Vec<Box<str>>,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell)
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells
            .iter()
            .map(|cell| &**cell)
            .filter(|cell| !cell.is_empty())
    }
}

/// Padding hides quotes from the CSV reader, so they are taken off here.
fn bare(cell: &str) -> Box<str> {
    let cell = cell.trim();
    cell.strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'))
        .map_or(cell, str::trim)
        .into()
}

fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Result<Row>> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let row = move |record: csv::Result<csv::StringRecord>| {
        let record =
            record.map_err(|cause| Error::Input(format!("{cause}; save the table as CSV")))?;
        // A record's position is before the empty lines that lead up to it.
        let position = record
            .position()
            .expect("a record that was read has a position");
        let skipped = text
            .bytes()
            .skip(position.byte() as usize)
            .take_while(|&byte| byte == b'\n')
            .count();
        let line = position.line() as usize + skipped;
        let cells = record
            .iter()
            .filter(|cell| delimiter != b' ' || !cell.is_empty());
        let cells: Vec<_> = cells.take(limits::DIMENSIONS + 3).map(bare).collect();
        Ok(Row { line, cells })
    };
    reader
        .into_records()
        .map(row)
        .filter(|row| !row.as_ref().is_ok_and(|row| row.filled().next().is_none()))
}

/// The delimiter that uncovers the most numbers.
fn likeliest_delimiter(text: &str) -> u8 {
    let numbers = |&delimiter: &u8| {
        let leading = rows(text, delimiter).take(LEADING_ROWS).flatten();
        let rows_of_several = leading.filter(|row| row.cells.len() > 1);
        // A space must do better than no delimiter, since titles and names hold spaces too.
        let counted = rows_of_several
            .filter(|row| delimiter != b' ' || is_number(row.cell(0)) || is_number(row.cell(2)));
        counted
            .map(|row| row.filled().filter(|cell| is_number(cell)).count())
            .sum::<usize>()
    };
    let best = DELIMITERS
        .iter()
        .rev()
        .map(|delimiter| (numbers(delimiter), *delimiter))
        .max_by_key(|(count, _)| *count);
    best.filter(|(count, _)| *count > 0)
        .map_or(b',', |(_, delimiter)| delimiter)
}

/// The delimiter, and the rows that are not empty.
pub fn split(text: &str, delimiter: Option<u8>) -> Result<(u8, Vec<Row>)> {
    let text = &text.replace("\r\n", "\n").replace('\r', "\n");
    let delimiter = delimiter.unwrap_or_else(|| likeliest_delimiter(text));
    let (mut all, mut cells) = (Vec::new(), 0);
    for row in rows(text, delimiter) {
        let row = row?;
        // A label and an index may stand beside the coordinates.
        if row.cells.len() > limits::DIMENSIONS + 2 {
            refuse!(
                "line {} has over {} columns; keep fewer",
                row.line,
                limits::DIMENSIONS
            );
        }
        cells += row.cells.len();
        if all.len() > limits::POINTS + LEADING_ROWS
            || cells > limits::COORDINATES + 2 * limits::POINTS
        {
            refuse!(
                "the table has over {} rows or {} cells; keep fewer",
                limits::POINTS,
                limits::COORDINATES
            );
        }
        all.push(row);
    }
    Ok((delimiter, all))
}

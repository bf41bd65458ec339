//! Splits lines into rows of cells as they arrive, and refuses a table as it passes a limit.

use super::values::{is_number, is_value};
use super::{comments, text};
use crate::control::Context;
use crate::error::{Result, refuse};
use crate::limits;
use bytesize::ByteSize;
use itertools::Itertools;

/// In order of preference: a comma may also be a decimal mark, and a space padding.
pub const DELIMITERS: [u8; 5] = *b"\t;|, ";
/// The rows that decide the table's form, and that may stand above the header.
pub const LEADING_ROWS: usize = 200;
/// A label and some indexes may stand beside the coordinates.
const MOST_COLUMNS: usize = limits::DIMENSIONS + 4;
/// How often the time and the memory are looked at.
pub const ROWS_BETWEEN_CHECKS: usize = 256;

/// Reads the syntax of CSV, a line at a time.
struct Splitter {
    reader: csv_core::Reader,
    delimiter: u8,
    quote: u8,
    bytes: Vec<u8>,
    ends: Vec<usize>,
    /// Whether the last line ended inside quotes.
    is_open: bool,
}

impl Splitter {
    fn new(delimiter: u8, quote: u8) -> Self {
        let mut builder = csv_core::ReaderBuilder::new();
        Self {
            reader: builder.delimiter(delimiter).quote(quote).build(),
            delimiter,
            quote,
            bytes: Vec::new(),
            ends: Vec::new(),
            is_open: false,
        }
    }

    fn feed(&mut self, line: &str) {
        if !self.is_open {
            self.bytes.clear();
            self.ends.clear();
        }
        if self.delimiter == b' ' && line.contains('\t') {
            self.feed_bytes(line.replace('\t', " ").as_bytes());
        } else if !line.is_empty() {
            self.feed_bytes(line.as_bytes());
        }
        self.feed_bytes(b"\n");
    }

    fn feed_bytes(&mut self, input: &[u8]) {
        let (bytes, ends) = (self.bytes.len(), self.ends.len());
        self.bytes.resize(bytes + input.len() + 1, 0);
        self.ends.resize(ends + input.len() + 1, 0);
        let (state, _, written, ended) =
            self.reader
                .read_record(input, &mut self.bytes[bytes..], &mut self.ends[ends..]);
        self.bytes.truncate(bytes + written);
        self.ends.truncate(ends + ended);
        self.is_open = state != csv_core::ReadRecordResult::Record;
    }

    /// Takes a line as a whole row, even if it leaves a quote open.
    fn feed_alone(&mut self, line: &str) {
        self.feed(line);
        if self.is_open {
            self.ends.push(self.bytes.len());
            self.reader.reset();
            self.is_open = false;
        }
    }

    fn cells(&self) -> impl Iterator<Item = &str> + Clone {
        let text = str::from_utf8(&self.bytes).unwrap_or_default();
        let bounds = [0].iter().chain(&self.ends).tuple_windows();
        let cells = bounds.map(|(&start, &end)| text.get(start..end).unwrap_or_default());
        cells
            .filter(|cell| self.delimiter != b' ' || !cell.is_empty())
            .map(|cell| self.bare(cell))
    }

    /// Padding hides quotes from the CSV reader, so they are taken off here.
    fn bare<'a>(&self, cell: &'a str) -> &'a str {
        let (cell, quotes) = (cell.trim(), ['"', self.quote.into()]);
        let inside = cell
            .strip_prefix(quotes)
            .and_then(|rest| rest.strip_suffix(quotes));
        inside.map_or(cell, str::trim)
    }

    /// A remark may hold line breaks. A stray quote joins lines that are each a row already.
    fn has_joined_rows(&self) -> bool {
        let (delimiter, width) = (char::from(self.delimiter), self.cells().count());
        let is_row = |line: &&str| {
            let cells = line.split(delimiter).map(|cell| self.bare(cell));
            cells.clone().count() >= width && cells.clone().any(is_value)
        };
        let text = self.cells().join(&delimiter.to_string());
        text.lines().filter(is_row).nth(1).is_some()
    }
}

/// The cells of each line, if this is the delimiter.
pub fn split_lines<'a>(lines: impl Iterator<Item = &'a str>, delimiter: u8) -> Vec<Vec<String>> {
    let mut splitter = Splitter::new(delimiter, b'"');
    let split = |line| {
        splitter.feed_alone(line);
        let cells = splitter.cells().take(MOST_COLUMNS + 1);
        cells.map(String::from).collect()
    };
    lines.map(split).collect()
}

/// The delimiter that uncovers the most values.
fn likeliest_delimiter(lines: &[&str]) -> u8 {
    let rows_with = |delimiter| {
        let mut rows = split_lines(lines.iter().copied(), delimiter);
        rows.retain(|row| row.len() > 1 && row.iter().any(|cell| is_value(cell)));
        rows
    };
    let values = |&delimiter: &u8| {
        // A space must do better than no delimiter, since titles and names hold spaces too.
        let counts = |row: &&Vec<String>| {
            delimiter != b' ' || row.iter().step_by(2).take(2).any(|cell| is_value(cell))
        };
        let rows = rows_with(delimiter);
        let cells = rows.iter().filter(counts).flatten();
        cells.filter(|cell| is_value(cell)).count()
    };
    let counts = DELIMITERS.map(|delimiter| (values(&delimiter), delimiter));
    let (most, best) = counts
        .into_iter()
        .rev()
        .max_by_key(|&(count, _)| count)
        .unwrap_or_default();
    let is_even = |delimiter| {
        let rows = rows_with(delimiter).into_iter();
        let of_numbers = rows.filter(|row| row.iter().any(|cell| is_number(cell)));
        of_numbers.map(|row| row.len()).all_equal()
    };
    match best {
        _ if most == 0 => b',',
        // Runs of tabs that only align the columns.
        b'\t' if !is_even(b'\t') && is_even(b' ') => b' ',
        // A cell that holds a space is no reason to split a table of tabs there.
        b' ' if is_even(b'\t') && counts[0].0 > 0 => b'\t',
        _ => best,
    }
}

/// Where a row's cells stand in [`Cells`]. The limit on a file's size keeps these small.
#[derive(Clone, Copy)]
struct RowSpan {
    line: u32,
    first: u32,
    count: u16,
    opens_with_quote: bool,
    may_be_comment: bool,
}

/// A row that is not empty.
#[derive(Clone, Copy)]
pub struct CellRow<'a> {
    pub line: usize,
    pub opens_with_quote: bool,
    pub may_be_comment: bool,
    text: &'a str,
    bounds: &'a [u32],
}

impl<'a> CellRow<'a> {
    pub fn width(self) -> usize {
        self.bounds.len() - 1
    }

    /// Empty past the end.
    pub fn cell(self, place: usize) -> &'a str {
        match self.bounds.get(place..place + 2) {
            Some(&[start, end]) => &self.text[start as usize..end as usize],
            _ => "",
        }
    }

    pub fn cells(self) -> impl DoubleEndedIterator<Item = &'a str> + ExactSizeIterator + Clone {
        (0..self.width()).map(move |place| self.cell(place))
    }

    pub fn filled(self) -> usize {
        self.cells().filter(|cell| !cell.is_empty()).count()
    }

    /// The width without the empty cells at the end.
    pub fn reach(self) -> usize {
        let last = self.cells().rposition(|cell| !cell.is_empty());
        last.map_or(0, |last| last + 1)
    }
}

/// A table's rows, with the text of all their cells in one string.
#[derive(Default)]
pub struct Cells {
    pub delimiter: u8,
    /// The lines near the top that may be comments, with their numbers.
    pub leading_comments: Vec<(usize, String)>,
    /// The comments that are not among the rows.
    pub comment_count: usize,
    /// The columns that an ARFF file declares, each with whether it may be a coordinate.
    pub attributes: Vec<(String, bool)>,
    text: String,
    bounds: Vec<u32>,
    spans: Vec<RowSpan>,
}

impl Cells {
    pub fn read(
        mut lines: impl Iterator<Item = Result<(usize, String)>>,
        delimiter: Option<u8>,
        context: &Context,
    ) -> Result<Self> {
        let mut leading = leading_lines(&mut lines, context)?;
        let texts = leading.iter().map(|(_, line)| &line[..]);
        if comments::is_foreign(texts.clone()) {
            return Err(text::foreign("it is not a plain table; save it as CSV"));
        }
        let mut cells = Self::default();
        let is_arff = (texts.clone()).any(|line| comments::declared("@relation", line).is_some());
        if is_arff {
            cells.attributes = comments::attributes(texts);
            leading.retain(|(_, line)| !line.trim_start().starts_with('@'));
        }
        let (marked, plain): (Vec<_>, Vec<_>) = leading
            .iter()
            .partition(|(_, line)| comments::may_be_comment(line));
        let sample = if plain.len() > 1 {
            plain
        } else {
            leading.iter().collect()
        };
        let sample = sample
            .iter()
            .map(|(_, line)| comments::without_remark(line));
        let sample = sample
            .filter(|line| !comments::is_surely_comment(line))
            .collect_vec();
        cells.delimiter = delimiter.unwrap_or_else(|| likeliest_delimiter(&sample));
        cells.leading_comments = marked.into_iter().cloned().collect();
        cells.bounds.push(0);
        let splitter = Splitter::new(cells.delimiter, if is_arff { b'\'' } else { b'"' });
        cells.split(leading.into_iter().map(Ok).chain(lines), splitter, context)?;
        Ok(cells)
    }

    fn split(
        &mut self,
        mut lines: impl Iterator<Item = Result<(usize, String)>>,
        mut splitter: Splitter,
        context: &Context,
    ) -> Result<()> {
        while let Some((number, line)) = lines.next().transpose()? {
            if number % ROWS_BETWEEN_CHECKS == 0 {
                check_means(self.bytes(), context)?;
            }
            if line.trim().is_empty() {
                continue;
            }
            if comments::is_surely_comment(&line) {
                self.comment_count += 1;
                continue;
            }
            if comments::may_be_comment(&line) {
                splitter.feed_alone(&line);
            } else {
                splitter.feed(comments::without_remark(&line));
                finish_quote(&mut splitter, &mut lines, number)?;
            }
            self.push(number, &line, splitter.cells())?;
        }
        Ok(())
    }

    fn push<'a>(
        &mut self,
        number: usize,
        line: &str,
        cells: impl Iterator<Item = &'a str>,
    ) -> Result<()> {
        let (first, start) = (self.bounds.len() - 1, self.text.len());
        for cell in cells.take(MOST_COLUMNS + 1) {
            self.text.push_str(cell);
            self.bounds.push(self.text.len() as u32);
        }
        let count = self.bounds.len() - 1 - first;
        if self.text.len() == start {
            self.bounds.truncate(first + 1);
            return Ok(());
        }
        if count > MOST_COLUMNS {
            refuse!(
                "line {number} has over {} columns; keep fewer",
                limits::DIMENSIONS
            );
        }
        if first + count > limits::COORDINATES + 2 * limits::POINTS {
            refuse!(
                "the table has over {} cells; keep fewer",
                limits::COORDINATES
            );
        }
        self.spans.push(RowSpan {
            line: number as u32,
            first: first as u32,
            count: count as u16,
            opens_with_quote: line.trim_start().starts_with('"'),
            may_be_comment: comments::may_be_comment(line),
        });
        check_rows(self.spans.len().saturating_sub(LEADING_ROWS))
    }

    fn view(&self, span: &RowSpan) -> CellRow<'_> {
        CellRow {
            line: span.line as usize,
            opens_with_quote: span.opens_with_quote,
            may_be_comment: span.may_be_comment,
            text: &self.text,
            bounds: &self.bounds[span.first as usize..][..=span.count as usize],
        }
    }

    pub fn row(&self, index: usize) -> CellRow<'_> {
        self.view(&self.spans[index])
    }

    pub fn rows(&self) -> impl DoubleEndedIterator<Item = CellRow<'_>> + ExactSizeIterator + Clone {
        self.spans.iter().map(|span| self.view(span))
    }

    pub fn retain(&mut self, keep: impl Fn(CellRow) -> bool) {
        let mut spans = std::mem::take(&mut self.spans);
        spans.retain(|span| keep(self.view(span)));
        self.spans = spans;
    }

    pub fn bytes(&self) -> usize {
        self.text.len() + size_of_val(&self.bounds[..]) + size_of_val(&self.spans[..])
    }
}

/// The lines up to the last of the leading rows.
fn leading_lines(
    lines: &mut impl Iterator<Item = Result<(usize, String)>>,
    context: &Context,
) -> Result<Vec<(usize, String)>> {
    const MOST_LINES: usize = 100 * LEADING_ROWS;
    let (mut leading, mut rows, mut bytes) = (Vec::new(), 0, 0);
    for line in lines.take(MOST_LINES) {
        let (number, line) = line?;
        let start = line.trim_start();
        rows += usize::from(!(start.is_empty() || start.starts_with(['#', '%', '@'])));
        bytes += line.len();
        check_means(3 * bytes, context)?;
        leading.push((number, line));
        if rows == LEADING_ROWS || bytes > limits::LINE_BYTES {
            break;
        }
    }
    Ok(leading)
}

/// Feeds the further lines of a row that begins on line `first` and has a quote open.
fn finish_quote(
    splitter: &mut Splitter,
    lines: &mut impl Iterator<Item = Result<(usize, String)>>,
    first: usize,
) -> Result<()> {
    let mut last = first;
    while splitter.is_open {
        let is_short = splitter.bytes.len() <= limits::LINE_BYTES;
        let Some((number, line)) = lines.next().transpose()?.filter(|_| is_short) else {
            refuse!("line {first} opens a quote that is never closed; close it, or remove it");
        };
        splitter.feed(&line);
        last = number;
    }
    if last > first && splitter.has_joined_rows() {
        refuse!(
            "line {first} opens a quote that takes in the rows up to line {last}; close it on its own line, or remove it"
        );
    }
    Ok(())
}

pub fn check_rows(rows: usize) -> Result<()> {
    if rows > limits::POINTS {
        refuse!("the table has over {} rows; keep fewer", limits::POINTS);
    }
    Ok(())
}

/// Ends the reading of a file at a stop, or once the `bytes` that it holds are too many.
pub fn check_means(bytes: usize, context: &Context) -> Result<()> {
    context.check()?;
    if bytes as u64 > context.memory {
        refuse!(
            "reading it takes more memory than the limit of {}; raise `memory`, or give a smaller file",
            ByteSize(context.memory)
        );
    }
    Ok(())
}

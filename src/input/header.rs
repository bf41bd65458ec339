//! Tells comments, the title, the header and the data apart.

use super::cells::{CellRow, Cells, DELIMITERS, LEADING_ROWS, check_rows, split_lines};
use super::column::{Cell, Column, Origin};
use super::comments::unmarked;
use super::table::Table;
use super::values::{
    TRUTH_LETTERS, TRUTH_WORDS, counts_from, is_missing, is_number, is_value, is_whole, truth_in,
};
use crate::error::{Result, refuse};
use itertools::Itertools;

/// What the rows of data look like.
struct RowForm {
    width: usize,
    /// The places that hold numbers, or else truth values.
    valued: Vec<usize>,
    /// Those truth values. A name such as `y` must not pass for one.
    truths: Option<[&'static str; 2]>,
}

impl RowForm {
    /// Judged by the last rows, which are the least likely to be titles.
    fn of<'a>(rows: impl DoubleEndedIterator<Item = CellRow<'a>> + Clone) -> Option<Self> {
        let pairs = TRUTH_WORDS.into_iter().chain(TRUTH_LETTERS).map(Some);
        [None].into_iter().chain(pairs).find_map(|truths| {
            let mut form = Self {
                width: 0,
                valued: Vec::new(),
                truths,
            };
            let has_value = |row: &CellRow| row.cells().any(|cell| form.is_value(cell));
            let sample = rows
                .clone()
                .rev()
                .take(100 * LEADING_ROWS)
                .filter(has_value);
            let sample = sample.take(LEADING_ROWS).collect_vec();
            // Alone, `x,y` is a header.
            if truths.is_some_and(|[word, _]| word.len() == 1) && sample.len() < 2 {
                return None;
            }
            let widths = sample.iter().map(|row| row.width());
            let counts = widths.clone().counts();
            form.width = widths.max_by_key(|width| counts[width])?;
            let is_valued =
                |&place: &usize| sample.iter().any(|row| form.is_value(row.cell(place)));
            form.valued = (0..form.width).filter(is_valued).collect();
            Some(form)
        })
    }

    fn is_value(&self, cell: &str) -> bool {
        match self.truths {
            None => is_number(cell),
            Some(pair) => truth_in(&[pair], cell).is_some(),
        }
    }

    fn has_value(&self, row: CellRow) -> bool {
        let mut cells = self.valued.iter().map(|&place| row.cell(place));
        cells.any(|cell| self.is_value(cell))
    }

    fn has_word(&self, row: CellRow) -> bool {
        let mut cells = self.valued.iter().map(|&place| row.cell(place));
        cells.any(|cell| !self.is_value(cell) && !is_missing(cell))
    }

    fn is_data(&self, row: CellRow) -> bool {
        row.width() == self.width && self.has_value(row) && !self.has_word(row)
    }
}

/// The columns' names, and the line that they stand on.
struct Header {
    line: usize,
    names: Vec<String>,
}

impl Header {
    fn of(row: CellRow) -> Self {
        Self {
            line: row.line,
            names: row.cells().map(String::from).collect(),
        }
    }

    /// NumPy writes its header as a comment, with whatever delimiter the user typed.
    fn in_comment((line, text): &(usize, String), width: usize) -> Option<Self> {
        let split = |&delimiter| split_lines([unmarked(text)].into_iter(), delimiter).pop();
        let mut readings = DELIMITERS.iter().filter_map(split);
        let names = readings.find(|names| names.len() == width)?;
        Some(Self { line: *line, names })
    }
}

/// Drops the rows that begin with a comment's mark, but for those whose first cell is a missing
/// value, or one name among others.
fn drop_comments(cells: &mut Cells, form: &RowForm, notes: &mut Vec<String>) {
    let has_names = !form.valued.contains(&0);
    let is_point = |row: CellRow| {
        row.width() == form.width
            && row.cells().any(|cell| form.is_value(cell))
            && (is_missing(row.cell(0)) || has_names && !form.has_word(row))
    };
    let before = cells.rows().len();
    cells.retain(|row| !row.may_be_comment || is_point(row));
    match cells.comment_count + before - cells.rows().len() {
        0 => {}
        1 => notes.push("skipped 1 comment line".into()),
        count => notes.push(format!("skipped {count} comment lines")),
    }
    if let Some(row) = cells.rows().find(|row| row.may_be_comment) {
        notes.push(format!(
            "read line {} as a row; a space after its first character makes it a comment",
            row.line
        ));
    }
}

/// pandas numbers the columns that have no names, so a row 0, 1, … may be either.
fn may_number_columns(cells: &Cells, form: &RowForm) -> bool {
    let (first, others) = (cells.row(0), cells.rows().skip(1));
    let count = first.cells().take_while(|cell| is_whole(cell)).count();
    let is_unlike = |place| !others.clone().any(|row| is_whole(row.cell(place)));
    others.len() > 0
        && count > 1
        && counts_from(0, first.cells().take(count))
        && (count == form.width || (0..count).all(is_unlike))
}

/// Whether the first cells could be the row names that R writes under a header one name short.
fn has_row_names<'a>(rows: impl Iterator<Item = CellRow<'a>> + Clone, is_likely: bool) -> bool {
    let names = rows.clone().map(|row| row.cell(0));
    counts_from(1, names.clone())
        || names.clone().all(|name| !is_number(name))
        || rows.clone().all(|row| row.opens_with_quote)
        || is_likely && names.clone().all(is_whole) && names.clone().all_unique()
}

/// The row that names the columns, if there is one.
fn find_header<'a>(cells: &'a Cells, form: &RowForm) -> Result<Option<CellRow<'a>>> {
    let (rows, width) = (cells.rows(), form.width);
    let first_data = rows.clone().position(|row| form.is_data(row));
    let first_data = first_data.unwrap_or(rows.len() - 1);
    let (first, above, data) = (
        cells.row(first_data),
        rows.clone().take(first_data),
        rows.skip(first_data),
    );
    if first.cell(0).is_empty() && width > 1 && counts_from(0, first.cells().skip(1)) {
        return Ok(Some(first));
    }
    let is_used = |&place: &usize| data.clone().any(|row| !row.cell(place).is_empty());
    let used = (0..width).filter(is_used).collect_vec();
    let names_all = |row: &CellRow| {
        let mut after_index = used.iter().skip(usize::from(used.len() > 1));
        after_index.all(|&place| !row.cell(place).is_empty()) && row.filled() <= width
    };
    let mut candidates = above.clone().filter(names_all);
    if let Some(row) = candidates.clone().find(|&row| !form.has_value(row)) {
        return Ok(Some(row));
    }
    if let Some(CellRow { line, .. }) = candidates.next_back() {
        refuse!(
            "line {line} mixes words and numbers; give `header={line}` if it names the columns, \
             or `header=0` with `drop_incomplete` if it is a damaged point"
        );
    }
    let Some(row) = above.clone().next_back() else {
        if may_number_columns(cells, form) {
            refuse!(
                "line {0} may be a point or the columns' numbers; give `header={0}` if it names \
                 the columns, or `header=0` if it is a point",
                first.line
            );
        }
        return Ok(None);
    };
    let is_one_short = row.width() + 1 == width && !row.cells().any(is_number);
    // With commas R writes a full header, and `1,5` may be one number.
    let is_r_table = is_one_short
        && (cells.delimiter != b',' || width > 2 || row.opens_with_quote)
        && (width > 2 || first.opens_with_quote || counts_from(1, data.clone().map(|r| r.cell(0))))
        && has_row_names(data.clone(), cells.delimiter != b',');
    if is_r_table {
        return Ok(Some(row));
    }
    if row.filled() == 1 && width > 2 || form.has_value(row) && !form.has_word(row) {
        return Ok(None);
    }
    let mut remedies = String::from("mend it, or give `header=0` if it is a title");
    if is_one_short && has_row_names(data, true) {
        remedies += &format!(
            ", or `header={}` if the rows begin with their names",
            row.line
        );
    }
    if row.width() == width {
        remedies += &format!(", or `header={}` if it names the columns", row.line);
    }
    if is_one_short && width == 2 && cells.delimiter == b',' {
        remedies += ", or `delimiter=';'` if the commas are decimal marks";
    }
    refuse!(
        "line {} has {} cells and the rows below have {width}; {remedies}",
        row.line,
        row.filled()
    )
}

fn header_on_line(cells: &Cells, line: usize, width: usize) -> Result<Header> {
    let comment = cells.leading_comments.iter().find(|(at, _)| *at == line);
    let in_comment = || Header::in_comment(comment?, width);
    let row = cells.rows().find(|row| row.line == line);
    match row.map(Header::of).or_else(in_comment) {
        Some(header) => Ok(header),
        None => refuse!("line {line} does not name the {width} columns; change `header`"),
    }
}

/// The names that an ARFF file declares, or those in the last comment that can be a header.
fn header_outside_rows(cells: &Cells, width: usize) -> Option<Header> {
    if !cells.attributes.is_empty() {
        let names = cells.attributes.iter().map(|it| it.0.clone()).collect();
        return Some(Header { line: 0, names });
    }
    let comments = cells.leading_comments.iter().rev();
    let above = comments.filter(|(line, _)| *line < cells.row(0).line);
    // Lines such as Octave's `# rows: 12` describe the file, as does all above them.
    let nearest = above
        .take(LEADING_ROWS)
        .take_while(|(_, text)| !text.contains(": "));
    let mut headers = nearest.filter_map(|comment| Header::in_comment(comment, width));
    headers.find(|header| !header.names.iter().any(|name| is_number(name)))
}

/// The last line of a title over no header. Once the user has said that there is none, a line
/// that does not fit the rows is a title too.
fn end_of_title(cells: &Cells, form: &RowForm, is_told: bool) -> usize {
    let width = data_width(cells, form);
    let is_title = |&row: &CellRow| {
        let is_short = row.filled() < form.width;
        is_short && !row.cells().any(is_value)
            || is_told && (is_short && form.has_word(row) || !fits(row, width))
    };
    let title = cells.rows().take_while(is_title);
    title.last().map_or(0, |row| row.line)
}

/// The usual width, less the columns at the end that are always empty.
fn data_width(cells: &Cells, form: &RowForm) -> usize {
    let reaches = cells.rows().map(|row| row.reach());
    reaches.max().unwrap_or(0).min(form.width)
}

fn fits(row: CellRow, width: usize) -> bool {
    row.width() >= width && row.reach() <= width
}

fn check_widths(cells: &Cells, width: usize, has_header: bool) -> Result<()> {
    let Some((index, row)) = cells.rows().find_position(|&row| !fits(row, width)) else {
        return Ok(());
    };
    let remedy = if row.cells().any(|cell| cell.contains('\n')) {
        "close the quote that it opens, or remove it"
    } else if cells.delimiter == b'\t' && row.filled() == width {
        "mend that row, or give `delimiter=' '` if runs of tabs only align the columns"
    } else if index == 0 && !has_header {
        "mend that row, or give `header=0` if it is a title"
    } else {
        "mend that row"
    };
    refuse!(
        "the table has {width} columns, and row {} (line {}) has {}; {remedy}",
        index + 1,
        row.line,
        row.width()
    )
}

/// The columns, once every row is known to fit them.
fn table<'a>(cells: &'a Cells, form: &RowForm, header: Option<Header>) -> Result<Table<'a>> {
    let (has_header, reach) = (header.is_some(), data_width(cells, form));
    let mut names = header.map_or(vec![String::new(); reach], |header| header.names);
    if names.len() + 1 == reach && has_row_names(cells.rows(), true) {
        names.insert(0, String::new());
    }
    while names.len() > reach && names.last().is_some_and(String::is_empty) {
        names.pop();
    }
    check_widths(cells, names.len(), has_header)?;
    let column = |(place, name): (usize, &String)| {
        let cell = move |row| Cell::Text(cells.row(row).cell(place));
        let mut column = Column::new(has_header.then_some(name), cells.rows().len(), cell);
        if cells
            .attributes
            .get(place)
            .is_some_and(|&(_, is_input)| !is_input)
        {
            column.origin = Origin::Excluded("which is not among the file's inputs");
        } else if (place, column.origin) == (0, Origin::Blank)
            && cells.rows().all(|row| row.opens_with_quote)
        {
            column.origin = Origin::Excluded("which is an index");
        }
        column
    };
    Ok(Table::new(
        names.iter().enumerate().map(column).collect(),
        Some(cells),
    ))
}

/// The rows of data under their names. `header_line` is what the user has said, with 0 for none.
pub fn name_columns<'a>(
    cells: &'a mut Cells,
    header_line: Option<usize>,
    notes: &mut Vec<String>,
) -> Result<Table<'a>> {
    let form = RowForm::of(cells.rows().filter(|row| !row.may_be_comment));
    let form = form.or_else(|| RowForm::of(cells.rows()));
    if let Some(form) = &form {
        drop_comments(cells, form, notes);
    }
    let Some(form) = form.filter(|_| cells.rows().len() > 0) else {
        refuse!(
            "there are no rows of numbers; give one point on each line, with its coordinates between commas"
        );
    };
    let header = match header_line {
        Some(0) => None,
        Some(line) => Some(header_on_line(cells, line, form.width)?),
        None if !cells.attributes.is_empty() => header_outside_rows(cells, form.width),
        None => match find_header(cells, &form) {
            Ok(Some(row)) => Some(Header::of(row)),
            Ok(None) => header_outside_rows(cells, form.width),
            // Under names in a comment, a first row of 0, 1, 2 is a point.
            Err(doubt) if form.is_data(cells.row(0)) => {
                Some(header_outside_rows(cells, form.width).ok_or(doubt)?)
            }
            Err(doubt) => return Err(doubt),
        },
    };
    let is_comment = |line: &usize| cells.leading_comments.iter().any(|(at, _)| at == line);
    if let Some(line) = header.as_ref().map(|header| header.line).filter(is_comment) {
        notes.push(format!("took the columns' names from line {line}"));
    }
    let above_data = match &header {
        Some(header) => header.line,
        None => end_of_title(cells, &form, header_line.is_some()),
    };
    let is_title =
        |row: &CellRow| row.line < above_data || row.line == above_data && header.is_none();
    let title = cells.rows().take_while(is_title).last();
    notes.extend(title.map(|row| format!("skipped the title, up to line {}", row.line)));
    cells.retain(|row| row.line > above_data);
    check_rows(cells.rows().len())?;
    match cells.rows().next() {
        None => refuse!("there are no rows below the header; add some, or change `header`"),
        Some(CellRow { line, .. }) if header.is_none() => {
            notes.push(format!(
                "found no header, so line {line} is the first point"
            ));
        }
        Some(_) => {}
    }
    table(cells, &form, header)
}

//! Chooses the columns that are coordinates, and how each is to be read.

use super::named_columns::{NameOrigin, NamedColumns};
use super::options::TableOptions;
use super::values::{
    TRUTH_LETTERS, TRUTH_WORDS, counts_from, is_missing, is_number, is_whole, truth, truth_in,
};
use crate::error::{Result, quoted, refuse};
use crate::setting::Setting;
use itertools::Itertools;

/// What the cells of a column hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    Numbers,
    /// Words for 0 and 1, perhaps among numbers.
    Truths,
    /// Strings of so many bits, each bit a coordinate.
    Bits(usize),
}

#[derive(Clone, Copy)]
pub struct Feature {
    pub column: usize,
    pub content: Content,
}

impl Feature {
    pub fn accepts(self, cell: &str) -> bool {
        match self.content {
            Content::Numbers => is_number(cell),
            Content::Truths => truth(cell).is_some() || is_number(cell),
            Content::Bits(count) => cell.len() == count && is_binary(cell),
        }
    }

    pub fn coordinate_names(self, table: &NamedColumns) -> Vec<String> {
        let name = table.name(self.column);
        match self.content {
            Content::Bits(count) => (1..=count).map(|bit| format!("{name}_{bit}")).collect(),
            Content::Numbers | Content::Truths => vec![name.into()],
        }
    }
}

fn is_binary(cell: &str) -> bool {
    cell.bytes().all(|byte| matches!(byte, b'0' | b'1'))
}

/// Most cells are truth words, so that a slip among them is an error; or all are two letters.
fn holds_truths<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    let filled = cells.filter(|cell| !is_missing(cell));
    let is_spelled_with = |pair: &[&str; 2]| {
        let truths = filled.clone().map(|cell| truth_in(&[*pair], cell));
        truths.clone().all(|truth| truth.is_some()) && !truths.clone().all_equal()
    };
    let is_word = |cell: &&str| truth_in(&TRUTH_WORDS, cell).is_some();
    let words = filled.clone().filter(is_word).count();
    words > 0 && 2 * words >= filled.clone().count() || TRUTH_LETTERS.iter().any(is_spelled_with)
}

/// No number is written `011`. Without such a zero, `101` and `110` may be either.
fn packed_bits(
    table: &NamedColumns,
    column: usize,
    options: &TableOptions,
) -> Result<Option<usize>> {
    let numbers = table.column(column).filter(|cell| is_number(cell));
    if !numbers.clone().all(is_binary) {
        return Ok(None);
    }
    let is_padded = numbers
        .clone()
        .any(|cell| cell.len() > 1 && cell.starts_with('0'));
    if let (true, Ok(count)) = (is_padded, numbers.clone().map(str::len).all_equal_value()) {
        return Ok(Some(count));
    }
    let with_two_ones = numbers.filter(|cell| cell.matches('1').count() > 1);
    if options.decimal.is_none() && (is_padded || !with_two_ones.clone().all_equal()) {
        refuse!(
            "column {} may hold packed bits; give each bit its own column, or give `decimal=point` if these are numbers",
            quoted(table.name(column))
        );
    }
    Ok(None)
}

/// Names or remarks. A column with any digit, or with nothing at all, may be a damaged feature.
fn holds_only_words(table: &NamedColumns, column: usize) -> bool {
    let mut filled = table.column(column).filter(|cell| !is_missing(cell));
    filled.clone().next().is_some() && !filled.any(|cell| cell.contains(char::is_numeric))
}

/// Whether pandas or R made the column to name the rows. Saving a table twice makes two.
fn is_index(table: &NamedColumns, column: usize) -> bool {
    let (name, heads) = (table.name(column), &table.heads);
    let is_nameless = |origin| matches!(origin, NameOrigin::Blank | NameOrigin::RowNames);
    let follows_index = || column > 0 && is_index(table, column - 1);
    let is_like = |made_up: &str| {
        let rest = name.strip_prefix(made_up);
        rest.is_some_and(|rest| rest.is_empty() || rest.strip_prefix('.').is_some_and(is_whole))
    };
    if is_nameless(heads[column].origin) {
        column == 0 || follows_index()
    } else if ["index", "level_0", "...2"].contains(&name) {
        follows_index() && table.column(column).all(is_whole)
    } else if is_like("X") {
        // R's name for an index that it has read back, unless it is the X of X and Y.
        let numbers_rows = || {
            let repeats = table.column(column).eq(table.column(column - 1));
            repeats || name != "X" && table.column(column).all(is_whole)
        };
        let earlier_copy = || table.name(column - 1) == "X.1" && table.column(column).all(is_whole);
        follows_index()
            && heads.iter().all(|head| head.name != "Y")
            && (numbers_rows() || earlier_copy())
    } else {
        is_like("Unnamed: 0") || name == "...1"
    }
}

/// Every column but the label, the indexes and those of words.
fn default_columns(
    table: &NamedColumns,
    label: Option<usize>,
    notes: &mut Vec<String>,
) -> Result<Vec<usize>> {
    let others = (0..table.heads.len()).filter(|&column| Some(column) != label);
    let (mut indexes, mut others): (Vec<_>, Vec<_>) =
        others.partition(|&column| is_index(table, column));
    if others.is_empty() {
        others.extend(indexes.pop_if(|&mut column| table.name(column) == "X"));
    }
    let is_text =
        |&column: &usize| holds_only_words(table, column) && !holds_truths(table.column(column));
    let (words, columns): (Vec<_>, Vec<_>) = others.into_iter().partition(is_text);
    for column in indexes {
        let is_measure = |cell: &str| is_number(cell) && !is_whole(cell);
        let is_quoted = || column == 0 && table.cells.rows().all(|row| row.opens_with_quote);
        if table.column(column).any(is_measure) && !is_quoted() {
            let with_it = [column]
                .into_iter()
                .merge(columns.iter().copied())
                .collect_vec();
            let without =
                (!columns.is_empty()).then(|| format!(", or {} if not", table.choice(&columns)));
            refuse!(
                "column {} has no name of its own and does not look like an index; give {} if it is a coordinate{}",
                column + 1,
                table.choice(&with_it),
                without.unwrap_or_default()
            );
        }
        notes.push(match table.heads[column].origin {
            NameOrigin::Header => {
                format!("skipped column {} as an index", quoted(table.name(column)))
            }
            _ => format!("skipped the unnamed column {} as an index", column + 1),
        });
    }
    notes.extend(words.iter().map(|&column| {
        format!(
            "skipped column {}, which holds only text",
            quoted(table.name(column))
        )
    }));
    let is_serial = |&&column: &&usize| {
        let name = table.name(column).to_lowercase();
        ["id", "index", "row", "no"].contains(&&name[..])
            && (0..2).any(|start| counts_from(start, table.column(column)))
    };
    notes.extend(columns.iter().filter(is_serial).map(|&column| {
        format!(
            "read column {} as a coordinate, though it only numbers the rows; `columns` chooses",
            quoted(table.name(column))
        )
    }));
    Ok(columns)
}

pub fn choose(
    table: &NamedColumns,
    options: &TableOptions,
    label: Option<usize>,
    notes: &mut Vec<String>,
) -> Result<Vec<Feature>> {
    let chosen = options.columns.iter();
    let mut columns: Vec<_> = chosen
        .map(|name| table.find(name, Setting::Columns))
        .try_collect()?;
    if let Some(&twice) = columns.iter().chain(&label).duplicates().next() {
        refuse!(
            "column {} is chosen twice; name it once in `columns` or `label`",
            quoted(table.name(twice))
        );
    }
    if columns.is_empty() {
        columns = default_columns(table, label, notes)?;
    }
    if columns.is_empty() {
        refuse!("the table has no column of coordinates; add one that holds numbers");
    }
    let feature = |column| {
        let name = quoted(table.name(column));
        let content = if holds_truths(table.column(column)) {
            notes.push(format!("read the truth values of column {name} as 0 and 1"));
            Content::Truths
        } else if let Some(count) = packed_bits(table, column, options)? {
            notes.push(format!(
                "read column {name} as {count} packed bits, each a coordinate"
            ));
            Content::Bits(count)
        } else {
            Content::Numbers
        };
        Ok(Feature { column, content })
    };
    columns.into_iter().map(feature).collect()
}

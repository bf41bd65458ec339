//! Chooses the columns that are coordinates, and how each is to be read.

use super::named_columns::{NameOrigin, NamedColumns};
use super::options::TableOptions;
use super::values::{
    TRUTH_LETTERS, TRUTH_WORDS, counts_from, is_missing, is_number, is_whole, listed, truth,
    truth_in,
};
use crate::control::Context;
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

/// Whether `name` is `made_up`, perhaps with the number that tells copies apart.
fn is_copy_of(made_up: &str, name: &str) -> bool {
    let rest = name.strip_prefix(made_up);
    rest.is_some_and(|rest| rest.is_empty() || rest.strip_prefix('.').is_some_and(is_whole))
}

/// Whether pandas or R made the column to name the rows. Saving a table twice makes two.
fn is_index(table: &NamedColumns, column: usize, follows_index: bool) -> bool {
    let (name, cells) = (table.name(column), table.column(column));
    let leads = column == 0 || follows_index;
    match table.heads[column].origin {
        NameOrigin::NoHeader => false,
        NameOrigin::Blank | NameOrigin::RowNames => leads,
        _ if is_copy_of("Unnamed: 0", name) || name == "...1" => true,
        _ if ["index", "level_0", "...2"].contains(&name) => {
            leads && cells.clone().all(is_whole) && cells.clone().all_unique()
        }
        // R's name for an index that it has read back, unless it is the X of X and Y.
        _ if is_copy_of("X", name) && follows_index => {
            let is_copy = name != "X" || table.name(column - 1) == "X.1";
            table.heads.iter().all(|head| head.name != "Y")
                && cells.clone().all(is_whole)
                && (is_copy || cells.eq(table.column(column - 1)))
        }
        NameOrigin::Header => false,
    }
}

/// Says that an index is skipped, or refuses one that looks like a measurement.
fn note_of_index(table: &NamedColumns, column: usize, others: &[usize]) -> Result<String> {
    let is_measure = |cell: &str| is_number(cell) && !is_whole(cell);
    let is_quoted = || column == 0 && table.cells.rows().all(|row| row.opens_with_quote);
    if table.column(column).any(is_measure) && !is_quoted() {
        let with_it = others.iter().copied().merge([column]).collect_vec();
        let without = (!others.is_empty()).then(|| format!(", or {} if not", table.choice(others)));
        refuse!(
            "column {} has no name of its own and does not look like an index; give {} if it is a coordinate{}",
            column + 1,
            table.choice(&with_it),
            without.unwrap_or_default()
        );
    }
    Ok(match table.heads[column].origin {
        NameOrigin::Header => format!("skipped column {} as an index", quoted(table.name(column))),
        _ => format!("skipped the unnamed column {} as an index", column + 1),
    })
}

/// A serial number under the user's own name may be meant as a coordinate.
fn is_serial_number(table: &NamedColumns, column: usize) -> bool {
    let name = table.name(column).to_lowercase();
    ["id", "row", "no"].contains(&&name[..])
        && (0..2).any(|start| counts_from(start, table.column(column)))
}

/// Every column but the label, the indexes and those of words.
fn default_columns(
    table: &NamedColumns,
    label: Option<usize>,
    notes: &mut Vec<String>,
) -> Result<Vec<usize>> {
    let (mut indexes, mut words, mut columns) = (Vec::new(), Vec::new(), Vec::new());
    for column in (0..table.heads.len()).filter(|&column| Some(column) != label) {
        if is_index(
            table,
            column,
            indexes.last().is_some_and(|last| last + 1 == column),
        ) {
            indexes.push(column);
        } else if holds_only_words(table, column) && !holds_truths(table.column(column)) {
            words.push(column);
        } else {
            columns.push(column);
        }
    }
    if columns.is_empty() {
        columns.extend(indexes.pop_if(|&mut column| ["X", "index"].contains(&table.name(column))));
    }
    for column in indexes {
        notes.push(note_of_index(table, column, &columns)?);
    }
    for name in words.iter().map(|&column| quoted(table.name(column))) {
        notes.push(format!("skipped column {name}, which holds only text"));
    }
    for &column in columns
        .iter()
        .filter(|&&column| is_serial_number(table, column))
    {
        notes.push(format!(
            "read column {} as a coordinate, though it only numbers the rows; `columns` chooses",
            quoted(table.name(column))
        ));
    }
    Ok(columns)
}

pub fn choose(
    table: &NamedColumns,
    options: &TableOptions,
    label: Option<usize>,
    notes: &mut Vec<String>,
    context: &Context,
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
        context.check()?;
        let name = quoted(table.name(column));
        let content = if holds_truths(table.column(column)) {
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
    let features: Vec<_> = columns.into_iter().map(feature).collect::<Result<_>>()?;
    let truths = features
        .iter()
        .filter(|feature| feature.content == Content::Truths);
    let names = truths
        .map(|feature| quoted(table.name(feature.column)))
        .collect_vec();
    if !names.is_empty() {
        notes.push(format!(
            "read the truth values in {} as 0 and 1",
            listed(names)
        ));
    }
    Ok(features)
}

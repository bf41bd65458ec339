//! Numbers as they stand in cells, with either decimal mark.

use super::header::Layout;
use crate::error::{Result, quoted, refuse};
use crate::exact::{Rational, looks_like_number};
use crate::limits;
use itertools::iproduct;

/// The decimal mark. The other of the two may group thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decimal {
    Point,
    Comma,
}

/// The cell as [`Rational`] spells it, if it is a number with this mark.
fn respelled(cell: &str, decimal: Decimal) -> Option<String> {
    let (mark, grouping) = if decimal == Decimal::Point {
        ('.', ',')
    } else {
        (',', '.')
    };
    let cell = cell.replace('−', "-");
    let (whole, fraction) = cell.split_once(mark).unwrap_or((&cell, "0"));
    let mut groups = whole.trim_start_matches(['+', '-']).split(grouping);
    let leads = groups
        .next()
        .is_some_and(|first| (1..=3).contains(&first.len()) && !first.starts_with('0'));
    let is_grouped = leads
        && groups.all(|group| group.len() == 3 && group.bytes().all(|byte| byte.is_ascii_digit()));
    let is_sound = (is_grouped || !whole.contains(grouping))
        && !fraction.contains(grouping)
        && !cell.ends_with(',');
    is_sound
        .then(|| cell.replace(grouping, "").replace(mark, "."))
        .filter(|text| looks_like_number(text))
}

pub fn is_number(cell: &str) -> bool {
    looks_like_number(cell)
        || [Decimal::Point, Decimal::Comma]
            .iter()
            .any(|&mark| respelled(cell, mark).is_some())
}

pub fn parse(cell: &str, decimal: Decimal) -> Result<Rational> {
    if cell.len() > limits::DIGITS {
        refuse!(
            "{} is longer than {} characters; round it",
            quoted(cell),
            limits::DIGITS
        );
    }
    match respelled(cell, decimal) {
        Some(text) => text.parse(),
        None => refuse!(
            "{} has the other decimal mark; use one mark throughout, or change --decimal",
            quoted(cell)
        ),
    }
}

/// The mark that the cells show. `1,234` and `1.234` show nothing, and then only the conventional
/// pairs are taken: a comma with semicolons, and a point with any other delimiter.
pub fn decimal_mark(layout: &Layout, columns: &[usize], delimiter: u8) -> Result<Decimal> {
    let cells = iproduct!(0..layout.rows.len(), columns)
        .map(|(row, &column)| (row, column, layout.rows[row].cell(column)));
    let marked = cells.filter(|(.., cell)| cell.contains(['.', ',']) && is_number(cell));
    let only = |cell: &str, mark, other| (respelled(cell, other).is_none()).then_some(mark);
    let shown = |cell| {
        only(cell, Decimal::Point, Decimal::Comma)
            .or_else(|| only(cell, Decimal::Comma, Decimal::Point))
    };
    let usual = if delimiter == b';' {
        (Decimal::Comma, '.')
    } else {
        (Decimal::Point, ',')
    };
    let (decimal, grouping) = match marked.clone().find_map(|(.., cell)| shown(cell)) {
        Some(Decimal::Point) => (Decimal::Point, ','),
        Some(Decimal::Comma) => (Decimal::Comma, '.'),
        None => usual,
    };
    if let Some((row, column, cell)) = marked
        .clone()
        .find(|(.., cell)| cell.contains(grouping) && shown(cell).is_none())
    {
        refuse!(
            "{}: {} may be a decimal or have grouped thousands; give --decimal point or --decimal comma",
            layout.place(row, column),
            quoted(cell)
        );
    }
    Ok(decimal)
}

//! Decides between a decimal point and a decimal comma.

use super::named_columns::NamedColumns;
use super::options::Decimal;
use super::values::{is_number, respelled};
use crate::error::{Result, quoted, refuse};
use itertools::iproduct;

fn setting(decimal: Decimal) -> &'static str {
    match decimal {
        Decimal::Point => "`decimal=point`",
        Decimal::Comma => "`decimal=comma`",
    }
}

/// The mark that the user gave, or that the cells show. `1,234` and `1.234` show nothing, and then
/// only the conventional pairs are taken: a comma with semicolons, and a point with any other
/// delimiter.
pub fn mark_of(table: &NamedColumns, columns: &[usize], given: Option<Decimal>) -> Result<Decimal> {
    let cells = iproduct!(0..table.row_count(), columns)
        .map(|(row, &column)| (row, column, table.cell(row, column)));
    // The first number that the other mark cannot read, such as `1.5` or `1,234,567` for a point.
    let witness = |decimal: Decimal| {
        let is_witness = |cell: &str| {
            cell.contains([',', '.'])
                && respelled(cell, decimal.other()).is_none()
                && is_number(cell)
        };
        cells.clone().find(|(.., cell)| is_witness(cell))
    };
    let shown = match (witness(Decimal::Point), witness(Decimal::Comma)) {
        (Some(point), Some(comma)) => {
            let (first, (row, column, cell)) = (point.min(comma), point.max(comma));
            refuse!(
                "{}: {} and {} in row {} have different decimal marks; use one mark throughout",
                table.place(row, column),
                quoted(cell),
                quoted(first.2),
                first.0 + 1
            );
        }
        (Some(cell), None) => Some((Decimal::Point, cell)),
        (None, Some(cell)) => Some((Decimal::Comma, cell)),
        (None, None) => None,
    };
    let decimal = match (given, shown) {
        (Some(given), Some((shown, (row, column, cell)))) if given != shown => refuse!(
            "{}: {} has the other decimal mark; give {}",
            table.place(row, column),
            quoted(cell),
            setting(shown)
        ),
        (Some(given), _) => return Ok(given),
        (None, Some((shown, _))) => shown,
        (None, None) if table.cells.delimiter == b';' => Decimal::Comma,
        (None, None) => Decimal::Point,
    };
    let other = decimal.other();
    let is_doubtful = |cell: &str| cell.contains(other.mark()) && respelled(cell, other).is_some();
    let Some((row, column, cell)) = cells.clone().find(|(.., cell)| is_doubtful(cell)) else {
        return Ok(decimal);
    };
    let otherwise = match shown {
        Some(_) => "use one decimal mark throughout".into(),
        None => format!("{} if it is a decimal", setting(other)),
    };
    refuse!(
        "{}: {} may be a decimal or have grouped thousands; give {} if it has thousands, or {otherwise}",
        table.place(row, column),
        quoted(cell),
        setting(decimal)
    )
}

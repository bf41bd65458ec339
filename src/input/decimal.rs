//! Decides between a decimal point and a decimal comma.

use super::features::Feature;
use super::options::Decimal;
use super::table::Table;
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
pub fn mark_of(table: &Table, features: &[Feature], given: Option<Decimal>) -> Result<Decimal> {
    // The first number with a mark of which `test` holds, in words.
    let first = |test: &dyn Fn(&str) -> bool| {
        iproduct!(0..features[0].column.rows, features).find_map(|(row, Feature { column, .. })| {
            let text = column.cell(row).text()?;
            let is_it = text.contains([',', '.']) && test(text) && is_number(text);
            is_it.then(|| format!("{}: {}", table.place(row, column), quoted(text)))
        })
    };
    let showing = |mark: Decimal| first(&|text| respelled(text, mark.other()).is_none());
    let shown = match (showing(Decimal::Point), showing(Decimal::Comma)) {
        (Some(point), Some(comma)) => {
            refuse!("{point} and {comma} have different decimal marks; use one mark throughout")
        }
        (Some(cell), None) => Some((Decimal::Point, cell)),
        (None, comma) => comma.map(|cell| (Decimal::Comma, cell)),
    };
    let decimal = match (given, &shown) {
        (Some(given), Some((shown, cell))) if given != *shown => {
            refuse!(
                "{cell} has the other decimal mark; give {}",
                setting(*shown)
            )
        }
        (Some(given), _) => return Ok(given),
        (None, Some((shown, _))) => *shown,
        (None, None) if table.delimiter() == Some(b';') => Decimal::Comma,
        (None, None) => Decimal::Point,
    };
    let other = decimal.other();
    let is_doubtful = |text: &str| text.contains(other.mark()) && respelled(text, other).is_some();
    let Some(cell) = first(&is_doubtful) else {
        return Ok(decimal);
    };
    let otherwise = match shown {
        Some(_) => "use one decimal mark throughout".into(),
        None => format!("{} if it is a decimal", setting(other)),
    };
    refuse!(
        "{cell} may be a decimal or have grouped thousands; give {} if it has thousands, or {otherwise}",
        setting(decimal)
    )
}

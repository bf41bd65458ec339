//! Which columns are coordinates where the user does not say.

use super::column::{Cell, Column, Origin};
use super::table::Table;
use super::values::listed;
use crate::error::{Result, quoted, refuse};
use crate::exact::Rational;
use crate::limits;
use heck::ToSnakeCase;
use itertools::Itertools;
use std::collections::BTreeMap;

/// What people call a column that only numbers the rows.
const NUMBERING: &str = "case code customer idx index instance key no nr num number obs \
    observation participant patient record respondent row rownames rownum rownumber sample seq \
    serial subject";

/// What becomes of a column, and why.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Coordinate,
    Skipped(&'static str),
    Doubtful(&'static str),
}

const INDEX: Role = Role::Skipped("which is an index");

/// Whether it only tells the rows apart. Its name raises the suspicion, and its values decide.
/// A column `leads` if only indexes stand to its left.
fn as_identifier(table: &Table, column: &Column, leads: bool) -> Option<Role> {
    let (name, wholes) = (&column.name[..], column.filled().map(Cell::whole));
    let is_distinct = || wholes.clone().all(|whole| whole.is_some()) && wholes.clone().all_unique();
    let counts = || (0..2).any(|first| wholes.clone().zip(first..).all(|(it, i)| it == Some(i)));
    let has = |name| table.columns.iter().any(|other| other.name == name);
    // When pandas, R or Arrow saves a table again, it makes up a name for the earlier index.
    let is_of_r = name.split('.').next() == Some("X") && table.columns[0].origin != Origin::Header;
    let is_made_up = leads && column.origin == Origin::Blank
        || ["Unnamed: 0", "...1"].contains(&name)
        || name.starts_with("Unnamed: 0.")
        || name.starts_with("__index_level_")
        || leads && ["index", "level_0", "...2"].contains(&name) && is_distinct()
        || leads && is_of_r && !has("Y") && (counts() || has("X.1") && is_distinct());

    let words = name.replace(['#', '№'], " no").to_snake_case();
    let is_numbering = |word| NUMBERING.split(' ').contains(&word);
    let is_id = words.split('_').any(|word| ["id", "uuid"].contains(&word));
    let is_suspect = words.rsplit('_').take(1).any(is_numbering) || words.ends_with("id");
    let mut numbers = column.cells().filter(|cell| cell.is_number());
    let is_index = is_id && (numbers.clone().next().is_none() || is_distinct())
        || is_made_up && numbers.all(|cell| cell.whole().is_some())
        || words.split('_').all(is_numbering) && counts();
    let may_be_index = is_id || is_made_up || is_suspect && is_distinct();
    let doubt = may_be_index.then_some(Role::Doubtful("may identify the rows"));
    is_index.then_some(INDEX).or(doubt)
}

/// `125/80` and `3/2019` are no fractions. Those stand in lowest terms, and either among plain
/// numbers or with small terms. What cannot be parsed is refused later, for its own reason.
fn may_hold_ratios(column: &Column) -> bool {
    let is_slashed = |text: &&str| text.len() <= limits::DIGITS && text.contains('/');
    let slashed = column.cells().filter_map(Cell::text).filter(is_slashed);
    let fractions = slashed.filter_map(|text| Some((text, text.parse::<Rational>().ok()?.0)));
    let mut fractions = fractions.collect_vec().into_iter();
    fractions.clone().any(|(text, it)| text != it.to_string())
        || fractions.any(|(text, it)| text.len() > 5 || *it.denominator() > 9u8.into())
            && column.numerals().all(|text| is_slashed(&text))
}

fn role(table: &Table, column: &Column, leads: bool) -> Role {
    // A column with any digit, or with nothing at all, may be a damaged coordinate.
    let is_word = |text: &str| !text.contains(char::is_numeric);
    let mut are_words = column.filled().map(|cell| cell.text().is_some_and(is_word));
    match column.origin {
        Origin::Excluded(reason) => Role::Skipped(reason),
        _ if table.is_array() || column.holds_truths(false) => Role::Coordinate,
        _ if let Some(role) = as_identifier(table, column, leads) => role,
        _ if are_words.all_equal_value() == Ok(true) => Role::Skipped("which holds only text"),
        _ if may_hold_ratios(column) => Role::Doubtful("may hold ratios or dates, not fractions"),
        _ => Role::Coordinate,
    }
}

/// The places of the coordinates among the columns other than `label`.
pub fn choose(table: &Table, label: Option<usize>, notes: &mut Vec<String>) -> Result<Vec<usize>> {
    let (mut sure, mut doubts, mut leads) = (Vec::new(), BTreeMap::new(), true);
    let places = (0..table.columns.len()).filter(|&at| Some(at) != label);
    for (position, at) in places.with_position() {
        let column = &table.columns[at];
        let (number, role) = ((at + 1).to_string(), role(table, column, leads));
        let is_named = column.name.strip_prefix('x') != Some(&number);
        let name = if is_named {
            quoted(&column.name)
        } else {
            number
        };
        let is_all_there_is = sure.is_empty() && position.is_last();
        match role {
            INDEX if is_all_there_is && ["X", "index"].contains(&&*column.name) => sure.push(at),
            Role::Coordinate => sure.push(at),
            Role::Skipped(why) => notes.push(format!("skipped column {name}, {why}")),
            Role::Doubtful(doubt) => drop(doubts.insert(at, format!("column {name} {doubt}"))),
        }
        leads &= role == INDEX;
    }
    if !doubts.is_empty() {
        let with = table.choice(&sure.iter().merge(doubts.keys()).copied().collect_vec());
        let without = format!(", or {} to do without", table.choice(&sure));
        let without = if sure.is_empty() { "" } else { &without };
        let doubts = listed(doubts.values());
        refuse!("{doubts}; give {with} for a coordinate{without}");
    }
    if sure.is_empty() {
        refuse!("the table has no column of coordinates; add one of numbers, or choose `columns`");
    }
    Ok(sure)
}

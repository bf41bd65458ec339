//! What one cell may hold: a number with either decimal mark, a truth value, or nothing.

use super::options::Decimal;
use crate::exact::looks_like_number;
use itertools::Itertools;
use std::borrow::Cow;
use std::fmt::Display;

/// The words for 0 and 1, in any letter case. A single letter often means something else.
pub const TRUTH_WORDS: [[&str; 2]; 2] = [["false", "true"], ["no", "yes"]];
pub const TRUTH_LETTERS: [[&str; 2]; 2] = [["f", "t"], ["n", "y"]];

pub fn truth_in(pairs: &[[&str; 2]], cell: &str) -> Option<bool> {
    let mut words = pairs.as_flattened().iter();
    let place = words.position(|word| cell.eq_ignore_ascii_case(word))?;
    Some(place % 2 == 1)
}

pub fn truth(cell: &str) -> Option<bool> {
    truth_in(&TRUTH_WORDS, cell).or_else(|| truth_in(&TRUTH_LETTERS, cell))
}

pub fn is_missing(cell: &str) -> bool {
    const MARKS: [&str; 9] = [
        "NA", "N/A", "#N/A", "<NA>", "NaN", "NaT", "null", "<null>", "--",
    ];
    let is_filler = cell.chars().all(|c| ".?–—".contains(c));
    let is_failed_formula = cell.len() > 2 && cell.starts_with('#') && cell.ends_with(['!', '?']);
    is_filler || is_failed_formula || MARKS.iter().any(|mark| cell.eq_ignore_ascii_case(mark))
}

impl Decimal {
    pub(super) fn other(self) -> Self {
        match self {
            Self::Point => Self::Comma,
            Self::Comma => Self::Point,
        }
    }

    pub(super) fn mark(self) -> char {
        match self {
            Self::Point => '.',
            Self::Comma => ',',
        }
    }
}

/// The cell as a [`Rational`](crate::Rational) is spelled, if it is a number with this mark.
pub fn respelled(cell: &str, decimal: Decimal) -> Option<Cow<'_, str>> {
    let (mark, grouping) = (decimal.mark(), decimal.other().mark());
    if !cell.contains(grouping) && looks_like_number(cell) {
        return Some(cell.into());
    }
    if !cell.contains([',', '.', '−']) {
        return None;
    }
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
    let text = is_sound.then(|| cell.replace(grouping, "").replace(mark, "."))?;
    looks_like_number(&text).then(|| text.into())
}

pub fn is_number(cell: &str) -> bool {
    respelled(cell, Decimal::Point).is_some() || respelled(cell, Decimal::Comma).is_some()
}

/// Whether the cell could be a coordinate.
pub fn is_value(cell: &str) -> bool {
    is_number(cell) || truth(cell).is_some()
}

pub fn is_whole(cell: &str) -> bool {
    cell.parse::<u64>().is_ok()
}

/// Whether the cells are `start`, `start` + 1, and so on.
pub fn counts_from<'a>(start: usize, cells: impl IntoIterator<Item = &'a str>) -> bool {
    let mut numbered = cells.into_iter().zip(start..);
    numbered.all(|(cell, count)| cell.parse() == Ok(count))
}

/// The first few of a list, for a message.
pub fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    const SHOWN: usize = 20;
    let mut items = items.into_iter();
    let shown = items.by_ref().take(SHOWN).join(", ");
    shown + items.next().map_or("", |_| ", …")
}

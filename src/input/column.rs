//! A column of a table, from a file or from memory.

use super::values::{TRUTH_LETTERS, TRUTH_WORDS, is_missing, is_number, truth_in};
use crate::exact::Rational;
use itertools::Itertools;
use std::borrow::Cow;

/// What a column holds in one row.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Cell<'a> {
    /// It is read as in a file. An empty one is missing.
    Text(&'a str),
    /// As a coordinate, 0 or 1.
    Boolean(bool),
    /// A whole number.
    Integer(i64),
    /// The exact binary number that it holds. NaN is missing.
    Float(f64),
    /// Any other number.
    Exact(&'a Rational),
}

impl<'a> Cell<'a> {
    pub(super) fn text(self) -> Option<&'a str> {
        match self {
            Self::Text(text) => Some(text.trim()),
            _ => None,
        }
    }

    /// As a file would have it.
    pub(super) fn spelled(self) -> Cow<'a, str> {
        match self {
            Self::Text(text) => text.trim().into(),
            Self::Boolean(truth) => if truth { "True" } else { "False" }.into(),
            Self::Integer(number) => number.to_string().into(),
            // Adding zero takes the sign off a zero.
            Self::Float(number) => (number + 0.0).to_string().into(),
            Self::Exact(number) => number.to_string().into(),
        }
    }

    pub(super) fn is_missing(self) -> bool {
        matches!(self, Self::Float(number) if number.is_nan())
            || self.text().is_some_and(is_missing)
    }

    pub(super) fn is_number(self) -> bool {
        match self {
            Self::Float(number) => number.is_finite(),
            _ => self.text().is_none_or(is_number),
        }
    }

    pub(super) fn whole(self) -> Option<i128> {
        self.spelled().trim_end_matches(".0").parse().ok()
    }
}

/// Where a column's name comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Header,
    /// The header has no name for it.
    Blank,
    NoHeader,
    /// The file's form says that it is no coordinate, for this reason.
    Excluded(&'static str),
}

/// A column for [`Dataset::from_columns`](crate::Dataset::from_columns), which reads it in place.
pub struct Column<'a> {
    pub(super) name: String,
    pub(super) origin: Origin,
    pub(super) rows: usize,
    pub(super) order: Vec<Cell<'a>>,
    cell: Box<dyn Fn(usize) -> Cell<'a> + 'a>,
}

impl<'a> Column<'a> {
    /// `cell` gives the value in each row, from 0. The columns of an array have no name.
    pub fn new(name: Option<&str>, rows: usize, cell: impl Fn(usize) -> Cell<'a> + 'a) -> Self {
        let (name, origin) = match name.map(str::trim) {
            None => ("", Origin::NoHeader),
            // What pandas makes of an empty name.
            Some(name) if name.is_empty() || name.starts_with("Unnamed: ") => (name, Origin::Blank),
            Some(name) => (name, Origin::Header),
        };
        Self {
            name: name.into(),
            origin,
            rows,
            order: Vec::new(),
            cell: Box::new(cell),
        }
    }

    /// Says in which order its values ascend, should they be labels.
    pub fn ordered(self, order: Vec<Cell<'a>>) -> Self {
        Self { order, ..self }
    }

    pub(super) fn cell(&self, row: usize) -> Cell<'a> {
        (self.cell)(row)
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Cell<'a>> + Clone {
        (0..self.rows).map(|row| self.cell(row))
    }

    pub(super) fn filled(&self) -> impl Iterator<Item = Cell<'a>> + Clone {
        self.cells().filter(|cell| !cell.is_missing())
    }

    /// The cells whose text is a number. Only their spelling can be in doubt.
    pub(super) fn numerals(&self) -> impl Iterator<Item = &'a str> + Clone {
        let texts = self.cells().filter_map(Cell::text);
        texts.filter(|text| is_number(text))
    }

    /// Most cells are truth words, so that a slip among them is an error; or all are of one pair
    /// of letters. One letter throughout is a truth value only in a column that `is_chosen`.
    pub(super) fn holds_truths(&self, is_chosen: bool) -> bool {
        let truths = |pairs| self.filled().map(move |cell| truth_in(pairs, cell.text()?));
        let is_spelled_with = |pair| {
            truths(pair).all(|truth| truth.is_some()) && (is_chosen || !truths(pair).all_equal())
        };
        let is_word = |cell: &Cell| {
            cell.text()
                .and_then(|it| truth_in(&TRUTH_WORDS, it))
                .is_some()
        };
        let words = self.cells().filter(is_word).count();
        words > 0 && 2 * words >= self.filled().count()
            || TRUTH_LETTERS.chunks(1).any(is_spelled_with)
    }
}

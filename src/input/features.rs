//! Reads the columns that are coordinates.

use super::column::{Cell, Column};
use super::options::{Decimal, TableOptions};
use super::values::{respelled, truth};
use crate::domain::DomainBuilder;
use crate::error::{Result, quoted, refuse};
use crate::exact::Rational;
use crate::limits::DIGITS;
use itertools::Itertools;

/// What the text in a column stands for.
#[derive(Clone, Copy)]
enum Content {
    Numbers,
    /// Words for 0 and 1, perhaps among numbers.
    Truths,
    /// Strings of so many bits, each bit a coordinate.
    Bits(usize),
}

pub struct Feature<'t, 'a> {
    pub column: &'t Column<'a>,
    content: Content,
}

fn is_binary(cell: &str) -> bool {
    cell.bytes().all(|byte| matches!(byte, b'0' | b'1'))
}

/// No number is written `011`. Without such a zero, `101` and `110` may be either.
fn packed_bits(column: &Column, options: &TableOptions) -> Result<Option<usize>> {
    let numerals = column.numerals();
    if !numerals.clone().all(is_binary) {
        return Ok(None);
    }
    let is_padded = (numerals.clone()).any(|cell| cell.len() > 1 && cell.starts_with('0'));
    if let (true, Ok(count)) = (is_padded, numerals.clone().map(str::len).all_equal_value()) {
        return Ok(Some(count));
    }
    let mut with_two_ones = numerals.filter(|cell| cell.matches('1').count() > 1);
    if options.decimal.is_none() && (is_padded || !with_two_ones.all_equal()) {
        refuse!(
            "column {} may hold packed bits; give each bit its own column, or give `decimal=point` if these are numbers",
            quoted(&column.name)
        );
    }
    Ok(None)
}

impl<'t, 'a> Feature<'t, 'a> {
    pub fn new(column: &'t Column<'a>, options: &TableOptions) -> Result<Self> {
        let content = match column.holds_truths(true) {
            true => Content::Truths,
            false => packed_bits(column, options)?.map_or(Content::Numbers, Content::Bits),
        };
        Ok(Self { column, content })
    }

    /// What the user should know of how it is read.
    pub fn remark(&self) -> Option<&'static str> {
        match self.content {
            Content::Numbers => None,
            Content::Truths => Some("truth values, 0 and 1"),
            Content::Bits(_) => Some("packed bits, each a coordinate"),
        }
    }

    pub fn names(&self) -> Vec<String> {
        let name = &self.column.name;
        match self.content {
            Content::Bits(count) => (1..=count).map(|bit| format!("{name}_{bit}")).collect(),
            Content::Numbers | Content::Truths => vec![name.into()],
        }
    }

    pub fn has(&self, row: usize) -> bool {
        let cell = self.column.cell(row);
        match (self.content, cell.text()) {
            (Content::Truths, Some(text)) if truth(text).is_some() => true,
            (Content::Bits(count), text) => text.is_some_and(|t| t.len() == count && is_binary(t)),
            _ => cell.is_number(),
        }
    }

    /// Adds the coordinates in a row that it has.
    pub fn push(&self, row: usize, decimal: Decimal, points: &mut DomainBuilder) -> Result<()> {
        let (cell, bit) = (self.column.cell(row), |it| Rational::from(i64::from(it)));
        let text = cell.text().unwrap_or_default();
        let number = match (cell, self.content) {
            (Cell::Boolean(truth), _) => bit(truth),
            (Cell::Integer(number), _) => number.into(),
            (Cell::Float(number), _) => Rational::from_f64(number).expect("it is finite"),
            (Cell::Exact(number), _) => number.clone(),
            (_, Content::Bits(_)) => {
                return text.bytes().try_for_each(|b| points.push(&bit(b == b'1')));
            }
            (_, Content::Truths) if let Some(truth) = truth(text) => bit(truth),
            _ if text.len() > DIGITS => refuse!("it has over {DIGITS} characters; round it"),
            _ => respelled(text, decimal).unwrap_or(text.into()).parse()?,
        };
        points.push(&number)
    }
}

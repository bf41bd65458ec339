//! Turns a column of labels into a target.

use super::options::Decimal;
use super::values::{listed, respelled};
use crate::domain::Target;
use crate::error::{Result, quoted, refuse};
use crate::exact::Rational;
use crate::limits;
use hashbrown::HashMap;
use itertools::Itertools;

/// Which value of which column is +1.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Labels {
    /// The column's name.
    pub column: String,
    /// The value that is +1.
    pub positive: String,
    /// The value that is −1, or `not` and the positive one if there are several. Absent if the
    /// column holds one value only.
    pub negative: Option<String>,
}

/// Numbers compare by value, so `1` and `1.0` are one label; words compare alphabetically.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum LabelValue {
    /// In ASCII a minus sorts after a plus, which nobody means.
    Minus,
    Number(Rational),
    Word {
        folded: String,
        text: String,
    },
}

impl LabelValue {
    fn new(cell: &str) -> Self {
        let decimal = if cell.contains(',') {
            Decimal::Comma
        } else {
            Decimal::Point
        };
        let number = respelled(cell, decimal).filter(|text| text.len() <= limits::DIGITS);
        match number.and_then(|text| text.parse().ok()) {
            Some(number) => Self::Number(number),
            None if cell == "-" => Self::Minus,
            None => Self::Word {
                folded: cell.to_lowercase(),
                text: cell.into(),
            },
        }
    }

    fn text(&self) -> String {
        match self {
            Self::Minus => "-".into(),
            Self::Number(number) => number.to_string(),
            Self::Word { text, .. } => text.clone(),
        }
    }
}

fn texts(values: &[&LabelValue]) -> String {
    listed(values.iter().map(|value| quoted(&value.text())))
}

/// The value that `positive` names among `values`, which ascend.
fn positive_value<'a>(
    column: &str,
    values: &[&'a LabelValue],
    positive: Option<&str>,
) -> Result<&'a LabelValue> {
    let (column, all) = (quoted(column), texts(values));
    let Some(name) = positive.map(str::trim) else {
        match values {
            [greater] | [_, greater] => return Ok(greater),
            _ => refuse!(
                "column {column} has more than two values ({all}); give `positive` one of them, to set it against the rest"
            ),
        }
    };
    let named = LabelValue::new(name);
    let is_alike = |value: &&LabelValue| value.text().to_lowercase() == name.to_lowercase();
    let alike = values.iter().copied().filter(is_alike).collect_vec();
    if alike.len() > 1 && values.len() > 2 {
        refuse!(
            "column {column} spells {} in several ways ({}); use one of them throughout",
            quoted(name),
            texts(&alike)
        );
    }
    match values
        .iter()
        .find(|&&value| *value == named)
        .or(alike.first())
    {
        Some(value) => Ok(value),
        None => refuse!(
            "column {column} never holds {}; give `positive` one of {all}",
            quoted(name)
        ),
    }
}

impl Labels {
    /// The labels of these cells, none of them missing, and their target.
    pub(super) fn read<'a>(
        column: &str,
        cells: impl Iterator<Item = &'a str> + Clone,
        positive: Option<&str>,
        notes: &mut Vec<String>,
    ) -> Result<(Self, Target)> {
        let mut value_of = HashMap::new();
        for cell in cells.clone() {
            value_of
                .entry(cell)
                .or_insert_with(|| LabelValue::new(cell));
            if value_of.len() > limits::LABELS {
                refuse!(
                    "column {} has over {} values; choose another `label`",
                    quoted(column),
                    limits::LABELS
                );
            }
        }
        let values = value_of.values().sorted().dedup().collect_vec();
        let chosen = positive_value(column, &values, positive)?;
        let rest = values
            .iter()
            .copied()
            .filter(|&value| value != chosen)
            .collect_vec();
        let negative = match rest[..] {
            [] => None,
            [other] => Some(other.text()),
            _ => {
                notes.push(format!(
                    "set {} against the rest: {}",
                    quoted(&chosen.text()),
                    texts(&rest)
                ));
                Some(format!("not {}", chosen.text()))
            }
        };
        let labels = Self {
            column: column.into(),
            positive: chosen.text(),
            negative,
        };
        Ok((
            labels,
            cells.map(|cell| value_of[cell] == *chosen).collect(),
        ))
    }
}

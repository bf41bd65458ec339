//! Turns a column of two values into a target.

use super::numbers::{self, Decimal};
use crate::domain::Target;
use crate::error::{Result, quoted, refuse};
use crate::exact::Rational;
use itertools::Itertools;

/// Which value of which column is +1.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Labels {
    pub column: String,
    pub positive: String,
    /// Absent if the column holds one value only.
    pub negative: Option<String>,
}

pub fn is_missing(cell: &str) -> bool {
    ["", "NA", "N/A", "#N/A", "<NA>", "NaN", "null", "?"]
        .iter()
        .any(|mark| cell.eq_ignore_ascii_case(mark))
}

/// Numbers compare by value, so `1` and `1.0` are one label; words compare alphabetically.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Value {
    Number(Rational),
    Word { folded: String, text: String },
}

impl Value {
    fn new(cell: &str) -> Self {
        let number = numbers::parse(
            cell,
            if cell.contains(',') {
                Decimal::Comma
            } else {
                Decimal::Point
            },
        );
        number.map_or_else(
            |_| Self::Word {
                folded: cell.to_lowercase(),
                text: cell.into(),
            },
            Self::Number,
        )
    }

    fn text(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Word { text, .. } => text.clone(),
        }
    }

    /// In ASCII a minus sorts after a plus, which nobody means.
    fn is_minus(&self) -> bool {
        matches!(self, Self::Word { text, .. } if text == "-")
    }
}

impl Labels {
    pub(super) fn read(
        column: &str,
        cells: &[&str],
        positive: Option<&str>,
    ) -> Result<(Self, Target)> {
        let values = cells.iter().map(|cell| Value::new(cell)).collect_vec();
        let distinct = values
            .iter()
            .unique()
            .take(6)
            .sorted_by_key(|value| (!value.is_minus(), *value))
            .collect_vec();
        let listed = distinct
            .iter()
            .map(|value| quoted(&value.text()))
            .join(", ");
        if distinct.len() > 2 {
            refuse!(
                "column {} has more than two values ({listed}); mend it, or choose another --label",
                quoted(column)
            );
        }
        let named = |name: &str| {
            let same = distinct.iter().find(|value| ***value == Value::new(name));
            same.or_else(|| {
                distinct
                    .iter()
                    .find(|value| value.text().to_lowercase() == name.to_lowercase())
            })
        };
        let Some(&chosen) = positive.map_or(distinct.last(), |name| named(name.trim())) else {
            refuse!(
                "column {} never holds {}; give --positive one of {listed}",
                quoted(column),
                quoted(positive.unwrap_or(""))
            );
        };
        let negative = distinct
            .iter()
            .find(|&&value| value != chosen)
            .map(|value| value.text());
        let labels = Self {
            column: column.into(),
            positive: chosen.text(),
            negative,
        };
        Ok((labels, values.iter().map(|value| value == chosen).collect()))
    }
}

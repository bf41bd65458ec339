//! Turns a column of labels into a target.

use super::column::{Cell, Column};
use super::options::Decimal;
use super::values::{is_missing, listed, respelled, truth};
use crate::domain::Target;
use crate::error::{Result, quoted, refuse};
use crate::exact::Rational;
use crate::limits;
use hashbrown::HashMap;
use itertools::Itertools;
use std::borrow::Cow;
use unicode_normalization::UnicodeNormalization;

/// Which value of which column is +1.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Labels {
    /// The column's name.
    pub column: String,
    /// The value that is +1.
    pub positive: String,
    /// The value that is −1, or `not` and the positive one if there are several. Absent if the
    /// column holds one value only.
    pub negative: Option<String>,
    /// The values for −1 and +1 as Python writes them, if their text does not tell their types.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub literals: Option<[String; 2]>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Value {
    /// In ASCII a minus sorts after a plus, which nobody means.
    Minus,
    Number(Rational),
    /// Without what two typings of one word may differ in: letter case, width and a full stop.
    Word(String),
}

impl Value {
    fn of(text: &str) -> Self {
        let number = respelled(text, Decimal::Comma).filter(|_| text.contains(','));
        let number = number.or_else(|| respelled(text, Decimal::Point));
        match number
            .filter(|it| it.len() <= limits::DIGITS)
            .map(|it| it.parse())
        {
            Some(Ok(number)) => Self::Number(number),
            _ if text == "-" => Self::Minus,
            _ => Self::Word(
                text.trim_end_matches('.')
                    .nfkc()
                    .collect::<String>()
                    .to_lowercase(),
            ),
        }
    }
}

/// Classes ascend in their column's own order, if it has one, and else by value.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Class {
    rank: Option<usize>,
    value: Value,
    name: String,
}

fn names(classes: &[&Class]) -> String {
    listed(classes.iter().map(|class| quoted(&class.name)))
}

/// A column of labels, with the class of each spelling in it that does not mark a missing label.
pub struct LabelColumn<'t, 'a> {
    pub column: &'t Column<'a>,
    positive: Option<&'t str>,
    classes: HashMap<Cow<'a, str>, Class>,
}

impl<'t, 'a> LabelColumn<'t, 'a> {
    /// In a file `1` and `1.0` are one number. Where cells have types, they are two texts.
    pub fn new(column: &'t Column<'a>, positive: Option<&'t str>, has_types: bool) -> Result<Self> {
        let spellings = column.cells().map(Cell::spelled).unique();
        let spellings = spellings.take(limits::LABELS + 1).collect_vec();
        if spellings.len() > limits::LABELS {
            let (name, most) = (quoted(&column.name), limits::LABELS);
            refuse!("column {name} has over {most} values; choose another `label`");
        }
        let ranks: HashMap<_, _> = column.order.iter().map(|c| c.spelled()).zip(0..).collect();
        let class = |text: Cow<'a, str>| {
            let (rank, value) = (ranks.get(&text).copied(), Value::of(&text));
            let name = match &value {
                Value::Number(number) if !has_types && !text.contains('/') => number.to_string(),
                _ => text.nfc().collect(),
            };
            (text, Class { rank, value, name })
        };
        let positive = positive.map(str::trim);
        let is_label = |text: &Cow<str>| Some(&**text) == positive || !is_missing(text);
        let mut classes: HashMap<_, _> =
            spellings.into_iter().filter(is_label).map(class).collect();
        // Beside two classes, a dash marks a gap, and so does any word beside two numbers.
        let values = classes.values().map(|class| &class.value).sorted().dedup();
        let has_numbers = values
            .filter(|value| matches!(value, Value::Number(_)))
            .count()
            > 1;
        let is_dash_a_gap = classes.len() > 2 && !classes.contains_key("+");
        classes.retain(|text, _| {
            let is_gap =
                has_numbers && !text.contains(char::is_numeric) || is_dash_a_gap && text == "-";
            Some(&**text) == positive || !is_gap
        });
        Ok(Self {
            column,
            positive,
            classes,
        })
    }

    pub fn has(&self, row: usize) -> bool {
        self.classes.contains_key(&self.column.cell(row).spelled())
    }

    /// The class that is +1 among `classes`, which ascend.
    fn positive<'c>(&self, classes: &[&'c Class]) -> Result<&'c Class> {
        let (column, all) = (quoted(&self.column.name), names(classes));
        let Some(name) = self.positive else {
            match classes {
                [greater] | [_, greater] => return Ok(greater),
                _ => refuse!(
                    "column {column} has more than two values ({all}); give `positive` one of them, to set it against the rest"
                ),
            }
        };
        let value = Value::of(name);
        let alike = classes
            .iter()
            .copied()
            .filter(|class| class.value == value)
            .collect_vec();
        if alike.len() > 1 && classes.len() > 2 && matches!(value, Value::Word(_)) {
            refuse!(
                "column {column} spells {} in several ways ({}); use one of them throughout",
                quoted(name),
                names(&alike)
            );
        }
        let bit = |text: &str| truth(text).or(["0", "1"].contains(&text).then_some(text == "1"));
        let same_bit = || {
            classes
                .iter()
                .find(|c| bit(name).is_some() && bit(&c.name) == bit(name))
        };
        let named = alike.iter().find(|class| class.name == name);
        match named.or(alike.first()).or_else(same_bit) {
            Some(class) => Ok(class),
            None => refuse!(
                "column {column} never holds {}; give `positive` one of {all}",
                quoted(name)
            ),
        }
    }

    /// The labels of these rows, each of which has one, and their target.
    pub fn read(&self, rows: &[usize], notes: &mut Vec<String>) -> Result<(Labels, Target)> {
        let spellings = rows.iter().map(|&row| self.column.cell(row).spelled());
        let classes = spellings.clone().unique().map(|text| &self.classes[&text]);
        let mut classes = classes.sorted().dedup().collect_vec();
        let chosen = self.positive(&classes)?;
        classes.retain(|&class| class != chosen);
        let negative = match classes[..] {
            [] => None,
            [other] => Some(other.name.clone()),
            _ => {
                let (name, rest) = (quoted(&chosen.name), names(&classes));
                notes.push(format!("set {name} against the rest: {rest}"));
                Some(format!("not {}", chosen.name))
            }
        };
        let labels = Labels {
            column: self.column.name.clone(),
            positive: chosen.name.clone(),
            negative,
            literals: None,
        };
        let target = spellings.map(|text| self.classes[&text] == *chosen);
        Ok((labels, target.collect()))
    }
}

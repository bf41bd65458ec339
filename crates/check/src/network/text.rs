//! A signum network as equations that a person can read.

use super::signum::{SignPattern, SignumNetwork};
use crate::exact::Rational;
use itertools::Itertools;
use std::fmt;

impl SignumNetwork {
    /// One equation for each unit, and one for the output. Coordinates take their names from
    /// `columns`, or are x1, x2, …; a name that could be misread stands in quotes.
    ///
    /// ```
    /// # mod lbexplore { pub use lbexplore_check::{network::{SignumNetwork, SignumUnit}}; }
    /// use lbexplore::{SignumNetwork, SignumUnit};
    ///
    /// let unit = SignumUnit::new(2.into(), vec![(-1).into(), 12.into()], (-3).into());
    /// assert_eq!(
    ///     SignumNetwork::with_bias(vec![unit], 1.into()).equations(&["age".into(), "0".into()]),
    ///     [r#"h1 = sgn(-age + 12·"0" - 3)"#, "output = sgn(2·h1 + 1)"]
    /// );
    /// ```
    pub fn equations(&self, columns: &[String]) -> Vec<String> {
        let column = |axis: usize| match columns.get(axis) {
            Some(name) if is_plain_name(name) => name.clone(),
            Some(name) => format!("{name:?}"),
            None => format!("x{}", axis + 1),
        };
        let names = (1..=self.units.len())
            .map(|i| format!("h{i}"))
            .collect_vec();
        let units = self.units.iter().zip(&names).map(|(unit, name)| {
            let terms = unit.v.iter().zip((0..).map(column));
            format!("{name} = sgn({})", sum(terms, &unit.b))
        });
        let output = match self.positive() {
            None => {
                let terms = self.units.iter().map(|unit| &unit.w).zip(names.clone());
                let bias = self.bias().cloned().unwrap_or_default();
                format!("sgn({})", sum(terms, &bias))
            }
            Some(positive) if positive.is_empty() => "-1".into(),
            Some(positive) => format!(
                "+1 where ({}) is {}; otherwise -1",
                names.join(" "),
                positive.iter().map(signs).join(" or ")
            ),
        };
        units.chain([format!("output = {output}")]).collect()
    }
}

impl fmt::Display for SignumNetwork {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.equations(&[]).join("\n"))
    }
}

/// Whether a name is one word that cannot be taken for a number or a unit.
fn is_plain_name(name: &str) -> bool {
    let is_unit = |number: &str| number.parse::<usize>().is_ok();
    name.starts_with(char::is_alphabetic)
        && name.chars().all(|c| c.is_alphanumeric() || c == '_')
        && !name.strip_prefix('h').is_some_and(is_unit)
}

fn signs(pattern: &SignPattern) -> String {
    let sign = |&side| if side { '+' } else { '-' };
    format!("({})", pattern.iter().map(sign).join(" "))
}

fn sum<'a>(terms: impl Iterator<Item = (&'a Rational, String)>, constant: &Rational) -> String {
    let product = |(factor, name): (&Rational, String)| match factor.to_string().as_str() {
        "0" => None,
        "1" => Some(name),
        "-1" => Some(format!("-{name}")),
        factor => Some(format!("{factor}·{name}")),
    };
    let constant = (!constant.0.is_zero()).then(|| constant.to_string());
    let add = |sum: String, term: String| match term.strip_prefix('-') {
        Some(size) => format!("{sum} - {size}"),
        None => format!("{sum} + {term}"),
    };
    let terms = terms.filter_map(product).chain(constant);
    terms.reduce(add).unwrap_or_else(|| "0".into())
}

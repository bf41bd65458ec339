//! Tables, paragraphs, and the way that numbers are written in them.

use crate::record::{DomainRecord, Summary, format_list};
use comfy_table::{CellAlignment, Table, presets};
use itertools::Itertools;

const COLUMNS: usize = 100;

/// Wraps a paragraph, and never inside a relation such as `n = 3`.
fn fill(paragraph: &str, options: textwrap::Options) -> String {
    const UNBROKEN: &str = "\u{a0}";
    let tie = |text: String, sign: &str| {
        text.replace(&format!(" {sign} "), &format!("{UNBROKEN}{sign}{UNBROKEN}"))
    };
    let tied = ["=", "≤", "≥"]
        .into_iter()
        .fold(paragraph.replace(char::is_control, " "), tie);
    textwrap::fill(
        &tied,
        options.word_separator(textwrap::WordSeparator::AsciiSpace),
    )
    .replace(UNBROKEN, " ")
}

#[derive(Default)]
pub struct Page(Vec<String>);

impl Page {
    /// Users' text cannot steer the terminal: control characters become spaces.
    pub fn say(&mut self, paragraph: impl AsRef<str>) {
        self.0.push(fill(paragraph.as_ref(), COLUMNS.into()));
    }

    /// A list with one item on each line.
    pub fn list(&mut self, items: impl IntoIterator<Item = String>) {
        let options = textwrap::Options::new(COLUMNS)
            .initial_indent("- ")
            .subsequent_indent("  ");
        let lines = items
            .into_iter()
            .map(|item| fill(&item, options.clone()))
            .join("\n");
        self.0.extend(Some(lines).filter(|lines| !lines.is_empty()));
    }

    /// Lines that must not be wrapped, such as commands.
    pub fn verbatim(&mut self, lines: String) {
        self.0.push(lines);
    }

    /// `header` is the titles, parted by `|`. One that starts with `<` is of a column of words.
    pub fn table(&mut self, header: &str, rows: impl IntoIterator<Item = Vec<String>>) {
        let mut table = Table::new();
        table
            .load_style(presets::NOTHING)
            .set_header(header.split('|').map(|title| title.trim_start_matches('<')));
        table.add_rows(rows.into_iter().map(|row| {
            row.into_iter()
                .map(|cell| cell.replace(char::is_control, " "))
        }));
        for (index, (column, title)) in table.column_iter_mut().zip(header.split('|')).enumerate() {
            column.set_cell_alignment(if title.starts_with('<') {
                CellAlignment::Left
            } else {
                CellAlignment::Right
            });
            column.set_padding((if index == 0 { 0 } else { 2 }, 0));
        }
        if !table.is_empty() {
            self.0.push(table.trim_fmt());
        }
    }

    pub fn finish(self) -> String {
        self.0.join("\n\n") + "\n"
    }
}

/// A row of a table from any values that can be displayed.
macro_rules! cells {
    ($($cell:expr),* $(,)?) => { vec![$($cell.to_string()),*] };
}
pub(super) use cells;

pub fn describe(domain: &DomainRecord) -> String {
    format!(
        "{}d = {}, m = {}",
        domain
            .shape
            .map_or(String::new(), |shape| format!("{shape}, ")),
        domain.d,
        domain.m
    )
}

pub fn percent(share: f64) -> String {
    format!("{}%", (share * 1e8).round() / 1e6)
}

pub fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn units(ns: impl IntoIterator<Item = usize>) -> String {
    format!("n = {}", format_list(ns.into_iter().map(|n| n as u64)))
}

/// One value, or a range where the ends differ.
pub fn bracket(lower: usize, upper: usize) -> String {
    if lower == upper {
        lower.to_string()
    } else {
        format!("{lower}..{upper}")
    }
}

/// An open bracket is rounded outwards, so that it still holds.
pub fn mean(summary: &Summary) -> String {
    let digits = if summary.mean_upper < 1e4 { 2 } else { 0 };
    let (low, high, scale) = (
        summary.mean_lower,
        summary.mean_upper,
        libm::exp10(digits as f64),
    );
    if summary.proved == summary.samples {
        return format!("{high:.digits$}");
    }
    format!(
        "{:.digits$}..{:.digits$}",
        (low * scale + 1e-6).floor() / scale,
        (high * scale - 1e-6).ceil() / scale
    )
}

/// Rounded down, so that only "all" is 100%.
pub fn proved(summary: &Summary) -> String {
    format!(
        "{}%",
        (100.0 * summary.proved as f64 / summary.samples as f64).floor()
    )
}

/// Three significant digits or more, in few characters.
pub fn short(value: f64) -> String {
    match value.abs() {
        0.0 => "0".into(),
        0.01..100.0 => format!("{value:.3}"),
        100.0..1e6 => format!("{value:.1}"),
        _ => format!("{value:.2e}"),
    }
}

/// A whole number of any size.
pub fn large(value: u64) -> String {
    if value < 1_000_000_000 {
        value.to_string()
    } else {
        format!("{:.2e}", value as f64)
    }
}

/// An exact size in full while it is short, and as a power of two after that.
pub fn size(card: Option<&crate::exact::Rational>, log2: f64, most_digits: usize) -> String {
    card.map(ToString::to_string)
        .filter(|digits| digits.len() <= most_digits)
        .unwrap_or_else(|| format!("2^{}", bits(log2)))
}

pub fn bits(log2: f64) -> String {
    if log2.abs() < 1e6 {
        format!("{log2:.1}")
    } else {
        format!("{log2:.2e}")
    }
}

/// A probability from its logarithm, however small. It is rounded up.
pub fn probability(log10: f64) -> String {
    match log10 {
        0.0.. => "1".into(),
        -3.0.. => format!("{:.4}", (libm::exp10(log10) * 1e4).ceil() / 1e4),
        -1e6.. => format!("10^{:.1}", (log10 * 10.0).ceil() / 10.0),
        _ => format!("10^{log10:.2e}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_never_overstates() {
        let summary = Summary {
            samples: 300,
            proved: 299,
            mean_lower: 5.116,
            mean_upper: 5.121,
            quantile_lower: 0,
            quantile_upper: 0,
        };
        assert_eq!([mean(&summary), proved(&summary)], ["5.11..5.13", "99%"]);
        assert_eq!(
            [-400.0, -0.30104, 0.0].map(probability),
            ["10^-400.0", "0.5000", "1"]
        );
    }
}

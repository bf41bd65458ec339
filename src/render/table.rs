//! A table, as text and as LaTeX.

use super::words::printable;
use comfy_table::{CellAlignment, presets};
use itertools::Itertools;
use std::iter::once;

#[derive(Clone)]
pub struct Table {
    pub header: Vec<String>,
    /// For each column, whether it holds words, which stand on the left, or numbers.
    pub is_words: Vec<bool>,
    /// Each is as long as the header.
    pub rows: Vec<Vec<String>>,
}

/// The product's own symbols, which pdfLaTeX cannot read, and the characters that LaTeX would obey.
fn latex_of(character: char) -> String {
    match character {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => return format!("\\{character}"),
        // After `\\` or a rule, these would be read as an option.
        '[' | '*' => return format!("{{{character}}}"),
        '\\' => r"\textbackslash{}",
        '^' => r"\textasciicircum{}",
        '~' => r"\textasciitilde{}",
        '<' => r"\textless{}",
        '>' => r"\textgreater{}",
        '|' => r"\textbar{}",
        '≤' => r"$\le$",
        '≥' => r"$\ge$",
        '≈' => r"$\approx$",
        '−' => "$-$",
        '×' => r"$\times$",
        '∞' => r"$\infty$",
        'λ' => r"$\lambda$",
        'ℓ' => r"$\ell$",
        '₁' => "$_1$",
        '₂' => "$_2$",
        '¹' => "$^1$",
        '²' => "$^2$",
        other => return other.into(),
    }
    .into()
}

/// Powers such as `2^35.8` and the set `S_n` are set as mathematics.
fn latex_cell(cell: &str) -> String {
    let word = |word: &str| match word.split_once('^') {
        Some((base @ ("2" | "10"), power)) if power.parse::<f64>().is_ok() => {
            format!("${base}^{{{power}}}$")
        }
        _ if word == "S_n" => "$S_n$".into(),
        _ => word.chars().map(latex_of).collect(),
    };
    cell.split(' ').map(word).join(" ")
}

impl Table {
    /// `header` is the titles, parted by `|`. One that starts with `<` is of a column of words.
    pub(super) fn new(header: &str, rows: impl IntoIterator<Item = Vec<String>>) -> Self {
        let titles = header.split('|').collect_vec();
        let padded = |row: Vec<String>| {
            let cells = row.iter().map(|cell| printable(cell));
            cells.pad_using(titles.len(), |_| String::new()).collect()
        };
        Self {
            header: (titles.iter())
                .map(|title| title.trim_start_matches('<').into())
                .collect(),
            is_words: titles.iter().map(|title| title.starts_with('<')).collect(),
            rows: rows.into_iter().map(padded).collect(),
        }
    }

    /// With a row for each column. The first column becomes the header.
    pub(super) fn transposed(&self) -> Self {
        let lines = || once(&self.header).chain(&self.rows);
        let column = |index: usize| lines().map(|line| line[index].clone()).collect();
        Self {
            header: column(0),
            is_words: (0..=self.rows.len()).map(|index| index == 0).collect(),
            rows: (1..self.header.len()).map(column).collect(),
        }
    }

    pub(super) fn text(&self) -> String {
        let mut table = comfy_table::Table::new();
        table
            .load_style(presets::NOTHING)
            .set_header(&self.header)
            .add_rows(&self.rows);
        for (index, column) in table.column_iter_mut().enumerate() {
            column.set_cell_alignment(match self.is_words[index] {
                true => CellAlignment::Left,
                false => CellAlignment::Right,
            });
            column.set_padding((if index == 0 { 0 } else { 2 }, 0));
        }
        table.trim_fmt()
    }

    /// A `tabular` for the package booktabs.
    pub(super) fn latex(&self) -> String {
        let line =
            |cells: &Vec<String>| cells.iter().map(|cell| latex_cell(cell)).join(" & ") + " \\\\\n";
        let align = |&is_words: &bool| if is_words { 'l' } else { 'r' };
        format!(
            "\\begin{{tabular}}{{{}}}\n\\toprule\n{}\\midrule\n{}\\bottomrule\n\\end{{tabular}}",
            self.is_words.iter().map(align).join(""),
            line(&self.header),
            self.rows.iter().map(line).join("")
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn latex_sets_our_symbols_and_obeys_none_of_the_users() {
        let rows = [[r"[a]\input{x}_1 & 5%", "≤ 2^35.8"]
            .map(String::from)
            .into()];
        assert_eq!(
            Table::new("<target|card S_n", rows).latex(),
            r"\begin{tabular}{lr}
\toprule
target & card $S_n$ \\
\midrule
{[}a]\textbackslash{}input\{x\}\_1 \& 5\% & $\le$ $2^{35.8}$ \\
\bottomrule
\end{tabular}"
        );
    }
}

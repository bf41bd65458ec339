//! A page of tables and paragraphs, at most 100 columns wide.

use crate::setting::{Wording, reword};
use comfy_table::{CellAlignment, Table, presets};
use itertools::Itertools;

const COLUMNS: usize = 100;

/// Wraps a paragraph, and never inside a relation such as `n = 3`.
pub fn fill(paragraph: &str, options: textwrap::Options) -> String {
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

pub struct Page {
    blocks: Vec<String>,
    wording: Wording,
}

impl Page {
    pub fn new(wording: Wording) -> Self {
        Self {
            blocks: Vec::new(),
            wording,
        }
    }

    /// A paragraph, which may name settings as messages do. Users' text cannot steer the
    /// terminal: control characters become spaces.
    pub fn say(&mut self, paragraph: impl AsRef<str>) {
        let paragraph = reword(paragraph.as_ref(), self.wording);
        self.blocks.push(fill(&paragraph, COLUMNS.into()));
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
        self.blocks
            .extend(Some(lines).filter(|lines| !lines.is_empty()));
    }

    /// Lines that must not be wrapped, such as commands.
    pub fn verbatim(&mut self, lines: String) {
        self.blocks.push(lines);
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
            self.blocks.push(table.trim_fmt());
        }
    }

    pub fn finish(self) -> String {
        self.blocks.join("\n\n") + "\n"
    }
}

/// A row of a table from any values that can be displayed.
macro_rules! cells {
    ($($cell:expr),* $(,)?) => { vec![$($cell.to_string()),*] };
}
pub(crate) use cells;

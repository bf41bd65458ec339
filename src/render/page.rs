//! A page of tables and paragraphs: a first screen with the answer, and the details behind it.

use super::table::Table;
use super::words::{fill, printable};
use crate::setting::{Wording, reword};
use itertools::Itertools;

const COLUMNS: usize = 100;

/// Its settings are worded, and it is escaped for no format.
pub enum Content {
    Paragraph(String),
    List(Vec<String>),
    /// Lines that must not be wrapped, such as commands.
    Verbatim(String),
    Table(Table),
}

impl Content {
    fn text(&self) -> String {
        let item = textwrap::Options::new(COLUMNS)
            .initial_indent("- ")
            .subsequent_indent("  ");
        match self {
            Self::Paragraph(paragraph) => fill(paragraph, COLUMNS.into()),
            Self::List(items) => items.iter().map(|text| fill(text, item.clone())).join("\n"),
            Self::Verbatim(lines) => lines.clone(),
            Self::Table(table) => table.text(),
        }
    }
}

pub struct Block {
    pub content: Content,
    /// Whether the first screen leaves it out.
    pub is_detail: bool,
}

pub struct Page {
    blocks: Vec<Block>,
    wording: Wording,
    is_detail: bool,
}

impl Page {
    pub fn new(wording: Wording) -> Self {
        Self {
            blocks: Vec::new(),
            wording,
            is_detail: false,
        }
    }

    fn push(&mut self, content: Content) {
        let is_detail = self.is_detail;
        self.blocks.push(Block { content, is_detail });
    }

    fn worded(&self, text: &str) -> String {
        printable(&reword(text, self.wording))
    }

    /// Keeps what `write` adds off the first screen.
    pub fn details(&mut self, write: impl FnOnce(&mut Self)) {
        let was_detail = std::mem::replace(&mut self.is_detail, true);
        write(self);
        self.is_detail = was_detail;
    }

    /// A paragraph, which may name settings as messages do.
    pub fn say(&mut self, paragraph: impl AsRef<str>) {
        self.push(Content::Paragraph(self.worded(paragraph.as_ref())));
    }

    /// A list with one item on each line.
    pub fn list(&mut self, items: impl IntoIterator<Item = String>) {
        let items = items.into_iter().map(|item| self.worded(&item));
        let items = items.collect_vec();
        if !items.is_empty() {
            self.push(Content::List(items));
        }
    }

    /// Lines that must not be wrapped, such as commands.
    pub fn verbatim(&mut self, lines: String) {
        self.push(Content::Verbatim(lines.lines().map(printable).join("\n")));
    }

    /// `header` is the titles, parted by `|`. One that starts with `<` is of a column of words.
    pub fn table(&mut self, header: &str, rows: impl IntoIterator<Item = Vec<String>>) {
        self.push_table(Table::new(header, rows));
    }

    /// As [`Self::table`], but with each of `rows` as a column and the titles `across`, if that fits
    /// the page. Otherwise it has the shorter titles `down`.
    pub fn table_either_way(
        &mut self,
        across: &str,
        down: &str,
        rows: impl IntoIterator<Item = Vec<String>>,
    ) {
        let table = Table::new(across, rows);
        let fits = |table: &Table| {
            let text = table.text();
            text.lines().all(|line| line.chars().count() <= COLUMNS)
        };
        let is_few = (1..COLUMNS).contains(&table.rows.len());
        let across = is_few.then(|| table.transposed()).filter(fits);
        self.push_table(across.unwrap_or_else(|| Table::new(down, table.rows)));
    }

    fn push_table(&mut self, table: Table) {
        if !table.rows.is_empty() {
            self.push(Content::Table(table));
        }
    }

    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    fn shown(&self, is_verbose: bool) -> impl Iterator<Item = &Content> {
        let blocks = self.blocks().iter();
        let shown = blocks.filter(move |block| is_verbose || !block.is_detail);
        shown.map(|block| &block.content)
    }

    /// The page for a terminal of 100 columns.
    pub fn text(&self, is_verbose: bool) -> String {
        self.shown(is_verbose).map(Content::text).join("\n\n") + "\n"
    }

    /// Its tables for LaTeX, with the words around them as comments.
    pub fn latex(&self, is_verbose: bool) -> String {
        let latex = |content: &Content| match content {
            Content::Table(table) => table.latex(),
            words => textwrap::indent(&words.text(), "% "),
        };
        self.shown(is_verbose).map(latex).join("\n\n") + "\n"
    }

    /// The first screen.
    pub fn finish(self) -> String {
        self.text(false)
    }
}

/// A row of a table from any values that can be displayed.
macro_rules! cells {
    ($($cell:expr),* $(,)?) => { vec![$($cell.to_string()),*] };
}
pub(crate) use cells;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::setting::Setting;

    #[test]
    fn details_wait_and_a_table_turns_only_where_it_fits() {
        let page = |columns: usize| {
            let mut page = Page::new(Setting::as_flag);
            page.table_either_way("n|twice", "n|2n", (1..=columns).map(|n| cells![n, 2 * n]));
            page.details(|page| page.say("raise `time_limit`"));
            page
        };
        assert_eq!(page(2).finish(), "n      1  2\ntwice  2  4\n");
        assert_eq!(page(40).finish().lines().count(), 41);
        assert!(page(2).text(true).ends_with("4\n\nraise --time-limit\n"));
        assert!(page(2).latex(true).ends_with("\n% raise --time-limit\n"));
    }
}

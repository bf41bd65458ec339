//! A table's data under the names of its columns.

use super::cells::Cells;
use super::comments::unmarked;
use super::values::listed;
use crate::error::{Result, quoted, refuse};
use crate::setting::Setting;
use itertools::Itertools;

pub struct ColumnHead {
    pub name: String,
    /// Where it stands in a row, empty columns included.
    pub place: usize,
    pub origin: NameOrigin,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NameOrigin {
    Header,
    /// The header has an empty cell for it.
    Blank,
    /// The header has no cell for it: R's way with row names.
    RowNames,
    NoHeader,
}

/// Rows of data, all of one width.
pub struct NamedColumns {
    pub heads: Vec<ColumnHead>,
    pub cells: Cells,
}

impl NamedColumns {
    pub fn row_count(&self) -> usize {
        self.cells.rows().len()
    }

    pub fn name(&self, column: usize) -> &str {
        &self.heads[column].name
    }

    pub fn cell(&self, row: usize, column: usize) -> &str {
        self.cells.row(row).cell(self.heads[column].place)
    }

    pub fn column(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        let place = self.heads[column].place;
        self.cells.rows().map(move |row| row.cell(place))
    }

    /// The column with this name, in any letter case, or with this number from 1.
    pub fn find(&self, wanted: &str, setting: Setting) -> Result<usize> {
        let (wanted, setting) = (wanted.trim(), setting.as_keyword(None));
        let names = self.heads.iter().map(|head| &head.name[..]);
        let mut matches = names.clone().positions(|name| name == wanted).collect_vec();
        if matches.is_empty() {
            // A header such as `% fat,weight` is read as a comment, which drops its mark.
            let folded = |name| unmarked(name).to_lowercase();
            let is_wanted = |name| folded(name) == folded(wanted);
            matches = names.clone().positions(is_wanted).collect();
        }
        match (matches.as_slice(), wanted.parse::<usize>()) {
            ([column], _) => Ok(*column),
            ([], Ok(number)) if (1..=self.heads.len()).contains(&number) => Ok(number - 1),
            ([], _) => refuse!(
                "there is no column {}; give {setting} one of {}, or a number from 1 to {}",
                quoted(wanted),
                listed(names.map(quoted)),
                self.heads.len()
            ),
            (several, _) => refuse!(
                "columns {} are all named {}; give {setting} the number of one",
                several.iter().map(|column| column + 1).join(" and "),
                quoted(wanted)
            ),
        }
    }

    /// The setting that chooses these columns, in words that any shell leaves alone.
    pub fn choice(&self, columns: &[usize]) -> String {
        const MOST_LISTED: usize = 20;
        let reference = |&column: &usize| {
            let is_safe = |word: &String| {
                word.chars()
                    .all(|c| c.is_alphanumeric() || "._".contains(c))
                    && self.find(word, Setting::Columns).ok() == Some(column)
            };
            let words = [self.name(column).into(), (column + 1).to_string()];
            words.into_iter().find(is_safe)
        };
        let references = (columns.len() <= MOST_LISTED).then(|| columns.iter().map(reference));
        let words: Option<Vec<_>> = references.and_then(Iterator::collect);
        Setting::Columns.as_keyword(words.map(|words| words.join(",")).as_deref())
    }

    /// A cell as a message names it.
    pub fn place(&self, row: usize, column: usize) -> String {
        format!(
            "row {} (line {}), column {}",
            row + 1,
            self.cells.row(row).line,
            quoted(self.name(column))
        )
    }
}

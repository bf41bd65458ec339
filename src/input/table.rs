//! Columns of one length, and how settings and messages refer to them.

use super::cells::Cells;
use super::column::{Column, Origin};
use super::comments::unmarked;
use super::values::listed;
use crate::error::{Result, quoted, refuse};
use crate::lists::{format_list, parse_list};
use crate::setting::Setting;
use itertools::Itertools;

pub struct Table<'a> {
    pub columns: Vec<Column<'a>>,
    /// The rows of its file, unless it was in memory.
    pub file: Option<&'a Cells>,
}

impl<'a> Table<'a> {
    /// Leaves out the columns with neither a name nor a value, and names the others that lack one.
    pub fn new(mut columns: Vec<Column<'a>>, file: Option<&'a Cells>) -> Self {
        columns.retain(|column| match column.origin {
            Origin::NoHeader if file.is_some() => column.cells().any(|c| c.text() != Some("")),
            Origin::Blank => column.filled().next().is_some(),
            _ => true,
        });
        for (column, number) in columns.iter_mut().zip(1..) {
            if column.name.is_empty() {
                column.name = format!("x{number}");
            }
        }
        Self { columns, file }
    }

    pub fn delimiter(&self) -> Option<u8> {
        self.file.map(|file| file.delimiter)
    }

    /// An array has no names to go by, so each of its columns is a coordinate.
    pub fn is_array(&self) -> bool {
        self.file.is_none() && self.columns.iter().all(|c| c.origin == Origin::NoHeader)
    }

    /// The column with this name, in any letter case, or with this number from 1.
    pub fn find(&self, wanted: &str, setting: Setting) -> Result<usize> {
        let (wanted, setting) = (wanted.trim(), setting.as_keyword(None));
        let names = self.columns.iter().map(|column| &column.name[..]);
        let mut matches = names.clone().positions(|name| name == wanted).collect_vec();
        if matches.is_empty() {
            // A header such as `% fat,weight` is read as a comment, which drops its mark.
            let folded = |name| unmarked(name).to_lowercase();
            let is_wanted = |name| folded(name) == folded(wanted);
            matches = names.clone().positions(is_wanted).collect();
        }
        match (matches.as_slice(), wanted.parse::<usize>()) {
            ([column], _) => Ok(*column),
            ([], Ok(number)) if (1..=self.columns.len()).contains(&number) => Ok(number - 1),
            ([], _) => refuse!(
                "there is no column {}; give {setting} one of {}, or a number from 1 to {}",
                quoted(wanted),
                listed(names.map(quoted)),
                self.columns.len()
            ),
            (several, _) => refuse!(
                "columns {} are all named {}; give {setting} the number of one",
                several.iter().map(|column| column + 1).join(" and "),
                quoted(wanted)
            ),
        }
    }

    /// One column as [`Self::find`] gives it, or a range such as `2..9`.
    pub fn find_all(&self, wanted: &str) -> Result<Vec<usize>> {
        match (self.find(wanted, Setting::Columns), parse_list(wanted)) {
            (Err(_), Ok(range)) if range.iter().all(|&at| at <= self.columns.len() as u64) => {
                Ok(range.iter().map(|&number| number as usize - 1).collect())
            }
            (found, _) => found.map(|column| vec![column]),
        }
    }

    /// The setting that chooses these ascending columns, in words that any shell leaves alone.
    pub fn choice(&self, columns: &[usize]) -> String {
        const MOST_NAMES: usize = 20;
        let names = columns.iter().map(|&at| &self.columns[at].name).join(",");
        let numbers = format_list(columns.iter().map(|&at| at as u64 + 1));
        let works = |list: &&String| {
            let found = list.split(',').map(|word| self.find_all(word).ok());
            list.chars()
                .all(|c| c.is_alphanumeric() || "._,".contains(c))
                && list.split(',').count() <= MOST_NAMES
                && found.flatten().concat() == columns
        };
        Setting::Columns.as_keyword([&names, &numbers].into_iter().find(works).map(|l| &l[..]))
    }

    /// A cell as a message names it.
    pub fn place(&self, row: usize, column: &Column) -> String {
        let name = quoted(&column.name);
        match self.file {
            Some(file) => format!(
                "row {} (line {}), column {name}",
                row + 1,
                file.row(row).line
            ),
            None => format!("row {row} (from 0), column {name}"),
        }
    }
}

//! Takes the columns that are wanted from a table, and finds the rows that are points.

use super::cells::ROWS_BETWEEN_CHECKS;
use super::column::{Cell, Column, Origin};
use super::features::Feature;
use super::labels::LabelColumn;
use super::options::TableOptions;
use super::roles;
use super::table::Table;
use super::values::{is_number, listed};
use crate::control::Context;
use crate::error::{Error, Result, quoted, refuse};
use crate::setting::Setting;
use itertools::Itertools;

/// A table, and the columns to take from it.
pub struct Selection<'t, 'a> {
    table: &'t Table<'a>,
    options: &'t TableOptions,
    /// The places of the `features` in the table.
    places: Vec<usize>,
    pub features: Vec<Feature<'t, 'a>>,
    pub labels: Option<LabelColumn<'t, 'a>>,
}

impl<'t, 'a> Selection<'t, 'a> {
    pub fn new(
        table: &'t Table<'a>,
        labels: Option<&'t Column<'a>>,
        options: &'t TableOptions,
        notes: &mut Vec<String>,
        context: &Context,
    ) -> Result<Self> {
        let label = (options.label.as_ref()).map(|name| table.find(name, Setting::Label));
        let label = label.transpose()?;
        let chosen = options.columns.iter().map(|name| table.find_all(name));
        let mut places: Vec<_> = chosen.flatten_ok().try_collect()?;
        if let Some(&twice) = places.iter().chain(&label).duplicates().next() {
            let name = quoted(&table.columns[twice].name);
            refuse!("column {name} is chosen twice; name it once in `columns` or `label`");
        }
        if places.is_empty() {
            places = roles::choose(table, label, notes)?;
        }
        let feature = |&at: &usize| {
            context
                .check()
                .and(Feature::new(&table.columns[at], options))
        };
        let features: Vec<_> = places.iter().map(feature).try_collect()?;
        for remark in features.iter().filter_map(Feature::remark).unique() {
            let alike = features.iter().filter(|it| it.remark() == Some(remark));
            let names = listed(alike.map(|it| quoted(&it.column.name)));
            notes.push(format!("read {names} as {remark}"));
        }
        let read = |it| LabelColumn::new(it, options.positive.as_deref(), table.file.is_none());
        let labels = labels.or(label.map(|at| &table.columns[at]));
        Ok(Self {
            labels: labels.map(read).transpose()?,
            table,
            options,
            places,
            features,
        })
    }

    /// The rows to read, from 0, and the others, from 1.
    pub fn complete_rows(
        &self,
        notes: &mut Vec<String>,
        context: &Context,
    ) -> Result<(Vec<usize>, Vec<usize>)> {
        let (mut rows, mut dropped) = (Vec::new(), Vec::new());
        for row in 0..self.table.columns[0].rows {
            if row % ROWS_BETWEEN_CHECKS == 0 {
                context.check()?;
            }
            match self.gap(row) {
                None => rows.push(row),
                Some(_) => dropped.push(row + 1),
            }
        }
        if let Some(first) = dropped.first() {
            if rows.is_empty() || !self.options.drop_incomplete {
                return Err(self.incomplete(first - 1, dropped.len()));
            }
            let (count, shown) = (dropped.len(), listed(&dropped));
            notes.push(format!("left out {count} incomplete rows: {shown}"));
        }
        self.check_ends(&rows).map(|()| (rows, dropped))
    }

    /// The first column in which a row lacks its value.
    fn gap(&self, row: usize) -> Option<&'t Column<'a>> {
        let feature = self.features.iter().find(|feature| !feature.has(row));
        let labels = self.labels.as_ref().filter(|labels| !labels.has(row));
        feature.map(|it| it.column).or(labels.map(|it| it.column))
    }

    /// Refuses a header such as `2019,2020,class`, or a line of totals, that passes for a point.
    fn check_ends(&self, rows: &[usize]) -> Result<()> {
        if let (Some(file), Some(LabelColumn { column, .. })) = (self.table.file, &self.labels)
            && (column.origin, self.options.header, rows[0]) == (Origin::NoHeader, None, 0)
        {
            let (first, line) = (column.cell(0).spelled(), file.row(0).line);
            let mut others = rows[1..].iter().map(|&row| column.cell(row).spelled());
            if !is_number(&first) && !others.clone().all_equal() && !others.contains(&first) {
                refuse!(
                    "only line {line} has the label {}; give `header={line}` if it names the columns, or `header=0` if it is a point",
                    quoted(&first)
                );
            }
        }
        const TOTALS: [&str; 5] = ["total", "total:", "totals", "grand total", "sum"];
        let is_total = |cell: Cell| TOTALS.contains(&&*cell.spelled().to_lowercase());
        let (column, last) = (&self.table.columns[0], rows[rows.len() - 1]);
        if is_total(column.cell(last)) && column.cells().position(is_total) == Some(last) {
            let place = self.table.place(last, column);
            refuse!("{place}: the row holds totals, not a point; remove it");
        }
        Ok(())
    }

    /// The refusal of a table with `count` incomplete rows, with the remedies that would work.
    fn incomplete(&self, first: usize, count: usize) -> Error {
        let (table, rows) = (self.table, 0..self.table.columns[0].rows);
        let is_empty = |feature: &&Feature| !rows.clone().any(|row| feature.has(row));
        let empty = self.features.iter().find(is_empty);
        let (row, column) = match empty {
            Some(feature) => (0, feature.column),
            None => (first, self.gap(first).expect("the row is incomplete")),
        };
        let is_label = self.features.iter().all(|feature| feature.has(row));
        let cell = column.cell(row).spelled();
        let mut message = match &*cell {
            "" => "the cell is empty; mend it".into(),
            _ if is_label => format!("{} marks a missing label; mend it", quoted(&cell)),
            _ => format!("{} is not a number; mend it", quoted(&cell)),
        };
        let mut advise = |remedy: &str| message += &format!(", or give {remedy}");
        let is_kept = |feature: &Feature| match empty {
            Some(_) => !is_empty(&feature),
            None => rows.clone().all(|row| feature.has(row)),
        };
        let kept = self.features.iter().positions(is_kept);
        let kept = kept.map(|index| self.places[index]).collect_vec();
        // `5%` and `1 200` are values in another spelling, which it would be wrong to drop.
        let is_misspelled = cell.contains(char::is_numeric) && !column.cell(row).is_missing();
        if count < rows.len() && !is_misspelled {
            advise(&format!(
                "`drop_incomplete` to leave out such rows ({count} in all)"
            ));
        }
        let is_several = cell.contains(' ') && cell.split_whitespace().all(is_number);
        if is_several && table.delimiter() == Some(b'\t') {
            advise("`delimiter=' '` if spaces separate cells too");
        } else if is_label && !["", "NaN"].contains(&&*cell) {
            advise("it as `positive` if it is a class");
        } else if !is_label && !kept.is_empty() && !table.is_array() {
            advise(&format!("{} to do without the column", table.choice(&kept)));
        }
        let is_named = |feature: &Feature| !feature.has(0) && !feature.column.cell(0).is_missing();
        if let (Some(file), None, None) = (table.file, empty, self.options.header)
            && self.features.iter().all(is_named)
        {
            let line = file.row(0).line;
            advise(&format!("`header={line}` if that line names the columns"));
        }
        Error::Input(format!("{}: {message}", table.place(row, column)))
    }
}

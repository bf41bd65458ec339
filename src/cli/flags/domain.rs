//! The flags that name points, and perhaps their labels.

use super::Common;
use super::values::{self, List};
use crate::cli::machine::Machine;
use crate::cli::refuse;
use clap::Args;
use itertools::{Itertools, iproduct};
use lbexplore::internal::{Dataset, Decimal, Input, TableOptions, Targets, limits, read_targets};
use lbexplore::{Result, Shape};
use std::path::{Path, PathBuf};

#[derive(Args, Clone)]
#[command(next_help_heading = "Domain")]
pub struct DomainFlags {
    /// The dimension, or a list
    #[arg(long, value_name = "LIST", allow_negative_numbers = true)]
    d: Option<List>,
    /// The number of points, or a list [default for a cube: 2^d]
    #[arg(long, value_name = "LIST", allow_negative_numbers = true)]
    m: Option<List>,
    /// The points' shape, or a list [default: uniform, which is random points in general position]
    #[arg(long, value_name = "SHAPE", value_delimiter = ',', value_parser = values::shape())]
    domain: Vec<Shape>,
    /// A table of points, one in each row; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["d", "m", "domain"])]
    points: Option<PathBuf>,
    #[command(flatten)]
    table: TableFlags,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Reading --points")]
#[group(requires = "points", conflicts_with_all = ["d", "m", "domain"], multiple = true)]
struct TableFlags {
    /// The column of labels, by name or number
    #[arg(long, value_name = "COLUMN")]
    label: Option<String>,
    /// The label that is +1 [default: the greater one]
    #[arg(
        long,
        value_name = "VALUE",
        requires = "label",
        allow_hyphen_values = true
    )]
    positive: Option<String>,
    /// The columns of coordinates [default: all but the label, an unnamed index and those of words]
    #[arg(long, value_delimiter = ',')]
    columns: Vec<String>,
    /// Leave out rows with an empty cell, NA, or text for a number
    #[arg(long)]
    drop_incomplete: bool,
    /// What separates cells, where the file leaves a doubt
    #[arg(long, value_parser = values::delimiter)]
    delimiter: Option<u8>,
    /// The decimal mark, where the file leaves a doubt
    #[arg(long, value_parser = values::one_of(vec![("point", Decimal::Point), ("comma", Decimal::Comma)]))]
    decimal: Option<Decimal>,
    /// The header's line, or 0 for none, where the file leaves a doubt
    #[arg(long, value_name = "LINE")]
    header: Option<usize>,
}

/// Points as they were given, repeats included, with the labels of `--label`.
pub struct Rows {
    pub input: Input,
    pub labels: Option<Targets>,
}

impl Rows {
    /// For random targets, which are functions of the point.
    pub fn distinct(self, machine: &Machine) -> Input {
        let Input { domain, record } = self.input;
        let distinct = if record.shape.is_some() {
            return Input { domain, record };
        } else {
            domain.distinct()
        };
        let mut input = Input::new(distinct, None);
        let merged_rows = record.m - input.record.m;
        if merged_rows > 0 {
            machine.note(&format!(
                "merged {merged_rows} repeated rows; {} distinct points remain",
                input.record.m
            ));
        }
        (input.record.columns, input.record.dropped_rows) = (record.columns, record.dropped_rows);
        input.record.merged_rows = merged_rows;
        input
    }

    /// The targets of a file, or else of `--label`.
    pub fn targets(&self, file: Option<&Path>) -> Result<Option<Targets>> {
        let Some(path) = file else {
            return Ok(self.labels.clone());
        };
        let targets = read_targets(path, self.input.domain.m())?;
        Ok(Some(Targets::of_file(targets)))
    }
}

impl TableFlags {
    fn read(&self, path: &Path, machine: &Machine) -> Result<Rows> {
        let Self {
            label,
            positive,
            columns,
            drop_incomplete,
            delimiter,
            decimal,
            header,
        } = self.clone();
        let options = TableOptions {
            delimiter,
            decimal,
            header,
            columns,
            label,
            positive,
            drop_incomplete,
        };
        let table = Dataset::read_within(path, &options, &machine.context)?;
        table
            .notes
            .iter()
            .for_each(|note| machine.note(&format!("{}: {note}", path.display())));
        let mut input = Input::new(table.domain, None);
        (input.record.columns, input.record.dropped_rows) = (table.columns, table.dropped);
        Ok(Rows {
            input,
            labels: table
                .labels
                .map(|(labels, target)| Targets::of_labels(labels, target)),
        })
    }
}

impl DomainFlags {
    /// One domain for each combination of the lists.
    pub fn read(&self, common: &Common, machine: &Machine) -> Result<Vec<Rows>> {
        if let Some(path) = &self.points {
            return Ok(vec![self.table.read(path, machine)?]);
        }
        let shapes = if self.domain.is_empty() {
            &[Shape::Uniform][..]
        } else {
            &self.domain
        };
        let Some(dimensions) = self
            .d
            .as_ref()
            .filter(|_| self.m.is_some() || shapes == [Shape::Cube])
        else {
            refuse!("say which points, as --d 2 --m 64 or --points FILE");
        };
        let sizes = |d: usize| {
            self.m
                .as_ref()
                .map_or(vec![2usize.saturating_pow(d.min(64) as u32)], List::sizes)
        };
        let cases = iproduct!(
            shapes.iter().unique_by(ToString::to_string),
            dimensions.sizes()
        )
        .flat_map(|(&shape, d)| sizes(d).into_iter().map(move |m| (shape, d, m)))
        .take(limits::LIST + 1)
        .collect_vec();
        let coordinates = cases.iter().fold(0usize, |sum, (_, d, m)| {
            sum.saturating_add(d.saturating_mul(*m))
        });
        if cases.len() > limits::LIST || (cases.len() > 1 && coordinates > limits::COORDINATES) {
            refuse!(
                "the lists make over {} domains or {} coordinates in all; shorten --d or --m",
                limits::LIST,
                limits::COORDINATES
            );
        }
        machine.context.reserve(
            coordinates.min(limits::COORDINATES) as f64 * 24.0,
            "the domain",
            "lower --m",
        )?;
        let generate = |(shape, d, m)| {
            Ok(Rows {
                input: Input::generate(shape, d, m, common.seed())?,
                labels: None,
            })
        };
        cases.into_iter().map(generate).collect()
    }
}

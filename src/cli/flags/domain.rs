//! The flags that name points, and perhaps their labels.

use super::values::{self, List};
use clap::Args;
use lbexplore::commands::Points;
use lbexplore::{Decimal, Shape, TableOptions};
use std::path::PathBuf;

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
    /// The label that is +1, against all others [default: the greater of two]
    #[arg(
        long,
        value_name = "VALUE",
        requires = "label",
        allow_hyphen_values = true
    )]
    positive: Option<String>,
    /// The columns of coordinates, by name, number or range [default: all but the label, identifiers and words]
    #[arg(long, value_delimiter = ',')]
    columns: Vec<String>,
    /// Leave out rows that lack a coordinate or a label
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

impl TableFlags {
    fn options(self) -> TableOptions {
        let mut options = TableOptions::default();
        options.delimiter = self.delimiter;
        options.decimal = self.decimal;
        options.header = self.header;
        options.columns = self.columns;
        options.label = self.label;
        options.positive = self.positive;
        options.drop_incomplete = self.drop_incomplete;
        options
    }
}

impl DomainFlags {
    pub fn points(&self) -> Points {
        if let Some(path) = self.points.clone() {
            return Points::File {
                path,
                options: self.table.clone().options(),
            };
        }
        let shapes = match self.domain[..] {
            [] => vec![Shape::Uniform],
            _ => self.domain.clone(),
        };
        Points::Generated {
            shapes,
            d: List::sizes_of(self.d.as_ref()),
            m: List::sizes_of(self.m.as_ref()),
        }
    }
}

//! The setting that says which points a command works on.

use super::domain::{DescribedDomain, DomainRecord};
use super::ranges::check_seed;
use super::targets::{GivenTargets, Targets};
use crate::control::Context;
use crate::domain::{Domain, Shape};
use crate::error::{Result, quoted, refuse, verbatim};
use crate::input::{Dataset, TableOptions, listed};
use crate::limits;
use crate::lists::ascending;
use crate::setting::Setting;
use itertools::{Itertools, iproduct};
use std::path::PathBuf;

/// Where the points come from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Points {
    /// One domain for each combination of these lists.
    Generated {
        /// The families of points.
        shapes: Vec<Shape>,
        /// The dimensions.
        d: Vec<usize>,
        /// The numbers of points. If there are none, a cube has 2^d.
        m: Vec<usize>,
    },
    /// A table with a point in each row.
    File {
        /// The file, or `-` for standard input.
        path: PathBuf,
        /// How to read it, and which column holds labels.
        options: TableOptions,
    },
    /// Points in memory.
    Given {
        /// The points, which may repeat.
        domain: Domain,
        /// The names of the coordinates, or none.
        columns: Vec<String>,
    },
    /// A table that has been read already, with its labels.
    Table(Dataset),
}

impl DomainRecord {
    /// A sentence that names the columns that were taken as coordinates, if they had names.
    pub fn coordinates_in_words(&self) -> Option<String> {
        let names = listed(self.columns.iter().map(|name| quoted(name)));
        let count = match self.columns.len() {
            0 => return None,
            count if names.ends_with(", …") => format!(" ({count} in all)"),
            _ => String::new(),
        };
        Some(format!("Coordinates: {names}{count}."))
    }
}

impl From<Domain> for Points {
    fn from(domain: Domain) -> Self {
        Self::Given {
            domain,
            columns: Vec::new(),
        }
    }
}

impl Points {
    /// m random points in general position in R^d.
    pub fn uniform(d: usize, m: usize) -> Self {
        Self::generated(Shape::Uniform, d, m)
    }

    /// The m points of `shape` in R^d.
    pub fn generated(shape: Shape, d: usize, m: usize) -> Self {
        Self::Generated {
            shapes: vec![shape],
            d: vec![d],
            m: vec![m],
        }
    }

    pub(crate) fn read(&self, seed: u64, context: &Context) -> Result<Vec<LabelledPoints>> {
        check_seed(seed)?;
        let context = &context.with_grace();
        match self {
            Self::Generated { shapes, d, m } => {
                generate(&combinations(shapes, d, m)?, seed, context)
            }
            Self::File { path, options } => {
                let table = Dataset::read_within(path, options, context)?;
                let source = verbatim(&path.to_string_lossy()) + ": ";
                Ok(vec![LabelledPoints::of_table(table, &source, context)?])
            }
            Self::Table(table) => Ok(vec![LabelledPoints::of_table(table.clone(), "", context)?]),
            Self::Given { domain, columns } => {
                if ![0, domain.d()].contains(&columns.len()) {
                    refuse!(
                        "{} coordinates have {} names; give `columns` one for each",
                        domain.d(),
                        columns.len()
                    );
                }
                let mut input = DescribedDomain::within(domain.clone(), None, context)?;
                input.record.columns.clone_from(columns);
                Ok(vec![LabelledPoints {
                    input,
                    labels: None,
                }])
            }
        }
    }
}

/// Points as they were given, repeats included, with the labels of their table.
pub struct LabelledPoints {
    pub input: DescribedDomain,
    pub labels: Option<GivenTargets>,
}

impl LabelledPoints {
    /// `source` goes before each of the table's notes.
    fn of_table(table: Dataset, source: &str, context: &Context) -> Result<Self> {
        for note in &table.notes {
            context.progress.note(&format!("{source}{note}"));
        }
        let mut input = DescribedDomain::within(table.domain, None, context)?;
        input.record.columns = table.columns;
        input.record.dropped_rows = table.dropped;
        let given = |(labels, target)| GivenTargets::of_labels(labels, target);
        let labels = table.labels.map(given);
        Ok(Self { input, labels })
    }

    /// For random targets, which are functions of the point.
    pub fn distinct(self, context: &Context) -> DescribedDomain {
        if self.input.record.shape.is_some() {
            return self.input;
        }
        let distinct = self.input.domain.distinct();
        if distinct.m() == self.input.record.m {
            return self.input;
        }
        let (record, mut input) = (self.input.record, DescribedDomain::new(distinct, None));
        let remaining = input.record.m;
        let merged_rows = record.m - remaining;
        context.progress.note(&format!(
            "merged {merged_rows} repeated rows; {remaining} distinct points remain"
        ));
        input.record.columns = record.columns;
        input.record.dropped_rows = record.dropped_rows;
        input.record.merged_rows = merged_rows;
        input
    }

    /// The targets of the setting, or else the labels of the table.
    pub fn targets(
        &self,
        targets: Option<&Targets>,
        context: &Context,
    ) -> Result<Option<GivenTargets>> {
        match targets {
            Some(targets) => targets
                .read(&self.input.domain, &context.with_grace())
                .map(Some),
            None => Ok(self.labels.clone()),
        }
    }
}

/// Each shape, d and m of the lists, up to one more than a run takes.
fn combinations(shapes: &[Shape], d: &[usize], m: &[usize]) -> Result<Vec<(Shape, usize, usize)>> {
    if shapes.is_empty() || d.is_empty() || (m.is_empty() && shapes != [Shape::Cube]) {
        refuse!("say which points, as `d=2` `m=64` or `points=FILE`");
    }
    let listed = match m {
        [] => None,
        m => Some(ascending(Setting::M, m)?),
    };
    let sizes = |d: usize| {
        listed
            .clone()
            .unwrap_or(vec![2usize.saturating_pow(d.min(64) as u32)])
    };
    let families = iproduct!(
        shapes.iter().unique_by(ToString::to_string),
        ascending(Setting::D, d)?
    );
    let cases = families.flat_map(|(&shape, d)| sizes(d).into_iter().map(move |m| (shape, d, m)));
    Ok(cases.take(limits::LIST + 1).collect())
}

fn generate(
    cases: &[(Shape, usize, usize)],
    seed: u64,
    context: &Context,
) -> Result<Vec<LabelledPoints>> {
    let sizes = cases.iter().map(|(_, d, m)| d.saturating_mul(*m));
    let coordinates = sizes.fold(0, usize::saturating_add);
    if cases.len() > limits::LIST
        || (cases.len() > 1 && coordinates > limits::GENERATED_COORDINATES)
    {
        refuse!(
            "the lists make over {} domains or {} coordinates in all; shorten `d` or `m`",
            limits::LIST,
            limits::GENERATED_COORDINATES
        );
    }
    let bytes = cases
        .iter()
        .map(|&(shape, d, m)| Domain::bytes_to_generate(shape, d, m));
    context.reserve(bytes.sum::<usize>() as f64, "the domain", "lower `m`")?;
    let unlabelled = |&(shape, d, m)| {
        let domain = Domain::generate_within(shape, d, m, seed, context)?;
        let input = DescribedDomain::within(domain, Some(shape), context)?;
        Ok(LabelledPoints {
            input,
            labels: None,
        })
    };
    cases.iter().map(unlabelled).collect()
}

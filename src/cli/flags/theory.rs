//! The flags of `bounds` and `audit`.

use super::common::{Common, LevelFlags};
use super::values::{self, List};
use crate::cli::refuse;
use clap::Args;
use clap::builder::PossibleValuesParser;
use itertools::{Itertools, iproduct};
use lbexplore::internal::{AuditSettings, BoundsSettings, Job, limits, statement_names};
use lbexplore::{Rational, Result, Shape};

#[derive(Args, Clone)]
#[command(allow_negative_numbers = true)]
pub struct Bounds {
    /// The dimension, or a list
    #[arg(long, value_name = "LIST")]
    d: List,
    /// The number of points, up to 2^53, or a list
    #[arg(long, value_name = "LIST")]
    m: List,
    /// The numbers of units
    #[arg(long, value_name = "LIST", default_value = "1")]
    n: List,
    /// The exponent of Eq. 9
    #[arg(long, default_value_t = 1.0)]
    r: f64,
    /// The size of any set of functions, in place of the counting bound, as 1e30
    #[arg(long)]
    k: Option<Rational>,
    /// Draw the range of Eq. 8 up to this m, as in the paper's Figures 2 to 5 (with --out)
    #[arg(long)]
    figures: bool,
    #[command(flatten)]
    level: LevelFlags,
}

impl Bounds {
    pub fn jobs(&self) -> Result<Vec<Job>> {
        if self.d.0.len() * self.m.0.len() * self.n.0.len() > limits::LIST {
            refuse!(
                "the lists make over {} cases; shorten --d, --m or --n",
                limits::LIST
            );
        }
        let (level, r, figures) = (self.level.level(), self.r, self.figures);
        let job = |(&d, &m)| {
            Job::Bounds(BoundsSettings {
                d,
                m,
                n: self.n.0.clone(),
                level,
                r,
                k: self.k.clone(),
                figures,
            })
        };
        Ok(iproduct!(&self.d.0, &self.m.0).map(job).collect())
    }
}

#[derive(Args, Clone)]
#[command(allow_negative_numbers = true)]
pub struct Audit {
    /// The dimensions
    #[arg(long, value_name = "LIST", default_value = "1,2,3,10")]
    d: List,
    /// The numbers of points, up to 32
    #[arg(long, value_name = "LIST", default_value = "1..20")]
    m: List,
    /// The numbers of units
    #[arg(long, value_name = "LIST", default_value = "1..4")]
    n: List,
    /// The shapes of the domains
    #[arg(long, value_name = "SHAPE", default_value = "uniform,moment", value_delimiter = ',', value_parser = values::shape())]
    domain: Vec<Shape>,
    /// The values of λ
    #[arg(long, default_value = "0.1,0.25,0.5,0.75,0.9,1", value_delimiter = ',')]
    lambda: Vec<f64>,
    /// Check only these [default: all]
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = PossibleValuesParser::new(statement_names()))]
    statement: Vec<String>,
    /// Scales the work that one set may take; larger sets are skipped, and counted
    #[arg(long, value_name = "X", default_value_t = 1.0)]
    effort: f64,
}

impl Audit {
    pub fn job(&self, common: &Common) -> Job {
        Job::Audit(AuditSettings {
            seed: common.seed(),
            shapes: self
                .domain
                .iter()
                .copied()
                .unique_by(Shape::to_string)
                .collect(),
            d: self.d.sizes(),
            m: self.m.sizes(),
            n: self.n.sizes(),
            lambda: self.lambda.clone(),
            statements: self.statement.clone(),
            effort: self.effort,
        })
    }
}

//! The flags of `audit`.

use super::common::{Common, Flags};
use super::values::{self, List};
use clap::Args;
use clap::builder::PossibleValuesParser;
use lbexplore::commands::audit::Audit;
use lbexplore::{Request, Result, Runner, Shape};

#[derive(Args, Clone)]
#[command(allow_negative_numbers = true)]
pub struct AuditFlags {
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
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = PossibleValuesParser::new(Audit::statement_names()))]
    statement: Vec<String>,
    /// Scales the work that one set may take; larger sets are skipped, and counted
    #[arg(long, value_name = "X", default_value_t = 1.0)]
    effort: f64,
}

impl Flags for AuditFlags {
    fn prepare(&self, common: &Common, runner: &Runner) -> Result<Request> {
        let mut audit = Audit::default();
        audit.seed = common.seed();
        audit.shapes.clone_from(&self.domain);
        audit.d = self.d.sizes();
        audit.m = self.m.sizes();
        audit.n = self.n.sizes();
        audit.lambda.clone_from(&self.lambda);
        audit.statements.clone_from(&self.statement);
        audit.effort = self.effort;
        runner.prepare(&audit)
    }
}

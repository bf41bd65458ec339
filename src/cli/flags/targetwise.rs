//! The flags of `depth` and `linear`.

use super::common::{Common, EffortFlags, Flags};
use super::domain::DomainFlags;
use super::values::{self, List};
use clap::Args;
use lbexplore::commands::depth::Depth;
use lbexplore::commands::linear::Linear;
use lbexplore::commands::study::Until;
use lbexplore::commands::{Shard, Targets};
use lbexplore::{Named, Request, Result, Runner};
use std::path::PathBuf;

#[derive(Args, Clone)]
#[command(next_help_heading = "Targets [default: those of --label, or else random ones]")]
struct TargetFlags {
    /// A file with one target a line: a 0 or 1 for each point
    #[arg(long, value_name = "FILE", conflicts_with_all = ["label", "function"])]
    targets: Option<PathBuf>,
    /// A function on a cube or a grid, or a list of them
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = values::function(), conflicts_with = "label")]
    function: Vec<Named>,
    /// Do only this share of the targets, as 3/8; `merge` joins the shares
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
}

impl TargetFlags {
    fn targets(&self) -> Option<Targets> {
        let functions = Some(self.function.clone()).filter(|names| !names.is_empty());
        let file = self.targets.clone().map(Targets::File);
        file.or(functions.map(Targets::Functions))
    }
}

#[derive(Args, Clone)]
pub struct DepthFlags {
    /// The numbers of hidden units, in all layers together, as 4..10
    #[arg(long, value_name = "LIST", allow_negative_numbers = true)]
    n: Option<List>,
    /// Find the units that each depth needs for at most this many errors, or this share of m, as 10%. --samples then defaults to 10
    #[arg(long, value_name = "ERRORS", value_parser = values::until)]
    until: Option<Until>,
    #[command(flatten)]
    effort: EffortFlags,
    #[command(flatten)]
    targets: TargetFlags,
    #[command(flatten)]
    domain: DomainFlags,
}

impl Flags for DepthFlags {
    fn prepare(&self, common: &Common, runner: &Runner) -> Result<Request> {
        let mut depth = Depth::new(self.domain.points(), List::sizes_of(self.n.as_ref()));
        (depth.targets, depth.shard) = (self.targets.targets(), self.targets.shard);
        (depth.samples, depth.seed) = (common.samples, common.seed());
        (depth.until, depth.effort) = (self.until, self.effort.effort()?);
        runner.prepare(&depth)
    }

    fn shard(&mut self) -> Option<&mut Option<Shard>> {
        Some(&mut self.targets.shard)
    }
}

#[derive(Args, Clone)]
pub struct LinearFlags {
    /// The numbers of units, as 1..8
    #[arg(long, value_name = "LIST", allow_negative_numbers = true)]
    n: List,
    #[command(flatten)]
    effort: EffortFlags,
    #[command(flatten)]
    targets: TargetFlags,
    #[command(flatten)]
    domain: DomainFlags,
}

impl Flags for LinearFlags {
    fn prepare(&self, common: &Common, runner: &Runner) -> Result<Request> {
        let mut linear = Linear::new(self.domain.points(), self.n.sizes());
        (linear.targets, linear.shard) = (self.targets.targets(), self.targets.shard);
        (linear.samples, linear.seed) = (common.samples, common.seed());
        linear.effort = self.effort.effort()?;
        runner.prepare(&linear)
    }

    fn shard(&mut self) -> Option<&mut Option<Shard>> {
        Some(&mut self.targets.shard)
    }
}

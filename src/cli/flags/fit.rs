//! The flags of `fit`.

use super::common::{Common, Flags};
use super::domain::DomainFlags;
use super::search::SearchFlags;
use super::values;
use clap::{Args, ValueEnum};
use lbexplore::commands::fit::{Fit, NullKind};
use lbexplore::commands::study::StudySettings;
use lbexplore::commands::{Shard, Targets};
use lbexplore::{Named, Request, Result, Runner, limits, read_network};
use std::path::PathBuf;

#[derive(Clone, Copy, ValueEnum)]
enum NullFlag {
    /// A fair coin for each row
    Uniform,
    /// The given labels in a random order, which keeps their balance
    Shuffled,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Targets")]
pub struct FitFlags {
    /// A file with one target a line: a 0 or 1 for each point
    #[arg(long, value_name = "FILE", conflicts_with_all = ["label", "function"])]
    targets: Option<PathBuf>,
    /// A function on a cube or a grid, or a list of them
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = values::function(), conflicts_with = "label")]
    function: Vec<Named>,
    /// Rank each target among this many random labellings [default: --samples, or 200]
    #[arg(long, value_name = "COUNT", value_parser = values::count_up_to(limits::SAMPLES))]
    against_random: Option<Option<usize>>,
    /// How those labellings are drawn
    #[arg(long, default_value = "uniform", requires = "against_random")]
    null: NullFlag,
    /// Begin from this network, in JSON as results hold it; the fit is never worse
    #[arg(long, value_name = "FILE")]
    start: Option<PathBuf>,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    domain: DomainFlags,
}

impl Flags for FitFlags {
    fn prepare(&self, common: &Common, runner: &Runner) -> Result<Request> {
        let functions =
            (!self.function.is_empty()).then(|| Targets::Functions(self.function.clone()));
        let targets = self.targets.clone().map(Targets::File).or(functions);
        let mut fit = Fit::new(self.domain.points(), targets, []);
        fit.search = self.search.search()?;
        fit.samples = common.samples;
        fit.start = self.start.as_deref().map(read_network).transpose()?;
        fit.seed = common.seed();
        if let Some(count) = self.against_random {
            fit.against_random = count
                .or(common.samples)
                .unwrap_or(StudySettings::DEFAULT_SAMPLES);
        }
        fit.null = match self.null {
            NullFlag::Uniform => NullKind::Uniform,
            NullFlag::Shuffled => NullKind::Shuffled,
        };
        runner.prepare(&fit)
    }

    fn shard(&mut self) -> Option<&mut Option<Shard>> {
        Some(&mut self.search.shard)
    }
}

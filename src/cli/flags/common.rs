//! The flags that several commands share.

use super::values;
use clap::{Args, ValueEnum};
use lbexplore::Readout;
use lbexplore::commands::Shard;
use lbexplore::{Effort, Kernel, Level, Request, Result, Runner, limits};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The flags of a command that computes a result.
pub trait Flags {
    /// Hands the runner the settings that they stand for.
    fn prepare(&self, common: &Common, runner: &Runner) -> Result<Request>;

    /// The flag `--shard`, if this work can be split.
    fn shard(&mut self) -> Option<&mut Option<Shard>> {
        None
    }

    /// Moves the files that they name for output into the folder of an experiment's step.
    fn write_inside(&mut self, _folder: &Path) {}

    /// Whether they send something else than the result to standard output.
    fn takes_standard_output(&self) -> bool {
        false
    }
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum Format {
    #[default]
    Table,
    Csv,
    Json,
    /// The tables, for the LaTeX package booktabs
    Latex,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Common options")]
pub struct Common {
    /// Decides the random points and targets [default: 0]
    #[arg(long, global = true, value_parser = clap::value_parser!(u64).range(..=limits::INTEGER))]
    pub seed: Option<u64>,
    /// The number of targets [default: 200; all of a targets file; 1 for memorise, 8 for contrast]
    #[arg(long, global = true, value_parser = values::count_up_to(limits::SAMPLES))]
    pub samples: Option<usize>,
    /// Worker threads [default: the cores of the machine or the Slurm allocation]
    #[arg(long, global = true, value_parser = values::count_up_to(limits::THREADS))]
    pub threads: Option<usize>,
    /// Stay under this, as 2G [default: half of what the machine, cgroup or allocation allows]
    #[arg(long, global = true, value_name = "SIZE", value_parser = values::memory)]
    pub memory: Option<bytesize::ByteSize>,
    /// The popcount scan [default: the fastest that this CPU has]
    #[arg(long, global = true, value_parser = values::kernel())]
    pub kernel: Option<Kernel>,
    /// What standard output shows [default: table]
    #[arg(long, global = true)]
    pub format: Option<Format>,
    /// The folder for the result, its plots and the journal that a run resumes from
    #[arg(long, global = true, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Stop after this long, with a valid result that is marked partial
    #[arg(long, global = true, value_name = "SECONDS", value_parser = values::seconds)]
    pub time_limit: Option<Duration>,
    /// No progress and no notes
    #[arg(long, global = true)]
    pub quiet: bool,
    /// Print the details too, such as every statement's verdict
    #[arg(long, global = true)]
    pub verbose: bool,
}

impl Common {
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or(0)
    }

    /// These flags where they were given, and otherwise those of `inner`.
    pub fn over(&self, inner: Self) -> Self {
        Self {
            seed: self.seed.or(inner.seed),
            samples: self.samples.or(inner.samples),
            threads: self.threads.or(inner.threads),
            memory: self.memory.or(inner.memory),
            kernel: self.kernel.or(inner.kernel),
            format: self.format.or(inner.format),
            out: self.out.clone().or(inner.out),
            time_limit: self.time_limit.or(inner.time_limit),
            quiet: self.quiet || inner.quiet,
            verbose: self.verbose || inner.verbose,
        }
    }
}

#[derive(Args, Clone)]
pub struct ReadoutFlags {
    /// The output: plain is the paper's sign of a sum, bias adds a constant to it, and any is any
    /// function of the units, as in a deeper network. A list gives a result for each
    #[arg(long, value_name = "CLASS", value_delimiter = ',', default_value = "plain", value_parser = values::readout())]
    pub readout: Vec<Readout>,
}

#[derive(Args, Clone)]
pub struct EffortFlags {
    /// Scales the counted work, which is the same on every machine
    #[arg(
        long,
        value_name = "X",
        default_value_t = 1.0,
        allow_negative_numbers = true
    )]
    effort: f64,
    /// Lifts the limit on work: everything is proved, however long it takes
    #[arg(long, conflicts_with = "effort")]
    exact: bool,
}

impl EffortFlags {
    pub fn effort(&self) -> Result<Effort> {
        if self.exact {
            Ok(Effort::EXACT)
        } else {
            Effort::times(self.effort)
        }
    }
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Statements")]
pub struct LevelFlags {
    /// The paper's λ, up to 1
    #[arg(long, default_value_t = Level::default().lambda, allow_negative_numbers = true)]
    lambda: f64,
    /// The norm: 1 or 2
    #[arg(long, default_value_t = Level::default().p)]
    p: u8,
    /// The share of targets that a floor holds for
    #[arg(long, default_value_t = Level::default().confidence, allow_negative_numbers = true)]
    confidence: f64,
}

impl LevelFlags {
    pub fn level(&self) -> Level {
        Level {
            lambda: self.lambda,
            p: self.p,
            confidence: self.confidence,
        }
    }
}

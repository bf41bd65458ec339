//! The command line. Each command's flags know how to become its settings.

mod audit;
mod bounds;
mod certify;
mod common;
mod count;
mod domain;
mod explore;
mod fit;
mod gap;
mod relu;
mod search;
mod targetwise;
mod values;

pub use certify::CertifyFlags;
pub use common::{Common, Flags, Format};

use clap::{Args, Parser, Subcommand};
use lbexplore::commands::Shard;
use lbexplore::limits;
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  lbexplore --d 2 --m 64 --n 1..8                        random labellings beside the bounds
  lbexplore --d 1 --m 64,256,1024,4096 --n 1..3          the same, as m grows
  lbexplore fit --points data.csv --label y --n 1..3     your own labels
  lbexplore count --d 2 --m 16 --n 1..3 --histogram      exact sizes and distributions
  lbexplore depth --d 2 --m 256 --until 0                one hidden layer against two
  lbexplore bounds --d 2 --m 100000 --n 1,10,100         the formulas alone
  lbexplore relu memorise --d 2 --m 64 --out networks    a ReLU network with no error

A list is 3, 1..8 (both ends included) or 1,2,4.
Exit status: 0 done, 1 a failed check or run, 2 bad usage or input, 130 interrupted.";

/// Measures how far Boolean functions are from shallow networks of signum perceptrons.
///
/// Every distance is a bracket: a proven lower end, and an upper end with a network that achieves it.
#[derive(Parser)]
#[command(name = "lbexplore", version, arg_required_else_help = true, after_help = EXAMPLES, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    pub action: Option<Action>,
    #[command(flatten)]
    pub explore: explore::ExploreFlags,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Subcommand)]
pub enum Action {
    #[command(flatten)]
    Compute(Task),
    /// Checks what a result claims, and says what it took on trust
    Verify {
        /// A result.json or its folder; or a certificate or a folder of them
        result: PathBuf,
        /// Also prove the lower ends and count the sets again, which takes about as long as the run
        #[arg(long)]
        lower: bool,
    },
    /// Writes proofs of a result's lower ends into --out, for other programs to check
    Certify(CertifyFlags),
    /// Draws the figures and the report of a saved result again
    Plot {
        /// A result.json, or its folder
        result: PathBuf,
        /// Leave the title and the caption out of the pictures, for a paper
        #[arg(long)]
        bare: bool,
    },
    /// Joins shards into the result of an unsharded run
    Merge {
        /// Each shard's result.json, or its folder
        #[arg(required = true)]
        results: Vec<PathBuf>,
    },
    /// Runs the steps of an experiment file
    Run(RunFlags),
    /// Prints a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

/// The commands that compute a result, and so can be steps of an experiment.
#[derive(Clone, Subcommand)]
pub enum Task {
    /// Distances of random targets beside the bounds (the default command)
    Explore(Box<explore::ExploreFlags>),
    /// The size of S_n, the set of functions that n units compute
    Count(Box<count::CountFlags>),
    /// Distances of given targets: from a file, a column of labels, or a name
    Fit(Box<fit::FitFlags>),
    /// What each statement gives at any size, with no search
    Bounds(Box<bounds::BoundsFlags>),
    /// Splits the gap between Theorem 3.3 and the truth into its three parts
    Gap(Box<gap::GapFlags>),
    /// The same number of hidden units in one layer and in two
    Depth(Box<targetwise::DepthFlags>),
    /// Squared distances to networks with a linear output
    Linear(Box<targetwise::LinearFlags>),
    /// Tries each statement of the paper against exact enumeration
    Audit(Box<audit::AuditFlags>),
    /// The ReLU constructions of Shen, Yang and Zhang
    #[command(subcommand)]
    Relu(Box<relu::ReluTask>),
}

impl Task {
    pub fn flags(&mut self) -> &mut dyn Flags {
        match self {
            Self::Explore(flags) => &mut **flags,
            Self::Count(flags) => &mut **flags,
            Self::Fit(flags) => &mut **flags,
            Self::Bounds(flags) => &mut **flags,
            Self::Gap(flags) => &mut **flags,
            Self::Depth(flags) => &mut **flags,
            Self::Linear(flags) => &mut **flags,
            Self::Audit(flags) => &mut **flags,
            Self::Relu(task) => task.flags(),
        }
    }
}

#[derive(Args)]
pub struct RunFlags {
    /// A TOML file with a table for each step
    pub experiment: PathBuf,
    /// Do only this share of every step, as 3/8
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    /// Join the N shards of every step
    #[arg(long, value_name = "N", conflicts_with = "shard", value_parser = values::count_up_to(limits::SHARDS))]
    pub merge: Option<usize>,
}

//! The flags of the `relu` commands.

use super::common::{Common, EffortFlags, Flags};
use super::domain::DomainFlags;
use super::values::List;
use clap::{Args, Subcommand};
use lbexplore::commands::Targets;
use lbexplore::commands::approximate::Approximate;
use lbexplore::commands::contrast::Contrast;
use lbexplore::commands::cost::Costs;
use lbexplore::commands::memorise::Memorise;
use lbexplore::commands::train::Train;
use lbexplore::{Request, Result, Runner};
use std::path::PathBuf;

#[derive(Clone, Subcommand)]
pub enum ReluTask {
    /// Builds the networks of Lemmas 2.2 and 2.1, which make no error on a target
    Memorise(Box<MemoriseFlags>),
    /// The units that fit a random labelling, shallow and deep, as m grows
    Contrast(ContrastFlags),
    /// Builds Theorem 3.1's network for a function on the unit cube, and measures its error
    Approximate(ApproximateFlags),
    /// Trains the architectures of Tables 3 and 4 (needs the cargo feature `train`)
    ///
    /// The defaults are a reduced protocol. The paper's is --functions 50 --steps 20000 --batch 10000.
    Train(TrainFlags),
    /// The time and memory model of Eqs. 3.9 to 3.12, as orders of growth
    Cost(CostFlags),
}

impl ReluTask {
    pub fn flags(&mut self) -> &mut dyn Flags {
        match self {
            Self::Memorise(flags) => &mut **flags,
            Self::Contrast(flags) => flags,
            Self::Approximate(flags) => flags,
            Self::Train(flags) => flags,
            Self::Cost(flags) => flags,
        }
    }
}

#[derive(Args, Clone)]
pub struct MemoriseFlags {
    /// A file with one target a line [default: random targets]
    #[arg(long, value_name = "FILE", conflicts_with = "label")]
    targets: Option<PathBuf>,
    #[command(flatten)]
    domain: DomainFlags,
}

impl Flags for MemoriseFlags {
    fn prepare(&self, common: &Common, runner: &Runner) -> Result<Request> {
        let targets = self.targets.clone().map(Targets::File);
        let mut memorise = Memorise::new(self.domain.points(), targets);
        memorise.samples = common.samples;
        memorise.seed = common.seed();
        runner.prepare(&memorise)
    }
}

#[derive(Args, Clone)]
pub struct ContrastFlags {
    /// The dimensions
    #[arg(long, value_name = "LIST", default_value = "1..3")]
    d: List,
    /// The numbers of points at which to search for shallow networks
    #[arg(long, value_name = "LIST", default_value = "8,16,32,64,128")]
    m: List,
    #[command(flatten)]
    effort: EffortFlags,
}

impl Flags for ContrastFlags {
    fn prepare(&self, common: &Common, runner: &Runner) -> Result<Request> {
        let mut contrast = Contrast::default();
        contrast.seed = common.seed();
        contrast.d = self.d.sizes();
        contrast.m = self.m.sizes();
        contrast.samples = common.samples.unwrap_or(contrast.samples);
        contrast.effort = self.effort.effort()?;
        runner.prepare(&contrast)
    }
}

#[derive(Args, Clone)]
#[command(allow_negative_numbers = true)]
pub struct ApproximateFlags {
    /// An expression in x1, x2, …, as 'abs(x1-0.3)^0.5'
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    function: String,
    /// The dimension
    #[arg(long, default_value_t = 1)]
    d: usize,
    /// The paper's N
    #[arg(long, value_name = "LIST", default_value = "2,4,8,16,32")]
    n: List,
    /// The Hölder constant ν: |f(x) − f(y)| ≤ ν·‖x − y‖^α
    #[arg(long, default_value_t = 1.0)]
    nu: f64,
    /// The Hölder exponent α, above 0 and up to 1
    #[arg(long, default_value_t = 1.0)]
    alpha: f64,
}

impl Flags for ApproximateFlags {
    fn prepare(&self, _: &Common, runner: &Runner) -> Result<Request> {
        let mut approximate = Approximate::new(&self.function);
        approximate.d = self.d;
        approximate.n = self.n.sizes();
        approximate.holder.nu = self.nu;
        approximate.holder.alpha = self.alpha;
        runner.prepare(&approximate)
    }
}

#[derive(Args, Clone)]
pub struct TrainFlags {
    /// The tables whose architectures are trained
    #[arg(long, value_name = "LIST", default_value = "3,4")]
    table: List,
    /// Random smooth functions
    #[arg(long, default_value_t = Train::default().functions)]
    functions: usize,
    /// Steps of Adam
    #[arg(long, default_value_t = Train::default().steps)]
    steps: usize,
    /// Points in each step, out of 10000
    #[arg(long, default_value_t = Train::default().batch)]
    batch: usize,
    /// The functions' standard deviation
    #[arg(long, default_value_t = Train::default().amplitude)]
    amplitude: f64,
}

impl Flags for TrainFlags {
    fn prepare(&self, common: &Common, runner: &Runner) -> Result<Request> {
        let number = |&table: &u64| table.try_into().unwrap_or(u8::MAX);
        let mut train = Train::default();
        train.seed = common.seed();
        train.table = self.table.0.iter().map(number).collect();
        train.functions = self.functions;
        train.steps = self.steps;
        train.batch = self.batch;
        train.amplitude = self.amplitude;
        runner.prepare(&train)
    }
}

#[derive(Args, Clone)]
#[command(allow_negative_numbers = true)]
pub struct CostFlags {
    /// The dimension
    #[arg(long, default_value_t = 1)]
    d: u64,
    /// The paper's N
    #[arg(long, value_name = "LIST", default_value = "64")]
    n: List,
    /// Hidden layers
    #[arg(long, default_value_t = 3)]
    depth: u64,
    /// The numbers of cores
    #[arg(long, value_name = "LIST", default_value = "1,64,4096")]
    cores: List,
    /// The Hölder exponent α
    #[arg(long, default_value_t = 1.0)]
    alpha: f64,
    /// The time to start a message, in operations
    #[arg(long, default_value_t = 1.0)]
    startup: f64,
    /// The time to send one number, in operations
    #[arg(long, default_value_t = 1.0)]
    transfer: f64,
}

impl Flags for CostFlags {
    fn prepare(&self, _: &Common, runner: &Runner) -> Result<Request> {
        let mut costs = Costs::default();
        costs.d = self.d;
        costs.n.clone_from(&self.n.0);
        costs.depth = self.depth;
        costs.cores.clone_from(&self.cores.0);
        costs.alpha = self.alpha;
        costs.startup = self.startup;
        costs.transfer = self.transfer;
        runner.prepare(&costs)
    }
}

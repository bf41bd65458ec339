//! The flags of the `relu` commands.

use super::common::{Common, EffortFlags};
use super::domain::DomainFlags;
use super::values::List;
use crate::cli::machine::Machine;
use crate::cli::refuse;
use clap::{Args, Subcommand, value_parser};
use lbexplore::Result;
use lbexplore::internal::{
    ApproximateSettings, ContrastSettings, CostSettings, Holder, Job, MemoriseSettings, Protocol,
    Source, Targets, limits,
};
use std::path::PathBuf;

#[derive(Clone, Subcommand)]
pub enum Relu {
    /// Builds the networks of Lemmas 2.2 and 2.1, which make no error on a target
    Memorise(Box<Memorise>),
    /// The units that fit a random labelling, shallow and deep, as m grows
    Contrast {
        /// The dimensions
        #[arg(long, value_name = "LIST", default_value = "1..3")]
        d: List,
        /// The numbers of points at which to search for shallow networks
        #[arg(long, value_name = "LIST", default_value = "8,16,32,64,128")]
        m: List,
        #[command(flatten)]
        effort: EffortFlags,
    },
    /// Builds Theorem 3.1's network for a function on the unit cube, and measures its error
    #[command(allow_negative_numbers = true)]
    Approximate {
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
    },
    /// Trains the architectures of Tables 3 and 4 (needs the cargo feature `train`)
    ///
    /// The defaults are a reduced protocol. The paper's is --functions 50 --steps 20000 --batch 10000.
    Train {
        /// The tables whose architectures are trained
        #[arg(long, value_name = "LIST", default_value = "3,4")]
        table: List,
        /// Random smooth functions
        #[arg(long, default_value_t = 5)]
        functions: usize,
        /// Steps of Adam
        #[arg(long, default_value_t = 2000)]
        steps: usize,
        /// Points in each step, out of 10000
        #[arg(long, default_value_t = 500)]
        batch: usize,
        /// The functions' standard deviation
        #[arg(long, default_value_t = 20f64.sqrt())]
        amplitude: f64,
    },
    /// The time and memory model of Eqs. 3.9 to 3.12, as orders of growth
    #[command(allow_negative_numbers = true)]
    Cost {
        /// The dimension
        #[arg(long, default_value_t = 1, value_parser = value_parser!(u64).range(1..=limits::FORMULA_DIMENSIONS))]
        d: u64,
        /// The paper's N
        #[arg(long, value_name = "LIST", default_value = "64")]
        n: List,
        /// Hidden layers
        #[arg(long, default_value_t = 3, value_parser = value_parser!(u64).range(1..=limits::INTEGER))]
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
    },
}

#[derive(Args, Clone)]
pub struct Memorise {
    /// A file with one target a line [default: random targets]
    #[arg(long, value_name = "FILE", conflicts_with = "label")]
    targets: Option<PathBuf>,
    #[command(flatten)]
    domain: DomainFlags,
}

impl Memorise {
    fn job(&self, common: &Common, machine: &Machine) -> Result<Job> {
        let Ok([rows]) = <[_; 1]>::try_from(self.domain.read(common, machine)?) else {
            refuse!("`relu memorise` takes one domain; give a single --d, --m and --domain");
        };
        let settings = |samples, targets| MemoriseSettings {
            seed: common.seed(),
            samples,
            targets,
        };
        Ok(match rows.targets(self.targets.as_deref())? {
            Some(Targets { source, given }) => {
                let samples = given.len().min(common.samples.unwrap_or(usize::MAX));
                Job::Memorise(settings(samples, source), given, rows.input)
            }
            None => Job::Memorise(
                settings(common.samples.unwrap_or(1), Source::Random),
                Vec::new(),
                rows.distinct(machine),
            ),
        })
    }
}

impl Relu {
    pub fn job(&self, common: &Common, machine: &Machine) -> Result<Job> {
        let seed = common.seed();
        Ok(match self.clone() {
            Self::Memorise(flags) => flags.job(common, machine)?,
            Self::Contrast { d, m, effort } => {
                let (samples, effort) = (common.samples.unwrap_or(8), effort.effort()?);
                Job::Contrast(ContrastSettings {
                    seed,
                    d: d.sizes(),
                    m: m.sizes(),
                    samples,
                    effort,
                })
            }
            Self::Approximate {
                function,
                d,
                n,
                nu,
                alpha,
            } => Job::Approximate(ApproximateSettings {
                function,
                d,
                n: n.sizes(),
                holder: Holder { nu, alpha },
            }),
            Self::Train {
                table,
                functions,
                steps,
                batch,
                amplitude,
            } => {
                let tables = table
                    .0
                    .iter()
                    .map(|&table| table.try_into().unwrap_or(u8::MAX))
                    .collect();
                Job::Train(Protocol {
                    seed,
                    tables,
                    functions,
                    steps,
                    batch,
                    amplitude,
                })
            }
            Self::Cost {
                d,
                n,
                depth,
                cores,
                alpha,
                startup,
                transfer,
            } => Job::Cost(CostSettings {
                d,
                n: n.0,
                depth,
                cores: cores.0,
                alpha,
                startup,
                transfer,
            }),
        })
    }
}

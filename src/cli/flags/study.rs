//! The flags of the main command and of `fit`.

use super::common::{Common, EffortFlags, LevelFlags};
use super::domain::{DomainFlags, Rows};
use super::values::{self, List};
use crate::cli::machine::Machine;
use crate::cli::refuse;
use crate::cli::request::Request;
use clap::{Args, ValueEnum};
use itertools::Itertools;
use lbexplore::Result;
use lbexplore::internal::{Job, Named, Null, Plan, Shard, Source, StudySettings, Targets, limits};
use std::path::PathBuf;

const SAMPLES: usize = 200;

#[derive(Args, Clone)]
#[command(next_help_heading = "Search")]
pub struct Search {
    /// The numbers of units, as 1..8
    #[arg(long, value_name = "LIST", allow_negative_numbers = true)]
    n: Option<List>,
    /// Also bracket the least n that makes at most this many errors
    #[arg(long, value_name = "ERRORS")]
    until: Option<usize>,
    #[command(flatten)]
    effort: EffortFlags,
    /// Do only this share of the targets, as 3/8; `merge` joins the shares
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
}

impl Search {
    fn settings(&self, common: &Common) -> Result<StudySettings> {
        let (n, samples) = (
            self.n.as_ref().map_or(Vec::new(), List::sizes),
            common.samples.unwrap_or(SAMPLES),
        );
        let defaults =
            StudySettings::of_random_targets(common.seed(), n, samples, self.effort.effort()?);
        Ok(StudySettings {
            until: self.until,
            shard: self.shard,
            ..defaults
        })
    }
}

#[derive(Args, Clone)]
pub struct Explore {
    #[command(flatten)]
    pub search: Search,
    #[command(flatten)]
    domain: DomainFlags,
    #[command(flatten)]
    level: LevelFlags,
}

impl Explore {
    pub fn request(&self, common: &Common, machine: &Machine) -> Result<Request> {
        let settings = StudySettings {
            level: self.level.level(),
            ..self.search.settings(common)?
        };
        let job = |rows: Rows| {
            Job::Study(Plan {
                settings: settings.clone(),
                input: rows.distinct(machine),
                given: Default::default(),
            })
        };
        Ok(Request::new(
            self.domain
                .read(common, machine)?
                .into_iter()
                .map(job)
                .collect(),
        )?
        .saved_if(true))
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum NullKind {
    /// A fair coin for each row
    Uniform,
    /// The given labels in a random order, which keeps their balance
    Shuffled,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Targets")]
pub struct Fit {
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
    null: NullKind,
    #[command(flatten)]
    pub search: Search,
    #[command(flatten)]
    domain: DomainFlags,
}

impl Fit {
    fn targets(&self, rows: &Rows) -> Result<Targets> {
        match rows.targets(self.targets.as_deref())? {
            Some(targets) => Ok(targets),
            None if self.function.is_empty() => {
                refuse!("say what to fit: --targets FILE, --label COLUMN or --function NAME")
            }
            None => Ok(Targets {
                source: Source::Function {
                    names: self
                        .function
                        .iter()
                        .map(|function| function.name().into())
                        .collect(),
                },
                given: self
                    .function
                    .iter()
                    .map(|function| function.on(&rows.input.domain))
                    .try_collect()?,
            }),
        }
    }

    fn job(&self, rows: Rows, common: &Common) -> Result<Job> {
        let (Targets { source, mut given }, defaults) =
            (self.targets(&rows)?, self.search.settings(common)?);
        if self.targets.is_some() {
            given.truncate(common.samples.unwrap_or(usize::MAX));
        }
        let null = match (self.null, &given[..]) {
            (NullKind::Uniform, _) => Null::Uniform,
            (NullKind::Shuffled, [target]) => Null::Shuffled {
                positive: target.iter().filter(|&label| label).count(),
            },
            (NullKind::Shuffled, _) => {
                refuse!("--null shuffled keeps the balance of one target; fit one at a time")
            }
        };
        let against_random = self
            .against_random
            .map_or(0, |count| count.unwrap_or(defaults.samples));
        let settings = StudySettings {
            samples: given.len(),
            targets: source,
            against_random,
            null,
            ..defaults
        };
        Ok(Job::Study(Plan {
            settings,
            input: rows.input,
            given: given.into_iter().enumerate().collect(),
        }))
    }

    pub fn request(&self, common: &Common, machine: &Machine) -> Result<Request> {
        let jobs = self
            .domain
            .read(common, machine)?
            .into_iter()
            .map(|rows| self.job(rows, common));
        Ok(Request::new(jobs.try_collect()?)?.saved_if(self.search.shard.is_some()))
    }
}

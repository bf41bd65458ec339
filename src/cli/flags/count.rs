//! The flags of `count`.

use super::common::{Common, EffortFlags};
use super::domain::DomainFlags;
use super::values::List;
use crate::cli::machine::Machine;
use crate::cli::refuse;
use crate::cli::request::Request;
use lbexplore::Result;
use lbexplore::internal::{CountSettings, Job, Shard};
use std::path::PathBuf;

#[derive(clap::Args, Clone)]
pub struct Count {
    /// The numbers of units, as 1..3
    #[arg(long, value_name = "LIST", allow_negative_numbers = true)]
    n: List,
    /// Also the number of all 2^m targets at each distance, for m ≤ 32
    #[arg(long)]
    pub histogram: bool,
    /// Estimate the size, with a 95% interval, in place of counting
    #[arg(long, conflicts_with_all = ["histogram", "list", "exact"])]
    pub estimate: bool,
    /// Write the members, one a line; - is standard output
    #[arg(long, value_name = "FILE")]
    pub list: Option<PathBuf>,
    #[command(flatten)]
    effort: EffortFlags,
    /// Count only this share of the set, as 3/8; `merge` joins the shares
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    #[command(flatten)]
    domain: DomainFlags,
}

impl Count {
    pub fn request(&self, common: &Common, machine: &Machine) -> Result<Request> {
        let Self {
            histogram,
            estimate,
            shard,
            ..
        } = *self;
        let (seed, n, effort) = (common.seed(), self.n.sizes(), self.effort.effort()?);
        let settings = CountSettings {
            seed,
            n,
            effort,
            histogram,
            estimate,
            shard,
        };
        let domains = self.domain.read(common, machine)?;
        if self.list.is_some() && domains.len() * settings.n.len() > 1 {
            refuse!("--list writes one set; give a single --n and a single domain");
        }
        let jobs = domains
            .into_iter()
            .map(|rows| Job::Count(settings.clone(), rows.distinct(machine)))
            .collect();
        Ok(Request {
            list: self.list.clone(),
            ..Request::new(jobs)?.saved_if(shard.is_some())
        })
    }
}

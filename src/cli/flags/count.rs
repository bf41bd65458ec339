//! The flags of `count`.

use super::common::{Common, EffortFlags, Flags, ReadoutFlags};
use super::domain::DomainFlags;
use super::values::List;
use crate::cli::terminal::StandardOutput;
use lbexplore::commands::Shard;
use lbexplore::commands::count::{Count, MemberList};
use lbexplore::{Request, Result, Runner};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

#[derive(clap::Args, Clone)]
pub struct CountFlags {
    /// The numbers of units, as 1..3
    #[arg(long, value_name = "LIST", allow_negative_numbers = true)]
    n: List,
    #[command(flatten)]
    classes: ReadoutFlags,
    /// Also the number of all 2^m targets at each distance, for m ≤ 32
    #[arg(long)]
    histogram: bool,
    /// Estimate the size, with a 95% interval, in place of counting
    #[arg(long, conflicts_with_all = ["histogram", "list", "exact"])]
    estimate: bool,
    /// Search over all sets of m points for the largest size, a lower bound on s(m, d, n)
    #[arg(long, conflicts_with_all = ["histogram", "estimate", "list", "shard"])]
    largest: bool,
    /// Write the members, one a line; - is standard output
    #[arg(long, value_name = "FILE")]
    list: Option<PathBuf>,
    #[command(flatten)]
    effort: EffortFlags,
    /// Count only this share of the set, as 3/8; `merge` joins the shares
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    domain: DomainFlags,
}

impl Flags for CountFlags {
    fn prepare(&self, common: &Common, runner: &Runner) -> Result<Request> {
        let mut count = Count::new(self.domain.points(), self.n.sizes());
        count.seed = common.seed();
        count.effort = self.effort.effort()?;
        count.readout.clone_from(&self.classes.readout);
        count.histogram = self.histogram;
        count.estimate = self.estimate;
        count.largest = self.largest;
        count.shard = self.shard;
        count.list = if self.takes_standard_output() {
            Some(MemberList::Stream(Arc::new(Mutex::new(StandardOutput))))
        } else {
            self.list.clone().map(MemberList::File)
        };
        runner.prepare(&count)
    }

    fn shard(&mut self) -> Option<&mut Option<Shard>> {
        let is_plain_count =
            !self.histogram && !self.estimate && !self.largest && self.list.is_none();
        is_plain_count.then_some(&mut self.shard)
    }

    fn write_inside(&mut self, folder: &Path) {
        self.list = self.list.take().map(|list| folder.join(list));
    }

    fn takes_standard_output(&self) -> bool {
        self.list.as_deref() == Some(Path::new("-"))
    }
}

//! The flags of `gap`.

use super::common::{Common, EffortFlags, Flags, ReadoutFlags};
use super::domain::DomainFlags;
use super::values::List;
use lbexplore::commands::gap::Gap;
use lbexplore::{Request, Result, Runner};

#[derive(clap::Args, Clone)]
pub struct GapFlags {
    /// The numbers of units, as 1..8
    #[arg(long, value_name = "LIST", allow_negative_numbers = true)]
    n: List,
    #[command(flatten)]
    classes: ReadoutFlags,
    #[command(flatten)]
    effort: EffortFlags,
    #[command(flatten)]
    domain: DomainFlags,
}

impl Flags for GapFlags {
    fn prepare(&self, common: &Common, runner: &Runner) -> Result<Request> {
        let mut gap = Gap::new(self.domain.points(), self.n.sizes());
        gap.readout.clone_from(&self.classes.readout);
        gap.samples = common.samples.unwrap_or(gap.samples);
        gap.seed = common.seed();
        gap.effort = self.effort.effort()?;
        runner.prepare(&gap)
    }
}

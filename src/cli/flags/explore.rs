//! The flags of the main command.

use super::common::{Common, Flags, LevelFlags};
use super::domain::DomainFlags;
use super::search::SearchFlags;
use lbexplore::commands::Shard;
use lbexplore::commands::explore::Explore;
use lbexplore::{Request, Result, Runner};

#[derive(clap::Args, Clone)]
pub struct ExploreFlags {
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    domain: DomainFlags,
    #[command(flatten)]
    level: LevelFlags,
}

impl Flags for ExploreFlags {
    fn prepare(&self, common: &Common, runner: &Runner) -> Result<Request> {
        let mut explore = Explore::new(self.domain.points(), []);
        explore.search = self.search.search()?;
        explore.samples = common.samples.unwrap_or(explore.samples);
        explore.seed = common.seed();
        explore.level = self.level.level();
        runner.prepare(&explore)
    }

    fn shard(&mut self) -> Option<&mut Option<Shard>> {
        Some(&mut self.search.shard)
    }
}

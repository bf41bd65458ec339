//! The flags that the main command and `fit` share.

use super::common::{EffortFlags, ReadoutFlags};
use super::values::{self, List};
use clap::Args;
use lbexplore::Result;
use lbexplore::commands::Shard;
use lbexplore::commands::study::{Search, Until};

#[derive(Args, Clone)]
#[command(next_help_heading = "Search")]
pub struct SearchFlags {
    /// The numbers of units, as 1..8
    #[arg(long, value_name = "LIST", allow_negative_numbers = true)]
    n: Option<List>,
    /// Also bracket the least n that makes at most this many errors, or this share of m, as 10%
    #[arg(long, value_name = "ERRORS", value_parser = values::until)]
    until: Option<Until>,
    #[command(flatten)]
    classes: ReadoutFlags,
    #[command(flatten)]
    effort: EffortFlags,
    /// Do only this share of the targets, as 3/8; `merge` joins the shares
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
}

impl SearchFlags {
    pub fn search(&self) -> Result<Search> {
        let mut search = Search::new(List::sizes_of(self.n.as_ref()));
        search.until = self.until;
        search.readout.clone_from(&self.classes.readout);
        search.effort = self.effort.effort()?;
        search.shard = self.shard;
        Ok(search)
    }
}

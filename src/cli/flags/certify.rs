//! The flags of `certify`.

use super::common::{Common, EffortFlags};
use super::values::List;
use clap::Args;
use lbexplore::commands::certify::Certify;
use lbexplore::{Result, parse_indices};
use std::path::PathBuf;

#[derive(Args)]
pub struct CertifyFlags {
    /// A result.json, or its folder
    pub result: PathBuf,
    /// Only these numbers of units, as 1..8 [default: all]
    #[arg(long, value_name = "LIST", allow_negative_numbers = true)]
    n: Option<List>,
    /// Only the samples with these indices, as 0..9 [default: all, or the first --samples]
    #[arg(long, value_name = "LIST", allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| parse_indices(text).map(List))]
    sample: Option<List>,
    #[command(flatten)]
    effort: EffortFlags,
}

impl CertifyFlags {
    pub fn settings(&self, common: &Common) -> Result<Certify> {
        let mut certify = Certify::default();
        certify.n = List::sizes_of(self.n.as_ref());
        certify.sample = match &self.sample {
            Some(list) => list.sizes(),
            None => (0..common.samples.unwrap_or(0)).collect(),
        };
        certify.effort = self.effort.effort()?;
        Ok(certify)
    }
}

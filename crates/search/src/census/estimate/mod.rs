//! Estimates card S_n where it cannot be listed, with the search for distance 0 as the test of
//! membership: by sampling where enough random targets are members, and by growth elsewhere.

mod growth;
mod interval;
mod order;
mod sampling;
mod survey;

pub use interval::Estimate;

use crate::control::{Context, Effort};
use crate::domain::Domain;
use crate::error::Result;
use crate::network::Readout;
use survey::{Stage, Survey};

/// Estimates card S_n on distinct points. Four times the effort halves the interval.
pub fn estimate(
    domain: &Domain,
    n: usize,
    readout: Readout,
    seed: u64,
    effort: Effort,
    context: &Context,
) -> Result<Estimate> {
    let mut survey = Survey {
        domain: domain.clone(),
        n,
        readout,
        seed,
        effort,
        context,
    };
    // The whole domain is the hardest step, so it is the one to refuse.
    let whole = survey.membership(domain.m())?;
    if let Some(estimate) = survey.by_sampling(&whole)? {
        return Ok(estimate);
    }
    let first = survey.stream(Stage::Order, 0).below(domain.m());
    survey.domain = domain.subset(&order::farthest_first(domain, first));
    survey.by_growth(whole.needs_search())
}

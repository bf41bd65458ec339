//! Joins the shards of a study.

use super::networks::check_networks;
use super::plan::StudyPlan;
use super::result::Study;
use super::sizes::KnownSize;
use crate::error::{Result, refuse};
use itertools::Itertools;

pub fn merge_studies(shards: &[(&str, &Study)]) -> Result<Study> {
    let (first_name, first) = shards[0];
    let mut plan = StudyPlan::of(first).map_err(|error| error.about(first_name))?;
    let mut sizes = vec![KnownSize::default(); first.settings.n.len()];
    for (name, study) in shards {
        plan.settings.shard = study.settings.shard;
        plan.learn_targets(study);
        check_networks(study, &plan).map_err(|error| error.about(name))?;
        for (known, row) in sizes.iter_mut().zip(&study.results) {
            if !known.learn(KnownSize::of(row)) {
                refuse!(
                    "{name} disagrees with another shard on the sizes of the sets; run them again"
                );
            }
        }
    }
    plan.settings.shard = None;
    let studies = || shards.iter().map(|(_, study)| study);
    let outcomes = studies().flat_map(|study| study.outcomes());
    let outcomes = outcomes.sorted_by_key(|outcome| outcome.slot).collect();
    let revision = studies()
        .map(|study| study.revision)
        .min()
        .unwrap_or_default();
    Ok(Study {
        revision,
        ..plan.assemble(outcomes, sizes, true)?
    })
}

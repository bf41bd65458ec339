//! The lower ends that a result states, each as a claim that covering can prove.

use super::journal::Slot;
use super::networks::check_networks;
use super::plan::StudyPlan;
use super::result::Study;
use super::sample::Sample;
use crate::certificate::LowerClaim;
use crate::control::Effort;
use crate::distance::Reason;
use crate::domain::{Domain, Target};
use crate::error::Result;
use crate::network::Readout;
use std::collections::BTreeMap;

/// One lower end.
#[derive(Clone, Copy)]
pub struct End<'a> {
    /// Absent under `until`, where the end counts units.
    pub n: Option<usize>,
    pub sample: &'a Sample,
    /// Absent if the end is the least that there can be.
    pub claim: Option<LowerClaim>,
}

impl<'a> End<'a> {
    pub fn at(n: usize, sample: &'a Sample) -> Self {
        let lower = sample.lower;
        Self {
            n: Some(n),
            sample,
            claim: (lower > 0).then_some(LowerClaim { n, lower }),
        }
    }

    /// With one unit less, every network makes more than `errors`.
    pub fn until(errors: usize, sample: &'a Sample) -> Self {
        let claim = || LowerClaim {
            n: sample.lower - 1,
            lower: errors.saturating_add(1),
        };
        Self {
            n: None,
            sample,
            claim: (sample.lower > 1).then(claim),
        }
    }

    /// Whether a search of the listed dictionary proved it.
    pub fn is_by_dictionary(&self) -> bool {
        matches!(
            self.sample.reason,
            Reason::Table | Reason::Gates | Reason::Covering
        )
    }

    pub fn is_by_covering(&self) -> bool {
        self.sample.reason == Reason::Covering
    }
}

/// The lower ends for one target, as n ascends.
#[derive(Clone)]
pub struct LowerEnds<'a> {
    pub slot: Slot,
    pub target: Target,
    pub ends: Vec<End<'a>>,
}

/// The lower ends on one domain, and the search that they came from.
pub struct StatedEnds<'a> {
    pub domain: Domain,
    pub readout: Readout,
    pub ns: Vec<usize>,
    pub until: Option<usize>,
    pub most_units: usize,
    pub effort: Effort,
    pub targets: Vec<LowerEnds<'a>>,
}

impl<'a> StatedEnds<'a> {
    /// For a study whose networks have not been checked yet.
    pub fn of_unchecked(study: &'a Study) -> Result<Self> {
        let plan = StudyPlan::of(study)?;
        check_networks(study, &plan)?;
        Self::of_study(study, &plan)
    }

    pub fn of_study(study: &'a Study, plan: &StudyPlan) -> Result<Self> {
        let settings = &study.settings;
        let mut by_target = BTreeMap::<Slot, Vec<End>>::new();
        for list in study.lists() {
            for sample in list.samples {
                let end = match list.n {
                    Some(n) => End::at(n, sample),
                    None => End::until(settings.until.unwrap_or(0), sample),
                };
                by_target.entry(list.slot(sample)).or_default().push(end);
            }
        }
        let with_target = |(slot, ends)| {
            let target = plan.target(slot)?;
            Ok(LowerEnds { slot, target, ends })
        };
        let targets = by_target.into_iter().map(with_target);
        Ok(Self {
            domain: plan.input.domain.clone(),
            readout: settings.readout,
            ns: settings.n.clone(),
            until: settings.until,
            most_units: plan.most_units(),
            effort: settings.effort,
            targets: targets.collect::<Result<_>>()?,
        })
    }

    /// The number of lower ends.
    pub fn count(&self) -> usize {
        self.targets.iter().map(|target| target.ends.len()).sum()
    }

    /// Keeps only the ends that pass `keep`, and the targets that have one.
    pub fn retain(&mut self, mut keep: impl FnMut(Slot, &End) -> bool) {
        self.targets.retain_mut(|LowerEnds { slot, ends, .. }| {
            ends.retain(|end| keep(*slot, end));
            !ends.is_empty()
        });
    }
}

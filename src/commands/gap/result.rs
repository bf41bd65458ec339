//! The result of `gap`.

use super::split::{self, GapRow};
use crate::commands::count::CountResult;
use crate::commands::shared::{DomainRecord, Subject, describe, describe_readout};
use crate::commands::study::{Study, StudySettings};
use crate::store::{Head, Identity};
use serde::{Deserialize, Serialize};

/// The gap between Theorem 3.3 and the truth on one domain, with the measurements behind it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GapResult {
    /// What wrote it, and whether it is whole.
    #[serde(flatten)]
    pub head: Head,
    /// One for each n that has both a size and samples.
    pub results: Vec<GapRow>,
    /// The sizes: exact where that was cheap, and estimated elsewhere.
    pub count: CountResult,
    /// The distances of the random targets.
    pub study: Study,
}

impl GapResult {
    pub(super) const COMMAND: &str = "gap";

    pub(super) fn new(study: Study, count: CountResult) -> Self {
        let complete = study.head.complete && count.head.complete;
        Self {
            head: Head::new(Self::COMMAND, complete),
            results: split::rows(&study, &count),
            count,
            study,
        }
    }

    pub(super) fn describe(&self) -> String {
        describe(&self.study.domain) + describe_readout(self.study.settings.readout)
    }
}

/// The samples and the effort may change from run to run in one folder.
pub(super) fn subject(settings: &StudySettings, domain: &DomainRecord) -> Subject {
    let identity = Identity::new(GapResult::COMMAND, Some(&domain.sha256))
        .with("seed", settings.seed)
        .with("n", &settings.n);
    Subject::new(identity)
        .labelled(domain.label())
        .with_readout(settings.readout)
}

//! What a count is asked for.

use crate::commands::shared::{DomainRecord, FolderName, Points, Shard, Subject, check_units};
use crate::control::Effort;
use crate::error::{Result, refuse};
use crate::lists::ascending;
use crate::network::Readout;
use crate::setting::Setting;
use crate::store::{Head, Identity};
use serde::{Deserialize, Serialize};
use std::io::Write;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

/// Where the members of a set go, one on each line, in an order that depends only on the question.
#[derive(Clone)]
#[non_exhaustive]
pub enum MemberList {
    /// A file, which appears only when it is whole.
    File(PathBuf),
    /// A stream.
    Stream(Arc<Mutex<dyn Write + Send>>),
}

/// The settings of `count`. There is one result for each domain and output class.
#[derive(Clone)]
#[non_exhaustive]
pub struct Count {
    /// The points. Repeated ones are merged.
    pub points: Points,
    /// The numbers of units.
    pub n: Vec<usize>,
    /// The output classes.
    pub readout: Vec<Readout>,
    /// Decides the generated points, and the draws of an estimate.
    pub seed: u64,
    /// The work that each n may take.
    pub effort: Effort,
    /// Also count all 2^m targets at each distance, for m ≤ 32.
    pub histogram: bool,
    /// Estimate the size, with a 95% interval, in place of counting.
    pub estimate: bool,
    /// Search over all sets of as many points for the largest size. `points` are one of the starts.
    pub largest: bool,
    /// Also write the members of the one set.
    pub list: Option<MemberList>,
    /// Count only this share of each set.
    pub shard: Option<Shard>,
}

impl Count {
    /// An exact count at these numbers of units.
    pub fn new(points: Points, n: impl IntoIterator<Item = usize>) -> Self {
        Self {
            points,
            n: n.into_iter().collect(),
            readout: vec![Readout::Plain],
            seed: 0,
            effort: Effort::default(),
            histogram: false,
            estimate: false,
            largest: false,
            list: None,
            shard: None,
        }
    }

    pub(super) fn stored(&self, readout: Readout) -> Result<CountSettings> {
        let n = ascending(Setting::N, &self.n)?;
        check_units(&n)?;
        if self.shard.is_some() && (self.histogram || self.estimate) {
            refuse!("`histogram` and `estimate` cannot be split into shards; drop `shard`");
        }
        if self.estimate && (self.histogram || self.list.is_some() || self.effort.is_exact()) {
            refuse!("`histogram`, `list` and `exact` need a count; drop them, or `estimate`");
        }
        let has_extras = self.histogram || self.estimate || self.list.is_some();
        if self.largest && (has_extras || self.shard.is_some()) {
            refuse!("`largest` goes with no `histogram`, `estimate`, `list` or `shard`; drop them");
        }
        Ok(CountSettings {
            seed: self.seed,
            n,
            readout,
            effort: self.effort,
            histogram: self.histogram,
            estimate: self.estimate,
            largest: self.largest,
            shard: self.shard,
        })
    }
}

/// All that can change a count, as its result stores it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CountSettings {
    /// Decides the generated points, and the draws of an estimate.
    pub seed: u64,
    /// The numbers of units, ascending.
    pub n: Vec<usize>,
    /// The output class.
    #[serde(default)]
    pub readout: Readout,
    /// The work that each n could take.
    #[serde(flatten)]
    pub effort: Effort,
    /// Whether all targets were counted by distance.
    pub histogram: bool,
    /// Whether the sizes are estimates.
    pub estimate: bool,
    /// Whether each size is the largest found over all sets of as many points.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub largest: bool,
    /// The share of each set that this result counts.
    pub shard: Option<Shard>,
}

impl CountSettings {
    pub(super) const COMMAND: &str = "count";

    pub(super) fn head(&self, complete: bool) -> Head {
        Head::new(Self::COMMAND, complete)
    }

    /// The effort may change from run to run in one folder.
    pub(super) fn subject(&self, domain: &DomainRecord) -> Subject {
        let identity = Identity::new(Self::COMMAND, Some(&domain.sha256))
            .with("seed", self.seed)
            .with("n", &self.n)
            .with("histogram", self.histogram)
            .with("estimate", self.estimate)
            .with("shard", self.shard)
            .with_new("largest", self.largest);
        let folder = |shard: Shard| {
            let mut after = Vec::from_iter(FolderName::units(&self.n));
            after.extend([format!("seed{}", self.seed), shard.label()]);
            FolderName {
                before: vec![Self::COMMAND.into()],
                after,
            }
        };
        Subject::new(identity)
            .labelled(domain.label())
            .with_readout(self.readout)
            .sharded(self.shard, self)
            .kept_in(self.shard.map(folder))
    }
}

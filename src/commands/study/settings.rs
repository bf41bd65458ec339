//! What a study is asked for.

use super::until::Until;
use crate::commands::shared::{DomainRecord, FolderName, Shard, Subject, TargetSource, readouts};
use crate::control::Effort;
use crate::error::Result;
use crate::network::{Readout, SignumNetwork};
use crate::store::{Identity, short_hash};
use crate::theory::Level;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::json;

/// The brackets that `explore` and `fit` look for. At least one of `n` and `until` is needed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Search {
    /// The numbers of units.
    pub n: Vec<usize>,
    /// Also bracket the least n that makes at most this many errors.
    pub until: Option<Until>,
    /// The output classes. Each gives a result of its own, on the same targets.
    pub readout: Vec<Readout>,
    /// The work that each target may take.
    pub effort: Effort,
    /// Do only this share of the targets.
    pub shard: Option<Shard>,
}

impl Search {
    /// A search at these numbers of units, with the default effort.
    pub fn new(n: impl IntoIterator<Item = usize>) -> Self {
        Self {
            n: n.into_iter().collect(),
            until: None,
            readout: vec![Readout::Plain],
            effort: Effort::default(),
            shard: None,
        }
    }

    /// For each class, the stored settings of a study of random targets on `m` points, with the
    /// defaults for all else.
    pub(crate) fn settings(&self, seed: u64, m: usize) -> Result<Vec<StudySettings>> {
        let until = self.until.map(|until| until.errors(m)).transpose()?;
        let settings = |readout| StudySettings {
            readout,
            seed,
            n: self.n.iter().copied().sorted().dedup().collect(),
            samples: StudySettings::DEFAULT_SAMPLES,
            effort: self.effort,
            level: Level::default(),
            targets: TargetSource::Random,
            until,
            until_percent: self.until.and_then(Until::percent),
            against_random: 0,
            null: Null::Uniform,
            start: None,
            shard: self.shard,
        };
        Ok(readouts(&self.readout)?.into_iter().map(settings).collect())
    }
}

/// The random labellings that a given one was compared with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Null {
    /// A fair coin for each row.
    Uniform,
    /// The given labels in a random order.
    Shuffled {
        /// The number of rows that are +1.
        positive: usize,
    },
}

/// All that can change a study, as its result stores it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct StudySettings {
    /// Decides the generated points and the random targets.
    pub seed: u64,
    /// The numbers of units, ascending.
    pub n: Vec<usize>,
    /// The output class.
    #[serde(default)]
    pub readout: Readout,
    /// The number of targets, in all shards together.
    pub samples: usize,
    /// The work that each target could take.
    #[serde(flatten)]
    pub effort: Effort,
    /// The values at which the statements are read.
    #[serde(flatten)]
    pub level: Level,
    /// Where the targets came from.
    pub targets: TargetSource,
    /// The errors for which the least n was bracketed.
    pub until: Option<usize>,
    /// The percentage of the points that those errors were given as.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub until_percent: Option<f64>,
    /// The number of random labellings that each given target is ranked among.
    pub against_random: usize,
    /// How those were drawn.
    pub null: Null,
    /// The network that the search for each given target began from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start: Option<SignumNetwork>,
    /// The share of the targets that this result holds.
    pub shard: Option<Shard>,
}

impl StudySettings {
    /// The number of random targets, where none is given.
    pub const DEFAULT_SAMPLES: usize = 200;

    pub(crate) fn is_random(&self) -> bool {
        self.targets == TargetSource::Random
    }

    pub(crate) fn command(&self) -> &'static str {
        if self.is_random() { "explore" } else { "fit" }
    }

    /// The samples, the effort and the level may change from run to run in one folder.
    pub(crate) fn subject(&self, domain: &DomainRecord) -> Subject {
        let identity = Identity::new(self.command(), Some(&domain.sha256))
            .with("seed", self.seed)
            .with("n", &self.n)
            .with("targets", self.targets.identity())
            .with("until", self.until)
            .with("null", self.null)
            .with("shard", self.shard)
            .with_new("start", self.start_hash());
        let is_kept = self.is_random() || self.shard.is_some();
        Subject::new(identity)
            .labelled(domain.label())
            .with_readout(self.readout)
            .sharded(self.shard, self)
            .kept_in(is_kept.then(|| self.folder_name()))
    }

    fn start_hash(&self) -> Option<String> {
        let start = self.start.as_ref()?;
        Some(short_hash(&json!(start).to_string()))
    }

    fn folder_name(&self) -> FolderName {
        let given = json!([self.targets.identity(), self.null]).to_string();
        let before = (!self.is_random()).then(|| format!("fit-{}", short_hash(&given)));
        let after = [
            FolderName::units(&self.n),
            self.until.map(|errors| format!("until{errors}")),
            self.start_hash().map(|hash| format!("start{hash}")),
            Some(format!("seed{}", self.seed)),
            self.shard.map(Shard::label),
        ];
        FolderName {
            before: before.into_iter().collect(),
            after: after.into_iter().flatten().collect(),
        }
    }
}

//! The result of the main command and of `fit`.

use super::{DomainRecord, Head, Outcome, Shard, Slot, Source};
use crate::control::Effort;
use crate::distance::Bracket;
use crate::domain::Target;
use crate::exact::Rational;
use crate::network::SignumNetwork;
use crate::relu::Size;
use crate::theory::{Floors, Level, Promise, SizeBounds, Verdict};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The random labellings that a given one is compared with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Null {
    /// A fair coin for each row.
    #[default]
    Uniform,
    /// The given labels in a random order, which keeps the number of rows that are +1.
    Shuffled { positive: usize },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StudySettings {
    pub seed: u64,
    pub n: Vec<usize>,
    pub samples: usize,
    #[serde(flatten)]
    pub effort: Effort,
    #[serde(flatten)]
    pub level: Level,
    pub targets: Source,
    pub until: Option<usize>,
    pub against_random: usize,
    pub null: Null,
    pub shard: Option<Shard>,
}

impl StudySettings {
    /// The main command's settings, with the defaults for all else.
    pub fn of_random_targets(seed: u64, n: Vec<usize>, samples: usize, effort: Effort) -> Self {
        let (level, targets, null) = (Level::default(), Source::Random, Null::Uniform);
        Self {
            seed,
            n,
            samples,
            effort,
            level,
            targets,
            until: None,
            against_random: 0,
            null,
            shard: None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Study {
    #[serde(flatten)]
    pub head: Head,
    pub settings: StudySettings,
    pub domain: DomainRecord,
    pub results: Vec<Row>,
    /// The brackets of `--until`, which count units.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub until: Option<Measured>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub contrast: Option<Memorisers>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SizeSource {
    Exact,
    Counting,
    /// From `bounds --k`.
    Given,
}

/// The k of Theorem 3.3: card S_n, or a proven bound on it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SetSize {
    pub source: SizeSource,
    pub log2: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub card: Option<Rational>,
}

/// Everything about one n. The theory is present where the targets are random.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub n: usize,
    pub k: SetSize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub floor: Option<Floors>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bounds: Option<SizeBounds>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub statements: Vec<Judged>,
    /// The number of all 2^m targets at each distance.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub histogram: Option<Vec<Rational>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tail: Vec<TailPoint>,
    pub summary: Option<Summary>,
    pub samples: Vec<Sample>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub against_random: Option<Measured>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Measured {
    /// Absent if a stop left no sample.
    pub summary: Option<Summary>,
    pub samples: Vec<Sample>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub samples: usize,
    pub proved: usize,
    pub mean_lower: f64,
    pub mean_upper: f64,
    /// The largest t that a share `confidence` of the lower ends reach.
    pub quantile_lower: usize,
    pub quantile_upper: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    pub index: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<Target>,
    pub lower: usize,
    pub upper: usize,
    pub network: SignumNetwork,
    /// For a given target: the rows that the network misses, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wrong_rows: Option<Vec<usize>>,
    /// The share of the random labellings, counting this one, that are at most as hard: a bracket.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub p_value: Option<(f64, f64)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Judged {
    #[serde(flatten)]
    pub promise: Promise,
    pub verdict: Verdict,
    /// From this m the statement says something, with the counting bound as k.
    pub least_m: Option<u64>,
    /// By Proposition 3.1, the threshold for networks with a linear output.
    pub linear_output_norm: f64,
}

/// Pr(D ≥ t), as measured and as promised.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TailPoint {
    pub t: usize,
    /// The shares of the lower and of the upper ends that reach t.
    pub measured: (f64, f64),
    /// One-sided 99.9% limits around those.
    pub limits: (f64, f64),
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exact: Option<f64>,
    pub theorem_3_3: f64,
    pub corollary_6_2: f64,
    pub counting: f64,
}

/// The ReLU networks of Lemma 2.2 for the sampled targets.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Memorisers {
    #[serde(flatten)]
    pub size: Size,
    /// Whether one was built for each sample, and made no error in exact arithmetic.
    pub built: bool,
    pub crossover: Option<u64>,
}

impl Sample {
    pub fn bracket(&self) -> Bracket {
        Bracket {
            lower: self.lower,
            upper: self.upper,
            reason: crate::Reason::Unrecorded,
            network: self.network.clone(),
        }
    }
}

impl Study {
    /// Every list of samples, with its n and whether it holds random controls. `--until` has no n.
    pub fn lists(&self) -> impl Iterator<Item = (Option<usize>, bool, &[Sample])> {
        let own = self
            .results
            .iter()
            .map(|row| (Some(row.n), false, &row.samples[..]));
        let controls = self
            .results
            .iter()
            .filter_map(|row| Some((Some(row.n), true, &row.against_random.as_ref()?.samples[..])));
        own.chain(controls).chain(
            self.until
                .iter()
                .map(|until| (None, false, &until.samples[..])),
        )
    }

    /// The brackets again, gathered by target.
    pub fn outcomes(&self) -> Vec<Outcome> {
        let mut outcomes = BTreeMap::new();
        for (n, control, samples) in self.lists() {
            for sample in samples {
                let slot = Slot {
                    control,
                    index: sample.index,
                };
                let outcome = outcomes.entry(slot).or_insert(Outcome {
                    slot,
                    brackets: Vec::new(),
                    until: None,
                });
                match n {
                    Some(_) => outcome.brackets.push(sample.bracket()),
                    None => outcome.until = Some(sample.bracket()),
                }
            }
        }
        outcomes.into_values().collect()
    }
}

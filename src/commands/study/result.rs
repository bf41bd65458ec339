//! The result of `explore` and of `fit`.

use super::enclosure::{Enclosure, Looseness};
use super::journal::{Outcome, Slot, StudyEntry};
use super::sample::Sample;
use super::settings::StudySettings;
use super::summary::{Measured, Summary};
use super::tail::TailPoint;
use crate::commands::shared::{DomainRecord, SetSize, describe, describe_readout};
use crate::exact::Rational;
use crate::relu::Size;
use crate::render::flat_row;
use crate::store::Head;
use crate::theory::{Floors, Promise, Promises, SizeBounds, Verdict};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// The brackets of many targets on one domain.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Study {
    /// What wrote it, and whether it is whole.
    #[serde(flatten)]
    pub head: Head,
    /// The revision of the search that found its brackets; the first release's is 0. A later
    /// revision searches the open ones again.
    #[serde(default)]
    pub revision: u32,
    /// What was asked for.
    pub settings: StudySettings,
    /// The points.
    pub domain: DomainRecord,
    /// One for each n.
    pub results: Vec<StudyRow>,
    /// The brackets of `until`, which count units.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub until: Option<Measured>,
    /// For random targets: what two ReLU layers need to fit them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub contrast: Option<Memorisers>,
}

/// Everything about one n. The theory is present where the targets are random.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct StudyRow {
    /// The number of units.
    pub n: usize,
    /// The size of S_n.
    pub k: SetSize,
    /// The distances that a share `confidence` of all targets is proved to reach.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub floor: Option<Floors>,
    /// Where the distance that that share reaches truly lies.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub enclosure: Option<Enclosure>,
    /// How loose that shows each floor to be.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub looseness: Option<Looseness>,
    /// The bounds on the size of S_n.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bounds: Option<SizeBounds>,
    /// What each statement promises, and how the samples bear it out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub statements: Vec<Judged>,
    /// The number of all 2^m targets at each distance, where that was cheap to count.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub histogram: Option<Vec<Rational>>,
    /// The distribution of the distance.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tail: Vec<TailPoint>,
    /// The statistics of `samples`. Absent if a stop left none.
    pub summary: Option<Summary>,
    /// One for each target, by index.
    pub samples: Vec<Sample>,
    /// The brackets of the random labellings that given targets are ranked among.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub against_random: Option<Measured>,
}

/// A statement beside the samples.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Judged {
    /// What it promises.
    #[serde(flatten)]
    pub promise: Promise,
    /// Whether the samples bear that out.
    pub verdict: Verdict,
    /// From this m the statement says something, with the counting bound as k.
    pub least_m: Option<u64>,
    /// By Proposition 3.1, the threshold for networks with a linear output.
    pub linear_output_norm: f64,
}

/// The ReLU networks of Lemma 2.2 for the sampled targets.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Memorisers {
    /// The size of each.
    #[serde(flatten)]
    pub size: Size,
    /// Whether one was built for each sample, and made no error in exact arithmetic.
    pub built: bool,
    /// From this m they have fewer units than 95% of targets need of a shallow signum network.
    /// Absent after a stop.
    pub crossover: Option<u64>,
}

impl StudyRow {
    /// The two ends of each sample.
    pub(crate) fn ends(&self) -> Vec<(usize, usize)> {
        self.samples
            .iter()
            .map(|sample| (sample.lower, sample.upper))
            .collect()
    }
}

/// One n of a study of random targets, with all that its table and its figures set side by side.
#[derive(Clone, Copy)]
pub struct Comparison<'a> {
    pub study: &'a Study,
    pub row: &'a StudyRow,
    pub summary: Summary,
    pub promises: Promises,
    pub enclosure: Enclosure,
    pub looseness: Looseness,
}

/// The samples at one n, or of `until`.
pub struct SampleList<'a> {
    /// Absent for `until`.
    pub n: Option<usize>,
    /// Whether they are the random labellings of `against_random`.
    pub control: bool,
    pub samples: &'a [Sample],
}

impl SampleList<'_> {
    pub fn slot(&self, sample: &Sample) -> Slot {
        Slot {
            control: self.control,
            index: sample.index,
        }
    }
}

impl Study {
    pub(crate) fn lists(&self) -> impl Iterator<Item = SampleList<'_>> {
        let list = |n, control, samples| SampleList {
            n,
            control,
            samples,
        };
        let own = self
            .results
            .iter()
            .map(move |row| list(Some(row.n), false, &row.samples));
        let controls = self.results.iter().filter_map(move |row| {
            Some(list(
                Some(row.n),
                true,
                &row.against_random.as_ref()?.samples,
            ))
        });
        let until = self
            .until
            .iter()
            .map(move |until| list(None, false, &until.samples));
        own.chain(controls).chain(until)
    }

    /// Its rows that have both samples and floors.
    pub(crate) fn comparisons(&self) -> impl Iterator<Item = Comparison<'_>> {
        self.results.iter().filter_map(|row| {
            let (summary, floors) = row.summary.zip(row.floor)?;
            // A result of an earlier release does not state these.
            let enclosure = Enclosure::new(&summary, floors, self.domain.m);
            Some(Comparison {
                study: self,
                row,
                summary,
                promises: Promises {
                    case: self.domain.case(row.n, self.settings.readout),
                    level: self.settings.level,
                    log2_k: row.k.log2,
                    floors,
                },
                enclosure,
                looseness: enclosure.looseness(floors, self.domain.m),
            })
        })
    }

    /// Its domain and its class in a few words.
    pub(crate) fn subject_words(&self) -> String {
        describe(&self.domain) + describe_readout(self.settings.readout)
    }

    /// The first cells of a row of `summary.csv`.
    pub(crate) fn cells(&self) -> Value {
        flat_row(&[
            self.domain.cells(),
            json!({"readout": self.settings.readout}),
        ])
    }

    /// The number of targets that it holds, without the random labellings beside them.
    pub fn targets(&self) -> usize {
        self.lists().next().map_or(0, |list| list.samples.len())
    }

    /// The brackets again, gathered by target.
    pub(crate) fn outcomes(&self) -> Vec<Outcome> {
        let mut outcomes = BTreeMap::new();
        for list in self.lists() {
            for sample in list.samples {
                let slot = list.slot(sample);
                let outcome = outcomes.entry(slot).or_insert(Outcome {
                    slot,
                    brackets: Vec::new(),
                    until: None,
                });
                match list.n {
                    Some(_) => outcome.brackets.push(sample.bracket()),
                    None => outcome.until = Some(sample.bracket()),
                }
            }
        }
        outcomes.into_values().collect()
    }

    pub(crate) fn entries(&self) -> Vec<StudyEntry> {
        let effort = self.head.complete.then_some(self.settings.effort);
        let entry = |outcome| StudyEntry::Sample {
            effort,
            revision: self.revision,
            outcome,
        };
        self.outcomes().into_iter().map(entry).collect()
    }
}

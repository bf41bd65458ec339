//! The result of `depth`.

use crate::commands::shared::DomainRecord;
use crate::commands::study::{Sample, StudyPlan, StudySettings};
use crate::commands::targetwise::{TargetSample, View, stored_target};
use crate::depth::{Comparison, Fitted, Sizes};
use crate::domain::Target;
use crate::network::{Readout, SignumLayers};
use crate::store::Head;
use crate::theory::{Case, units_needed_within};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// One hidden layer against two, on one domain.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DepthResult {
    /// What wrote it, and whether it is whole.
    #[serde(flatten)]
    pub head: Head,
    /// What was asked for.
    pub settings: StudySettings,
    /// The points.
    pub domain: DomainRecord,
    /// The errors, for each number of hidden units.
    pub results: Vec<DepthRow>,
    /// The hidden units that each depth needs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub until: Option<DepthUnits>,
}

/// The errors with one number of hidden units.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DepthRow {
    /// The hidden units, in all layers together.
    pub n: usize,
    /// The statistics of `samples`. Absent if there are none.
    pub summary: Option<DepthSummary>,
    /// One for each target, by index.
    pub samples: Vec<DepthSample>,
}

/// The samples of `until`, whose ends count hidden units.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DepthUnits {
    /// One layer with a bias needs at least so many units for 95% of all targets. Absent for given
    /// targets.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counting: Option<usize>,
    /// Present only where two layers are shown to compute more functions than one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sizes: Option<Sizes>,
    /// The statistics of `samples`. Absent if there are none.
    pub summary: Option<DepthSummary>,
    /// One for each target, by index.
    pub samples: Vec<DepthSample>,
}

/// Whether more layers do better on one target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum DepthVerdict {
    /// The two-layer network is below the proven lower end of one layer.
    Helps,
    /// It is proved that no deeper layered network beats the shallow one.
    Cannot,
    /// Neither is shown.
    Open,
}

/// One target in one layer and in two. The ends count errors or, under `until`, hidden units.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DepthSample {
    /// Which target of the run this is, from 0.
    pub index: usize,
    /// The name of a given target's function or column.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The target. Absent for a random one on a large domain, which the seed gives again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<Target>,
    /// What `network` achieves.
    pub upper: usize,
    /// The best network found with two hidden layers. For n = 1 it has one.
    pub network: SignumLayers,
    /// The bracket of one layer with a bias.
    pub shallow: Sample,
    /// The bracket of a first layer with any output, of n − 2 units, on which `cannot` rests.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub any: Option<Sample>,
    /// The verdict.
    pub depth: DepthVerdict,
}

/// The statistics of a list of samples.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DepthSummary {
    /// The number of samples.
    pub samples: usize,
    /// The mean of what the two-layer networks achieve.
    pub mean_upper: f64,
    /// The worst of those.
    pub most_upper: usize,
    /// The mean of one layer's lower ends.
    pub mean_shallow_lower: f64,
    /// The mean of its upper ends.
    pub mean_shallow_upper: f64,
    /// The samples on which depth helps.
    pub helps: usize,
    /// Those on which it cannot.
    pub cannot: usize,
    /// The others.
    pub open: usize,
}

impl DepthSample {
    /// `n` is absent under `until`.
    pub(super) fn new(
        plan: &StudyPlan,
        index: usize,
        target: &Target,
        n: Option<usize>,
        found: Comparison,
    ) -> Self {
        let mut sample = Self {
            index,
            name: plan.settings.targets.name(index),
            target: stored_target(plan, target),
            upper: found.upper,
            network: found.network,
            shallow: Sample::new(index, None, found.shallow),
            any: found.any.map(|any| Sample::new(index, None, any)),
            depth: DepthVerdict::Open,
        };
        sample.depth = sample.verdict(n);
        sample
    }

    /// What follows from its ends. A deeper network gains nothing from a second layer of one unit. So
    /// with u hidden units it is no better than one layer, or than any function of u − 2 units.
    pub(super) fn verdict(&self, n: Option<usize>) -> DepthVerdict {
        let first_layer = self.any.as_ref().map(|any| any.lower);
        let is_unbeaten = match n {
            Some(n) => n <= 2 || first_layer >= Some(self.shallow.upper),
            None => first_layer.unwrap_or(1).saturating_add(2) >= self.shallow.upper,
        };
        match is_unbeaten {
            _ if self.upper < self.shallow.lower => DepthVerdict::Helps,
            true => DepthVerdict::Cannot,
            false => DepthVerdict::Open,
        }
    }

    /// Its name, or else its index.
    pub(super) fn in_words(&self) -> String {
        let name = self.name.as_deref().map(crate::error::quoted);
        format!(
            "labelling {}",
            name.unwrap_or_else(|| self.index.to_string())
        )
    }

    /// Such as "2 + 2".
    pub(super) fn widths(&self) -> String {
        self.network.widths().iter().join(" + ")
    }
}

impl TargetSample for DepthSample {
    fn index(&self) -> usize {
        self.index
    }

    fn target(&self) -> Option<&Target> {
        self.target.as_ref()
    }
}

impl DepthSummary {
    pub(super) fn of(samples: &[DepthSample]) -> Option<Self> {
        let mean = |end: fn(&DepthSample) -> usize| {
            samples.iter().map(|sample| end(sample) as f64).sum::<f64>() / samples.len() as f64
        };
        let with = |verdict| {
            samples
                .iter()
                .filter(|sample| sample.depth == verdict)
                .count()
        };
        Some(Self {
            samples: samples.len(),
            mean_upper: mean(|sample| sample.upper),
            most_upper: samples.iter().map(|sample| sample.upper).max()?,
            mean_shallow_lower: mean(|sample| sample.shallow.lower),
            mean_shallow_upper: mean(|sample| sample.shallow.upper),
            helps: with(DepthVerdict::Helps),
            cannot: with(DepthVerdict::Cannot),
            open: with(DepthVerdict::Open),
        })
    }
}

/// The fewest units for which the counting floor allows `errors`, for random targets.
pub(super) fn counting(plan: &StudyPlan, errors: usize) -> Option<usize> {
    let (level, Case { d, m, .. }) = (plan.settings.level, plan.case(1));
    let units = || units_needed_within(errors as u64, d, m, Readout::Bias, level) as usize;
    plan.settings.is_random().then(units)
}

/// The verdict on sizes from the samples of `until`. Only a whole run is a fair sample.
pub(super) fn sizes(plan: &StudyPlan, samples: &[DepthSample], complete: bool) -> Option<Sizes> {
    let settings = &plan.settings;
    let fitted = samples.iter().map(|sample| Fitted {
        index: sample.index,
        shallow: sample.shallow.lower,
        deep: sample.upper,
    });
    let is_whole = complete && settings.shard.is_none();
    let are_random = is_whole && settings.is_random() && settings.until == Some(0);
    Sizes::of(
        &plan.input.domain.distinct(),
        &fitted.collect_vec(),
        are_random,
    )
}

impl DepthResult {
    pub(super) const COMMAND: &str = "depth";

    /// `lists` has the samples at each n, and then those of `until`.
    pub(super) fn new(plan: &StudyPlan, lists: Vec<Vec<DepthSample>>, complete: bool) -> Self {
        let mut lists = lists.into_iter();
        let row = |(&n, samples): (&usize, Vec<_>)| DepthRow {
            n,
            summary: DepthSummary::of(&samples),
            samples,
        };
        let units = |(errors, samples): (usize, Vec<_>)| DepthUnits {
            counting: counting(plan, errors),
            sizes: sizes(plan, &samples, complete),
            summary: DepthSummary::of(&samples),
            samples,
        };
        Self {
            head: Head::new(Self::COMMAND, complete),
            settings: plan.settings.clone(),
            domain: plan.input.record.clone(),
            results: plan.settings.n.iter().zip(&mut lists).map(row).collect(),
            until: plan.settings.until.zip(lists.next()).map(units),
        }
    }

    pub(super) fn view(&self) -> View<'_, DepthSample> {
        let errors = self
            .results
            .iter()
            .map(|row| (Some(row.n), &row.samples[..]));
        let units = self.until.iter().map(|until| (None, &until.samples[..]));
        View {
            head: &self.head,
            settings: &self.settings,
            domain: &self.domain,
            lists: errors.chain(units).collect(),
        }
    }

    /// The first sample on which depth helps, with its n.
    pub(super) fn witness(&self) -> Option<(Option<usize>, &DepthSample)> {
        self.view().lists.into_iter().find_map(|(n, list)| {
            let helped = list
                .iter()
                .find(|sample| sample.depth == DepthVerdict::Helps);
            Some((n, helped?))
        })
    }
}

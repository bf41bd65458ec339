//! The result of `linear`.

use crate::commands::shared::DomainRecord;
use crate::commands::study::{Sample, StudyPlan, StudySettings};
use crate::commands::targetwise::{TargetSample, View, stored_target};
use crate::domain::Target;
use crate::exact::Rational;
use crate::linear::{LinearBracket, LinearReason, direct_floor};
use crate::network::SignumNetwork;
use crate::store::Head;
use crate::theory::Floors;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// The squared distances of many targets on one domain.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LinearResult {
    /// What wrote it, and whether it is whole.
    #[serde(flatten)]
    pub head: Head,
    /// What was asked for.
    pub settings: StudySettings,
    /// The points.
    pub domain: DomainRecord,
    /// One for each n.
    pub results: Vec<LinearRow>,
}

/// Everything about one n.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LinearRow {
    /// The number of units.
    pub n: usize,
    /// Present where the targets are random.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub floor: Option<LinearFloors>,
    /// The statistics of `samples`. Absent if there are none.
    pub summary: Option<LinearSummary>,
    /// One for each target, by index.
    pub samples: Vec<LinearSample>,
}

/// Squared distances that 95% of all targets are proved to reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LinearFloors {
    /// By a tail bound on the projection, and a union bound over the spans.
    pub direct: u64,
    /// By Proposition 3.1 and the counting floor of the signum output.
    pub counting: u64,
    /// By Proposition 3.1 and Theorem 3.3, which is the paper's route.
    pub theorem_3_3: u64,
}

/// One target at one n.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LinearSample {
    /// Which target of the run this is, from 0.
    pub index: usize,
    /// The name of a given target's function or column.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The target. Absent for a random one on a large domain, which the seed gives again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<Target>,
    /// The proven lower end of the squared distance.
    pub lower: Rational,
    /// The squared distance of the values of `network`.
    pub upper: Rational,
    /// What proves `lower`.
    pub reason: LinearReason,
    /// The units with their least-squares weights. Its output is their sum, with no sign taken.
    pub network: SignumNetwork,
    /// The bracket on the errors of n units with a sign at the output.
    pub signum: Sample,
}

/// The statistics of a list of samples.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LinearSummary {
    /// The number of samples.
    pub samples: usize,
    /// The number of those whose ends meet.
    pub proved: usize,
    /// The mean of the lower ends.
    pub mean_lower: f64,
    /// The mean of the upper ends.
    pub mean_upper: f64,
    /// The greatest value that 95% of the lower ends reach.
    pub quantile_lower: f64,
    /// The same for the upper ends.
    pub quantile_upper: f64,
    /// The same for the lower ends with a sign at the output: what Proposition 3.1 gives.
    pub quantile_signum: f64,
}

impl LinearSample {
    pub(super) fn new(
        plan: &StudyPlan,
        index: usize,
        target: &Target,
        found: LinearBracket,
    ) -> Self {
        Self {
            index,
            name: plan.settings.targets.name(index),
            target: stored_target(plan, target),
            lower: found.lower,
            upper: found.upper,
            reason: found.reason,
            network: found.network,
            signum: Sample::new(index, None, found.signum),
        }
    }
}

impl TargetSample for LinearSample {
    fn index(&self) -> usize {
        self.index
    }

    fn target(&self) -> Option<&Target> {
        self.target.as_ref()
    }
}

impl LinearFloors {
    pub(super) fn of(plan: &StudyPlan, n: usize) -> Option<Self> {
        let (case, level) = (plan.case(n), plan.settings.level);
        let signum = Floors::with_size(case, None, level);
        plan.settings.is_random().then(|| Self {
            direct: direct_floor(case, level),
            counting: signum.counting,
            theorem_3_3: signum.theorem_3_3,
        })
    }
}

impl LinearSummary {
    pub(super) fn of(samples: &[LinearSample], confidence: f64) -> Option<Self> {
        let count = samples.len();
        // The margin keeps 0.95 × 200 from rounding up to 191.
        let place =
            count.checked_sub(((confidence * count as f64 - 1e-7).ceil() as usize).max(1))?;
        let sorted = |end: fn(&LinearSample) -> f64| {
            samples
                .iter()
                .map(end)
                .sorted_by(f64::total_cmp)
                .collect_vec()
        };
        let lower = sorted(|sample| sample.lower.to_f64());
        let upper = sorted(|sample| sample.upper.to_f64());
        Some(Self {
            samples: count,
            proved: samples
                .iter()
                .filter(|sample| sample.lower == sample.upper)
                .count(),
            mean_lower: lower.iter().sum::<f64>() / count as f64,
            mean_upper: upper.iter().sum::<f64>() / count as f64,
            quantile_lower: lower[place],
            quantile_upper: upper[place],
            quantile_signum: sorted(|sample| sample.signum.lower as f64)[place],
        })
    }
}

impl LinearResult {
    pub(super) const COMMAND: &str = "linear";

    /// `lists` has the samples at each n.
    pub(super) fn new(plan: &StudyPlan, lists: Vec<Vec<LinearSample>>, complete: bool) -> Self {
        let row = |(&n, samples): (&usize, Vec<_>)| LinearRow {
            n,
            floor: LinearFloors::of(plan, n),
            summary: LinearSummary::of(&samples, plan.settings.level.confidence),
            samples,
        };
        Self {
            head: Head::new(Self::COMMAND, complete),
            settings: plan.settings.clone(),
            domain: plan.input.record.clone(),
            results: plan.settings.n.iter().zip(lists).map(row).collect(),
        }
    }

    pub(super) fn view(&self) -> View<'_, LinearSample> {
        let lists = self
            .results
            .iter()
            .map(|row| (Some(row.n), &row.samples[..]));
        View {
            head: &self.head,
            settings: &self.settings,
            domain: &self.domain,
            lists: lists.collect(),
        }
    }
}

//! The result of `relu memorise`.

use crate::commands::shared::{DomainRecord, Subject, TargetSource, fail};
use crate::control::Context;
use crate::domain::{Domain, Target};
use crate::error::Result;
use crate::exact::Rational;
use crate::network::ReluNetwork;
use crate::relu::Size;
use crate::store::{Head, Identity};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// All that can change the memorisers, as their result stores it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MemoriseSettings {
    /// Decides the generated points and the random targets.
    pub seed: u64,
    /// The number of targets.
    pub samples: usize,
    /// Where they came from.
    pub targets: TargetSource,
}

impl MemoriseSettings {
    pub(super) const COMMAND: &str = "relu memorise";

    pub(super) fn subject(&self, domain: &DomainRecord) -> Subject {
        let identity = Identity::new(Self::COMMAND, Some(&domain.sha256))
            .with("seed", self.seed)
            .with("samples", self.samples)
            .with("targets", self.targets.identity());
        Subject::new(identity)
    }
}

/// The memorisers of some targets on one domain.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MemoriseResult {
    /// What wrote it, and whether it is whole.
    #[serde(flatten)]
    pub head: Head,
    /// What was asked for.
    pub settings: MemoriseSettings,
    /// The points.
    pub domain: DomainRecord,
    /// One for each target.
    pub results: Vec<Memorised>,
}

/// The two memorisers of one target.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Memorised {
    /// Which target of the run this is, from 0.
    pub index: usize,
    /// The target.
    pub target: Target,
    /// Lemma 2.2's network.
    #[serde(flatten)]
    pub deep: Checked,
    /// Lemma 2.1's.
    pub control: Checked,
}

/// A network, and how it fares on its target.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Checked {
    /// The network's size.
    #[serde(flatten)]
    pub size: Size,
    /// The wrong signs in exact arithmetic.
    pub errors: usize,
    /// The least of output × label, exactly.
    pub margin: Rational,
    /// Whether every sign is still right in 64-bit floats.
    pub holds_in_f64: bool,
    /// The margin in 64-bit floats. Absent if an output overflows.
    pub margin_in_f64: Option<f64>,
    /// The network, whose output at each point is the label.
    pub network: ReluNetwork,
}

impl Checked {
    /// Fails unless the network's output at every point is the label, +1 or −1.
    pub(super) fn new(
        network: ReluNetwork,
        domain: &Domain,
        target: &Target,
        context: &Context,
    ) -> Result<Self> {
        target.check_length(domain.m())?;
        let labels = target
            .iter()
            .map(|positive| if positive { 1 } else { -1 })
            .collect_vec();
        let outputs = network.values_within(domain.points(), context)?;
        for (point, output) in outputs.into_iter().enumerate() {
            if output != labels[point].into() {
                fail!(
                    "the output at point {} is {:.60}, and the label is {}",
                    point + 1,
                    output.to_string(),
                    labels[point]
                );
            }
        }
        let rounded_points = domain
            .points()
            .map(|x| x.iter().map(Rational::to_f64).collect());
        let rounded = network.values_in_f64_within(rounded_points, context)?;
        let is_finite = rounded.iter().all(|output| output.is_finite());
        let margins = rounded
            .iter()
            .zip(&labels)
            .map(|(output, &label)| output * label as f64);
        let margin_in_f64 = margins.reduce(f64::min).filter(|_| is_finite);
        Ok(Self {
            size: Size::new(domain.d(), network.widths()),
            errors: 0,
            margin: 1.into(),
            holds_in_f64: margin_in_f64.is_some_and(|margin| margin > 0.0),
            margin_in_f64,
            network,
        })
    }
}

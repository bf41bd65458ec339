//! Builds both memorisers for each target, and checks them.

use super::result::{Checked, MemoriseResult, MemoriseSettings, Memorised};
use crate::commands::shared::{DescribedDomain, check_samples, until_stopped};
use crate::control::Context;
use crate::domain::Target;
use crate::error::{Error, Result, refuse};
use crate::limits;
use crate::network::ReluNetwork;
use crate::relu::Size;
use crate::store::Head;

/// The question of `relu memorise`.
pub struct MemorisePlan {
    pub settings: MemoriseSettings,
    pub input: DescribedDomain,
    /// Empty if the targets are random.
    given: Vec<Target>,
}

impl MemorisePlan {
    pub fn new(
        settings: MemoriseSettings,
        input: DescribedDomain,
        given: Vec<Target>,
    ) -> Result<Self> {
        check_samples(settings.samples)?;
        if input.domain.m() > limits::MEMORISED_POINTS {
            refuse!(
                "a memoriser takes at most {} points, not {}; give fewer",
                limits::MEMORISED_POINTS,
                input.domain.m()
            );
        }
        Ok(Self {
            settings,
            input,
            given,
        })
    }

    fn memorise(&self, index: usize, context: &Context) -> Result<Memorised> {
        let domain = &self.input.domain;
        let random = || Target::random(domain.m(), self.settings.seed, index as u64);
        let target = self.given.get(index).cloned().unwrap_or_else(random);
        let checked = |network| {
            Checked::new(network, domain, &target, context).map_err(|error| match error {
                Error::Stopped => error,
                _ => Error::Failed(format!(
                    "a memoriser misses target {index} ({error}); please report this fault"
                )),
            })
        };
        let (deep, control) = rayon::join(
            || checked(ReluNetwork::memorising_within(domain, &target, context)?),
            || checked(ReluNetwork::memorising_in_one_layer(domain, &target)?),
        );
        Ok(Memorised {
            index,
            deep: deep?,
            control: control?,
            target,
        })
    }

    pub fn run(&self, context: &Context) -> Result<MemoriseResult> {
        let d = self.input.domain.d();
        let m = self.input.domain.m();
        let samples = self.settings.samples;
        let weights = Size::of_two_layers(d, m).parameters + Size::of_one_layer(d, m).parameters;
        let bytes = samples as f64 * weights as f64 * 200.0;
        context.reserve(bytes, "the result", "lower `samples`")?;
        let results = until_stopped("targets", samples, context, |index| {
            self.memorise(index, context)
        })?;
        Ok(MemoriseResult {
            head: Head::new(MemoriseSettings::COMMAND, results.len() == samples),
            settings: self.settings.clone(),
            domain: self.input.record.clone(),
            results,
        })
    }
}

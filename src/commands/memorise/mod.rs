//! `relu memorise`: the ReLU networks of Lemmas 2.2 and 2.1, which make no error on a target. Its
//! result is a [`MemoriseResult`].

mod plan;
mod result;
mod text;
mod verify;

pub use result::{Checked, MemoriseResult, MemoriseSettings, Memorised};

use crate::commands::shared::{
    Definition, GivenTargets, Ledger, Points, Subject, TargetSource, Targets, Verifier,
};
use crate::control::Context;
use crate::error::{Result, refuse};
use crate::render::Page;
use crate::store::{Folder, Head};
use plan::MemorisePlan;
use serde_json::Value;

/// The settings of `relu memorise`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Memorise {
    /// The points: one domain.
    pub points: Points,
    /// The targets. Without them, the column of labels in the table of `points`, or else random ones.
    pub targets: Option<Targets>,
    /// The number of targets. Without it, one random target or all of a list.
    pub samples: Option<usize>,
    /// Decides the generated points and the random targets.
    pub seed: u64,
}

impl Memorise {
    /// Memorises `targets`, or else as [`Self::targets`] says.
    pub fn new(points: Points, targets: Option<Targets>) -> Self {
        Self {
            points,
            targets,
            samples: None,
            seed: 0,
        }
    }
}

impl Definition for Memorise {
    const NAME: &str = MemoriseSettings::COMMAND;
    type Plan = MemorisePlan;
    type Entry = ();
    type Output = MemoriseResult;

    fn plans(&self, context: &Context) -> Result<Vec<MemorisePlan>> {
        let Ok([points]) = <[_; 1]>::try_from(self.points.read(self.seed, context)?) else {
            refuse!("`relu memorise` takes one domain; give a single `d`, `m` and `domain`");
        };
        let settings = |samples, targets| MemoriseSettings {
            seed: self.seed,
            samples,
            targets,
        };
        let plan = match points.targets(self.targets.as_ref(), context)? {
            Some(targets) => {
                let GivenTargets { source, given } = targets.first(self.samples);
                MemorisePlan::new(settings(given.len(), source), points.input, given)
            }
            None => {
                let settings = settings(self.samples.unwrap_or(1), TargetSource::Random);
                MemorisePlan::new(settings, points.distinct(context), Vec::new())
            }
        };
        Ok(vec![plan?])
    }

    fn subject(plan: &MemorisePlan) -> Subject {
        plan.settings.subject(&plan.input.record)
    }

    fn heading(result: &MemoriseResult) -> (&Head, Subject) {
        (&result.head, result.settings.subject(&result.domain))
    }

    fn run(plan: &MemorisePlan, _: &Ledger<()>, context: &Context) -> Result<MemoriseResult> {
        plan.run(context)
    }

    fn verify(result: &MemoriseResult, verifier: &mut Verifier) -> Result<()> {
        verify::verify(result, verifier)
    }

    fn write(results: &[&MemoriseResult], page: &mut Page) {
        results.iter().for_each(|each| text::write(page, each));
    }

    fn rows(result: &MemoriseResult) -> Vec<Value> {
        text::rows(result)
    }

    fn export(result: &MemoriseResult, folder: &Folder) -> Result<()> {
        for row in &result.results {
            folder.export_network(&format!("network-{}", row.index), &row.deep.network)?;
            folder.export_network(&format!("control-{}", row.index), &row.control.network)?;
        }
        Ok(())
    }
}

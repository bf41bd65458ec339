//! `depth`: the same number of hidden units in one layer and in two. Its result is a [`DepthResult`].

mod figures;
mod result;
mod text;
mod verify;

pub use crate::depth::{Basis, Sizes};
pub use result::{DepthResult, DepthRow, DepthSample, DepthSummary, DepthUnits, DepthVerdict};

use crate::commands::shared::{Definition, Ledger, Points, Shard, Subject, Targets, Verifier};
use crate::commands::study::{Search, StudyPlan, StudySettings, Until};
use crate::commands::targetwise::{self, Choice, Finished};
use crate::control::{Context, Effort};
use crate::depth::DepthSolver;
use crate::domain::Target;
use crate::error::Result;
use crate::network::Readout;
use crate::render::{Figure, Page, flat_row};
use crate::store::Head;
use itertools::Itertools;
use serde_json::{Value, json};

/// The settings of `depth`. At least one of `n` and `until` is needed. There is one result for each
/// domain.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Depth {
    /// The points. For random targets, repeated ones are merged.
    pub points: Points,
    /// The targets. Without them, the column of labels in the table of `points` is the one target,
    /// and without that they are random.
    pub targets: Option<Targets>,
    /// The numbers of hidden units, in all layers together.
    pub n: Vec<usize>,
    /// Also find the hidden units that each depth needs to make at most this many errors.
    pub until: Option<Until>,
    /// The number of random targets: by default 200, or 10 with `until`. Of a list of targets, only
    /// this many are taken.
    pub samples: Option<usize>,
    /// Decides the generated points and the random targets.
    pub seed: u64,
    /// The work that each target may take.
    pub effort: Effort,
    /// Do only this share of the targets.
    pub shard: Option<Shard>,
}

impl Depth {
    /// A target takes seconds with `until`, on the domains where depth helps.
    const SAMPLES_WITH_UNTIL: usize = 10;

    /// The errors with these numbers of hidden units.
    pub fn new(points: Points, n: impl IntoIterator<Item = usize>) -> Self {
        Self {
            points,
            targets: None,
            n: n.into_iter().collect(),
            until: None,
            samples: None,
            seed: 0,
            effort: Effort::default(),
            shard: None,
        }
    }
}

impl Definition for Depth {
    const NAME: &str = DepthResult::COMMAND;
    type Plan = StudyPlan;
    type Entry = Finished<DepthSample>;
    type Output = DepthResult;

    fn plans(&self, context: &Context) -> Result<Vec<StudyPlan>> {
        let choice = Choice {
            points: &self.points,
            targets: self.targets.as_ref(),
            samples: self.samples,
            default_samples: match self.until {
                Some(_) => Self::SAMPLES_WITH_UNTIL,
                None => StudySettings::DEFAULT_SAMPLES,
            },
            seed: self.seed,
            search: Search {
                until: self.until,
                readout: vec![Readout::Bias],
                effort: self.effort,
                shard: self.shard,
                ..Search::new(self.n.clone())
            },
        };
        choice.plans(context)
    }

    fn subject(plan: &StudyPlan) -> Subject {
        targetwise::subject(Self::NAME, &plan.settings, &plan.input.record)
    }

    fn heading(depth: &DepthResult) -> (&Head, Subject) {
        let subject = targetwise::subject(Self::NAME, &depth.settings, &depth.domain);
        (&depth.head, subject)
    }

    fn run(
        plan: &StudyPlan,
        ledger: &Ledger<Self::Entry>,
        context: &Context,
    ) -> Result<DepthResult> {
        let StudySettings { n, until, .. } = &plan.settings;
        let measure = |solver: &DepthSolver, index, target: &Target| {
            // First, since it may refuse.
            let units = until
                .map(|errors| solver.units(target, errors))
                .transpose()?;
            let errors = n.iter().copied().map(Some).zip(solver.errors(target, n)?);
            let sample = |(n, found)| DepthSample::new(plan, index, target, n, found);
            Ok(errors
                .chain(units.map(|units| (None, units)))
                .map(sample)
                .collect())
        };
        let prepare = |solver: &_| Ok(DepthSolver::new(solver));
        let lists = targetwise::measure_all(plan, ledger, context, prepare, measure)?;
        Ok(DepthResult::new(plan, lists, !context.stopped()))
    }

    fn entries(depth: &DepthResult) -> Vec<Self::Entry> {
        depth.view().entries()
    }

    fn merge(shards: &[(&str, &DepthResult)]) -> Result<DepthResult> {
        let views = shards.iter().map(|&(name, shard)| (name, shard.view()));
        let (plan, lists) = targetwise::merged(&views.collect_vec())?;
        Ok(DepthResult::new(&plan, lists, true))
    }

    fn verify(depth: &DepthResult, verifier: &mut Verifier) -> Result<()> {
        verify::verify(depth, verifier)
    }

    fn write(depths: &[&DepthResult], page: &mut Page) {
        text::write(page, depths);
    }

    fn rows(depth: &DepthResult) -> Vec<Value> {
        let errors = depth.results.iter();
        let errors = errors.map(|row| json!({"n": row.n, "errors": row.summary}));
        let units = depth.until.iter().map(|until| {
            json!({"until": depth.settings.until, "counting": until.counting, "units": until.summary})
        });
        let row = |own| flat_row(&[depth.domain.cells(), own]);
        errors.chain(units).map(row).collect()
    }

    fn figures(depth: &DepthResult) -> Vec<Figure> {
        let errors = std::iter::once(figures::errors(depth));
        errors.chain(figures::witness(depth)).collect()
    }

    fn series_figures(depths: &[&DepthResult]) -> Vec<Figure> {
        figures::units(depths)
    }
}

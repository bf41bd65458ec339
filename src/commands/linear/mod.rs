//! `linear`: the squared ℓ₂ distance of targets to networks with a linear output. Its result is a
//! [`LinearResult`].

mod result;
mod text;
mod verify;

pub use crate::linear::LinearReason;
pub use result::{LinearFloors, LinearResult, LinearRow, LinearSample, LinearSummary};

use crate::commands::shared::{Definition, Ledger, Points, Shard, Subject, Targets, Verifier};
use crate::commands::study::{Search, StudyPlan, StudySettings};
use crate::commands::targetwise::{self, Choice, Finished};
use crate::control::{Context, Effort};
use crate::domain::Target;
use crate::error::Result;
use crate::linear::LinearSolver;
use crate::lists::ascending;
use crate::render::{Figure, Page, flat_row};
use crate::setting::Setting;
use crate::store::Head;
use itertools::Itertools;
use serde_json::{Value, json};

/// The settings of `linear`. There is one result for each domain.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Linear {
    /// The points. For random targets, repeated ones are merged.
    pub points: Points,
    /// The targets. Without them, the column of labels in the table of `points` is the one target,
    /// and without that they are random.
    pub targets: Option<Targets>,
    /// The numbers of units, up to 64.
    pub n: Vec<usize>,
    /// The number of random targets, by default 200. Of a list of targets, only this many are taken.
    pub samples: Option<usize>,
    /// Decides the generated points and the random targets.
    pub seed: u64,
    /// The work that each target may take.
    pub effort: Effort,
    /// Do only this share of the targets.
    pub shard: Option<Shard>,
}

impl Linear {
    /// The squared distances at these numbers of units.
    pub fn new(points: Points, n: impl IntoIterator<Item = usize>) -> Self {
        Self {
            points,
            targets: None,
            n: n.into_iter().collect(),
            samples: None,
            seed: 0,
            effort: Effort::default(),
            shard: None,
        }
    }
}

impl Definition for Linear {
    const NAME: &str = LinearResult::COMMAND;
    type Plan = StudyPlan;
    type Entry = Finished<LinearSample>;
    type Output = LinearResult;

    fn plans(&self, context: &Context) -> Result<Vec<StudyPlan>> {
        let n = ascending(Setting::N, &self.n)?;
        n.iter().try_for_each(|&n| LinearSolver::check_units(n))?;
        let choice = Choice {
            points: &self.points,
            targets: self.targets.as_ref(),
            samples: self.samples,
            default_samples: StudySettings::DEFAULT_SAMPLES,
            seed: self.seed,
            search: Search {
                effort: self.effort,
                shard: self.shard,
                ..Search::new(n)
            },
        };
        choice.plans(context)
    }

    fn subject(plan: &StudyPlan) -> Subject {
        targetwise::subject(Self::NAME, &plan.settings, &plan.input.record)
    }

    fn heading(linear: &LinearResult) -> (&Head, Subject) {
        let subject = targetwise::subject(Self::NAME, &linear.settings, &linear.domain);
        (&linear.head, subject)
    }

    fn run(
        plan: &StudyPlan,
        ledger: &Ledger<Self::Entry>,
        context: &Context,
    ) -> Result<LinearResult> {
        let measure = |solver: &LinearSolver, index, target: &Target| {
            let brackets = solver.distances(target, &plan.settings.n)?.into_iter();
            Ok(brackets
                .map(|found| LinearSample::new(plan, index, target, found))
                .collect())
        };
        let lists = targetwise::measure_all(plan, ledger, context, LinearSolver::new, measure)?;
        Ok(LinearResult::new(plan, lists, !context.stopped()))
    }

    fn entries(linear: &LinearResult) -> Vec<Self::Entry> {
        linear.view().entries()
    }

    fn merge(shards: &[(&str, &LinearResult)]) -> Result<LinearResult> {
        let views = shards.iter().map(|&(name, shard)| (name, shard.view()));
        let (plan, lists) = targetwise::merged(&views.collect_vec())?;
        Ok(LinearResult::new(&plan, lists, true))
    }

    fn verify(linear: &LinearResult, verifier: &mut Verifier) -> Result<()> {
        verify::verify(linear, verifier)
    }

    fn write(linears: &[&LinearResult], page: &mut Page) {
        text::write(page, linears);
    }

    fn rows(linear: &LinearResult) -> Vec<Value> {
        let row = |row: &LinearRow| {
            let (n, floor) = (json!({"n": row.n}), json!({"floor": row.floor}));
            flat_row(&[linear.domain.cells(), n, json!(row.summary), floor])
        };
        linear
            .results
            .iter()
            .filter(|row| row.summary.is_some())
            .map(row)
            .collect()
    }

    fn figures(linear: &LinearResult) -> Vec<Figure> {
        vec![text::figure(linear)]
    }
}

//! `gap`: why Theorem 3.3 is loose, from the distances of random targets and the size of S_n. Its
//! result is a [`GapResult`].

mod figures;
mod result;
mod split;
mod text;

pub use result::GapResult;
pub use split::{FloorSteps, GapRow, Loss};

use crate::commands::count::{Count, CountPlan};
use crate::commands::explore::Explore;
use crate::commands::shared::{
    Definition, Ledger, Points, Subject, Verifier, agree, fail, readouts,
};
use crate::commands::study::{StudyPlan, StudySettings};
use crate::control::{Context, Effort};
use crate::error::Result;
use crate::lists::ascending;
use crate::network::Readout;
use crate::render::{Figure, Page, flat_row};
use crate::setting::Setting;
use crate::store::Head;
use serde_json::{Value, json};

/// The settings of `gap`. There is one result for each domain and output class.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Gap {
    /// The points. Repeated ones are merged.
    pub points: Points,
    /// The numbers of units.
    pub n: Vec<usize>,
    /// The output classes.
    pub readout: Vec<Readout>,
    /// The number of random targets.
    pub samples: usize,
    /// Decides the generated points, the targets and the draws of an estimate.
    pub seed: u64,
    /// The work that each target and each size may take.
    pub effort: Effort,
}

impl Gap {
    /// 200 targets of seed 0, at these numbers of units.
    pub fn new(points: Points, n: impl IntoIterator<Item = usize>) -> Self {
        Self {
            points,
            n: n.into_iter().collect(),
            readout: vec![Readout::Plain],
            samples: StudySettings::DEFAULT_SAMPLES,
            seed: 0,
            effort: Effort::default(),
        }
    }
}

impl Definition for Gap {
    const NAME: &str = GapResult::COMMAND;
    type Plan = StudyPlan;
    /// The lines of the study's journal and of the count's.
    type Entry = Value;
    type Output = GapResult;

    fn plans(&self, context: &Context) -> Result<Vec<StudyPlan>> {
        let mut explore = Explore::new(self.points.clone(), self.n.clone());
        explore.search.readout = readouts(&self.readout)?;
        explore.search.effort = self.effort;
        explore.samples = self.samples;
        explore.seed = self.seed;
        ascending(Setting::N, &self.n)?;
        explore.plans(context)
    }

    fn subject(plan: &StudyPlan) -> Subject {
        result::subject(&plan.settings, &plan.input.record)
    }

    fn heading(gap: &GapResult) -> (&Head, Subject) {
        (
            &gap.head,
            result::subject(&gap.study.settings, &gap.study.domain),
        )
    }

    fn run(plan: &StudyPlan, ledger: &Ledger<Value>, context: &Context) -> Result<GapResult> {
        let study = Explore::run(plan, &ledger.of_part(), context)?;
        let StudySettings {
            n,
            readout,
            seed,
            effort,
            ..
        } = &plan.settings;
        let sizes = CountPlan::by_any_means(&plan.input, n, *readout, *seed, *effort);
        let count = Count::run(&sizes, &ledger.of_part(), context)?;
        Ok(GapResult::new(study, count))
    }

    fn entries(gap: &GapResult) -> Vec<Value> {
        let of_study = Explore::entries(&gap.study)
            .into_iter()
            .map(|entry| json!(entry));
        let of_count = Count::entries(&gap.count)
            .into_iter()
            .map(|entry| json!(entry));
        of_study.chain(of_count).collect()
    }

    fn verify(gap: &GapResult, verifier: &mut Verifier) -> Result<()> {
        let GapResult { study, count, .. } = gap;
        Explore::verify(study, verifier).map_err(|error| error.about("study"))?;
        Count::verify(count, verifier).map_err(|error| error.about("count"))?;
        let (of_study, of_count) = (&study.settings, &count.settings);
        if (&study.domain.sha256, &of_study.n, of_study.readout)
            != (&count.domain.sha256, &of_count.n, of_count.readout)
            || !of_study.is_random()
        {
            fail!(
                "the sizes are not those of the sets that the random targets were measured against"
            );
        }
        agree("results", &gap.results, &split::rows(study, count))?;
        verifier.checked(
            gap.results.len(),
            "splits of the gap, against the sizes and the samples",
        );
        Ok(())
    }

    fn write(results: &[&GapResult], page: &mut Page) {
        results.iter().for_each(|each| text::write(page, each));
    }

    fn rows(gap: &GapResult) -> Vec<Value> {
        let readout = json!({"readout": gap.study.settings.readout});
        let row = |row| flat_row(&[gap.study.domain.cells(), readout.clone(), json!(row)]);
        gap.results.iter().map(row).collect()
    }

    fn figures(gap: &GapResult) -> Vec<Figure> {
        vec![figures::losses(gap), figures::floors(gap)]
    }
}

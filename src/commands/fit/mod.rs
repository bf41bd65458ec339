//! `fit`: the distances of given targets. Its result is a [`Study`].

mod figures;
mod text;

use crate::commands::shared::{Definition, GivenTargets, LabelledPoints, Points, Targets};
use crate::commands::study::{
    Null, Search, Study, StudyEntry, StudyPlan, StudySettings, regions_figures, series_figures,
    study_steps,
};
use crate::control::Context;
use crate::error::{Result, refuse};
use crate::network::SignumNetwork;
use crate::render::{Figure, Page};
use itertools::Itertools;
use serde_json::Value;

/// How the random labellings of `against_random` are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum NullKind {
    /// A fair coin for each row.
    #[default]
    Uniform,
    /// The given labels in a random order, which keeps their balance.
    Shuffled,
}

/// The settings of `fit`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fit {
    /// The points. Repeated ones count once for each row.
    pub points: Points,
    /// The targets. Without them, the column of labels in the table of `points` is the one target.
    pub targets: Option<Targets>,
    /// The brackets to look for.
    pub search: Search,
    /// Take only this many of a list of targets.
    pub samples: Option<usize>,
    /// Decides the generated points and the random labellings.
    pub seed: u64,
    /// Rank each target among this many random labellings.
    pub against_random: usize,
    /// How those are drawn.
    pub null: NullKind,
    /// A network to begin from. For each n that has room for its units, the result is no worse.
    pub start: Option<SignumNetwork>,
}

impl Fit {
    /// A fit at these numbers of units, with no random labellings beside it.
    pub fn new(
        points: Points,
        targets: Option<Targets>,
        n: impl IntoIterator<Item = usize>,
    ) -> Self {
        Self {
            points,
            targets,
            search: Search::new(n),
            samples: None,
            seed: 0,
            against_random: 0,
            null: NullKind::default(),
            start: None,
        }
    }

    fn plans_on(&self, points: LabelledPoints, context: &Context) -> Result<Vec<StudyPlan>> {
        let Some(targets) = points.targets(self.targets.as_ref(), context)? else {
            refuse!("say what to fit: `targets=FILE`, `label=COLUMN` or `function=NAME`");
        };
        let GivenTargets { source, given } = targets.first(self.samples);
        let null = match (self.null, &given[..]) {
            (NullKind::Uniform, _) => Null::Uniform,
            (NullKind::Shuffled, [target]) => Null::Shuffled {
                positive: target.iter().filter(|&label| label).count(),
            },
            (NullKind::Shuffled, _) => {
                refuse!("`null=shuffled` keeps the balance of one target; fit one at a time")
            }
        };
        let plan = |settings| {
            let settings = StudySettings {
                samples: given.len(),
                targets: source.clone(),
                against_random: self.against_random,
                null,
                start: self.start.clone(),
                ..settings
            };
            StudyPlan::new(settings, points.input.clone(), given.clone())
        };
        let by_class = self.search.settings(self.seed, points.input.domain.m())?;
        by_class.into_iter().map(plan).collect()
    }
}

impl Definition for Fit {
    const NAME: &str = "fit";
    type Plan = StudyPlan;
    type Entry = StudyEntry;
    type Output = Study;

    fn plans(&self, context: &Context) -> Result<Vec<StudyPlan>> {
        let domains = self.points.read(self.seed, context)?;
        let plans = domains
            .into_iter()
            .map(|points| self.plans_on(points, context));
        plans.flatten_ok().collect()
    }

    study_steps!();

    fn write(studies: &[&Study], page: &mut Page) {
        text::write(page, studies);
    }

    fn series_figures(studies: &[&Study]) -> Vec<Figure> {
        series_figures(studies)
    }

    fn rows(study: &Study) -> Vec<Value> {
        text::rows(study)
    }

    fn figures(study: &Study) -> Vec<Figure> {
        let distance = figures::distance(study);
        std::iter::once(distance)
            .chain(regions_figures(study))
            .collect()
    }
}

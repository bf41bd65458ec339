//! `explore`, the main command: the distances of random targets, beside the bounds. Its result is a
//! [`Study`].

mod figures;
mod text;

use crate::commands::shared::{Definition, LabelledPoints, Points};
use crate::commands::study::{Search, Study, StudyEntry, StudyPlan, StudySettings, study_steps};
use crate::control::Context;
use crate::error::Result;
use crate::render::{Figure, Page};
use crate::theory::Level;
use serde_json::Value;

/// The settings of `explore`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explore {
    /// The points. Repeated ones are merged.
    pub points: Points,
    /// The brackets to look for.
    pub search: Search,
    /// The number of targets.
    pub samples: usize,
    /// Decides the generated points and the targets.
    pub seed: u64,
    /// The values at which the statements are read.
    pub level: Level,
}

impl Explore {
    /// 200 targets of seed 0, at these numbers of units.
    pub fn new(points: Points, n: impl IntoIterator<Item = usize>) -> Self {
        Self {
            points,
            search: Search::new(n),
            samples: StudySettings::DEFAULT_SAMPLES,
            seed: 0,
            level: Level::default(),
        }
    }
}

impl Definition for Explore {
    const NAME: &str = "explore";
    type Plan = StudyPlan;
    type Entry = StudyEntry;
    type Output = Study;

    fn plans(&self, context: &Context) -> Result<Vec<StudyPlan>> {
        let settings = StudySettings {
            samples: self.samples,
            level: self.level,
            ..self.search.settings(self.seed)
        };
        let plan = |points: LabelledPoints| {
            StudyPlan::new(settings.clone(), points.distinct(context), Vec::new())
        };
        self.points
            .read(self.seed, context)?
            .into_iter()
            .map(plan)
            .collect()
    }

    study_steps!();

    fn write(study: &Study, page: &mut Page) {
        text::write(page, study);
    }

    fn rows(study: &Study) -> Vec<Value> {
        text::rows(study)
    }

    fn figures(study: &Study) -> Vec<Figure> {
        figures::figures(study)
    }
}

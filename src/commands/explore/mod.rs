//! `explore`, the main command: the distances of random targets, beside the bounds. Its result is a
//! [`Study`].

mod answer;
mod comparison;
mod figures;
mod scaling;
mod text;
mod verdicts;

pub use scaling::{FittedNumber, ScalingLaw};

use crate::commands::shared::{Definition, Points};
use crate::commands::study::{
    Search, Study, StudyEntry, StudyPlan, StudySettings, series_figures, study_steps,
};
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
        let mut plans = Vec::new();
        for points in self.points.read(self.seed, context)? {
            let input = points.distinct(context);
            for settings in self.search.settings(self.seed, input.domain.m())? {
                let settings = StudySettings {
                    samples: self.samples,
                    level: self.level,
                    ..settings
                };
                plans.push(StudyPlan::new(settings, input.clone(), Vec::new())?);
            }
        }
        Ok(plans)
    }

    study_steps!();

    fn write(studies: &[&Study], page: &mut Page) {
        text::write(page, studies);
    }

    fn series_figures(studies: &[&Study]) -> Vec<Figure> {
        let mut figures = series_figures(studies);
        figures.extend(comparison::series_figures(studies));
        figures.extend(scaling::scaling_figures(studies));
        figures
    }

    fn rows(study: &Study) -> Vec<Value> {
        text::rows(study)
    }

    fn figures(study: &Study) -> Vec<Figure> {
        figures::figures(study)
    }
}

//! The mean distances of a study, and several studies compared.

use super::capacity::capacity_figures;
use super::depth::depth_figure;
use super::result::{Study, StudyRow};
use super::series::{Varied, families, growing};
use super::summary::Summary;
use crate::commands::shared::{BRACKETS, UNITS};
use crate::render::{BLACK, Figure, GREY, Line, Marker, Spacing, Style};
use itertools::Itertools;

pub const DISTANCE: (&str, Spacing) = ("wrong points D", Spacing::FromZero);
const ERRORS: &str = "± 2 standard errors";
const ERROR_BAND: Style = Style(GREY, Line::None, Marker::Band);
pub const MOST_CURVES: usize = 16;

/// A summary, and where it stands on the x axis.
type Placed = (f64, Summary);

fn by_units(study: &Study) -> Vec<Placed> {
    let placed = |row: &StudyRow| Some((row.n as f64, row.summary?));
    study.results.iter().filter_map(placed).collect()
}

impl Figure {
    /// Ends the caption with what a bracket's bar means, if the figure has one.
    pub(crate) fn explaining_bars(self) -> Self {
        if !self.has_bars() {
            return self;
        }
        let caption = format!("{} {BRACKETS}", self.caption_text());
        self.caption(caption.trim_start())
    }

    /// Bars as long as wide brackets would hide all else, so those show their upper ends alone.
    fn means(self, label: &str, style: Style, summaries: &[Placed]) -> Self {
        let errors = summaries
            .iter()
            .map(|(x, summary)| summary.error_bar(*x, 1.0));
        let bars = summaries
            .iter()
            .map(|(x, summary)| summary.mean_bar(*x, 1.0));
        let figure = self.curve(ERRORS, ERROR_BAND, errors);
        if summaries.iter().any(|(_, summary)| summary.is_wide()) {
            let uppers = bars.map(|(x, _, upper)| (x, upper));
            figure.curve(format!("{label}, at most"), style, uppers)
        } else {
            figure.curve(label, style, bars)
        }
    }
}

pub fn with_means(figure: Figure, study: &Study) -> Figure {
    let style = Style(BLACK, Line::Solid, Marker::Disc);
    figure.means("mean", style, &by_units(study))
}

/// The axis of d for these studies, which is logarithmic where they span the paper's range.
pub fn dimension_axis(studies: &[&Study]) -> (&'static str, Spacing) {
    let dimensions = studies.iter().map(|study| study.domain.d).minmax();
    match dimensions.into_option() {
        Some((least, most)) if most / least >= 32 => ("dimension d", Spacing::Log10),
        _ => ("dimension d", Spacing::Whole),
    }
}

/// D against d, with a curve for each n, on domains that differ only in d.
fn dimensions(studies: &[&Study]) -> Figure {
    let (name, words) = Varied::DIMENSION.others(studies[0]);
    let title = format!("Mean distance as the dimension grows: {words}");
    let x = dimension_axis(studies);
    let mut figure = Figure::new(format!("dimensions-{name}"), title, x, DISTANCE);
    for (index, &n) in studies[0].settings.n.iter().take(MOST_CURVES).enumerate() {
        let placed = |study: &&Study| {
            let row = study.results.iter().find(|row| row.n == n)?;
            Some((study.domain.d as f64, row.summary?))
        };
        let summaries = studies.iter().filter_map(placed).collect_vec();
        figure = figure.means(&format!("n = {n}"), Style::nth(index), &summaries);
    }
    figure.explaining_bars()
}

/// D against n, with a curve for each study.
fn side_by_side(studies: &[&Study], stem: &str, varied: Varied) -> Figure {
    let (name, words) = varied.others(studies[0]);
    let title = format!("Mean distance to n signum units: {words}");
    let mut figure = Figure::new(format!("{stem}-{name}"), title, UNITS, DISTANCE);
    let varied = Varied::among(studies);
    for (index, study) in studies.iter().take(MOST_CURVES).enumerate() {
        figure = figure.means(&varied.words(study), Style::nth(index), &by_units(study));
    }
    figure.explaining_bars()
}

pub fn series_figures(studies: &[&Study]) -> Vec<Figure> {
    let mut figures = Vec::new();
    let domains = Varied {
        shape: true,
        ..Varied::DIMENSION
    };
    for (stem, varied) in [("classes", Varied::READOUT), ("domains", domains)] {
        let families = families(studies, varied).into_iter();
        figures.extend(families.map(|family| side_by_side(&family, stem, varied)));
    }
    let by_size = growing(studies).into_iter();
    figures.extend(by_size.map(|(varied, family)| side_by_side(&family, "units", varied)));
    figures.push(depth_figure(studies));
    let by_dimension = families(studies, Varied::DIMENSION);
    figures.extend(by_dimension.iter().map(|family| dimensions(family)));
    figures.extend(capacity_figures(studies));
    figures
}

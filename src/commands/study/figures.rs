//! The mean distances of a study, and several studies compared.

use super::depth::depth_figure;
use super::result::{Study, StudyRow};
use super::series::{Varied, families};
use super::summary::Summary;
use super::until::capacity_figures;
use crate::commands::shared::{BRACKETS, POINTS, UNITS};
use crate::render::{BLACK, Figure, GREY, Line, Marker, ORANGE, Spacing, Style, percent};
use itertools::Itertools;

pub const DISTANCE: (&str, Spacing) = ("wrong points D", Spacing::FromZero);
const ERRORS: &str = "± 2 standard errors";
const ERROR_BAND: Style = Style(GREY, Line::None, Marker::Band);
const MOST_CURVES: usize = 16;

/// A summary, where it stands on the x axis, and what to divide its distances by.
type Placed = (f64, Summary, f64);

pub fn by_units(study: &Study) -> Vec<Placed> {
    let placed = |row: &StudyRow| Some((row.n as f64, row.summary?, 1.0));
    study.results.iter().filter_map(placed).collect()
}

impl Figure {
    fn errors(self, summaries: &[Placed]) -> Self {
        let bars = summaries
            .iter()
            .map(|(x, summary, unit)| summary.error_bar(*x, *unit));
        self.curve(ERRORS, ERROR_BAND, bars)
    }

    fn means(self, label: impl AsRef<str>, style: Style, summaries: &[Placed]) -> Self {
        let bars = summaries
            .iter()
            .map(|(x, summary, unit)| summary.mean_bar(*x, *unit));
        self.errors(summaries).curve(label, style, bars)
    }

    /// Adds the quantile that a share `confidence` of the samples reach, with its interval.
    pub(crate) fn quantiles(self, confidence: f64, summaries: &[Placed]) -> Self {
        let interval = |&(x, summary, unit): &Placed| {
            let (least, most) = summary.quantile_least.zip(summary.quantile_most)?;
            Some((x, least as f64 / unit, most as f64 / unit))
        };
        let bar = |&(x, summary, unit): &Placed| {
            (
                x,
                summary.quantile_lower as f64 / unit,
                summary.quantile_upper as f64 / unit,
            )
        };
        self.curve(
            "quantile's 95% interval",
            Style(ORANGE, Line::None, Marker::Whisker),
            summaries.iter().filter_map(interval),
        )
        .curve(
            format!("measured {} quantile", percent(1.0 - confidence)),
            Style(BLACK, Line::None, Marker::Cross),
            summaries.iter().map(bar),
        )
    }
}

pub fn with_means(figure: Figure, study: &Study) -> Figure {
    let summaries = by_units(study);
    let bars = |is_proved: bool| {
        let chosen = summaries
            .iter()
            .filter(move |(_, summary, _)| is_proved == (summary.proved == summary.samples));
        chosen.map(|(n, summary, _)| summary.mean_bar(*n, 1.0))
    };
    figure
        .errors(&summaries)
        .curve(
            "mean, proved",
            Style(BLACK, Line::Solid, Marker::Disc),
            bars(true),
        )
        .curve(
            "mean, bracketed",
            Style(BLACK, Line::None, Marker::Ring),
            bars(false),
        )
}

fn rows_at<'a>(studies: &[&'a Study], n: usize) -> Vec<(&'a Study, &'a StudyRow)> {
    let row = |study: &&'a Study| Some((*study, study.results.iter().find(|row| row.n == n)?));
    studies.iter().filter_map(row).collect()
}

/// D/m against m for one n, on domains that differ only in m.
fn growth(studies: &[&Study], n: usize) -> Figure {
    let rows = rows_at(studies, n);
    let by_m = || rows.iter().map(|(study, row)| (study.domain.m as f64, row));
    let floors = by_m()
        .filter_map(|(m, row)| Some((m, row.floor?, m)))
        .collect_vec();
    let summaries = by_m()
        .filter_map(|(m, row)| Some((m, row.summary?, m)))
        .collect_vec();
    let (name, words) = Varied::POINTS.others(studies[0]);
    let title = format!("The share of wrong points as m grows: {words}, n = {n}");
    Figure::new(format!("growth-{name}-n{n}"), title, POINTS, ("D / m", Spacing::FromZero))
        .floors(&floors)
        .means("measured mean", Style::nth(0), &summaries)
        .quantiles(studies[0].settings.level.confidence, &summaries)
        .caption(format!(
            "{BRACKETS} The floors are promised lower limits on the quantile. For a fixed n, every curve tends to ½."
        ))
}

/// D against d, with a curve for each n, on domains that differ only in d.
fn dimensions(studies: &[&Study]) -> Figure {
    let (name, words) = Varied::DIMENSION.others(studies[0]);
    let title = format!("Mean distance as the dimension grows: {words}");
    let x = ("dimension d", Spacing::Whole);
    let mut figure = Figure::new(format!("dimensions-{name}"), title, x, DISTANCE);
    for (index, &n) in studies[0].settings.n.iter().take(MOST_CURVES).enumerate() {
        let rows = rows_at(studies, n).into_iter();
        let summaries =
            rows.filter_map(|(study, row)| Some((study.domain.d as f64, row.summary?, 1.0)));
        figure = figure.means(
            format!("n = {n}"),
            Style::nth(index),
            &summaries.collect_vec(),
        );
    }
    figure.caption(BRACKETS)
}

/// D against n, with a curve for each study.
fn side_by_side(studies: &[&Study], stem: &str, varied: Varied) -> Figure {
    let (name, words) = varied.others(studies[0]);
    let title = format!("Mean distance to n signum units: {words}");
    let mut figure = Figure::new(format!("{stem}-{name}"), title, UNITS, DISTANCE);
    let varied = Varied::among(studies);
    for (index, study) in studies.iter().take(MOST_CURVES).enumerate() {
        figure = figure.means(varied.words(study), Style::nth(index), &by_units(study));
    }
    figure.caption(BRACKETS)
}

pub fn series_figures(studies: &[&Study]) -> Vec<Figure> {
    let mut figures = Vec::new();
    let domains = Varied {
        shape: true,
        ..Varied::DIMENSION
    };
    for (stem, varied) in [
        ("classes", Varied::READOUT),
        ("domains", domains),
        ("units", Varied::POINTS),
    ] {
        let families = families(studies, varied);
        figures.extend(
            families
                .iter()
                .map(|family| side_by_side(family, stem, varied)),
        );
    }
    figures.push(depth_figure(studies));
    for family in families(studies, Varied::POINTS) {
        let ns = family[0].settings.n.iter().take(MOST_CURVES);
        figures.extend(ns.map(|&n| growth(&family, n)));
    }
    let by_dimension = families(studies, Varied::DIMENSION);
    figures.extend(by_dimension.iter().map(|family| dimensions(family)));
    figures.extend(capacity_figures(studies));
    figures
}

//! The mean distances of a study, and studies on several domains compared.

use super::result::Study;
use super::summary::Summary;
use crate::commands::shared::{BRACKETS, POINTS, UNITS, describe};
use crate::render::{BLACK, Figure, Line, Marker, Spacing, Style};
use itertools::Itertools;

pub const DISTANCE: (&str, Spacing) = ("wrong points D", Spacing::FromZero);
const MOST_FIGURES: usize = 16;

pub fn summaries(study: &Study) -> impl Iterator<Item = (f64, Summary)> + Clone {
    study
        .results
        .iter()
        .filter_map(|row| Some((row.n as f64, row.summary?)))
}

pub fn with_means(figure: Figure, study: &Study) -> Figure {
    let mean = |(n, summary): (f64, Summary)| (n, summary.mean_lower, summary.mean_upper);
    let is_proved = |(_, summary): &(f64, Summary)| summary.proved == summary.samples;
    figure
        .curve(
            "mean distance, proved",
            Style(BLACK, Line::Solid, Marker::Disc),
            summaries(study).filter(is_proved).map(mean),
        )
        .curve(
            "mean distance, bracketed",
            Style(BLACK, Line::None, Marker::Ring),
            summaries(study).filter(|row| !is_proved(row)).map(mean),
        )
}

/// D/m against m for one n, on domains that differ only in m.
fn growth(studies: &[&Study], n: usize) -> Figure {
    let rows = studies.iter().filter_map(|study| {
        Some((
            study.domain.m as f64,
            study.results.iter().find(|row| row.n == n)?,
        ))
    });
    let floors = rows
        .clone()
        .filter_map(|(m, row)| Some((m, row.floor?, m)))
        .collect_vec();
    let means = rows.filter_map(|(m, row)| {
        row.summary
            .map(|summary| (m, summary.mean_lower / m, summary.mean_upper / m))
    });
    let d = studies[0].domain.d;
    let shape = studies[0]
        .domain
        .shape
        .map_or("points".into(), |shape| shape.to_string());
    let title = format!("The share of wrong points as m grows: {shape}, d = {d}, n = {n}");
    Figure::new(
        format!("growth-{shape}-d{d}-n{n}"),
        title,
        POINTS,
        ("D / m", Spacing::FromZero),
    )
    .floors(&floors)
    .curve("measured mean", Style::nth(0), means)
    .caption(format!("{BRACKETS} For a fixed n, every curve tends to ½."))
}

fn domains(studies: &[&Study], m: usize) -> Figure {
    let title = format!("Mean distance on different domains of {m} points");
    let mut figure = Figure::new(format!("domains-m{m}"), title, UNITS, DISTANCE);
    for (index, study) in studies.iter().enumerate() {
        // A small shift keeps the bars apart.
        let shift = 0.03 * (index as f64 - (studies.len() - 1) as f64 / 2.0);
        let means = study.results.iter().filter_map(|row| {
            row.summary
                .map(|mean| (row.n as f64 + shift, mean.mean_lower, mean.mean_upper))
        });
        figure = figure.curve(describe(&study.domain), Style::nth(index), means);
    }
    figure.caption(BRACKETS)
}

pub fn series_figures(studies: &[&Study]) -> Vec<Figure> {
    let among = |is_member: &dyn Fn(&Study) -> bool| {
        let members = studies.iter().copied().filter(|study| is_member(study));
        Some(members.collect_vec()).filter(|members| members.len() > 1)
    };
    let family = |study: &Study| {
        (
            study.domain.shape.map(|shape| shape.to_string()),
            study.domain.d,
        )
    };
    let mut figures = Vec::new();
    for key in studies.iter().map(|study| family(study)).unique() {
        if let Some(members) = among(&|study| family(study) == key) {
            let ns = members[0].settings.n.iter().take(MOST_FIGURES);
            figures.extend(ns.map(|&n| growth(&members, n)));
        }
    }
    let sizes = studies.iter().map(|study| study.domain.m).unique();
    for m in sizes.take(MOST_FIGURES) {
        let members = among(&|study| study.domain.m == m);
        figures.extend(members.map(|members| domains(&members, m)));
    }
    figures
}

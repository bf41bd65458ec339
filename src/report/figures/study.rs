//! The figures of one study.

use super::{BRACKETS, COROLLARY, COUNTING, THEOREM, UNITS, regions, sizes};
use crate::record::{Command, Row, Study, Summary, TailPoint};
use crate::report::plot::*;
use crate::report::text::{describe, percent};
use itertools::Itertools;

const DISTANCE: (&str, Spacing) = ("wrong points D", Spacing::FromZero);
/// With more given targets than this, only their mean is drawn.
const NAMED_CURVES: usize = 6;

fn summaries(study: &Study) -> impl Iterator<Item = (f64, Summary)> + Clone {
    study
        .results
        .iter()
        .filter_map(|row| Some((row.n as f64, row.summary?)))
}

fn with_means(figure: Figure, study: &Study) -> Figure {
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

fn distance(study: &Study) -> Figure {
    let floors = study
        .results
        .iter()
        .filter_map(|row| Some((row.n as f64, row.floor?, 1.0)))
        .collect_vec();
    let (risk, shift) = (
        percent(1.0 - study.settings.level.confidence),
        if floors.len() > 1 { 0.12 } else { 0.0 },
    );
    let quantiles = summaries(study).map(|(n, summary)| {
        (
            n + shift,
            summary.quantile_lower as f64,
            summary.quantile_upper as f64,
        )
    });
    let title = format!(
        "Distance of random targets to n signum units: {}",
        describe(&study.domain)
    );
    let mut figure = Figure::new("distance", title, UNITS, DISTANCE).floors(&floors);
    let mut caption =
        format!("{BRACKETS} The floors are promised lower limits on the {risk} quantile.");
    if let Some(contrast) = &study.contrast {
        let status = if contrast.built {
            "checked"
        } else {
            "not built"
        };
        let label = format!("two ReLU layers, {} units ({status})", contrast.size.units);
        figure = figure.curve(
            label,
            Style(PURPLE, Line::Solid, Marker::None),
            floors.iter().map(|(n, ..)| (*n, 0.0)),
        );
        caption +=
            " The ReLU line is for contrast: that network makes no error, at its own fixed size.";
    }
    with_means(
        figure.curve(
            format!("measured {risk} quantile"),
            Style(GREY, Line::None, Marker::Cross),
            quantiles,
        ),
        study,
    )
    .caption(caption)
}

fn fit(study: &Study) -> Figure {
    let mut figure = Figure::new(
        "distance",
        format!("Fewest wrong labels: {}", describe(&study.domain)),
        UNITS,
        DISTANCE,
    );
    let controls = study
        .results
        .iter()
        .filter_map(|row| Some((row.n as f64, row.against_random.as_ref()?.summary?)));
    let random = controls.map(|(n, summary)| (n, summary.mean_lower, summary.mean_upper));
    figure = figure
        .curve(
            "mean of random labellings",
            Style(GREY, Line::Short, Marker::Cross),
            random,
        )
        .caption(BRACKETS);
    let first = study.results.first().map_or(&[][..], |row| &row.samples);
    if first.len() > NAMED_CURVES {
        return with_means(figure, study);
    }
    for (place, sample) in first.iter().enumerate() {
        let ends = study
            .results
            .iter()
            .filter_map(|row| Some((row.n, row.samples.get(place)?)));
        let label = sample
            .name
            .clone()
            .unwrap_or_else(|| format!("target {}", sample.index));
        figure = figure.curve(
            label,
            Style::nth(place),
            ends.map(|(n, sample)| (n as f64, sample.lower as f64, sample.upper as f64)),
        );
    }
    figure
}

fn tail(study: &Study, row: &Row) -> Figure {
    let of = |pick: fn(&TailPoint) -> f64| {
        row.tail
            .iter()
            .map(move |point| (point.t as f64, pick(point)))
    };
    let range = |pick: fn(&TailPoint) -> (f64, f64)| {
        row.tail
            .iter()
            .map(move |point| (point.t as f64, pick(point).0, pick(point).1))
    };
    let plain = |Style(colour, line, marker)| {
        Style(
            colour,
            line,
            if row.tail.len() > 40 {
                Marker::None
            } else {
                marker
            },
        )
    };
    let title = format!(
        "Distribution of the distance at n = {}: {}",
        row.n,
        describe(&study.domain)
    );
    Figure::new(format!("tail-n{}", row.n), title, ("wrong points t", Spacing::Whole), ("Pr(D ≥ t)", Spacing::FromZero))
        .curve("confidence band", Style(SKY, Line::None, Marker::Band), range(|point| point.limits))
        .curve("exact, over all targets", Style(ORANGE, Line::Solid, Marker::Halo), row.tail.iter().filter_map(|point| Some((point.t as f64, point.exact?))))
        .curve("promised by counting", plain(COUNTING), of(|point| point.counting))
        .curve("promised by Theorem 3.3", plain(THEOREM), of(|point| point.theorem_3_3))
        .curve("promised by Corollary 6.2", plain(COROLLARY), of(|point| point.corollary_6_2))
        .curve(format!("measured on {} targets", row.samples.len()), Style(BLACK, Line::None, Marker::Disc), range(|point| point.measured))
        .caption(
            "Each statement promises that the truth lies on or above its curve. A bar runs from the share of lower ends that \
             reach t to the share of upper ends; the band adds one-sided 99.9% Clopper–Pearson limits.",
        )
}

pub fn figures(study: &Study) -> Vec<Figure> {
    let mut figures = if study.head.command == Command::Fit {
        vec![fit(study)]
    } else {
        vec![distance(study), sizes::of_study(study)]
    };
    figures.extend(study.results.iter().map(|row| tail(study, row)));
    figures.extend(regions::figure(study));
    figures
}

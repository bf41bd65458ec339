//! The figures of a study of random targets.

use super::comparison::{distance, looseness_by_units};
use crate::commands::shared::{
    BITS, COROLLARY, COUNTING, SizeSource, THEOREM, UNITS, with_size_bounds,
};
use crate::commands::study::{Study, StudyRow, TailPoint, regions_figures};
use crate::render::{BLACK, Figure, GREY, Line, Marker, ORANGE, SKY, Spacing, Style};
use itertools::Itertools;

fn sizes(study: &Study) -> Figure {
    let bounds = study
        .results
        .iter()
        .filter_map(|row| Some((row.n as f64, row.bounds?, study.domain.m)))
        .collect_vec();
    let exact = study
        .results
        .iter()
        .filter(|row| row.k.source == SizeSource::Exact)
        .map(|row| (row.n as f64, row.k.log2));
    let figure = Figure::new(
        "sizes",
        format!("The size of Sₙ: {}", study.subject_words()),
        UNITS,
        BITS,
    );
    with_size_bounds(figure, &bounds)
        .curve("exact, where cheap to count", Style::nth(0), exact)
        .labelled_directly()
}

fn tail(study: &Study, row: &StudyRow) -> Figure {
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
        study.subject_words()
    );
    let x = ("wrong points t", Spacing::Whole);
    let y = ("Pr(D ≥ t)", Spacing::FromZero);
    let exact = row
        .tail
        .iter()
        .filter_map(|point| Some((point.t as f64, point.exact?)));
    // The band would then fill the figure.
    let is_wide = row.summary.is_some_and(|summary| summary.is_wide());
    let band = if is_wide {
        ""
    } else {
        " The band has one-sided 99.9% Clopper–Pearson limits."
    };
    let measured = format!("measured on {} targets", row.samples.len());
    let figure = Figure::new(format!("tail-n{}", row.n), title, x, y)
        .curve(
            "confidence band",
            Style(SKY, Line::None, Marker::Band),
            range(|point| point.limits).filter(|_| !is_wide),
        )
        .curve(
            "exact, over all targets",
            Style(ORANGE, Line::Solid, Marker::Halo),
            exact,
        )
        .curve(
            "promised by counting",
            plain(COUNTING),
            of(|point| point.counting),
        )
        .curve(
            "promised by Theorem 3.3",
            plain(THEOREM),
            of(|point| point.theorem_3_3),
        )
        .curve(
            "promised by Corollary 6.2",
            plain(COROLLARY),
            of(|point| point.corollary_6_2),
        );
    let (figure, ends) = if row.summary.is_some_and(|summary| summary.is_proved()) {
        let dots = Style(BLACK, Line::None, Marker::Disc);
        (
            figure.curve(measured, dots, of(|point| point.measured.1)),
            "",
        )
    } else {
        let line = |colour| Style(colour, Line::Solid, Marker::None);
        let figure = figure
            .curve(
                "by proven lower ends",
                line(GREY),
                of(|point| point.measured.0),
            )
            .curve(
                "by the networks found",
                line(BLACK),
                of(|point| point.measured.1),
            );
        (
            figure,
            " The share of the sampled targets lies between the two solid lines.",
        )
    };
    let forms = match study.settings.level.p {
        1 => "",
        _ => " These are the promises in wrong points, which hold; those printed for p = 2 do not.",
    };
    figure.caption(format!(
        "Each statement promises that the truth lies on or above its curve.{forms}{ends}{band}"
    ))
}

pub fn figures(study: &Study) -> Vec<Figure> {
    let mut figures = vec![distance(study), looseness_by_units(study), sizes(study)];
    figures.extend(study.results.iter().map(|row| tail(study, row)));
    figures.extend(regions_figures(study));
    figures
}

//! The figures of a study of random targets.

use crate::commands::shared::{
    BITS, BRACKETS, COROLLARY, COUNTING, SizeSource, THEOREM, UNITS, with_size_bounds,
};
use crate::commands::study::{
    DISTANCE, Study, StudyRow, TailPoint, by_units, regions_figures, with_means,
};
use crate::render::{BLACK, Figure, Line, Marker, ORANGE, PURPLE, SKY, Spacing, Style, percent};
use itertools::Itertools;

fn distance(study: &Study) -> Figure {
    let floors = study
        .results
        .iter()
        .filter_map(|row| Some((row.n as f64, row.floor?, 1.0)))
        .collect_vec();
    let risk = percent(1.0 - study.settings.level.confidence);
    let title = format!(
        "Distance of random targets to n signum units: {}",
        study.subject_words()
    );
    let mut figure = Figure::new("distance", title, UNITS, DISTANCE);
    let mut caption =
        format!("{BRACKETS} The floors are promised lower limits on the {risk} quantile.");
    if let Some(contrast) = &study.contrast {
        let status = if contrast.built {
            "checked"
        } else {
            "not built"
        };
        let label = format!("{} ReLU units ({status})", contrast.size.units);
        figure = figure.curve(
            label,
            Style(PURPLE, Line::Broad, Marker::None),
            floors.iter().map(|(n, ..)| (*n, 0.0)),
        );
        caption += " For contrast, two ReLU layers of a fixed size make no error.";
    }
    // The floors come after the ReLU line, which they meet where they say nothing.
    with_means(figure.floors(&floors), study)
        .quantiles(study.settings.level.confidence, &by_units(study))
        .caption(caption)
}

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
    with_size_bounds(figure, &bounds).curve("exact, where cheap to count", Style::nth(0), exact)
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
    let measured = format!("measured on {} targets", row.samples.len());
    Figure::new(format!("tail-n{}", row.n), title, x, y)
        .curve(
            "confidence band",
            Style(SKY, Line::None, Marker::Band),
            range(|point| point.limits),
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
        )
        .curve(
            measured,
            Style(BLACK, Line::None, Marker::Disc),
            range(|point| point.measured),
        )
        .caption(
            "Each statement promises that the truth lies on or above its curve. A bar runs \
             from the share of lower ends that reach t to the share of upper ends; the band \
             adds one-sided 99.9% Clopper–Pearson limits.",
        )
}

pub fn figures(study: &Study) -> Vec<Figure> {
    let mut figures = vec![distance(study), sizes(study)];
    figures.extend(study.results.iter().map(|row| tail(study, row)));
    figures.extend(regions_figures(study));
    figures
}

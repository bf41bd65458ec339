//! The figures that set the measured quantile beside the bounds: as distances, and as looseness.

use crate::commands::shared::{COROLLARY, COUNTING, POINTS, THEOREM, UNITS};
use crate::commands::study::{
    Comparison, Looseness, MOST_CURVES, Ratio, Study, Varied, dimension_axis, families, growing,
};
use crate::render::{BLACK, Figure, GREY, Line, Marker, ORANGE, Spacing, Style, percent};
use itertools::Itertools;

/// The rows of a figure, each at its x.
type Placed<'a> = Vec<(f64, Comparison<'a>)>;

/// Adds the measurements and the bounds, on the scale of the run's norm. `unit` is what to divide
/// a row's distances by, and `remark` ends the caption.
fn beside_the_bounds(
    figure: Figure,
    rows: &Placed,
    unit: fn(&Comparison) -> f64,
    remark: &str,
) -> Figure {
    let Some(level) = rows.first().map(|(_, one)| one.promises.level) else {
        return figure;
    };
    let ranges = |pick: fn(&Comparison) -> (f64, f64)| {
        rows.iter().map(move |(x, one)| {
            let (low, high) = pick(one);
            (
                *x,
                level.distance(low) / unit(one),
                level.distance(high) / unit(one),
            )
        })
    };
    // Bars as long as wide brackets would hide the bounds, so those show their upper ends alone.
    let is_wide = rows.iter().any(|(_, one)| one.summary.is_wide());
    let measured =
        |pick| ranges(pick).map(|(x, low, high)| (x, if is_wide { high } else { low }, high));
    let at_most = if is_wide { ", at most" } else { "" };
    let floors = rows.iter().map(|(x, one)| (*x, one.promises, unit(one)));
    let risk = percent(1.0 - level.confidence);
    let forms = match level.p {
        1 => "",
        _ => " The printed forms are false, since no distance exceeds 2√m.",
    };
    // The mean of a root is not the root of the mean.
    let means =
        measured(|one| (one.summary.mean_lower, one.summary.mean_upper)).filter(|_| level.p == 1);
    figure
        .curve(
            "enclosure of the true quantile",
            Style(ORANGE, Line::None, Marker::Band),
            ranges(|one| (one.enclosure.least as f64, one.enclosure.most as f64)),
        )
        .curve(format!("measured mean{at_most}"), Style(GREY, Line::Solid, Marker::Cross), means)
        .floors(&floors.collect_vec())
        .curve(
            format!("measured {risk} quantile{at_most}"),
            Style(BLACK, Line::Heavy, Marker::Disc),
            measured(|one| (one.summary.quantile_lower as f64, one.summary.quantile_upper as f64)),
        )
        .labelled_directly()
        .caption(format!(
            "Each bound promises that the {risk} quantile of all labellings is at least so high. The band holds that \
             quantile with 95% confidence.{forms}{remark}"
        ))
        .explaining_bars()
}

fn looseness(name: String, place: &str, x: (&str, Spacing), rows: &Placed) -> Figure {
    let ranges = |pick: fn(&Looseness) -> Option<Ratio>| {
        rows.iter().filter_map(move |(x, one)| {
            let ratio = pick(&one.looseness)?;
            Some((*x, ratio.least, ratio.most?))
        })
    };
    let mut figure = Figure::new(
        name,
        format!("How loose the bounds are: {place}"),
        x,
        ("looseness", Spacing::Linear),
    );
    for (label, style, ranges) in [
        (
            "Corollary 6.2",
            COROLLARY,
            ranges(|loose| loose.corollary_6_2),
        ),
        (
            "Theorem 3.3, our k",
            THEOREM,
            ranges(|loose| loose.theorem_3_3),
        ),
        ("counting bound", COUNTING, ranges(|loose| loose.counting)),
    ] {
        figure = figure.curve(label, style, ranges);
    }
    if figure.is_empty() {
        return figure;
    }
    let speaking = rows
        .iter()
        .filter(|(_, one)| one.looseness.counting.is_some());
    figure
        .curve("a tight bound", Style(GREY, Line::Solid, Marker::None), speaking.map(|(x, _)| (*x, 1.0)))
        .dodged()
        .caption(
            "Looseness is (m/2 − the errors promised) / (m/2 − the true quantile). A bar spans what the enclosure of \
             the quantile allows. A bound that promises nothing is left out.",
        )
}

fn by_units(study: &Study) -> Placed<'_> {
    study
        .comparisons()
        .map(|one| (one.row.n as f64, one))
        .collect()
}

pub fn distance(study: &Study) -> Figure {
    let title = format!(
        "Random labellings against n signum units: {}",
        study.subject_words()
    );
    let y = (study.settings.level.distance_name(), Spacing::FromZero);
    let contrast = study.contrast.as_ref().map_or(String::new(), |relu| {
        format!(
            " For contrast, {} ReLU units in two layers make no error.",
            relu.size.units
        )
    });
    beside_the_bounds(
        Figure::new("distance", title, UNITS, y),
        &by_units(study),
        |_| 1.0,
        &contrast,
    )
}

pub fn looseness_by_units(study: &Study) -> Figure {
    looseness(
        "looseness".into(),
        &study.subject_words(),
        UNITS,
        &by_units(study),
    )
}

/// For each of the first n: the rest of a figure's name, the place that it is about, and its rows.
fn at_each_n<'a>(
    family: &[&'a Study],
    varied: Varied,
    x: fn(&Study) -> usize,
) -> Vec<(String, String, Placed<'a>)> {
    let (name, words) = varied.others(family[0]);
    let at = |&n: &usize| {
        let rows = family
            .iter()
            .flat_map(|study| study.comparisons())
            .filter(|one| one.row.n == n);
        let placed = rows.map(|one| (x(one.study) as f64, one)).collect();
        (format!("{name}-n{n}"), format!("{words}, n = {n}"), placed)
    };
    family[0]
        .settings
        .n
        .iter()
        .take(MOST_CURVES)
        .map(at)
        .collect()
}

pub fn series_figures(studies: &[&Study]) -> Vec<Figure> {
    let mut figures = Vec::new();
    let (y, remark) = match studies[0].settings.level.p {
        1 => ("D / m", " For a fixed d and n, every curve tends to ½."),
        _ => ("ℓ₂ distance / 2√m", ""),
    };
    let greatest = |one: &Comparison| one.promises.level.distance(one.study.domain.m as f64);
    for (varied, family) in growing(studies) {
        for (name, place, rows) in at_each_n(&family, varied, |study| study.domain.m) {
            let title = format!("The distance as m grows: {place}");
            let growth = Figure::new(
                format!("growth-{name}"),
                title,
                POINTS,
                (y, Spacing::FromZero),
            );
            figures.push(beside_the_bounds(growth, &rows, greatest, remark));
            figures.push(looseness(
                format!("looseness-{name}"),
                &place,
                POINTS,
                &rows,
            ));
        }
    }
    for family in families(studies, Varied::DIMENSION) {
        for (name, place, rows) in at_each_n(&family, Varied::DIMENSION, |study| study.domain.d) {
            figures.push(looseness(
                format!("looseness-{name}"),
                &place,
                dimension_axis(&family),
                &rows,
            ));
        }
    }
    figures
}

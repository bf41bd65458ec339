//! The networks beside their function, and their errors against N.

use super::result::{ApproximateResult, Approximation};
use crate::render::{
    BLACK, BLUE, Figure, GREEN, Line, Marker, ORANGE, SKY, Spacing, Style, VERMILION,
};
use itertools::Itertools;

pub fn along_the_diagonal(result: &ApproximateResult) -> Figure {
    let (settings, rows) = (&result.settings, &result.results);
    let along = |values: &[f64]| {
        values
            .iter()
            .enumerate()
            .map(|(step, &y)| ((step as f64 + 0.5) / values.len() as f64, y))
            .collect_vec()
    };
    let x = if settings.d == 1 {
        "x1"
    } else {
        "t, at the point (t, …, t)"
    };
    let mut fit = Figure::new(
        "fit",
        format!("Theorem 3.1's networks for {}", settings.function),
        (x, Spacing::Linear),
        ("value", Spacing::Linear),
    )
    .curve(
        "the function",
        Style(BLACK, Line::Solid, Marker::None),
        along(&result.diagonal),
    )
    .caption(
        "Drawn at 400 points, so most of the narrow strips do not show. The errors include them.",
    );
    let shown = [0, rows.len() / 3]
        .into_iter()
        .dedup()
        .filter_map(|index| rows.get(index));
    for (row, style) in shown.zip([
        Style(VERMILION, Line::Long, Marker::None),
        Style(SKY, Line::Short, Marker::None),
    ]) {
        fit = fit.curve(format!("N = {}", row.n), style, along(&row.diagonal));
    }
    fit
}

pub fn rates(result: &ApproximateResult) -> Figure {
    let (settings, rows) = (&result.settings, &result.results);
    let rate = -settings.holder.alpha / settings.d as f64;
    // Guides have no constant of their own, so they start at the first error of their norm.
    let guide = |slope: f64, start: Option<f64>| {
        rows.iter().filter_map(move |row| {
            Some((
                row.n as f64,
                start? * libm::pow(row.n as f64 / rows[0].n as f64, slope),
            ))
        })
    };
    let first = rows.first().map(|row| row.errors);
    let slope = result
        .slope
        .map_or(String::new(), |slope| format!(", fitted slope {slope:.2}"));
    let title = format!(
        "The error against N for {}, d = {}",
        settings.function, settings.d
    );
    let of =
        |pick: fn(&Approximation) -> f64| rows.iter().map(move |row| (row.n as f64, pick(row)));
    let bounds = rows
        .iter()
        .filter_map(|row| Some((row.n as f64, row.bound?)));
    Figure::new(
        "rates",
        title,
        ("N", Spacing::Log2),
        ("error", Spacing::Log10),
    )
    .curve(
        "Theorem 3.1's bound on the L¹ error",
        Style(BLUE, Line::Long, Marker::None),
        bounds,
    )
    .curve(
        format!("one-layer rate, slope {rate:.2}"),
        Style(ORANGE, Line::Short, Marker::None),
        guide(rate, first.map(|errors| errors.l1_error)),
    )
    .curve(
        format!("worst case of Theorem 3.3, slope {:.2}", 2.0 * rate),
        Style(VERMILION, Line::Dotted, Marker::None),
        guide(2.0 * rate, first.map(|errors| errors.sup_error)),
    )
    .curve(
        "sup error outside the strips",
        Style(GREEN, Line::Solid, Marker::Triangle),
        of(|row| row.errors.sup_error),
    )
    .curve(
        format!("L¹ error{slope}"),
        Style::nth(0),
        of(|row| row.errors.l1_error),
    )
    .caption(
        "The theorems are Shen, Yang and Zhang's, and the two guides show slopes only. Their Theorem 3.3 is about the \
         hardest function in the sup norm, and is no floor for this one.",
    )
}

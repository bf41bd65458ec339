//! The three parts of the gap, in bits and in wrong points.

use super::result::GapResult;
use super::split::{GapRow, Loss};
use crate::commands::shared::{COUNTING, THEOREM, UNITS};
use crate::render::{Figure, Line, Marker, Spacing, Style, VERMILION};

const EXACT_SIZE: Style = Style(VERMILION, Line::Solid, Marker::Triangle);
const ESTIMATED_SIZE: Style = Style(VERMILION, Line::Dotted, Marker::Ring);

fn with_size(gap: &GapResult, estimated: bool) -> impl Iterator<Item = &GapRow> {
    gap.results
        .iter()
        .filter(move |row| row.estimated == estimated)
}

pub fn losses(gap: &GapResult) -> Figure {
    let bar = |n: usize, loss: Loss| (n as f64, loss.low, loss.high);
    let sizes = |estimated| with_size(gap, estimated).map(move |row| bar(row.n, row.size));
    let tails = gap.results.iter().map(|row| (row.n as f64, row.tail));
    let unions = gap.results.iter().map(|row| bar(row.n, row.union));
    let title = format!("Why Theorem 3.3 is loose: {}", gap.describe());
    Figure::new("gap", title, UNITS, ("bits lost", Spacing::FromZero))
        .curve("k too large", EXACT_SIZE, sizes(false))
        .curve("k too large, estimated", ESTIMATED_SIZE, sizes(true))
        .curve("tail estimate", THEOREM, tails)
        .curve("union bound, estimated", Style::nth(0), unions)
        .caption(
            "The parts add up to log₂ of the theorem's bound over the true share of targets within the 5% quantile, with k = R. \
             Bars span the 95% intervals.",
        )
}

pub fn floors(gap: &GapResult) -> Figure {
    let point = |row: &GapRow, floor: u64| (row.n as f64, floor as f64);
    let sized =
        |estimated| with_size(gap, estimated).map(move |row| point(row, row.floor.true_size));
    let rows = || gap.results.iter();
    let quantile = |GapRow { n, floor, .. }: &GapRow| {
        (
            *n as f64,
            floor.quantile_lower as f64,
            floor.quantile_upper as f64,
        )
    };
    let title = format!("From the floor to the truth: {}", gap.describe());
    Figure::new(
        "gap-floors",
        title,
        UNITS,
        ("wrong points D", Spacing::FromZero),
    )
    .curve("measured 5% quantile", Style::nth(0), rows().map(quantile))
    .curve("exact tail and size", EXACT_SIZE, sized(false))
    .curve("exact tail, estimated size", ESTIMATED_SIZE, sized(true))
    .curve(
        "exact tail, k = R",
        COUNTING,
        rows().map(|row| point(row, row.floor.exact_tail)),
    )
    .curve(
        "Theorem 3.3, k = R",
        THEOREM,
        rows().map(|row| point(row, row.floor.theorem_3_3)),
    )
    .caption("A floor from an estimated size proves nothing.")
}

//! The three parts of the gap, in bits and in wrong points.

use super::result::GapResult;
use super::split::GapRow;
use crate::commands::shared::{COUNTING, THEOREM, UNITS};
use crate::render::{BLACK, BLUE, Figure, GREY, Line, Marker, Spacing, Style, VERMILION};

const EXACT_SIZE: Style = Style(VERMILION, Line::Solid, Marker::Triangle);
const ESTIMATED_SIZE: Style = Style(VERMILION, Line::Dotted, Marker::Ring);

fn with_size(gap: &GapResult, estimated: bool) -> impl Iterator<Item = &GapRow> {
    gap.results
        .iter()
        .filter(move |row| row.estimated == estimated)
}

pub fn losses(gap: &GapResult) -> Figure {
    let block = |row: &GapRow, part: usize| {
        let parts = [row.tail, row.size.bits, row.union.bits];
        let below = parts[..part].iter().fold(0.0, |sum, bits| sum + bits);
        (row.n as f64, below, below + parts[part])
    };
    let blocks = |part| gap.results.iter().map(move |row| block(row, part));
    let sizes = |estimated| with_size(gap, estimated).map(move |row| block(row, 1));
    let column = |colour, line| Style(colour, line, Marker::Column);
    let title = format!("Why Theorem 3.3 is loose: {}", gap.describe());
    Figure::new("gap", title, UNITS, ("bits lost", Spacing::FromZero))
        .curve("tail estimate", column(BLUE, Line::None), blocks(0))
        .curve("union bound, estimated", column(GREY, Line::Solid), blocks(2))
        .curve("k too large", column(VERMILION, Line::None), sizes(false))
        .curve("k too large, estimated", column(VERMILION, Line::Dotted), sizes(true))
        .caption(
            "A column's height is log₂ of the factor by which the theorem, with k = R, overstates the share of targets \
             within the 5% quantile. Pale blocks rest on estimates.",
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
    .curve(
        "measured 5% quantile",
        Style(BLACK, Line::Heavy, Marker::Disc),
        rows().map(quantile),
    )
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
    .labelled_directly()
    .caption("A floor from an estimated size proves nothing.")
    .explaining_bars()
}

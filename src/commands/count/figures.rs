//! The sizes of S_n beside the bounds on them.

use super::result::{CountResult, CountRow};
use crate::commands::shared::{
    BITS, COUNTING, POINTS, THEOREM, UNITS, describe_readout, with_size_bounds,
};
use crate::exact::Rational;
use crate::network::Readout;
use crate::render::{Figure, Line, Marker, ORANGE, Spacing, Style};
use crate::theory::SizeBounds;
use itertools::Itertools;

/// A series gets at most this many figures of each kind.
const MOST_FIGURES: usize = 12;

fn domain_name(count: &CountResult) -> String {
    if count.settings.largest {
        return "the best points found".into();
    }
    count
        .domain
        .shape
        .map_or("the given points".into(), |shape| shape.to_string())
}

/// An x, and the row there with its result.
type Placed<'a> = (f64, &'a CountResult, &'a CountRow);

fn by_domain<'a>(rows: &[Placed<'a>]) -> impl Iterator<Item = (String, Vec<Placed<'a>>)> {
    let name = |row: &Placed| domain_name(row.1);
    rows.iter().map(name).unique().map(move |own| {
        let named = rows.iter().filter(|row| name(row) == own);
        (own.clone(), named.copied().collect())
    })
}

/// Adds the true sizes of each shape.
fn compared(figure: Figure, rows: &[Placed]) -> Figure {
    let bounds = rows
        .iter()
        .map(|(x, count, row)| (*x, row.bounds, count.domain.m));
    let mut figure = with_size_bounds(
        figure,
        &bounds
            .sorted_by(|a, b| a.0.total_cmp(&b.0))
            .dedup_by(|a, b| a.0 == b.0)
            .collect_vec(),
    );
    for (index, (name, own)) in by_domain(rows).enumerate() {
        let Style(colour, line, marker) = [Style::nth(0), Style(ORANGE, Line::Solid, Marker::Ring)]
            .get(index)
            .copied()
            .unwrap_or(Style::nth(index + 2));
        let estimates = own.iter().filter_map(|(x, _, row)| {
            row.estimate
                .map(|estimate| (*x, estimate.low, estimate.high))
        });
        figure = figure
            .curve(
                format!("{name}, exact"),
                Style(colour, line, marker),
                own.iter().filter_map(|(x, _, row)| Some((*x, row.log2?))),
            )
            .curve(
                format!("{name}, estimated (95%)"),
                Style(colour, Line::Dotted, marker),
                estimates,
            );
    }
    figure
}

fn overshoot(name: String, title: String, x: (&str, Spacing), rows: &[Placed]) -> Figure {
    let mut figure = Figure::new(
        name,
        title,
        x,
        ("bits above the true size", Spacing::FromZero),
    );
    for (index, (name, own)) in by_domain(rows).enumerate() {
        let over = |pick: fn(&SizeBounds) -> Option<f64>| {
            own.iter()
                .filter_map(move |(x, _, row)| Some((*x, pick(&row.bounds)? - row.bits()?)))
        };
        let marker = Style::nth(4 * index).2;
        let note = if own.iter().any(|(.., row)| row.estimate.is_some()) {
            ", estimated"
        } else {
            ""
        };
        figure = figure
            .curve(
                format!("Theorem 5.1 on {name}{note}"),
                Style(THEOREM.0, THEOREM.1, marker),
                over(|bounds| bounds.theorem_5_1),
            )
            .curve(
                format!("R on {name}{note}"),
                Style(COUNTING.0, COUNTING.1, marker),
                over(|bounds| Some(bounds.counting)),
            );
    }
    figure.caption("Each bit doubles the k of Theorem 3.3. The bounds are on the largest size over all domains.")
}

fn pair(suffix: &str, place: &str, x: (&str, Spacing), rows: &[Placed]) -> [Figure; 2] {
    [
        compared(
            Figure::new(
                format!("sizes{suffix}"),
                format!("The size of Sₙ: {place}"),
                x,
                BITS,
            ),
            rows,
        ),
        overshoot(
            format!("overshoot{suffix}"),
            format!("How far the bounds overshoot: {place}"),
            x,
            rows,
        ),
    ]
}

pub fn of_count(count: &CountResult) -> Vec<Figure> {
    let title = format!("The distance of all targets: {}", count.describe());
    let mut shares = Figure::new(
        "histogram",
        title,
        ("wrong points D", Spacing::Whole),
        ("share of the 2ᵐ targets", Spacing::FromZero),
    );
    for (index, row) in count.results.iter().enumerate() {
        let counts = row
            .histogram
            .iter()
            .flatten()
            .map(Rational::to_f64)
            .collect_vec();
        let points = counts
            .iter()
            .enumerate()
            .map(|(distance, targets)| (distance as f64, targets / counts.iter().sum::<f64>()));
        shares = shares.curve(format!("n = {}", row.n), Style::nth(index), points);
    }
    let rows = count
        .results
        .iter()
        .map(|row| (row.n as f64, count, row))
        .collect_vec();
    pair("", &count.describe(), UNITS, &rows)
        .into_iter()
        .chain([shares])
        .collect()
}

/// Over n for each m, and over m for each n, with the shapes side by side.
pub fn of_counts(counts: &[&CountResult]) -> Vec<Figure> {
    let of_class = |&readout: &Readout| {
        let own = counts
            .iter()
            .filter(|count| count.settings.readout == readout);
        of_one_class(&own.copied().collect_vec(), readout)
    };
    Readout::ALL.iter().flat_map(of_class).collect()
}

fn of_one_class(counts: &[&CountResult], readout: Readout) -> Vec<Figure> {
    let class = describe_readout(readout);
    let suffix = if readout.is_plain() {
        String::new()
    } else {
        format!("-{readout}")
    };
    let rows = || {
        counts
            .iter()
            .flat_map(|&count| count.results.iter().map(move |row| (count, row)))
    };
    let varies = |rows: &[Placed]| !rows.iter().map(|(x, ..)| x).all_equal();
    let mut figures = Vec::new();
    for (d, m) in counts
        .iter()
        .map(|count| (count.domain.d, count.domain.m))
        .unique()
        .take(MOST_FIGURES)
    {
        let own = rows().filter(|(count, _)| (count.domain.d, count.domain.m) == (d, m));
        let own = own
            .map(|(count, row)| (row.n as f64, count, row))
            .collect_vec();
        if own
            .iter()
            .any(|(_, count, _)| count.domain.shape != own[0].1.domain.shape)
        {
            figures.extend(pair(
                &format!("-d{d}-m{m}{suffix}"),
                &format!("d = {d}, m = {m}{class}"),
                UNITS,
                &own,
            ));
        }
    }
    for (d, n) in rows()
        .map(|(count, row)| (count.domain.d, row.n))
        .unique()
        .take(MOST_FIGURES)
    {
        let own = rows().filter(|(count, row)| (count.domain.d, row.n) == (d, n));
        let own = own
            .map(|(count, row)| (count.domain.m as f64, count, row))
            .collect_vec();
        if varies(&own) {
            figures.extend(pair(
                &format!("-d{d}-n{n}{suffix}"),
                &format!("d = {d}, n = {n}{class}"),
                POINTS,
                &own,
            ));
        }
    }
    figures
}

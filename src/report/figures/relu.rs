//! The figures of the `relu` commands.

use super::{BRACKETS, COUNTING, POINTS};
use crate::record::{Approximate, Contrast, ContrastPoint, ContrastRow, Train, Trained};
use crate::report::plot::*;
use itertools::Itertools;

/// `per_unit` is what one signum unit counts for, and `of_relu` what a ReLU network does.
fn sizes(
    row: &ContrastRow,
    kind: &str,
    per_unit: f64,
    of_relu: fn(&crate::relu::Size) -> usize,
) -> Figure {
    let of = |pick: &dyn Fn(&ContrastPoint) -> f64| {
        row.sizes
            .iter()
            .map(|point| (point.m as f64, pick(point)))
            .collect_vec()
    };
    let searched = row
        .sizes
        .iter()
        .filter_map(|point| Some((point.m as f64, point.search.as_ref()?.summary?)));
    let title = format!(
        "The {kind} that fit a random labelling of m points, d = {}",
        row.d
    );
    Figure::new(
        format!("{kind}-d{}", row.d),
        title,
        POINTS,
        (kind, Spacing::Log10),
    )
    .curve(
        "one ReLU layer (Lemma 2.1)",
        Style(ORANGE, Line::Long, Marker::None),
        of(&|point| of_relu(&point.one_layer) as f64),
    )
    .curve(
        "two ReLU layers (Lemma 2.2)",
        Style(BLUE, Line::Solid, Marker::None),
        of(&|point| of_relu(&point.two_layers) as f64),
    )
    .curve(
        "signum: 95% of targets need at least",
        Style(COUNTING.0, COUNTING.1, Marker::None),
        of(&|point| point.counting as f64 * per_unit),
    )
    .curve(
        "signum: mean by search",
        Style::nth(0),
        searched.map(|(m, mean)| (m, mean.mean_lower * per_unit, mean.mean_upper * per_unit)),
    )
}

pub fn contrast(result: &Contrast) -> Vec<Figure> {
    let pair = |row: &ContrastRow| {
        let mut units = sizes(row, "units", 1.0, |size| size.units);
        if let Some(m) = row
            .crossover
            .filter(|&m| row.sizes.iter().any(|point| point.m as u64 >= m))
        {
            let label = format!("crossover, at the latest: m = {m}");
            units = units.curve(
                label,
                Style(VERMILION, Line::None, Marker::Halo),
                [(m as f64, 4.0 * (m as f64).sqrt())],
            );
        }
        let honesty = "The activation differs as well as the depth, and the ReLU networks are constructions, not minimal ones.";
        [
            units.caption(format!("The second layer saves units, and only from some m on. {honesty} {BRACKETS}")),
            sizes(row, "parameters", row.d as f64 + 2.0, |size| size.parameters).caption(format!(
                "The second layer saves no parameters against the shallow signum network. {honesty} {BRACKETS}"
            )),
        ]
    };
    result.results.iter().flat_map(pair).collect()
}

pub fn approximation(result: &Approximate) -> Vec<Figure> {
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
    let (first, slope) = (
        rows.first().map(|row| row.errors),
        result
            .slope
            .map_or(String::new(), |slope| format!(", fitted slope {slope:.2}")),
    );
    let title = format!(
        "The error against N for {}, d = {}",
        settings.function, settings.d
    );
    let errors = Figure::new("rates", title, ("N", Spacing::Log2), ("error", Spacing::Log10))
        .curve("Theorem 3.1's bound on the L¹ error", Style(BLUE, Line::Long, Marker::None), rows.iter().filter_map(|row| Some((row.n as f64, row.bound?))))
        .curve(format!("one-layer rate, slope {rate:.2}"), Style(ORANGE, Line::Short, Marker::None), guide(rate, first.map(|errors| errors.l1_error)))
        .curve(format!("worst case of Theorem 3.3, slope {:.2}", 2.0 * rate), Style(VERMILION, Line::Dotted, Marker::None), guide(2.0 * rate, first.map(|errors| errors.sup_error)))
        .curve("sup error outside the strips", Style(GREEN, Line::Solid, Marker::Triangle), rows.iter().map(|row| (row.n as f64, row.errors.sup_error)))
        .curve(format!("L¹ error{slope}"), Style::nth(0), rows.iter().map(|row| (row.n as f64, row.errors.l1_error)))
        .caption("The two guides show slopes only. Theorem 3.3 is about the hardest function in the sup norm, and is no floor for this one.");
    vec![fit, errors]
}

pub fn training(result: &Train) -> Vec<Figure> {
    let protocol = &result.settings;
    let figure = |&table: &u8| {
        let rows = result
            .results
            .iter()
            .filter(|row| row.architecture.table == table)
            .collect_vec();
        let title = format!("Trained and constructed networks: the architectures of Table {table}");
        let mut figure = Figure::new(
            format!("table-{table}"),
            title,
            ("parameters", Spacing::Log2),
            ("mean squared error", Spacing::Log10),
        );
        // The tables have three fixed depths, and one narrow family whose depth grows.
        let family = |row: &Trained| {
            if row.architecture.depth > 8 {
                "width 12".into()
            } else {
                format!("depth {}", row.architecture.depth)
            }
        };
        for (index, name) in rows.iter().map(|row| family(row)).unique().enumerate() {
            let of = |pick: fn(&Trained) -> f64| {
                rows.iter()
                    .filter(|row| family(row) == name)
                    .map(|row| (row.parameters as f64, pick(row)))
                    .collect_vec()
            };
            let Style(colour, _, marker) = Style::nth(index);
            figure = figure
                .curve(
                    format!("{name}: trained here"),
                    Style(colour, Line::Solid, marker),
                    of(|row| row.trained_error),
                )
                .curve(
                    format!("{name}: the paper"),
                    Style(colour, Line::Long, marker),
                    of(|row| row.architecture.paper_error),
                )
                .curve(
                    format!("{name}: constructed"),
                    Style(colour, Line::Dotted, marker),
                    of(|row| row.constructed_error),
                );
        }
        figure.caption(format!(
            "{} protocol: {} functions, {} steps, batches of {}; the mean of the best 80%. The constructed network has two hidden \
             layers of the same width, and stands at the trained network's parameters. The paper's functions are other draws.",
            if protocol.is_full() { "The full" } else { "A reduced" },
            rows.first().map_or(0, |row| row.errors.len()),
            protocol.steps,
            protocol.batch
        ))
    };
    protocol.tables.iter().map(figure).collect()
}

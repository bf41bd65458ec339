//! Units and parameters against m.

use super::result::{ContrastPoint, ContrastResult, ContrastRow};
use crate::commands::shared::{COUNTING, POINTS};
use crate::relu::Size;
use crate::render::{BLUE, Figure, Line, Marker, ORANGE, Spacing, Style, VERMILION};
use itertools::Itertools;

const CAVEAT: &str = "The activation differs as well as the depth, and the ReLU networks are \
                      constructions, not minimal ones.";

/// `per_unit` is what one signum unit counts for, and `of_relu` what a ReLU network does.
fn sizes(row: &ContrastRow, kind: &str, per_unit: f64, of_relu: fn(&Size) -> usize) -> Figure {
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

pub fn figures(result: &ContrastResult) -> Vec<Figure> {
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
        let parameters = sizes(row, "parameters", row.d as f64 + 2.0, |size| {
            size.parameters
        });
        let caption = |finding: &str| format!("The second layer {finding}. {CAVEAT}");
        [
            units.caption(caption("saves units, and only from some m on")),
            parameters.caption(caption(
                "saves no parameters against the shallow signum network",
            )),
        ]
        .map(|figure| figure.labelled_directly().explaining_bars())
    };
    result.results.iter().flat_map(pair).collect()
}

//! The squared distances beside their floors, as a table and as a figure.

use super::result::{LinearFloors, LinearResult, LinearRow, LinearSummary};
use crate::commands::shared::{BRACKETS, COUNTING, Shard, THEOREM, UNITS, describe};
use crate::render::{
    BLACK, Figure, Line, Marker, ORANGE, Page, Spacing, Style, cells, whole_percent,
};
use itertools::Itertools;

/// An open bracket is rounded outwards, so that it still holds.
fn bracket(lower: f64, upper: f64) -> String {
    match lower == upper {
        true => format!("{upper:.2}"),
        false => format!(
            "{:.2}..{:.2}",
            (lower * 100.0).floor() / 100.0,
            (upper * 100.0).ceil() / 100.0
        ),
    }
}

fn summaries(linear: &LinearResult) -> impl Iterator<Item = (&LinearRow, LinearSummary)> {
    linear
        .results
        .iter()
        .filter_map(|row| Some((row, row.summary?)))
}

fn write_one(page: &mut Page, linear: &LinearResult) {
    let (domain, labellings) = (&linear.domain, linear.view().targets_in_words());
    let coordinates = domain.coordinates_in_words().unwrap_or_default();
    let subject = domain.in_words();
    page.say(format!("Squared ℓ₂ distance to n units with a linear output: {subject}, {labellings}. {coordinates}").trim_end());
    let row = |(row, summary): (&LinearRow, LinearSummary)| {
        let proved = whole_percent(summary.proved, summary.samples);
        let mut cells = cells![
            row.n,
            bracket(summary.mean_lower, summary.mean_upper),
            proved
        ];
        if let Some(floor) = row.floor {
            let quantile = bracket(summary.quantile_lower, summary.quantile_upper);
            cells.extend(cells![
                quantile,
                floor.direct,
                summary.quantile_signum,
                floor.theorem_3_3
            ]);
        }
        cells
    };
    let header = match linear.settings.is_random() {
        true => "n|mean|proved|5% quantile|direct floor|Prop 3.1|with Thm 3.3",
        false => "n|mean|proved",
    };
    page.table(header, summaries(linear).map(row));
}

pub fn write(page: &mut Page, linears: &[&LinearResult]) {
    linears.iter().for_each(|linear| write_one(page, linear));
    let settings = &linears[0].settings;
    let floors = match settings.is_random() {
        true => {
            " 95% of all labellings reach the direct floor. Proposition 3.1 gives the errors of a sign at the output, \
             here as their measured quantile and as the paper's Theorem 3.3 bounds it."
        }
        false => "",
    };
    page.say(format!(
        "In a bracket a..b, a is proved and a network achieves b.{floors}"
    ));
    if let Some(advice) = settings.shard.map(Shard::advice) {
        page.say(advice);
    }
}

pub fn figure(linear: &LinearResult) -> Figure {
    let is_random = linear.settings.is_random();
    let title = format!("A linear output: {}", describe(&linear.domain));
    let figure = Figure::new(
        "linear",
        title,
        UNITS,
        ("squared ℓ₂ distance", Spacing::FromZero),
    );
    let rows = summaries(linear)
        .map(|(row, summary)| (row.n as f64, summary))
        .collect_vec();
    let measured = Style(BLACK, Line::Solid, Marker::Disc);
    if !is_random {
        let means = rows
            .iter()
            .map(|(n, own)| (*n, own.mean_lower, own.mean_upper));
        return figure.curve("mean", measured, means).caption(BRACKETS);
    }
    let floors = |pick: fn(LinearFloors) -> u64| {
        linear
            .results
            .iter()
            .filter_map(move |row| Some((row.n as f64, pick(row.floor?) as f64)))
    };
    let quantiles = rows
        .iter()
        .map(|(n, own)| (*n, own.quantile_lower, own.quantile_upper));
    let signum = rows.iter().map(|(n, own)| (*n, own.quantile_signum));
    figure
        .curve("measured 5% quantile", measured, quantiles)
        .curve("direct floor", COUNTING, floors(|floor| floor.direct))
        .curve(
            "Proposition 3.1, measured",
            Style(ORANGE, Line::Solid, Marker::Ring),
            signum,
        )
        .curve(
            "Proposition 3.1 with Theorem 3.3",
            THEOREM,
            floors(|floor| floor.theorem_3_3),
        )
        .caption(format!(
            "{BRACKETS} A floor is proved for 95% of all labellings."
        ))
}

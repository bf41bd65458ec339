//! Studies on several domains, compared.

use super::{BRACKETS, POINTS, UNITS};
use crate::record::Study;
use crate::report::plot::*;
use crate::report::text::describe;
use itertools::Itertools;

const MOST_FIGURES: usize = 16;

/// D/m against m for one n, on domains that differ only in m.
fn growth(studies: &[&Study], n: usize) -> Figure {
    let rows = studies.iter().filter_map(|study| {
        Some((
            study.domain.m as f64,
            study.results.iter().find(|row| row.n == n)?,
        ))
    });
    let floors = rows
        .clone()
        .filter_map(|(m, row)| Some((m, row.floor?, m)))
        .collect_vec();
    let means = rows.filter_map(|(m, row)| {
        row.summary
            .map(|summary| (m, summary.mean_lower / m, summary.mean_upper / m))
    });
    let (d, shape) = (
        studies[0].domain.d,
        studies[0]
            .domain
            .shape
            .map_or("points".into(), |shape| shape.to_string()),
    );
    let title = format!("The share of wrong points as m grows: {shape}, d = {d}, n = {n}");
    Figure::new(
        format!("growth-{shape}-d{d}-n{n}"),
        title,
        POINTS,
        ("D / m", Spacing::FromZero),
    )
    .floors(&floors)
    .curve("measured mean", Style::nth(0), means)
    .caption(format!("{BRACKETS} For a fixed n, every curve tends to ½."))
}

fn domains(studies: &[&Study], m: usize) -> Figure {
    let title = format!("Mean distance on different domains of {m} points");
    let mut figure = Figure::new(
        format!("domains-m{m}"),
        title,
        UNITS,
        ("wrong points D", Spacing::FromZero),
    );
    for (index, study) in studies.iter().enumerate() {
        // A small shift keeps the bars apart.
        let shift = 0.03 * (index as f64 - (studies.len() - 1) as f64 / 2.0);
        let means = study.results.iter().filter_map(|row| {
            row.summary
                .map(|mean| (row.n as f64 + shift, mean.mean_lower, mean.mean_upper))
        });
        figure = figure.curve(describe(&study.domain), Style::nth(index), means);
    }
    figure.caption(BRACKETS)
}

pub fn figures(studies: &[&Study]) -> Vec<Figure> {
    let mut figures = Vec::new();
    for family in studies
        .iter()
        .map(|study| {
            (
                study.domain.shape.map(|shape| shape.to_string()),
                study.domain.d,
            )
        })
        .unique()
    {
        let is_member = |study: &&Study| {
            (
                study.domain.shape.map(|shape| shape.to_string()),
                study.domain.d,
            ) == family
        };
        let members = studies.iter().copied().filter(is_member).collect_vec();
        if members.len() > 1 {
            figures.extend(
                members[0]
                    .settings
                    .n
                    .iter()
                    .take(MOST_FIGURES)
                    .map(|&n| growth(&members, n)),
            );
        }
    }
    for m in studies
        .iter()
        .map(|study| study.domain.m)
        .unique()
        .take(MOST_FIGURES)
    {
        let members = studies
            .iter()
            .copied()
            .filter(|study| study.domain.m == m)
            .collect_vec();
        figures.extend((members.len() > 1).then(|| domains(&members, m)));
    }
    figures
}

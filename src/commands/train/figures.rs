//! The errors against the number of parameters, for each table.

use super::result::{TrainResult, Trained};
use crate::relu::Architecture;
use crate::render::{Figure, Line, Spacing, Style};
use itertools::Itertools;

pub fn figures(result: &TrainResult) -> Vec<Figure> {
    let (protocol, variance) = (&result.settings, result.known_variance());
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
            ("mean squared error / variance", Spacing::Log10),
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
            let [trained, constructed, paper] = [0, 1, 2].map(|kind| {
                rows.iter()
                    .filter(|row| family(row) == name)
                    .map(|row| (row.parameters as f64, row.relative_errors(variance)[kind]))
                    .collect_vec()
            });
            let Style(colour, _, marker) = Style::nth(index);
            figure = figure
                .curve(
                    format!("{name}: trained here"),
                    Style(colour, Line::Solid, marker),
                    trained,
                )
                .curve(
                    format!("{name}: the paper"),
                    Style(colour, Line::Long, marker),
                    paper,
                )
                .curve(
                    format!("{name}: constructed"),
                    Style(colour, Line::Dotted, marker),
                    constructed,
                );
        }
        figure.caption(format!(
            "{} protocol: {} functions, {} steps, batches of {}; the mean of the best 80%. The constructed network has two hidden \
             layers of the same width, and stands at the trained network's parameters. The paper's functions are other draws, \
             whose variance is taken as {}: the error of its two deepest networks.",
            if protocol.is_full() { "The full" } else { "A reduced" },
            result.functions(),
            protocol.steps,
            protocol.batch,
            Architecture::PAPER_VARIANCE
        ))
    };
    protocol.tables.iter().map(figure).collect()
}

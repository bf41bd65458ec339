//! The distances of given targets against n.

use crate::commands::shared::UNITS;
use crate::commands::study::{DISTANCE, Study, with_means};
use crate::render::{Figure, GREY, Line, Marker, Style};

/// With more given targets than this, only their mean is drawn.
const NAMED_CURVES: usize = 6;

pub fn distance(study: &Study) -> Figure {
    let mut figure = Figure::new(
        "distance",
        format!("Fewest wrong labels: {}", study.subject_words()),
        UNITS,
        DISTANCE,
    );
    let controls = study
        .results
        .iter()
        .filter_map(|row| Some((row.n as f64, row.against_random.as_ref()?.summary?)));
    let random = controls.map(|(n, summary)| (n, summary.mean_lower, summary.mean_upper));
    figure = figure.curve(
        "mean of random labellings",
        Style(GREY, Line::Short, Marker::Cross),
        random,
    );
    let first = study.results.first().map_or(&[][..], |row| &row.samples);
    if first.len() > NAMED_CURVES {
        return with_means(figure, study).explaining_bars();
    }
    for (place, sample) in first.iter().enumerate() {
        let ends = study
            .results
            .iter()
            .filter_map(|row| Some((row.n, row.samples.get(place)?)));
        let label = sample
            .name
            .clone()
            .unwrap_or_else(|| format!("target {}", sample.index));
        figure = figure.curve(
            label,
            Style::nth(place),
            ends.map(|(n, sample)| (n as f64, sample.lower as f64, sample.upper as f64)),
        );
    }
    figure.labelled_directly().explaining_bars()
}

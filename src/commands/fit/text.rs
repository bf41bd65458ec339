//! The distances of given targets.

use crate::commands::shared::TargetSource;
use crate::commands::study::{Null, Sample, Study, StudyRow, TWO_LAYERS, Varied};
use crate::commands::study::{until_row, write_advice, write_depth, write_opening, write_until};
use crate::error::quoted;
use crate::render::{Page, bracket, cells, flat_row, plural};
use itertools::Itertools;
use serde_json::{Value, json};

/// With more targets than this, the page has means, and the CSV has each target.
const LISTED_TARGETS: usize = 24;
const LISTED_ROWS: usize = 30;
/// Up to this many n stand side by side.
const COLUMNS_OF_UNITS: usize = 8;
const SIGNIFICANCE: f64 = 0.05;

fn name(sample: &Sample) -> String {
    sample
        .name
        .as_ref()
        .map_or(sample.index.to_string(), |name| {
            name.chars().take(20).collect()
        })
}

fn standing(sample: &Sample, row: &StudyRow) -> Vec<String> {
    let random = row
        .against_random
        .as_ref()
        .and_then(|controls| controls.summary);
    let Some(((low, high), random)) = sample.p_value.zip(random) else {
        return Vec::new();
    };
    let verdict = if high <= SIGNIFICANCE {
        "yes"
    } else if low <= SIGNIFICANCE {
        "undecided"
    } else {
        "not shown"
    };
    cells![
        random.mean_text(),
        if low == high {
            format!("{high:.3}")
        } else {
            format!("{low:.3}..{high:.3}")
        },
        verdict
    ]
}

fn means(page: &mut Page, studies: &[&Study]) {
    let varied = Varied::among(studies);
    let mut rows = Vec::new();
    for study in studies {
        for (n, summary) in study
            .results
            .iter()
            .filter_map(|row| Some((row.n, row.summary?)))
        {
            let own = cells![
                n,
                summary.mean_text(),
                summary.error_text(),
                summary.proved_text()
            ];
            rows.push([varied.cells(study), own].concat());
        }
    }
    if !rows.is_empty() {
        page.table(
            &format!("{}n|mean errors|s.e.|proved", varied.header()),
            rows,
        );
        page.say("`format=csv` gives each target's distances.");
    }
}

/// A line for each target, and a column for each n.
fn distances_across(page: &mut Page, studies: &[&Study]) {
    let varied = Varied::among(studies);
    let line = |study: &Study, place: usize| {
        let samples = study.results.iter().map(|row| row.samples.get(place));
        let samples: Vec<&Sample> = samples.collect::<Option<_>>()?;
        let ends = samples
            .iter()
            .map(|sample| bracket(sample.lower, sample.upper));
        Some(
            [
                varied.cells(study),
                cells![name(samples.first()?)],
                ends.collect(),
            ]
            .concat(),
        )
    };
    let lines = studies
        .iter()
        .flat_map(|study| (0..study.targets()).filter_map(|place| line(study, place)));
    let ns = studies[0]
        .settings
        .n
        .iter()
        .map(|n| format!("|n = {n}"))
        .join("");
    page.table(&format!("{}<target{ns}", varied.header()), lines);
}

fn distances(page: &mut Page, studies: &[&Study]) {
    let (varied, settings) = (Varied::among(studies), &studies[0].settings);
    if settings.n.is_empty() {
        return;
    }
    page.say("The fewest errors that a network of n units can make:");
    let has_several = studies.len() * studies[0].targets() > 1;
    if has_several && settings.against_random == 0 && settings.n.len() <= COLUMNS_OF_UNITS {
        return distances_across(page, studies);
    }
    let (mut rows, mut has_controls) = (Vec::new(), false);
    for study in studies {
        for (place, row) in (0..study.targets()).cartesian_product(&study.results) {
            let Some(sample) = row.samples.get(place) else {
                continue;
            };
            let proved = if sample.lower == sample.upper {
                "yes"
            } else {
                "no"
            };
            let own = cells![
                name(sample),
                row.n,
                bracket(sample.lower, sample.upper),
                proved
            ];
            rows.push([varied.cells(study), own, standing(sample, row)].concat());
            has_controls |= sample.p_value.is_some();
        }
    }
    let controls = if has_controls {
        "|random mean|p|<easier than chance"
    } else {
        ""
    };
    page.table(
        &format!("{}<target|n|errors|<proved{controls}", varied.header()),
        rows,
    );
    if has_controls {
        explain_p(page, studies[0]);
    }
}

fn explain_p(page: &mut Page, study: &Study) {
    let (kind, caveat) = match study.settings.null {
        Null::Uniform => (
            "fair-coin labellings",
            " Unequal classes alone make a target easier; `null=shuffled` keeps their sizes.",
        ),
        Null::Shuffled { .. } => ("shuffles of the labels", ""),
    };
    let controls = study.lists().find(|list| list.control);
    let count = controls.map_or(0, |list| list.samples.len());
    page.say(format!(
            "p is the share of {count} {kind}, and the target itself, that are at most as far as the target. \
             \"Yes\" means that p ≤ {SIGNIFICANCE} is proved.{caveat}"
        ));
}

fn least_units(page: &mut Page, studies: &[&Study]) {
    let varied = Varied::among(studies);
    let mut rows = Vec::new();
    for study in studies {
        if let Some((least, errors)) = study.until.as_ref().zip(study.settings.until) {
            let own = |sample| cells![name(sample), errors, bracket(sample.lower, sample.upper)];
            rows.extend(
                least
                    .samples
                    .iter()
                    .map(|sample| [varied.cells(study), own(sample)].concat()),
            );
        }
    }
    page.table(
        &format!("{}<target|errors allowed|fewest units", varied.header()),
        rows,
    );
}

fn network(page: &mut Page, study: &Study, n: usize, sample: &Sample) {
    if sample.network.units.len() <= 8 && study.domain.d <= 16 {
        page.say(format!("The network for n = {n}, where sgn(0) = +1:"));
        let equations = sample.network.equations(&study.domain.columns);
        page.verbatim(
            equations
                .iter()
                .map(|equation| format!("  {equation}"))
                .join("\n"),
        );
    }
    if !study.settings.readout.is_weighted_sum() {
        page.say(format!(
            "With `out`, {TWO_LAYERS} has it as a signum network with two hidden layers."
        ));
    }
    if let Some(rows) = sample.wrong_rows.as_ref().filter(|rows| !rows.is_empty()) {
        let more = if rows.len() > LISTED_ROWS {
            ", …; `format=json` has them all"
        } else {
            ""
        };
        page.say(format!(
            "At n = {n} the wrong rows, counted from 1 below the header, are {}{more}.",
            rows.iter().take(LISTED_ROWS).join(", ")
        ));
    }
}

/// Which label is +1, where the target is a column of a table.
fn write_labels(page: &mut Page, studies: &[&Study]) {
    let TargetSource::Label { labels, .. } = &studies[0].settings.targets else {
        return;
    };
    let negative = labels.negative.as_ref();
    let is_plain = studies
        .iter()
        .all(|study| study.settings.readout.is_plain());
    page.say(format!(
        "In column {}, {} is +1{} (`positive` changes that).{}",
        quoted(&labels.column),
        quoted(&labels.positive),
        negative.map_or(String::new(), |value| format!(
            " and {} is −1",
            quoted(value)
        )),
        if is_plain {
            " With no output bias it matters which label is +1; `readout=bias` removes that."
        } else {
            ""
        }
    ));
}

pub fn write(page: &mut Page, studies: &[&Study]) {
    let first = studies[0];
    write_opening(page, studies, &plural(first.targets(), "given labelling"));
    write_labels(page, studies);
    if first.targets() > LISTED_TARGETS {
        means(page, studies);
        write_until(page, studies);
    } else {
        distances(page, studies);
        least_units(page, studies);
    }
    write_depth(page, studies);
    if let ([study], Some(row)) = (studies, first.results.last())
        && let [sample] = &row.samples[..]
    {
        network(page, study, row.n, sample);
    }
    write_advice(page, studies);
}

pub fn rows(study: &Study) -> Vec<Value> {
    let mut rows = Vec::new();
    for row in &study.results {
        let random = row.against_random.as_ref().map(|controls| controls.summary);
        for sample in &row.samples {
            let own = json!({
                "n": row.n,
                "index": sample.index,
                "name": sample.name,
                "lower": sample.lower,
                "upper": sample.upper,
                "p": sample.p_value.map(|(low, high)| json!({"low": low, "high": high})),
                "random": random,
            });
            rows.push(flat_row(&[study.cells(), own]));
        }
    }
    rows.extend(until_row(study));
    rows
}

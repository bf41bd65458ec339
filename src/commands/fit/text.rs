//! The distances of given targets.

use crate::commands::shared::{TargetSource, describe};
use crate::commands::study::until_row;
use crate::commands::study::{Null, Sample, Study, StudyRow, write_advice, write_until};
use crate::error::quoted;
use crate::exact::Rational;
use crate::network::SignumUnit;
use crate::render::flat_row;
use crate::render::{Page, bracket, cells, plural};
use itertools::Itertools;
use serde_json::{Value, json};

/// With more targets than this, the page has means, and the CSV has each target.
const LISTED_TARGETS: usize = 24;
const LISTED_ROWS: usize = 100;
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

fn distances(page: &mut Page, study: &Study, targets: usize) {
    if targets > LISTED_TARGETS {
        let row = |row: &StudyRow| {
            row.summary
                .map(|summary| cells![row.n, summary.mean_text(), summary.proved_text()])
        };
        page.table(
            "n|mean distance|proved",
            study.results.iter().filter_map(row),
        );
        return page.say("`format=csv` gives each target's distances.");
    }
    let has_controls = study
        .results
        .iter()
        .flat_map(|row| &row.samples)
        .any(|sample| sample.p_value.is_some());
    let header = format!(
        "<target|n|distance|<proved{}",
        if has_controls {
            "|random mean|p|<easier than chance"
        } else {
            ""
        }
    );
    let rows = (0..targets).flat_map(|place| {
        study
            .results
            .iter()
            .filter_map(move |row| Some((row, row.samples.get(place)?)))
    });
    page.table(
        &header,
        rows.map(|(row, sample)| {
            let proved = if sample.lower == sample.upper {
                "yes"
            } else {
                "no"
            };
            [
                cells![
                    name(sample),
                    row.n,
                    bracket(sample.lower, sample.upper),
                    proved
                ],
                standing(sample, row),
            ]
            .concat()
        }),
    );
    if has_controls {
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
}

fn network(page: &mut Page, study: &Study, n: usize, sample: &Sample) {
    let unit = |unit: &SignumUnit| {
        let terms = unit
            .v
            .iter()
            .enumerate()
            .filter(|(_, v)| **v != Rational::default());
        let sum = terms
            .map(|(axis, v)| format!("{v}·{}", study.domain.column(axis)))
            .chain([unit.b.to_string()])
            .join(" + ");
        format!("{} × sgn({})", unit.w, sum.replace("+ -", "- "))
    };
    if sample.network.units.len() <= 8 && study.domain.d <= 16 {
        page.say(format!(
            "The network for n = {n} is the sign of the sum of:"
        ));
        page.list(sample.network.units.iter().map(unit));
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

pub fn write(page: &mut Page, study: &Study) {
    let targets = study.targets();
    let labels = match &study.settings.targets {
        TargetSource::Label { labels, .. } => {
            let negative = labels.negative.as_ref().map_or(String::new(), |value| {
                format!(" and {} is −1", quoted(value))
            });
            format!(
                "in column {}, {} is +1{negative} (`positive` changes that)",
                quoted(&labels.column),
                quoted(&labels.positive)
            )
        }
        _ => plural(targets, "given target"),
    };
    page.say(format!("{}: {labels}", describe(&study.domain)));
    distances(page, study, targets);
    match study.until.as_ref().zip(study.settings.until) {
        Some((least, errors)) if targets <= LISTED_TARGETS => {
            let header = format!("<target|least n for at most {}", plural(errors, "error"));
            page.table(
                &header,
                least
                    .samples
                    .iter()
                    .map(|sample| cells![name(sample), bracket(sample.lower, sample.upper)]),
            );
        }
        _ => write_until(page, study),
    }
    if let Some((n, [sample])) = study.results.last().map(|row| (row.n, &row.samples[..])) {
        network(page, study, n, sample);
    }
    write_advice(page, study);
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
            rows.push(flat_row(&[study.domain.cells(), own]));
        }
    }
    rows.extend(until_row(study));
    rows
}

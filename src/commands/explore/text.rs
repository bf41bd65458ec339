//! The main command's table, and what it means.

use super::scaling::write_scaling;
use super::verdicts::{write_series_verdict, write_verdicts};
use crate::commands::shared::{SizeSource, carried_over};
use crate::commands::study::{
    Study, StudyRow, Varied, until_row, write_advice, write_depth, write_until,
};
use crate::render::{Page, bracket, cells, flat_row, percent, plural, size, units};
use itertools::Itertools;
use serde_json::{Value, json};

fn risk(study: &Study) -> String {
    percent(1.0 - study.settings.level.confidence)
}

/// One table for all the studies. A series leaves out the sizes, to make room for what varies.
fn table(page: &mut Page, studies: &[&Study]) {
    let (varied, has_sizes) = (Varied::among(studies), studies.len() == 1);
    let row = |study: &Study, row: &StudyRow| {
        let (summary, floor) = (row.summary?, row.floor?);
        let mut cells = varied.cells(study);
        cells.push(row.n.to_string());
        if has_sizes {
            let at_most = if row.k.source == SizeSource::Exact {
                ""
            } else {
                "≤ "
            };
            cells.push(format!(
                "{at_most}{}",
                size(row.k.card.as_ref(), row.k.log2, 12)
            ));
        }
        cells.extend(cells![
            summary.mean_text(),
            summary.error_text(),
            summary.proved_text(),
            bracket(summary.quantile_lower, summary.quantile_upper),
            summary.interval_text(),
            floor.theorem_3_3,
            floor.corollary_6_2,
            floor.counting,
        ]);
        Some(cells)
    };
    let (sizes, mean) = if has_sizes {
        ("card S_n|", "mean distance")
    } else {
        ("", "mean")
    };
    let risk = risk(studies[0]);
    let header = format!(
        "{}n|{sizes}{mean}|s.e.|proved|{risk} quantile|interval|Thm 3.3|Cor 6.2|counting",
        varied.header()
    );
    let rows = studies
        .iter()
        .flat_map(|study| study.results.iter().filter_map(|own| row(study, own)));
    page.table(&header, rows);
}

/// What the table's columns are. `k` says what the floors rest on.
fn legend(page: &mut Page, studies: &[&Study], k: &str) {
    let classes = studies.iter().map(|study| study.settings.readout).unique();
    page.say(format!(
        "Distances count wrong points; a..b is a proven lower end and an achieved upper end. s.e. is the \
         mean's standard error, and the interval is the quantile's, at 95%. The last three columns are floors: \
         each promises that the {} quantile is at least that. Theorem 3.3's k is {k}.{}",
        risk(studies[0]),
        classes.filter_map(carried_over).map(|words| format!(" {words}")).join("")
    ));
}

fn sources_of_k(study: &Study) -> String {
    let source = |(source, name): (SizeSource, &str)| {
        let rows = study.results.iter().filter(|row| row.k.source == source);
        let ns = rows.map(|row| row.n).collect_vec();
        (!ns.is_empty()).then(|| format!("{name} for {}", units(ns)))
    };
    let sources = [
        (SizeSource::Exact, "the exact card S_n"),
        (SizeSource::Counting, "the counting bound R"),
    ];
    sources.into_iter().filter_map(source).join(" and ")
}

fn contrast(page: &mut Page, study: &Study) {
    let Some(contrast) = &study.contrast else {
        return;
    };
    let check = if contrast.built {
        "built for every target, with no error in exact arithmetic"
    } else {
        "not built at this m"
    };
    let shallow = study.results.last().map_or(String::new(), |row| {
        format!(
            " The shallow network at n = {} has {} parameters.",
            row.n,
            row.n.saturating_mul(study.domain.d.saturating_add(2))
        )
    });
    let crossover = contrast.crossover.map_or(String::new(), |m| {
        format!(
            " From m = {m} at the latest it has fewer units than 95% of targets need of a shallow signum network. It saves no parameters."
        )
    });
    page.say(format!(
        "Two ReLU layers fit any target here with {} units and {} parameters (Lemma 2.2; {check}).{shallow} That construction \
         changes the activation too.{crossover}",
        contrast.size.units, contrast.size.parameters
    ));
}

pub fn write(page: &mut Page, study: &Study) {
    let targets = plural(study.targets(), "random target");
    page.say(format!(
        "{}: {targets}, seed {}",
        study.subject_words(),
        study.settings.seed
    ));
    if study.targets() > 0 && !study.results.is_empty() {
        table(page, &[study]);
        legend(page, &[study], &sources_of_k(study));
        write_verdicts(page, study);
    }
    write_until(page, &[study]);
    contrast(page, study);
    write_advice(page, &[study]);
}

pub fn write_series(page: &mut Page, studies: &[&Study]) {
    let first = studies[0];
    let counts = studies.iter().map(|study| study.targets()).minmax();
    let (fewest, most) = counts.into_option().unwrap_or_default();
    let (_, shared) = Varied::among(studies).others(first);
    let targets = format!(
        "{} random targets each, seed {}",
        bracket(fewest, most),
        first.settings.seed
    );
    page.say(
        [shared, targets]
            .iter()
            .filter(|part| !part.is_empty())
            .join(": "),
    );
    if most > 0 && !first.results.is_empty() {
        table(page, studies);
        legend(
            page,
            studies,
            "the exact card S_n where that is cheap to count, and the counting bound R elsewhere",
        );
        write_series_verdict(page, studies);
        write_scaling(page, studies);
        write_depth(page, studies);
    }
    write_until(page, studies);
    write_advice(page, studies);
}

pub fn rows(study: &Study) -> Vec<Value> {
    let row = |row: &StudyRow| {
        let size = json!({"n": row.n, "k": row.k});
        flat_row(&[
            study.cells(),
            size,
            json!(row.summary),
            json!({"floor": row.floor}),
        ])
    };
    study
        .results
        .iter()
        .map(row)
        .chain(until_row(study))
        .collect()
}

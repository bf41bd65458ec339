//! The main command's page: its answer first, and behind that the numbers and the verdicts.

use super::answer::{sources_of_k, write_answer};
use super::scaling::write_scaling;
use super::verdicts::{write_series_verdict, write_verdicts};
use crate::commands::shared::{SizeSource, carried_over};
use crate::commands::study::{
    Comparison, Ratio, Study, StudyRow, Varied, until_row, write_advice, write_depth,
    write_opening, write_until,
};
use crate::render::{Page, bracket, cells, flat_row, percent, plural, size};
use itertools::Itertools;
use serde_json::{Value, json};

/// A table with a line for each row. `titles` and `cells` are what follows its n.
fn table(
    page: &mut Page,
    studies: &[&Study],
    titles: &str,
    cells: impl Fn(&Comparison) -> Vec<String>,
) {
    let varied = Varied::among(studies);
    let rows = studies.iter().flat_map(|study| study.comparisons());
    let line = |one: Comparison| [varied.cells(one.study), cells![one.row.n], cells(&one)].concat();
    page.table(&format!("{}n|{titles}", varied.header()), rows.map(line));
}

fn write_numbers(page: &mut Page, studies: &[&Study]) {
    let risk = percent(1.0 - studies[0].settings.level.confidence);
    page.say(format!(
        "These distances count wrong points. s.e. is the mean's standard error. The interval is that of the {risk} \
         quantile, at 95% confidence, from the samples alone."
    ));
    let titles = format!("card S_n|mean distance|s.e.|proved|{risk} quantile|interval");
    table(
        page,
        studies,
        &titles,
        |Comparison { row, summary, .. }| {
            let at_most = if row.k.source == SizeSource::Exact {
                ""
            } else {
                "≤ "
            };
            cells![
                format!("{at_most}{}", size(row.k.card.as_ref(), row.k.log2, 12)),
                summary.mean_text(),
                summary.error_text(),
                summary.proved_text(),
                bracket(summary.quantile_lower, summary.quantile_upper),
                summary.interval_text(),
            ]
        },
    );
    let classes = studies.iter().map(|study| study.settings.readout).unique();
    page.say(format!(
        "The looseness of each bound: the gain over a coin, m/2 − D, that the bound leaves possible, as a multiple of \
         the true gain. A tight bound has 1, and one that promises nothing a dash. Theorem 3.3's k is {}.{}",
        sources_of_k(studies),
        classes.filter_map(carried_over).map(|words| format!(" {words}")).join("")
    ));
    table(page, studies, "enclosure|counting|Thm 3.3|Cor 6.2", |one| {
        let loose = one.looseness;
        let ratios = [loose.counting, loose.theorem_3_3, loose.corollary_6_2];
        [cells![one.enclosure.text()], ratios.map(Ratio::text).into()].concat()
    });
}

fn write_contrast(page: &mut Page, study: &Study) {
    let Some(contrast) = &study.contrast else {
        return;
    };
    let check = if contrast.built {
        "were built for every labelling, and made no error in exact arithmetic"
    } else {
        "were not built at this m"
    };
    let shallow = study.results.last().map_or(String::new(), |row| {
        let parameters = row.n.saturating_mul(study.domain.d.saturating_add(2));
        format!(
            " The shallow network at n = {} has {parameters} parameters.",
            row.n
        )
    });
    let crossover = contrast.crossover.map_or(String::new(), |m| {
        format!(" From m = {m} at the latest they have fewer units than 95% of labellings need of a shallow signum network.")
    });
    page.say(format!(
        "The two ReLU layers are Lemma 2.2 of Shen, Yang and Zhang, and {check}. They change the activation as well as \
         the depth, and save no parameters.{shallow}{crossover}"
    ));
}

pub fn write(page: &mut Page, studies: &[&Study]) {
    let counts = studies.iter().map(|study| study.targets()).minmax();
    let labellings = match counts.into_option().unwrap_or_default() {
        (fewest, most) if fewest < most => format!("{fewest} to {most} random labellings"),
        (count, _) => plural(count, "random labelling"),
    };
    let each = if studies.len() > 1 { " each" } else { "" };
    write_opening(
        page,
        studies,
        &format!("{labellings}{each} (seed {})", studies[0].settings.seed),
    );
    let has_rows = studies
        .iter()
        .any(|study| study.comparisons().next().is_some());
    if has_rows {
        write_answer(page, studies);
        write_scaling(page, studies);
        write_depth(page, studies);
    }
    write_until(page, studies);
    write_advice(page, studies);
    page.details(|page| {
        if has_rows {
            write_numbers(page, studies);
            match studies {
                [only] => write_verdicts(page, only),
                _ => write_series_verdict(page, studies),
            }
        }
        if let [only] = studies {
            write_contrast(page, only);
        }
    });
}

pub fn rows(study: &Study) -> Vec<Value> {
    let row = |row: &StudyRow| {
        let size = json!({"n": row.n, "k": row.k});
        flat_row(&[
            study.cells(),
            size,
            json!(row.summary),
            json!({"floor": row.floor, "enclosure": row.enclosure, "looseness": row.looseness}),
        ])
    };
    study
        .results
        .iter()
        .map(row)
        .chain(until_row(study))
        .collect()
}

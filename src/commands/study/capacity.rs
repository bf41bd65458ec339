//! The least n that makes few enough errors, beside what the theory says of it.

use super::result::Study;
use super::series::{Varied, growing};
use super::summary::Summary;
use crate::commands::shared::{COROLLARY, COUNTING, POINTS, THEOREM};
use crate::relu::Size;
use crate::render::{BLACK, Figure, GREY, Line, Marker, PURPLE, Page, Spacing, Style};
use crate::render::{cells, flat_row, percent, plural};
use crate::theory::{UnitRanges, units_needed_within};
use itertools::Itertools;
use serde::Serialize;
use serde_json::{Value, json};

/// What is known of the least n for a random target without a search.
#[derive(Clone, Copy, Serialize)]
struct Landmarks {
    /// By the counting bound, a share `confidence` of all targets needs at least this many units.
    counting: usize,
    /// Corollary 6.2 says something only below this n.
    equation_8: Option<f64>,
    /// This many units fit any target.
    theorem_4_1: usize,
    /// The units of the two ReLU layers that fit any target.
    relu: usize,
}

impl Landmarks {
    fn of(study: &Study, errors: usize) -> Option<Self> {
        let (d, m) = (study.domain.d, study.domain.m);
        let (level, readout) = (study.settings.level, study.settings.readout);
        study.settings.is_random().then(|| Self {
            counting: units_needed_within(errors as u64, d as u64, m as u64, readout, level)
                as usize,
            equation_8: (m > 1).then(|| UnitRanges::equation_8(d as u64, m as u64, level.lambda)),
            theorem_4_1: m,
            relu: Size::of_two_layers(d, m).units,
        })
    }
}

fn measured(study: &Study) -> Option<(usize, Summary)> {
    study.settings.until.zip(study.until.as_ref()?.summary)
}

/// One row for each study that has sought the least n.
pub fn write_until(page: &mut Page, studies: &[&Study]) {
    let varied = Varied::among(studies);
    let row = |study: &&Study| {
        let (errors, summary) = measured(study)?;
        let mut row = varied.cells(study);
        row.extend(cells![
            errors,
            summary.mean_text(),
            summary.error_text(),
            summary.proved_text()
        ]);
        if let Some(known) = Landmarks::of(study, errors) {
            let equation_8 = known.equation_8.map_or("-".into(), |n| format!("{n:.2}"));
            row.extend(cells![
                known.counting,
                equation_8,
                known.theorem_4_1,
                known.relu
            ]);
        }
        Some(row)
    };
    let rows = studies.iter().filter_map(row).collect_vec();
    if rows.is_empty() {
        return;
    }
    let settings = &studies[0].settings;
    let theory = if settings.is_random() {
        "|counting|Eq. 8|Thm 4.1|ReLU"
    } else {
        ""
    };
    let header = format!("{}errors|mean least n|s.e.|proved{theory}", varied.header());
    page.say("The least n is the fewest units that make at most so many errors.");
    page.table(&header, rows);
    if settings.is_random() {
        let lambda = settings.level.lambda;
        page.say(format!(
            "By counting, {} of all labellings need at least the n shown. Eq. 8 is read at λ = {lambda}, which allows \
             {} of errors; above its n, Corollary 6.2 promises nothing. Theorem 4.1's units, or those of two ReLU layers, fit any labelling.",
            percent(settings.level.confidence),
            percent((1.0 - lambda) / 2.0)
        ));
    }
}

/// The row of `summary.csv` for `until`.
pub fn until_row(study: &Study) -> Option<Value> {
    let (errors, summary) = measured(study)?;
    let until =
        json!({"until": errors, "units": summary, "units_by": Landmarks::of(study, errors)});
    Some(flat_row(&[study.cells(), until]))
}

/// The least n against m, on domains that differ only in `varied`.
fn capacity(varied: Varied, studies: &[&Study]) -> Figure {
    let rows = studies.iter().filter_map(|study| {
        let (errors, summary) = measured(study)?;
        Some((study.domain.m as f64, summary, Landmarks::of(study, errors)))
    });
    let rows = rows.collect_vec();
    let known = |pick: fn(Landmarks) -> Option<f64>| {
        rows.iter()
            .filter_map(move |&(m, _, known)| Some((m, pick(known?)?)))
    };
    let (first, settings) = (studies[0], &studies[0].settings);
    let allowed = match settings.until_percent {
        Some(share) => format!("{share}% of errors"),
        None => plural(settings.until.unwrap_or(0), "error"),
    };
    let (name, words) = varied.others(first);
    let title = format!("The fewest units that make at most {allowed}: {words}");
    let confidence = percent(settings.level.confidence);
    Figure::new(
        format!("capacity-{name}"),
        title,
        POINTS,
        ("units n", Spacing::Log10),
    )
    .curve(
        "Theorem 4.1: enough",
        THEOREM,
        known(|known| Some(known.theorem_4_1 as f64)),
    )
    .curve(
        "two ReLU layers: enough",
        Style(PURPLE, Line::Solid, Marker::Cross),
        known(|known| Some(known.relu as f64)),
    )
    .curve(
        format!("counting: {confidence} need"),
        COUNTING,
        known(|known| Some(known.counting as f64)),
    )
    .curve(
        format!("Eq. 8 at λ = {}", settings.level.lambda),
        COROLLARY,
        known(|known| known.equation_8),
    )
    .curve(
        "± 2 standard errors",
        Style(GREY, Line::None, Marker::Band),
        rows.iter()
            .map(|(m, summary, _)| summary.error_bar(*m, 1.0)),
    )
    .curve(
        "measured mean",
        Style(BLACK, Line::Heavy, Marker::Disc),
        rows.iter().map(|(m, summary, _)| summary.mean_bar(*m, 1.0)),
    )
    .labelled_directly()
    .caption(format!(
        "This λ allows {} of errors. Above Eq. 8's n, Corollary 6.2 promises nothing.",
        percent((1.0 - settings.level.lambda) / 2.0)
    ))
    .explaining_bars()
}

pub fn capacity_figures(studies: &[&Study]) -> Vec<Figure> {
    let families = growing(studies).into_iter();
    families
        .map(|(varied, family)| capacity(varied, &family))
        .collect()
}

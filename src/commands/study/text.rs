//! What the pages and tables of `explore` and `fit` both end with.

use super::result::Study;
use crate::commands::shared::Shard;
use crate::render::{Page, flat_row, plural, units};
use itertools::Itertools;
use serde_json::{Value, json};

pub fn write_advice(page: &mut Page, study: &Study) {
    let open = study.results.iter().filter(|row| {
        row.summary
            .is_some_and(|summary| summary.proved < summary.samples)
    });
    let provable = open.map(|row| row.n).collect_vec();
    let mut sentences = Vec::new();
    if !provable.is_empty() {
        let effort = study.settings.effort.scale(10.0);
        sentences.push(format!(
            "To narrow {}, give `effort={effort}`; `exact` searches until a bracket closes.",
            units(provable)
        ));
    }
    sentences.extend(study.settings.shard.map(Shard::advice));
    if !sentences.is_empty() {
        page.say(sentences.join(" "));
    }
}

pub fn write_until(page: &mut Page, study: &Study) {
    let summary = study.until.as_ref().and_then(|until| until.summary);
    if let Some((errors, summary)) = study.settings.until.zip(summary) {
        page.say(format!(
            "The least n that makes at most {} is {} on average, and is proved for {} of the targets.",
            plural(errors, "error"),
            summary.mean_text(),
            summary.proved_text()
        ));
    }
}

/// The row of `summary.csv` for `until`.
pub fn until_row(study: &Study) -> Option<Value> {
    let until = json!({"until": study.settings.until, "units": study.until.as_ref()?.summary});
    Some(flat_row(&[study.domain.cells(), until]))
}

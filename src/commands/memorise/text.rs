//! The table of the memorisers.

use super::result::{Checked, MemoriseResult};
use crate::render::{Page, cells, flat_row};
use itertools::Itertools;
use serde_json::{Value, json};

pub fn write(page: &mut Page, result: &MemoriseResult) {
    let row = |index: usize, lemma: &str, one: &Checked| {
        let holds = if one.holds_in_f64 { "yes" } else { "NO" };
        let margin = one
            .margin_in_f64
            .map_or("overflow".into(), |margin| format!("{margin:.6}"));
        cells![
            index,
            lemma,
            one.size.widths.iter().join(", "),
            one.size.units,
            one.size.parameters,
            one.errors,
            one.margin,
            holds,
            margin
        ]
    };
    page.say(format!(
        "ReLU networks that fit each labelling of {}:",
        result.domain.in_words()
    ));
    if let Some(words) = result.domain.coordinates_in_words() {
        page.say(words);
    }
    if result.results.is_empty() {
        return;
    }
    page.table(
        "target|<network|widths|units|parameters|errors|margin|holds in f64|f64 margin",
        result.results.iter().flat_map(|one| {
            [
                row(one.index, "Lemma 2.2", &one.deep),
                row(one.index, "Lemma 2.1", &one.control),
            ]
        }),
    );
    page.say("Lemma 2.2 of Shen, Yang and Zhang has two hidden layers, and their Lemma 2.1 has one. The errors and the margin, \
 which is the least of output × label, are exact. `out` exports each network as JSON and as safetensors.");
}

pub fn rows(result: &MemoriseResult) -> Vec<Value> {
    let mut rows = Vec::new();
    for row in &result.results {
        for one in [&row.deep, &row.control] {
            let checks = json!({
                "errors": one.errors,
                "holds_in_f64": one.holds_in_f64,
                "margin_in_f64": one.margin_in_f64,
            });
            rows.push(flat_row(&[
                json!({"index": row.index}),
                json!(one.size),
                checks,
            ]));
        }
    }
    rows
}

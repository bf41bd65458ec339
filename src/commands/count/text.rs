//! The sizes of S_n.

use super::result::{CountResult, CountRow};
use crate::commands::shared::carried_over;
use crate::render::{Page, bits, bits_if_any, cells, size};
use itertools::Itertools;

fn row(row: &CountRow) -> Vec<String> {
    let card = match (row.log2, row.estimate, &row.partial) {
        (Some(log2), ..) => size(row.card.as_ref(), log2, 24),
        (_, Some(estimate), _) => {
            format!(
                "estimate 2^{:.2} ({:.2}..{:.2})",
                estimate.log2, estimate.low, estimate.high
            )
        }
        (.., Some(partial)) => format!(
            "{} in {}/{} parts",
            partial.members, partial.parts_done, partial.parts
        ),
        _ => String::new(),
    };
    let mark = if row.estimate.is_some() { "≈" } else { "" };
    let known =
        |value: Option<f64>| value.map_or(String::new(), |value| format!("{mark}{}", bits(value)));
    cells![
        row.n,
        card,
        known(row.bits()),
        bits(row.bounds.counting),
        bits_if_any(row.bounds.theorem_5_1),
        bits_if_any(row.bounds.corollary_5_3),
        known(
            row.bounds
                .theorem_5_1
                .zip(row.bits())
                .map(|(bound, bits)| bound - bits)
        ),
        row.floor
            .or(row.estimated_floor)
            .map_or(String::new(), |floor| format!("{mark}{}", floor.counting)),
    ]
}

fn table(page: &mut Page, count: &CountResult) {
    page.say(count.describe());
    if let Some(words) = count.domain.coordinates_in_words() {
        page.say(words);
    }
    page.table(
        "n|card S_n|bits|R|Thm 5.1|Cor 5.3|overshoot|floor",
        count.results.iter().map(row),
    );
    page.list(count.results.iter().filter_map(|row| {
        let counts = row.histogram.as_ref()?.iter().join(", ");
        let radius = row.covering_radius?;
        let hardest = row.hardest.as_ref()?;
        Some(format!(
            "n = {}: the targets at distance 0, 1, … number {counts}. The covering radius is {radius}, at {hardest}.",
            row.n
        ))
    }));
}

/// A table for each result, and the notes once.
pub fn write(page: &mut Page, counts: &[&CountResult]) {
    let Some(CountResult { settings, .. }) = counts.first() else {
        return;
    };
    for count in counts {
        table(page, count);
    }
    page.say(
        "The bounds are in bits, and the overshoot is that of Theorem 5.1. At least 95% of targets are as far from S_n as the \
         floor, by the counting bound with this size.",
    );
    let classes = counts.iter().map(|count| count.settings.readout).unique();
    for note in classes.filter_map(carried_over) {
        page.say(note);
    }
    if settings.estimate {
        page.say(
            "Estimates have 95% intervals. They prove nothing, and nor do the floors marked ≈.",
        );
    }
    if let Some(shard) = settings.shard {
        page.say(shard.advice());
    }
}

//! The gap as two tables: in errors, and in bits.

use super::result::GapResult;
use super::split::GapRow;
use crate::commands::study::write_opening;
use crate::render::{Page, bits, bracket, cells, plural, units};
use itertools::Itertools;

const CAUSES: [&str; 3] = [
    "The estimate of the tail",
    "Overcounting the networks",
    "The union bound itself",
];

fn mark(row: &GapRow) -> &'static str {
    if row.estimated { "≈" } else { "" }
}

fn floors(row: &GapRow) -> Vec<String> {
    let floor = row.floor;
    cells![
        row.n,
        floor.theorem_3_3,
        floor.exact_tail,
        format!("{}{}", mark(row), floor.true_size),
        bracket(floor.quantile_lower, floor.quantile_upper),
    ]
}

fn losses(row: &GapRow) -> Vec<String> {
    cells![
        row.n,
        bits(row.tail),
        format!("{}{}", mark(row), bits(row.size.bits)),
        format!("≈{}", bits(row.union.bits)),
        format!("{}{}", mark(row), bits(row.log2)),
    ]
}

/// Which cause loses the most bits at each n.
fn largest_losses(gap: &GapResult) -> String {
    let largest = |row: &GapRow| {
        let losses = [row.tail, row.size.bits, row.union.bits];
        losses.into_iter().position_max_by(f64::total_cmp)
    };
    let sentence = |(place, cause): (usize, &str)| {
        let rows = gap.results.iter().filter(|row| largest(row) == Some(place));
        let ns = rows.map(|row| row.n).collect_vec();
        (!ns.is_empty()).then(|| format!("{cause} costs the most for {}. ", units(ns)))
    };
    CAUSES
        .into_iter()
        .enumerate()
        .filter_map(sentence)
        .collect()
}

pub fn write(page: &mut Page, gap: &GapResult) {
    write_opening(
        page,
        &[&gap.study],
        &plural(gap.study.targets(), "random labelling"),
    );
    if gap.results.is_empty() {
        return;
    }
    page.table_either_way(
        "errors promised for 95%, at n =|by Theorem 3.3 with k = R|with the exact tail|and with the true k|measured",
        "n|Thm 3.3, k = R|exact tail|and true k|measured",
        gap.results.iter().map(floors),
    );
    page.table_either_way(
        "bits lost, at n =|to the estimate of the tail|to overcounting, R for k|to the union bound|(log₂ of the true k)",
        "n|bits lost to the tail|to overcounting|to the union bound|log₂ true k",
        gap.results.iter().map(losses),
    );
    page.say(format!(
        "{}k counts the functions that n units compute, and R is the counting bound on it. What is marked ≈ rests on an \
         estimate, and proves nothing.",
        largest_losses(gap)
    ));
    page.details(|page| {
        page.say(
            "The three losses add up to log₂ of the factor by which the theorem overstates the share of labellings within \
             the measured 5% quantile.",
        );
    });
}

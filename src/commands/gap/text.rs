//! The gap as one table.

use super::result::GapResult;
use super::split::GapRow;
use crate::render::{Page, bits, bracket, cells, plural};

fn row(row: &GapRow) -> Vec<String> {
    let (mark, floor) = (if row.estimated { "≈" } else { "" }, row.floor);
    cells![
        row.n,
        format!("{mark}{}", bits(row.log2)),
        floor.theorem_3_3,
        floor.exact_tail,
        format!("{mark}{}", floor.true_size),
        bracket(floor.quantile_lower, floor.quantile_upper),
        bits(row.tail),
        format!("{mark}{}", bits(row.size.bits)),
        format!("≈{}", bits(row.union.bits)),
    ]
}

pub fn write(page: &mut Page, gap: &GapResult) {
    page.say(format!(
        "{}, {}",
        gap.describe(),
        plural(gap.study.targets(), "random target")
    ));
    page.table(
        "n|log₂ card S_n|Thm 3.3|exact tail|true size|5% quantile|tail|k|union",
        gap.results.iter().map(row),
    );
    page.say(
        "The middle four are in wrong points: the floor of Theorem 3.3 with k = R, then with the exact tail, then with the \
         true size as k too, and the samples' quantile.",
    );
    page.say(
        "The last three are in bits, and add up to how far the theorem overstates the share of targets within that quantile. \
         They are lost to the estimate of the tail, to a k that is too large, and to the union bound itself.",
    );
    page.say("What is marked ≈ rests on an estimate, and proves nothing.");
}

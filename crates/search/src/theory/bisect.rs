//! Where a condition on whole numbers changes.

use crate::limits;

/// The last of `1..=most` at which `holds`, which must be true at first and false afterwards; or 0.
pub fn last_true(most: u64, holds: impl Fn(u64) -> bool) -> u64 {
    let (mut low, mut high) = (0, most.saturating_add(1));
    while low + 1 < high {
        let middle = low.midpoint(high);
        *(if holds(middle) { &mut low } else { &mut high }) = middle;
    }
    low
}

/// The m ≥ 2 from which `holds` stays true. It is sought from 2^53 down, since several formulas
/// also hold at the very smallest m, and confirmed on the next `flicker` values.
pub fn last_crossing(flicker: u64, holds: impl Fn(u64) -> bool) -> Option<u64> {
    if !holds(limits::INTEGER) {
        return None;
    }
    let failing = (1..53)
        .rev()
        .map(|power| 1 << power)
        .find(|&m| !holds(m))
        .unwrap_or(1);
    let last = failing + last_true(failing - 1, |step| !holds(failing + step));
    Some(
        (last + 1..(last + 1 + flicker).min(limits::INTEGER))
            .rfind(|&m| !holds(m))
            .unwrap_or(last)
            + 1,
    )
}

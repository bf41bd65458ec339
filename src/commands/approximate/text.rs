//! The table of the approximations.

use super::result::{ApproximateResult, Approximation};
use crate::render::{Page, cells, short};
use itertools::Itertools;

pub fn write(page: &mut Page, result: &ApproximateResult) {
    let (settings, holder) = (&result.settings, result.settings.holder);
    page.say(format!(
        "The networks of Shen, Yang and Zhang's Theorem 3.1 for {} on [0, 1]^{}, with ν = {}, α = {}:",
        settings.function, settings.d, holder.nu, holder.alpha
    ));
    let row = |row: &Approximation| {
        let bound = row
            .bound
            .map_or("none".into(), |bound| format!("{bound:.2e}"));
        cells![
            row.n,
            row.size.widths.iter().join(", "),
            format!("{:.2e}", row.errors.l1_error),
            bound
        ]
    };
    page.table(
        "N|widths of the layers|L¹ error|bound",
        result.results.iter().map(row),
    );
    let over = result
        .results
        .iter()
        .filter(|row| row.bound.is_some_and(|bound| row.errors.l1_error > bound))
        .map(|row| row.n)
        .join(", ");
    let premise = if result.results.iter().any(|row| row.bound.is_none()) {
        let ratio = short(result.steepest_ratio);
        format!(
            "The function breaks the given ν and α: two samples need ν ≥ {ratio}, so Theorem 3.1 gives no bound. Raise `nu` or lower `alpha`."
        )
    } else if over.is_empty() {
        "Every error is within Theorem 3.1's bound. The errors are measured at seeded points, not proved.".into()
    } else {
        format!(
            "The measured error is ABOVE the bound at N = {over}: the function may break ν and α between the samples, or rounding may dominate."
        )
    };
    let rate = -2.0 * holder.alpha / settings.d as f64;
    page.say(
        premise
            + &result.slope.map_or(String::new(), |slope| {
                format!(" The fitted slope is {slope:.2}, beside the theorem's {rate:.2}.")
            }),
    );
    page.details(|page| write_strips(page, result));
}

fn write_strips(page: &mut Page, result: &ApproximateResult) {
    page.say(
        "The network ignores narrow strips between its cells, and the L¹ error includes them. The drift is how far \
         evaluation in 64-bit floats is from the exact one.",
    );
    let row = |Approximation { n, errors, .. }: &Approximation| {
        let errors = [
            errors.l1_error_on_strips,
            errors.sup_error,
            errors.float_drift,
        ];
        [cells![n], errors.map(|error| format!("{error:.2e}")).into()].concat()
    };
    page.table(
        "N|L¹ error on the strips|sup error outside them|drift",
        result.results.iter().map(row),
    );
}

//! The table of the approximations.

use super::result::ApproximateResult;
use crate::render::{Page, cells, short};
use itertools::Itertools;

pub fn write(page: &mut Page, result: &ApproximateResult) {
    let (settings, holder) = (&result.settings, result.settings.holder);
    page.say(format!(
        "The networks of Shen, Yang and Zhang's Theorem 3.1 for {} on [0, 1]^{}, with ν = {}, α = {}:",
        settings.function, settings.d, holder.nu, holder.alpha
    ));
    page.table(
        "N|widths|L¹ error|of it on strips|bound|sup outside strips|f64 drift",
        result.results.iter().map(|row| {
            let [l1, strips, sup, drift] = [
                row.errors.l1_error,
                row.errors.l1_error_on_strips,
                row.errors.sup_error,
                row.errors.float_drift,
            ]
            .map(|error| format!("{error:.2e}"));
            cells![
                row.n,
                row.size.widths.iter().join(", "),
                l1,
                strips,
                row.bound
                    .map_or("none".into(), |bound| format!("{bound:.2e}")),
                sup,
                drift
            ]
        }),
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
    page.details(|page| {
        page.say(
            "The network ignores narrow strips between its cells, and the L¹ error includes them. The drift is how far \
             rounding to 64-bit floats moves its values.",
        );
    });
}

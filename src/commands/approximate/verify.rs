//! `verify` for the approximations.

use super::result::{ApproximateResult, Approximation};
use super::run::{bound, slope};
use crate::commands::shared::{Verifier, agree, fail};
use crate::error::Result;
use crate::relu::{Approximant, Formula, steepest_ratio};
use itertools::Itertools;

pub fn verify(result: &ApproximateResult, verifier: &mut Verifier) -> Result<()> {
    let settings = result.settings.checked()?;
    let ns = result.results.iter().map(|row| row.n).collect_vec();
    if !settings.n.starts_with(&ns) || (result.head.complete && ns != settings.n) {
        fail!("the rows are not those that the settings ask for");
    }
    let formula = Formula::parse(&settings.function, settings.d)?;
    let function = formula.within(verifier.context);
    let steepest = steepest_ratio(&function, settings.d, settings.holder.alpha)?;
    agree("steepest_ratio", &result.steepest_ratio, &steepest)?;
    for row in &result.results {
        let built = Approximant::new(&function, settings.d, row.n, verifier.context)?;
        let stored = Approximant {
            network: row.network.clone(),
            ..built
        };
        let found = Approximation::measure(
            stored,
            row.n,
            bound(&settings, steepest, row.n),
            &formula,
            verifier.context,
        )?;
        agree(&format!("N = {}: the row", row.n), row, &found)?;
    }
    agree("slope", &result.slope, &slope(&result.results))?;
    verifier.networks(ns.len());
    verifier.trusted(
        ns.len(),
        "sets of errors between the seeded points at which they were measured",
    );
    Ok(())
}

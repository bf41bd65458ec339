//! `verify` for `linear`.

use super::result::{LinearFloors, LinearResult, LinearSample, LinearSummary};
use crate::commands::shared::{Verifier, agree, at_most, fail};
use crate::commands::study::{StudyPlan, Within, check_lower_ends, check_sample};
use crate::control::Effort;
use crate::distance::Solver;
use crate::domain::{Domain, Target};
use crate::error::Result;
use crate::linear::{LinearReason, LinearSolver, lower_end_without_search, squared_distance};
use crate::network::Readout;

/// Evaluates a sample's networks. A lower end that needs no search must follow from `signum`.
fn check(domain: &Domain, n: usize, sample: &LinearSample, target: &Target) -> Result<()> {
    check_sample(
        &sample.signum,
        domain,
        target,
        Readout::Plain,
        Within::Units(n),
    )?;
    let (network, lower, upper) = (&sample.network, &sample.lower, &sample.upper);
    if network.units.len() > n || !network.readout().is_plain() {
        fail!("the network is not a sum of at most {n} units");
    }
    let distance = squared_distance(network, domain, target)?;
    if distance != *upper || lower > upper {
        fail!("the network's squared distance is {distance}, and the bracket is {lower}..{upper}");
    }
    match sample.reason {
        LinearReason::Search => Ok(()),
        _ => at_most(
            "the lower end",
            lower,
            &lower_end_without_search(domain, target, n, sample.signum.lower).0,
        ),
    }
}

/// Tries every set of units again, with no limit on the work: it is known to end.
fn search_again(linear: &LinearResult, plan: &StudyPlan, verifier: &Verifier) -> Result<()> {
    let (domain, context) = (&plan.input.domain, verifier.context);
    let solver =
        Solver::without_dictionary(domain, plan.most_units(), linear.settings.effort, context);
    let solver = LinearSolver::new(&solver)?;
    let check = |n: Option<usize>, sample: &LinearSample, target: &Target| {
        let Some(n) = n.filter(|_| sample.reason == LinearReason::Search) else {
            return Ok(());
        };
        let best = solver.best_of_all(target, n, Effort::EXACT)?;
        context.check()?;
        let Some(best) = best else {
            fail!("no search can prove this lower end");
        };
        at_most(
            "the lower end",
            &sample.lower,
            &squared_distance(&best, domain, target)?,
        )
    };
    linear.view().check_samples(plan, check).map(drop)
}

pub fn verify(linear: &LinearResult, verifier: &mut Verifier) -> Result<()> {
    let view = linear.view();
    let plan = view.plan()?;
    let domain = &plan.input.domain;
    let samples = view.check_samples(&plan, |n, sample, target| {
        check(domain, n.unwrap_or(0), sample, target)
    })?;
    verifier.networks(2 * samples);
    linear
        .settings
        .targets
        .verify(&plan.given, domain, verifier)?;
    for row in &linear.results {
        let summary = LinearSummary::of(&row.samples, plan.settings.level.confidence);
        agree("summary", &row.summary, &summary)?;
        let floors = |floors: Option<LinearFloors>| {
            floors.map_or([0; 3], |own| [own.direct, own.counting, own.theorem_3_3])
        };
        for (stated, shown) in floors(row.floor)
            .into_iter()
            .zip(floors(LinearFloors::of(&plan, row.n)))
        {
            at_most(&format!("n = {}: a floor", row.n), stated, shown)?;
        }
    }
    let all = linear.results.iter().flat_map(|row| &row.samples);
    let searched = all
        .filter(|sample| sample.reason == LinearReason::Search)
        .count();
    if verifier.lower {
        search_again(linear, &plan, verifier)?;
        verifier.checked(
            searched,
            "squared distances, by trying every set of units again",
        );
    } else {
        verifier.trusted(
            searched,
            "squared distances that a search proved, which `lower` repeats",
        );
    }
    let signum = view.lower_ends(&plan, Readout::Plain, 0, |sample| Some(&sample.signum))?;
    check_lower_ends(signum, verifier)
}

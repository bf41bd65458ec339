//! `verify` for an audit. A counterexample is one small case, and the tallies need the whole audit.

use super::result::{AuditResult, Counterexample, Finding};
use super::run::run;
use super::settings::Audit;
use crate::census::Histogram;
use crate::commands::shared::{Verifier, agree, fail};
use crate::control::Context;
use crate::error::{Result, quoted};

fn check_counterexample(
    finding: &Finding,
    stated: &Counterexample,
    audit: &Audit,
    context: &Context,
) -> Result<()> {
    let case = Audit {
        shapes: vec![stated.shape],
        d: vec![stated.d],
        // A statement about large domains has sizes of its own.
        m: vec![if Histogram::check_size(stated.m).is_ok() {
            stated.m
        } else {
            1
        }],
        n: vec![stated.n],
        lambda: stated.lambda.into_iter().collect(),
        statements: vec![finding.statement.clone()],
        ..*audit
    };
    let again = run(&case.checked()?, context)?;
    context.check()?;
    let Some(found) = &again.results[0].counterexample else {
        fail!("the statement holds in its counterexample");
    };
    agree("m", &stated.m, &found.m)?;
    agree("claimed", &stated.claimed, &found.claimed)?;
    agree("actual", &stated.actual, &found.actual)
}

/// The tallies can be compared only if this release reaches as many sets at the same effort.
fn tally_again(audit: &AuditResult, context: &Context) -> Result<bool> {
    let again = run(&audit.settings.checked()?, context)?;
    context.check()?;
    if again.sets != audit.sets {
        return Ok(false);
    }
    let tally = |one: &Finding| [one.cases, one.informative_cases, one.failures];
    for stated in &audit.results {
        let found = again
            .results
            .iter()
            .find(|one| one.statement == stated.statement);
        agree("the tallies", &Some(tally(stated)), &found.map(tally))
            .map_err(|error| error.about(&stated.title))?;
    }
    Ok(true)
}

pub fn verify(audit: &AuditResult, verifier: &mut Verifier) -> Result<()> {
    for finding in &audit.results {
        let is_possible = finding.failures.max(finding.informative_cases) <= finding.cases;
        if !is_possible || finding.counterexample.is_some() != (finding.failures > 0) {
            fail!(
                "{}: the tallies and the counterexample disagree",
                quoted(&finding.title)
            );
        }
        if let Some(stated) = &finding.counterexample {
            check_counterexample(finding, stated, &audit.settings, verifier.context)
                .map_err(|error| error.about(&finding.title))?;
            verifier.checked(1, "counterexamples, found again");
        }
    }
    let findings = audit.results.len();
    if !verifier.lower {
        verifier.trusted(findings, "tallies of cases, which `lower` makes again");
    } else if tally_again(audit, verifier.context)? {
        verifier.checked(findings, "tallies of cases, made again");
    } else {
        verifier.trusted(
            findings,
            "tallies of cases, since a new audit reaches other sets",
        );
    }
    Ok(())
}

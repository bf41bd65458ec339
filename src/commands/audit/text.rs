//! The findings of an audit.

use super::result::{AuditResult, Counterexample, Finding};
use crate::render::{Page, cells, plural};
use itertools::Itertools;

fn share(finding: &Finding) -> String {
    format!("{} of {}", finding.failures, finding.informative_cases)
}

fn case(found: &Counterexample) -> String {
    let Counterexample {
        d, m, n, lambda, ..
    } = found;
    let lambda = lambda.map_or(String::new(), |lambda| format!(", λ = {lambda}"));
    format!("d = {d}, m = {m}, n = {n}{lambda}")
}

fn number(value: f64) -> String {
    if value.abs() < 1e-4 && value != 0.0 {
        format!("{value:.2e}")
    } else {
        ((value * 1e6).round() / 1e6).to_string()
    }
}

fn row(finding: &Finding) -> Vec<String> {
    let outcome = match finding.failures {
        _ if finding.cases == 0 => "applies to none of the cases".into(),
        0 if finding.informative_cases == 0 => "NOT TESTED: it promises nothing".into(),
        0 => format!("holds on {}", plural(finding.informative_cases, "case")),
        _ => format!("FAILS on {}", share(finding)),
    };
    let vacuous = finding.cases.saturating_sub(finding.informative_cases);
    cells![finding.title, outcome, vacuous]
}

fn write_counterexample(page: &mut Page, finding: &Finding, found: &Counterexample) {
    page.say(format!(
        "{}. The smallest counterexample is {} with {}: {} is {}, against a claimed bound of {}.",
        finding.title,
        found.shape,
        case(found),
        found.quantity,
        number(found.actual),
        number(found.claimed),
    ));
    page.verbatim(format!("  {}", found.command));
}

pub fn write(page: &mut Page, audit: &AuditResult) {
    let skipped = match audit.skipped_sets {
        0 => String::new(),
        count => format!("; {count} more were beyond the effort"),
    };
    page.say(format!(
        "{} of Kůrková and Sanguineti, as we read them or in our corrected forms, against {} of \
         functions listed exactly{skipped}. A case counts only where the statement promises something.",
        plural(audit.results.len(), "statement"),
        plural(audit.sets, "set"),
    ));
    let findings = || audit.results.iter();
    let failed = findings().filter_map(|one| Some((one, one.counterexample.as_ref()?)));
    let failed = failed.collect_vec();
    let brief =
        |(one, found): &(&Finding, &Counterexample)| cells![one.title, share(one), case(found)];
    page.table("<FAILS|in cases|<first at", failed.iter().map(brief));
    let unfailing = findings().filter(|one| one.failures == 0);
    let (held, untested): (Vec<_>, Vec<_>) = unfailing.partition(|one| one.informative_cases > 0);
    let titles = |findings: &[&Finding]| findings.iter().map(|one| &one.title).join("; ");
    let mut rest = Vec::new();
    if !held.is_empty() {
        rest.push(format!(
            "No case failed, which is no proof: {}.",
            titles(&held)
        ));
    }
    if !untested.is_empty() {
        rest.push(format!(
            "NOT TESTED, since each promises nothing here: {}.",
            titles(&untested)
        ));
    }
    page.list(rest);
    if let ([(finding, found)], 1) = (&failed[..], audit.results.len()) {
        return write_counterexample(page, finding, found);
    }
    page.details(|page| {
        page.table(
            "<statement|<finding|cases with no promise",
            findings().map(row),
        );
        for (finding, found) in failed {
            write_counterexample(page, finding, found);
        }
    });
}

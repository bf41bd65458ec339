//! The findings of an audit.

use super::result::{AuditResult, Counterexample, Finding};
use crate::render::{Page, cells, plural};

fn row(finding: &Finding) -> Vec<String> {
    let tested = plural(finding.informative_cases, "case");
    let outcome = match finding.failures {
        _ if finding.cases == 0 => "applies to none of the cases".into(),
        0 if finding.informative_cases == 0 => "NOT TESTED: it promises nothing".into(),
        0 => format!("holds on {tested}"),
        failures => format!("FAILS on {failures} of {tested}"),
    };
    cells![
        finding.title,
        outcome,
        finding.cases - finding.informative_cases.min(finding.cases)
    ]
}

pub fn write(page: &mut Page, audit: &AuditResult) {
    page.say(format!(
        "An audit of the statements of Kůrková and Sanguineti as we read them, against {} listed exactly; {} more were beyond \
         the effort. Holding on these cases is no proof.",
        plural(audit.sets, "set"),
        audit.skipped_sets
    ));
    page.table(
        "<statement|<finding|cases with no promise",
        audit.results.iter().map(row),
    );
    for finding in &audit.results {
        let Some(Counterexample {
            shape,
            d,
            m,
            n,
            lambda,
            quantity,
            claimed,
            actual,
            command,
        }) = &finding.counterexample
        else {
            continue;
        };
        let number = |value: f64| {
            if value.abs() < 1e-4 && value != 0.0 {
                format!("{value:.2e}")
            } else {
                ((value * 1e6).round() / 1e6).to_string()
            }
        };
        page.say(format!(
            "{}. The smallest counterexample is {shape} with d = {d}, m = {m}, n = {n}{}: {quantity} is {}, against a claimed bound of {}.",
            finding.title,
            lambda.map_or(String::new(), |lambda| format!(", λ = {lambda}")),
            number(*actual),
            number(*claimed),
        ));
        page.verbatim(format!("  {command}"));
    }
}

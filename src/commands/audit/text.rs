//! The findings of an audit.

use super::result::{AuditResult, Counterexample, Finding};
use crate::render::{Page, cells, plural};

fn row(finding: &Finding) -> Vec<String> {
    let outcome = match finding.failures {
        _ if finding.cases == 0 => "applies to none of the cases".into(),
        0 => format!("holds on {}", plural(finding.cases, "case")),
        failures => format!("FAILS on {failures} of {}", plural(finding.cases, "case")),
    };
    cells![finding.title, outcome, finding.informative_cases]
}

pub fn write(page: &mut Page, audit: &AuditResult) {
    page.say(format!(
        "An audit of the statements of Kůrková and Sanguineti as we read them, against {} listed exactly; {} more were beyond \
         the effort. Holding on these cases is no proof.",
        plural(audit.sets, "set"),
        audit.skipped_sets
    ));
    page.table(
        "<statement|<finding|cases in which it says something",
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

//! Lists each set of an audit, and tries the statements on it.

use super::result::{AuditResult, Counterexample, Finding};
use super::settings::Audit;
use super::statements::{Audited, KnownSet, STATEMENTS, Trial};
use crate::census::{Histogram, Listing};
use crate::control::Context;
use crate::domain::{Domain, Shape};
use crate::error::{Error, Result};
use crate::network::Readout;
use crate::setting::Setting;
use crate::store::Head;
use crate::theory::Case;
use itertools::{Itertools, iproduct};

/// The seconds of a typical core that one set may take, at effort 1.
const LISTING_SECONDS: f64 = 0.05;

/// The command line that tries one case alone. With no `shape`, it holds on any points.
fn command_line(
    statement: &str,
    shape: Option<Shape>,
    Case { d, m, n, .. }: Case,
    seed: u64,
    lambda: Option<f64>,
) -> String {
    let values = [
        (Setting::Statement, Some(statement.into())),
        (Setting::Domain, shape.map(|shape| shape.to_string())),
        (Setting::D, Some(d.to_string())),
        (Setting::M, shape.map(|_| m.to_string())),
        (Setting::N, Some(n.to_string())),
        (Setting::Lambda, lambda.map(|lambda| lambda.to_string())),
        (Setting::Seed, (seed != 0).then(|| seed.to_string())),
    ];
    let flag = |(setting, value): (Setting, Option<String>)| Some(setting.as_flag(Some(&value?)));
    format!(
        "lbexplore audit {}",
        values.into_iter().filter_map(flag).join(" ")
    )
}

impl Finding {
    fn add(&mut self, trial: Trial, shape: Option<Shape>, case: Case, seed: u64) {
        self.cases += 1;
        self.informative_cases += usize::from(trial.is_informative);
        self.failures += usize::from(!trial.holds);
        if !trial.holds && self.counterexample.is_none() {
            self.counterexample = Some(Counterexample {
                shape: shape.unwrap_or(Shape::Uniform),
                d: case.d as usize,
                m: case.m as usize,
                n: case.n as usize,
                lambda: trial.lambda,
                quantity: trial.quantity,
                claimed: trial.claimed,
                actual: trial.actual,
                command: command_line(&self.statement, shape, case, seed, trial.lambda),
            });
        }
    }
}

pub fn run(settings: &Audit, context: &Context) -> Result<AuditResult> {
    let is_wanted = |name: &str| {
        settings.statements.is_empty() || settings.statements.iter().any(|wanted| wanted == name)
    };
    let statements = STATEMENTS
        .iter()
        .filter(|statement| is_wanted(statement.name))
        .collect_vec();
    let untried = |statement: &&Audited| Finding {
        statement: statement.name.into(),
        title: statement.title.into(),
        cases: 0,
        informative_cases: 0,
        failures: 0,
        counterexample: None,
    };
    let mut results = statements.iter().map(untried).collect_vec();
    for (statement, finding) in statements.iter().zip(&mut results) {
        for (case, trial) in statement.large_trials(&settings.d, &settings.n, &settings.lambda) {
            finding.add(trial, None, case, settings.seed);
        }
    }
    let needs_sets = statements.iter().any(|statement| statement.needs_sets());
    let (mut sets, mut skipped_sets, mut complete) = (0, 0, true);
    let cases = || iproduct!(&settings.m, &settings.d, &settings.n, &settings.shapes);
    let count = settings.m.len() * settings.d.len() * settings.n.len() * settings.shapes.len();
    // A single case is asked for by name, so it may take as long as a count.
    let seconds = settings.effort * if count == 1 { 3600.0 } else { LISTING_SECONDS };
    context.progress.begin("sets", count);
    for (&m, &d, &n, &shape) in cases().filter(|_| needs_sets) {
        context.progress.advance();
        // Grids and cubes exist only for some m.
        let Ok(domain) = Domain::generate(shape, d, m, settings.seed) else {
            continue;
        };
        let listing = context
            .check()
            .and_then(|()| Listing::new(&domain, n, Readout::Plain, seconds, context));
        match listing.and_then(|listing| Histogram::new(&listing, m, context)) {
            Err(Error::OutOfReach(_)) => skipped_sets += 1,
            Err(Error::Stopped) => {
                complete = false;
                break;
            }
            histogram => {
                let case = Case {
                    d: d as u64,
                    m: m as u64,
                    n: n as u64,
                    readout: Readout::Plain,
                };
                let set = KnownSet {
                    domain: &domain,
                    case,
                    counts: &histogram?.counts,
                    seed: settings.seed,
                };
                for (statement, finding) in statements.iter().zip(&mut results) {
                    for trial in statement.trials(&set, &settings.lambda)? {
                        finding.add(trial, Some(shape), case, settings.seed);
                    }
                }
                sets += 1;
            }
        }
    }
    Ok(AuditResult {
        head: Head::new(Audit::COMMAND, complete),
        settings: settings.clone(),
        sets,
        skipped_sets,
        results,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::theory::{Claim, Floors, Level};
    use lbexplore_testing::{crowded_points, exact, seeded};
    use proptest::prelude::*;

    fn no_true_bound_is_beaten(domain: &Domain, n: usize, lambda: f64) {
        let (context, m) = (Context::default(), domain.m());
        let counts = Histogram::new(
            &Listing::new(domain, n, Readout::Plain, 1e9, &context).unwrap(),
            m,
            &context,
        )
        .unwrap()
        .counts;
        let case = Case {
            d: domain.d() as u64,
            m: m as u64,
            n: n as u64,
            readout: Readout::Plain,
        };
        let set = KnownSet {
            domain,
            case,
            counts: &counts,
            seed: 0,
        };
        let is_true = |name: &str| {
            name.ends_with("corrected") || name.starts_with("counting") || name == "theorem-3.3"
        };
        for statement in STATEMENTS
            .iter()
            .filter(|statement| is_true(statement.name))
        {
            assert!(
                statement
                    .trials(&set, &[lambda])
                    .unwrap()
                    .iter()
                    .all(|trial| trial.holds),
                "{}",
                statement.name
            );
        }
        let below =
            |t: u64| counts.iter().take(t as usize).sum::<u64>() as f64 / (1u64 << m) as f64;
        let ln_k = Some((counts[0] as f64).ln());
        let Floors {
            theorem_3_3,
            corollary_6_2,
            counting,
            ..
        } = Floors::with_size(case, ln_k, Level::default());
        assert!(
            [theorem_3_3, corollary_6_2, counting]
                .into_iter()
                .all(|floor| below(floor) <= 0.05)
        );
        assert!(
            (1..=m as u64)
                .all(|t| below(t).ln() <= Claim::COUNTING.ln_failure_at(case, ln_k, t) + 1e-9)
        );
    }

    proptest! {
        #![proptest_config(seeded(80))]

        #[test]
        fn on_degenerate_points(
            points in crowded_points(11),
            n in 1..=3usize,
            lambda in 0.05..1.0f64,
        ) {
            no_true_bound_is_beaten(&Domain::new(&exact(&points)).unwrap().distinct(), n, lambda);
        }

        #[test]
        fn in_general_position(
            d in 1..=2usize,
            m in 1..=21usize,
            n in 1..=3usize,
            lambda in 0.05..1.0f64,
            seed: u64,
        ) {
            let shape = if seed.is_multiple_of(2) {
                Shape::Uniform
            } else {
                Shape::Moment
            };
            no_true_bound_is_beaten(&Domain::generate(shape, d, m, seed).unwrap(), n, lambda);
        }
    }
}

//! `audit`: lists small sets exactly, and tries every statement of the paper on each. Its result is
//! an [`AuditResult`].

mod result;
mod run;
mod settings;
mod statements;
mod text;
mod verify;

pub use result::{AuditResult, Counterexample, Finding};
pub use settings::Audit;

use crate::commands::shared::{Definition, Ledger, Subject, Verifier};
use crate::control::Context;
use crate::error::Result;
use crate::render::{Page, flat_row};
use crate::store::{Head, Identity};
use serde_json::{Value, json};

impl Definition for Audit {
    const NAME: &str = Self::COMMAND;
    type Plan = Self;
    type Entry = ();
    type Output = AuditResult;

    fn plans(&self, _: &Context) -> Result<Vec<Self>> {
        Ok(vec![self.checked()?])
    }

    fn subject(settings: &Self) -> Subject {
        let identity = Identity::new(Self::NAME, None)
            .with("seed", settings.seed)
            .with("shapes", &settings.shapes)
            .with("d", &settings.d)
            .with("m", &settings.m)
            .with("n", &settings.n)
            .with("lambda", &settings.lambda)
            .with("statements", &settings.statements)
            .with("effort", settings.effort);
        Subject::new(identity)
    }

    fn heading(audit: &AuditResult) -> (&Head, Subject) {
        (&audit.head, Self::subject(&audit.settings))
    }

    fn run(settings: &Self, _: &Ledger<()>, context: &Context) -> Result<AuditResult> {
        run::run(settings, context)
    }

    fn verify(audit: &AuditResult, verifier: &mut Verifier) -> Result<()> {
        verify::verify(audit, verifier)
    }

    fn write(results: &[&AuditResult], page: &mut Page) {
        results.iter().for_each(|each| text::write(page, each));
    }

    fn rows(audit: &AuditResult) -> Vec<Value> {
        let row = |finding| flat_row(&[json!(finding)]);
        audit.results.iter().map(row).collect()
    }
}

//! `relu approximate`: Theorem 3.1's network for a function on the unit cube, for each N, and its
//! measured errors. Its result is an [`ApproximateResult`].

mod figures;
mod result;
mod run;
mod settings;
mod text;
mod verify;

pub use result::{ApproximateResult, Approximation};
pub use settings::Approximate;

use crate::commands::shared::{Definition, Ledger, Subject, Verifier};
use crate::control::Context;
use crate::error::Result;
use crate::render::{Figure, Page, flat_row};
use crate::store::{Folder, Head, Identity};
use serde_json::{Value, json};

impl Definition for Approximate {
    const NAME: &str = Self::COMMAND;
    type Plan = Self;
    type Entry = ();
    type Output = ApproximateResult;

    fn plans(&self, _: &Context) -> Result<Vec<Self>> {
        Ok(vec![self.checked()?])
    }

    fn subject(settings: &Self) -> Subject {
        let identity = Identity::new(Self::NAME, None)
            .with("function", &settings.function)
            .with("d", settings.d)
            .with("n", &settings.n)
            .with("nu", settings.holder.nu)
            .with("alpha", settings.holder.alpha);
        Subject::new(identity)
    }

    fn heading(result: &ApproximateResult) -> (&Head, Subject) {
        (&result.head, Self::subject(&result.settings))
    }

    fn run(settings: &Self, _: &Ledger<()>, context: &Context) -> Result<ApproximateResult> {
        run::run(settings, context)
    }

    fn verify(result: &ApproximateResult, verifier: &mut Verifier) -> Result<()> {
        verify::verify(result, verifier)
    }

    fn write(results: &[&ApproximateResult], page: &mut Page) {
        results.iter().for_each(|each| text::write(page, each));
    }

    fn rows(result: &ApproximateResult) -> Vec<Value> {
        let row = |one: &Approximation| {
            flat_row(&[
                json!({"n": one.n, "bound": one.bound}),
                json!(one.errors),
                json!(one.size),
            ])
        };
        result.results.iter().map(row).collect()
    }

    fn figures(result: &ApproximateResult) -> Vec<Figure> {
        vec![figures::along_the_diagonal(result), figures::rates(result)]
    }

    fn export(result: &ApproximateResult, folder: &Folder) -> Result<()> {
        for row in &result.results {
            folder.export_network(&format!("network-{}", row.n), &row.network)?;
        }
        Ok(())
    }
}

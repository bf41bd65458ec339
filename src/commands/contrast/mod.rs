//! `relu contrast`: the units that fit a random labelling, shallow and deep, as m grows. Its result
//! is a [`ContrastResult`].

mod figures;
mod result;
mod run;
mod settings;
mod text;
mod verify;

pub use result::{ContrastPoint, ContrastResult, ContrastRow};
pub use settings::Contrast;

pub(crate) use verify::lower_ends;

use crate::commands::shared::{Definition, Ledger, Subject, Verifier};
use crate::control::Context;
use crate::error::Result;
use crate::render::{Figure, Page};
use crate::store::{Head, Identity};
use serde_json::Value;

impl Definition for Contrast {
    const NAME: &str = Self::COMMAND;
    type Plan = Self;
    type Entry = ();
    type Output = ContrastResult;

    fn plans(&self, _: &Context) -> Result<Vec<Self>> {
        Ok(vec![self.checked()?])
    }

    fn subject(settings: &Self) -> Subject {
        let identity = Identity::new(Self::NAME, None)
            .with("seed", settings.seed)
            .with("d", &settings.d)
            .with("m", &settings.m)
            .with("samples", settings.samples)
            .with("effort", settings.effort.factor())
            .with("exact", settings.effort.is_exact());
        Subject::new(identity)
    }

    fn heading(result: &ContrastResult) -> (&Head, Subject) {
        (&result.head, Self::subject(&result.settings))
    }

    fn run(settings: &Self, _: &Ledger<()>, context: &Context) -> Result<ContrastResult> {
        run::run(settings, context)
    }

    fn verify(result: &ContrastResult, verifier: &mut Verifier) -> Result<()> {
        verify::verify(result, verifier)
    }

    fn write(results: &[&ContrastResult], page: &mut Page) {
        results.iter().for_each(|each| text::write(page, each));
    }

    fn rows(result: &ContrastResult) -> Vec<Value> {
        text::rows(result)
    }

    fn figures(result: &ContrastResult) -> Vec<Figure> {
        figures::figures(result)
    }
}

//! `bounds`: what each statement gives at any size, with no search. Its result is a [`BoundsResult`].

mod compute;
mod figures;
mod result;
mod settings;
mod text;
mod verify;

pub use result::{BoundsResult, BoundsRow, DictionaryBounds, MostUnits, RangeCurve, Stated};
pub use settings::{Bounds, BoundsSettings};

use crate::commands::shared::{Definition, Ledger, Subject, Verifier};
use crate::control::Context;
use crate::error::Result;
use crate::render::{Figure, Page};
use crate::store::Head;
use serde_json::Value;

impl Definition for Bounds {
    const NAME: &str = BoundsSettings::COMMAND;
    type Plan = BoundsSettings;
    type Entry = ();
    type Output = BoundsResult;

    fn plans(&self, _: &Context) -> Result<Vec<BoundsSettings>> {
        self.stored()
    }

    fn subject(settings: &BoundsSettings) -> Subject {
        settings.subject()
    }

    fn heading(bounds: &BoundsResult) -> (&Head, Subject) {
        (&bounds.head, bounds.settings.subject())
    }

    fn run(settings: &BoundsSettings, _: &Ledger<()>, _: &Context) -> Result<BoundsResult> {
        Ok(compute::compute(settings))
    }

    fn verify(bounds: &BoundsResult, verifier: &mut Verifier) -> Result<()> {
        verify::verify(bounds, verifier)
    }

    fn write(results: &[&BoundsResult], page: &mut Page) {
        results.iter().for_each(|each| text::write(page, each));
    }

    fn rows(bounds: &BoundsResult) -> Vec<Value> {
        text::rows(bounds)
    }

    fn figures(bounds: &BoundsResult) -> Vec<Figure> {
        figures::figures(bounds)
    }
}

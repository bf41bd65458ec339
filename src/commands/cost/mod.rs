//! `relu cost`: the time and memory model of Eqs. 3.9 to 3.12, as orders of growth. Its result is a
//! [`CostsResult`].

mod model;
mod text;

pub use model::{Costs, CostsResult};

use crate::commands::shared::{Definition, Ledger, Subject, Verifier, agree};
use crate::control::Context;
use crate::error::Result;
use crate::render::Page;
use crate::store::{Head, Identity};
use serde_json::{Value, json};

impl Definition for Costs {
    const NAME: &str = "relu cost";
    type Plan = Self;
    type Entry = ();
    type Output = CostsResult;

    fn plans(&self, _: &Context) -> Result<Vec<Self>> {
        Ok(vec![self.checked()?])
    }

    fn subject(settings: &Self) -> Subject {
        let identity = Identity::new(Self::NAME, None)
            .with("d", settings.d)
            .with("n", &settings.n)
            .with("depth", settings.depth)
            .with("cores", &settings.cores)
            .with("alpha", settings.alpha)
            .with("startup", settings.startup)
            .with("transfer", settings.transfer);
        Subject::new(identity)
    }

    fn heading(result: &CostsResult) -> (&Head, Subject) {
        (&result.head, Self::subject(&result.settings))
    }

    fn run(settings: &Self, _: &Ledger<()>, _: &Context) -> Result<CostsResult> {
        Ok(CostsResult {
            head: Head::new(Self::NAME, true),
            settings: settings.clone(),
            results: settings.table(),
        })
    }

    fn verify(result: &CostsResult, verifier: &mut Verifier) -> Result<()> {
        agree(
            "results",
            &result.results,
            &result.settings.checked()?.table(),
        )?;
        verifier.checked(result.results.len(), "rows of costs, against the formulas");
        Ok(())
    }

    fn write(results: &[&CostsResult], page: &mut Page) {
        results.iter().for_each(|each| text::write(page, each));
    }

    fn rows(result: &CostsResult) -> Vec<Value> {
        result.results.iter().map(|cost| json!(cost)).collect()
    }
}

//! `relu train`: trains the architectures of Tables 3 and 4 on random smooth functions, beside the
//! construction. It needs the cargo feature `train`. Its result is a [`TrainResult`].

mod figures;
mod result;
mod run;
mod text;
mod verify;

pub use result::{TrainResult, Trained};

use crate::commands::shared::{Definition, Ledger, Subject, Verifier, check_seed};
use crate::control::Context;
use crate::error::Result;
use crate::lists::ascending;
use crate::relu::{Architecture, Protocol};
use crate::render::{Figure, Page, flat_row};
use crate::setting::Setting;
use crate::store::{Head, Identity};
use run::TrainEntry;
use serde_json::{Value, json};

/// The settings of `relu train`. The default is a reduced protocol.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Train {
    /// Decides the functions, the first weights and the batches.
    pub seed: u64,
    /// The tables whose architectures are trained: 3, 4 or both.
    pub table: Vec<u8>,
    /// The number of random smooth functions. The paper has 50.
    pub functions: usize,
    /// The steps of Adam. The paper has 20,000.
    pub steps: usize,
    /// The points in each step. The paper has all 10,000.
    pub batch: usize,
    /// The functions' standard deviation. The default is the paper's √(2/λ), with λ = 0.1.
    pub amplitude: f64,
}

impl Default for Train {
    fn default() -> Self {
        Self {
            seed: 0,
            table: vec![3, 4],
            functions: 5,
            steps: 2000,
            batch: 500,
            amplitude: 20f64.sqrt(),
        }
    }
}

impl Definition for Train {
    const NAME: &str = TrainResult::COMMAND;
    type Plan = Protocol;
    type Entry = TrainEntry;
    type Output = TrainResult;

    fn plans(&self, _: &Context) -> Result<Vec<Protocol>> {
        run::check_build()?;
        check_seed(self.seed)?;
        let protocol = Protocol {
            seed: self.seed,
            tables: ascending(Setting::Table, &self.table)?,
            functions: self.functions,
            steps: self.steps,
            batch: self.batch,
            amplitude: self.amplitude,
        };
        protocol.check()?;
        Ok(vec![protocol])
    }

    /// The number of functions may change from run to run in one folder.
    fn subject(protocol: &Protocol) -> Subject {
        let identity = Identity::new(Self::NAME, None)
            .with("seed", protocol.seed)
            .with("tables", &protocol.tables)
            .with("steps", protocol.steps)
            .with("batch", protocol.batch)
            .with("amplitude", protocol.amplitude);
        Subject::new(identity)
    }

    fn heading(result: &TrainResult) -> (&Head, Subject) {
        (&result.head, Self::subject(&result.settings))
    }

    fn run(
        protocol: &Protocol,
        ledger: &Ledger<TrainEntry>,
        context: &Context,
    ) -> Result<TrainResult> {
        run::run(protocol, ledger, context)
    }

    fn entries(result: &TrainResult) -> Vec<TrainEntry> {
        let mut entries = Vec::new();
        for row in &result.results {
            let Architecture { depth, width, .. } = row.architecture;
            for (function, &error) in row.errors.iter().enumerate() {
                entries.push(TrainEntry::Trained {
                    depth,
                    width,
                    function,
                    error,
                    constructed: None,
                });
            }
        }
        entries
    }

    fn verify(result: &TrainResult, verifier: &mut Verifier) -> Result<()> {
        verify::verify(result, verifier)
    }

    fn write(results: &[&TrainResult], page: &mut Page) {
        results.iter().for_each(|each| text::write(page, each));
    }

    fn rows(result: &TrainResult) -> Vec<Value> {
        let variance = result.known_variance();
        let row = |row: &Trained| {
            let [trained, constructed, paper] = row.relative_errors(variance);
            let relative = json!({
                "trained_relative": trained,
                "constructed_relative": constructed,
                "paper_relative": paper,
            });
            flat_row(&[json!(row), relative])
        };
        result.results.iter().map(row).collect()
    }

    fn figures(result: &TrainResult) -> Vec<Figure> {
        figures::figures(result)
    }
}

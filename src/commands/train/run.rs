//! Trains every architecture on every function, taking up what earlier runs finished.

use super::result::{TrainResult, architectures};
use crate::commands::shared::Ledger;
use crate::control::{Context, in_order};
use crate::error::{Error, Result, refuse};
#[cfg(feature = "train")]
use crate::relu::train;
use crate::relu::{Architecture, Protocol};
use hashbrown::HashMap;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// One line of the journal of a training.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TrainEntry {
    /// One architecture on one function.
    Trained {
        /// The hidden layers.
        depth: usize,
        /// The units in each.
        width: usize,
        /// Which function, from 0.
        function: usize,
        /// The mean squared error on the test points.
        error: f64,
    },
}

#[cfg(not(feature = "train"))]
fn train(_: &Protocol, _: Architecture, _: usize, _: &Context) -> Result<f64> {
    check_build().map(|()| unreachable!("a build that cannot train refuses every protocol"))
}

pub fn check_build() -> Result<()> {
    if cfg!(not(feature = "train")) {
        refuse!(
            "this build cannot train; install it again with `cargo install --path . --features train`"
        );
    }
    Ok(())
}

pub fn run(
    protocol: &Protocol,
    ledger: &Ledger<TrainEntry>,
    context: &Context,
) -> Result<TrainResult> {
    let architectures = architectures(protocol);
    let mut journaled = HashMap::new();
    for &TrainEntry::Trained {
        depth,
        width,
        function,
        error,
    } in &ledger.finished
    {
        journaled.insert((depth, width, function), error);
    }
    let finish = |architecture: Architecture, function: usize| {
        let Architecture { depth, width, .. } = architecture;
        if let Some(&error) = journaled.get(&(depth, width, function)) {
            return Ok(error);
        }
        context.check()?;
        let error = train(protocol, architecture, function, context)?;
        ledger.save(&TrainEntry::Trained {
            depth,
            width,
            function,
            error,
        })?;
        Ok(error)
    };
    // After a stop the tasks go on, since later ones may be in the journal.
    let task = |(): &mut (), task: usize| {
        let architecture = architectures[task % architectures.len()];
        let error = match finish(architecture, task / architectures.len()) {
            Err(Error::Stopped) => return Ok(Some(None)),
            error => error?,
        };
        context.progress.advance();
        Ok(Some(Some(error)))
    };
    let tasks = protocol.functions * architectures.len();
    context.progress.begin("networks", tasks);
    let errors = in_order(tasks, || (), task)?;
    // Only functions that every architecture has finished are compared.
    let whole = errors
        .chunks(architectures.len())
        .map_while(|errors| errors.iter().copied().collect::<Option<Vec<_>>>());
    TrainResult::new(protocol, &whole.collect_vec())
}

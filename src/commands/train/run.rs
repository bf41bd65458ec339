//! Trains every architecture on every function, taking up what earlier runs finished.

use super::result::{Scores, TrainResult, architectures};
use crate::commands::shared::Ledger;
use crate::control::{Context, in_order};
use crate::error::{Error, Result, refuse};
#[cfg(feature = "train")]
use crate::relu::train;
use crate::relu::{Architecture, Protocol, SmoothFunction};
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
        /// The same for the constructed network, which takes a moment to find again.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        constructed: Option<f64>,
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

pub fn constructed_error(
    protocol: &Protocol,
    architecture: Architecture,
    function: usize,
    context: &Context,
) -> Result<f64> {
    context.check()?;
    SmoothFunction::new(protocol, function).constructed_error(architecture.constructed_n(), context)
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
        constructed,
    } in &ledger.finished
    {
        journaled.insert((depth, width, function), (error, constructed));
    }
    let finish = |architecture: Architecture, function: usize| {
        let Architecture { depth, width, .. } = architecture;
        let trained = match journaled.get(&(depth, width, function)) {
            Some(&(trained, Some(constructed))) => {
                return Ok(Scores {
                    trained,
                    constructed,
                });
            }
            Some(&(trained, None)) => trained,
            None => context
                .check()
                .and_then(|()| train(protocol, architecture, function, context))?,
        };
        let constructed =
            constructed_error(protocol, architecture, function, &context.with_grace())?;
        ledger.save(&TrainEntry::Trained {
            depth,
            width,
            function,
            error: trained,
            constructed: Some(constructed),
        })?;
        Ok(Scores {
            trained,
            constructed,
        })
    };
    // After a stop the tasks go on, since later ones may be in the journal.
    let task = |(): &mut (), task: usize| {
        let architecture = architectures[task % architectures.len()];
        let scores = match finish(architecture, task / architectures.len()) {
            Err(Error::Stopped) => return Ok(Some(None)),
            scores => scores?,
        };
        context.progress.advance();
        Ok(Some(Some(scores)))
    };
    let tasks = protocol.functions * architectures.len();
    context.progress.begin("networks", tasks);
    let scores = in_order(tasks, || (), task)?;
    // Only functions that every architecture has finished are compared.
    let whole = scores
        .chunks(architectures.len())
        .map_while(|scores| scores.iter().copied().collect::<Option<Vec<_>>>());
    Ok(TrainResult::new(protocol, &whole.collect_vec()))
}

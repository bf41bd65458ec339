//! `relu train`: every architecture on every function, beside the construction.

use crate::control::{Context, in_order};
use crate::error::{Error, Result, refuse};
use crate::record::{Command, Entry, Head, Ledger, Train, Trained};
use crate::relu::{Architecture, Protocol, SmoothFunction};
use hashbrown::HashMap;
use itertools::Itertools;
use rayon::prelude::*;

#[cfg(feature = "train")]
use crate::relu::train;

#[cfg(not(feature = "train"))]
fn train(protocol: &Protocol, _: Architecture, _: usize, _: &Context) -> Result<f64> {
    check(protocol).map(|()| unreachable!("a build that cannot train refuses every protocol"))
}

pub fn check(protocol: &Protocol) -> Result<()> {
    if cfg!(not(feature = "train")) {
        refuse!(
            "this build cannot train; install it again with `cargo install --path . --features train`"
        );
    }
    protocol.check()
}

pub fn run(protocol: &Protocol, ledger: &Ledger, context: &Context) -> Result<Train> {
    let architectures = protocol
        .tables
        .iter()
        .flat_map(|&table| Architecture::of_table(table))
        .collect_vec();
    let journaled = ledger.finished.iter().filter_map(|entry| match *entry {
        Entry::Trained {
            depth,
            width,
            function,
            error,
        } => Some(((depth, width, function), error)),
        _ => None,
    });
    let journaled: HashMap<_, _> = journaled.collect();
    let tasks = protocol.functions * architectures.len();
    context.progress.begin("networks", tasks);
    let errors = in_order(
        tasks,
        || (),
        |(), task| {
            let (architecture, function) = (
                architectures[task % architectures.len()],
                task / architectures.len(),
            );
            let Architecture { depth, width, .. } = architecture;
            let error = match journaled.get(&(depth, width, function)) {
                Some(&error) => error,
                None => match context
                    .check()
                    .and_then(|()| train(protocol, architecture, function, context))
                {
                    Err(Error::Stopped) => return Ok(Some(None)),
                    error => {
                        let error = error?;
                        (ledger.save)(&Entry::Trained {
                            depth,
                            width,
                            function,
                            error,
                        })?;
                        error
                    }
                },
            };
            context.progress.advance();
            Ok(Some(Some(error)))
        },
    )?;
    // Only functions that every architecture has finished are compared.
    let whole = errors
        .chunks(architectures.len())
        .map_while(|errors| errors.iter().copied().collect::<Option<Vec<_>>>());
    let whole = whole.collect_vec();
    let functions = (0..whole.len())
        .map(|index| SmoothFunction::new(protocol, index))
        .collect_vec();
    let row = |(column, &architecture): (usize, &Architecture)| {
        let errors = whole.iter().map(|errors| errors[column]).collect_vec();
        let constructed = functions.iter().map(|function| {
            function.constructed_error(architecture.constructed_n(), &Context::default())
        });
        Ok(Trained {
            architecture,
            parameters: architecture.parameters(),
            trained_error: Protocol::mean_of_the_best(&errors),
            constructed_error: Protocol::mean_of_the_best(
                &constructed.collect::<Result<Vec<_>>>()?,
            ),
            errors,
        })
    };
    let squares = functions
        .iter()
        .map(|function| function.test_error(std::iter::repeat(0.0)));
    Ok(Train {
        head: Head::new(Command::Train, whole.len() == protocol.functions),
        settings: protocol.clone(),
        mean_square: squares.sum::<f64>() / functions.len().max(1) as f64,
        results: architectures
            .par_iter()
            .enumerate()
            .filter(|_| !whole.is_empty())
            .map(row)
            .collect::<Result<_>>()?,
    })
}

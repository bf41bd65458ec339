//! The table of a training.

use super::result::TrainResult;
use crate::relu::Architecture;
use crate::render::{Page, cells, short};

pub fn write(page: &mut Page, result: &TrainResult) {
    let protocol = &result.settings;
    page.say(format!(
        "{}: {} functions, {} steps, batches of {}",
        if protocol.is_full() {
            "The paper's full protocol"
        } else {
            "A REDUCED protocol (the paper has 50 functions, 20000 steps and batches of 10000)"
        },
        result.functions(),
        protocol.steps,
        protocol.batch
    ));
    if result.results.is_empty() {
        return;
    }
    let variance = result.known_variance();
    page.table(
        "table|depth|width|parameters|squared error|trained|constructed|the paper",
        result.results.iter().map(|row| {
            let one = row.architecture;
            let [trained, constructed, paper] = row
                .relative_errors(variance)
                .map(|error| format!("{error:.2e}"));
            cells![
                one.table,
                one.depth,
                one.width,
                row.parameters,
                format!("{:.2e}", row.trained_error),
                trained,
                constructed,
                paper
            ]
        }),
    );
    page.say(
        "The last three columns are squared errors relative to the functions' variance, so that the best constant scores 1. The \
         constructed network is that of Shen, Yang and Zhang's Theorem 3.1, with two hidden layers of at most that width.",
    );
    page.details(|page| {
        page.say(format!(
            "Errors are averaged over the best 80% of functions, whose variance is {} here. The paper's is taken as {}, the \
             error that its two deepest networks share: the amplitude that it states would make it near 20.",
            short(variance),
            Architecture::PAPER_VARIANCE
        ));
    });
}

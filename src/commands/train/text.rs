//! The table of a training.

use super::result::TrainResult;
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
        result.results.first().map_or(0, |row| row.errors.len()),
        protocol.steps,
        protocol.batch
    ));
    page.table(
        "table|depth|width|parameters|trained|constructed|the paper",
        result.results.iter().map(|row| {
            let one = row.architecture;
            let [trained, constructed, paper] =
                [row.trained_error, row.constructed_error, one.paper_error]
                    .map(|error| format!("{error:.2e}"));
            cells![
                one.table,
                one.depth,
                one.width,
                row.parameters,
                trained,
                constructed,
                paper
            ]
        }),
    );
    page.say(format!(
        "All three are mean squared errors, averaged over the best 80% of functions. The constructed network is Theorem 3.1's, with \
         two hidden layers of at most that width. Answering 0 would score {}. The paper's functions are other draws, of a scale \
         that it does not state.",
        short(result.mean_square)
    ));
}

//! No result that can be read makes `verify`, `merge` or a report panic.
#![no_main]

use lbexplore::internal::{Context, Record, figures, merge, summary_csv, text, verify};

libfuzzer_sys::fuzz_target!(|json: &str| {
    let Ok(record) = Record::from_json(json) else {
        return;
    };
    let _ = (
        text(&record),
        summary_csv(&record),
        record.identity(),
        record.entries(),
    );
    let _ = figures(&record)
        .iter()
        .map(|figure| (figure.svg(), figure.csv()))
        .count();
    let _ = verify(&record, false, &Context::default());
    let _ = merge(&[(String::new(), record)]);
});

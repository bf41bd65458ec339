//! No result that can be read makes `verify`, `merge` or a report panic.
#![no_main]

use lbexplore::{Record, Runner};

libfuzzer_sys::fuzz_target!(|json: &str| {
    let Ok(record) = Record::from_json(json) else {
        return;
    };
    let _ = (record.to_string(), record.summary_csv(), record.to_json());
    for figure in record.figures() {
        let _ = (figure.svg(), figure.csv());
    }
    let runner = Runner::new().threads(1);
    let _ = runner.verify(&record);
    let _ = runner.merge(&[(String::new(), record)]);
});

//! Results with one number changed. They are shown with no `verify` before, and must not panic.

use lbexplore::commands::bounds::Bounds;
use lbexplore::commands::count::Count;
use lbexplore::commands::depth::Depth;
use lbexplore::commands::explore::Explore;
use lbexplore::commands::linear::Linear;
use lbexplore::commands::{Points, study::Until};
use lbexplore::{Readout, Record, Result, Runner};
use serde_json::{Value, json};

/// The JSON pointers to the integers in `value`, with only the last entry of each list.
fn integers(value: &Value, path: String) -> Vec<String> {
    match value {
        Value::Object(fields) => fields
            .iter()
            .flat_map(|(name, field)| integers(field, format!("{path}/{name}")))
            .collect(),
        Value::Array(list) => match list.split_last() {
            Some((last, others)) => integers(last, format!("{path}/{}", others.len())),
            None => Vec::new(),
        },
        _ => Vec::from_iter(value.is_u64().then_some(path)),
    }
}

#[test]
fn any_integer_is_refused_or_shown() -> Result<()> {
    let (runner, points) = (Runner::new(), || Points::uniform(2, 8));
    let mut explore = Explore::new(points(), [2]);
    (explore.samples, explore.search.until) = (1, Some(Until::Errors(0)));
    explore.search.readout = vec![Readout::Bias];
    let mut depth = Depth::new(points(), [4]);
    (depth.samples, depth.until) = (Some(1), Some(Until::Errors(0)));
    let mut linear = Linear::new(points(), [2]);
    linear.samples = Some(1);
    let mut count = Count::new(points(), [1, 3]);
    count.readout = vec![Readout::Bias, Readout::Any];
    let mut bounds = Bounds::new(2, 100, [1]);
    bounds.figures = true;
    for record in [
        runner.run(&explore)?,
        runner.run(&depth)?,
        runner.run(&linear)?,
        runner.run(&count)?,
        runner.run(&bounds)?,
    ] {
        let whole: Value = serde_json::from_str(&record.to_json()).unwrap();
        let (paths, mut shown) = (integers(&whole, String::new()), 0);
        for path in &paths {
            for number in [0, u64::MAX] {
                let mut edited = whole.clone();
                *edited.pointer_mut(path).unwrap() = json!(number);
                let read = Record::from_json(&edited.to_string());
                if path.ends_with("/domain/m") || path.ends_with("/domain/d") {
                    assert!(read.unwrap_err().to_string().contains("a domain's size"));
                } else if let Ok(record) = read {
                    assert!(!record.to_string().is_empty(), "{path}");
                    record.summary_csv();
                    record.figures();
                    shown += 1;
                }
            }
        }
        assert!(shown > paths.len() / 2, "{record:?}");
    }
    Ok(())
}

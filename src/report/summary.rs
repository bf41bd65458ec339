//! The rows of `summary.csv`.

use super::sheet::csv;
use crate::record::{Bounds, Count, DomainRecord, Record, Study};
use crate::theory::Form;
use itertools::Itertools;
use serde_json::{Map, Value, json};

/// One level of keys: `{"k": {"log2": 3}}` becomes `{"k_log2": 3}`, and a list becomes words.
fn flatten(prefix: &str, value: &Value, flat: &mut Map<String, Value>) {
    match value {
        Value::Object(fields) => {
            for (key, value) in fields {
                let name = [prefix, key]
                    .into_iter()
                    .filter(|part| !part.is_empty())
                    .join("_");
                flatten(&name, value, flat);
            }
        }
        Value::Array(items) => {
            let words = items
                .iter()
                .map(|item| item.as_str().map_or_else(|| item.to_string(), String::from))
                .join(" ");
            flat.insert(prefix.into(), words.into());
        }
        Value::Null => {}
        _ => drop(flat.insert(prefix.into(), value.clone())),
    }
}

/// The fields of all `parts`, side by side.
fn row(parts: &[Value]) -> Value {
    let mut flat = Map::new();
    parts.iter().for_each(|part| flatten("", part, &mut flat));
    flat.into()
}

fn place(domain: &DomainRecord) -> Value {
    json!({"domain": domain.shape.map_or("file".into(), |shape| shape.to_string()), "d": domain.d, "m": domain.m})
}

fn study(study: &Study) -> Vec<Value> {
    let (domain, mut rows) = (place(&study.domain), Vec::new());
    for result in &study.results {
        let start = row(&[domain.clone(), json!({"n": result.n})]);
        if result.floor.is_some() {
            rows.push(row(&[
                start,
                json!({"k": result.k}),
                json!(result.summary),
                json!({"floor": result.floor}),
            ]));
            continue;
        }
        let random =
            json!({"random": result.against_random.as_ref().map(|controls| controls.summary)});
        rows.extend(result.samples.iter().map(|sample| {
            let p = sample.p_value.map(|(low, high)| json!({"low": low, "high": high}));
            let own = json!({"index": sample.index, "name": sample.name, "lower": sample.lower, "upper": sample.upper, "p": p});
            row(&[start.clone(), own, random.clone()])
        }));
    }
    let until = |measured: &crate::record::Measured| json!({"until": study.settings.until, "units": measured.summary});
    rows.extend(
        study
            .until
            .iter()
            .map(|measured| row(&[domain.clone(), until(measured)])),
    );
    rows
}

fn count(count: &Count) -> Vec<Value> {
    count
        .results
        .iter()
        .map(|result| row(&[place(&count.domain), json!(result)]))
        .collect()
}

fn bounds(bounds: &Bounds) -> Vec<Value> {
    let (d, m) = (bounds.settings.d, bounds.settings.m);
    let rows = bounds.results.iter().map(|result| {
        let failures = result.statements.iter().map(|stated| {
            let claim = stated.promise.claim;
            let form = if claim.form == Form::Printed { "printed" } else { "corrected" };
            json!({"log10_failure": {json!(claim.statement).as_str().unwrap_or_default(): {form: stated.promise.log10_failure}}})
        });
        let own = json!({"d": d, "m": m, "n": result.n, "k": result.k, "floor": result.floor, "log2": result.bounds});
        row(&std::iter::once(own).chain(failures).collect_vec())
    });
    rows.collect()
}

fn rows(record: &Record) -> Vec<Value> {
    match record {
        Record::Series(series) => series.studies.iter().flat_map(rows).collect(),
        Record::Study(result) => study(result),
        Record::Count(result) => count(result),
        Record::Bounds(result) => bounds(result),
        Record::Audit(result) => result
            .results
            .iter()
            .map(|finding| row(&[json!(finding)]))
            .collect(),
        Record::Cost(result) => result.results.iter().map(|cost| json!(cost)).collect(),
        Record::Train(result) => result
            .results
            .iter()
            .map(|trained| row(&[json!(trained)]))
            .collect(),
        Record::Approximate(result) => {
            let rows = result.results.iter();
            rows.map(|one| {
                row(&[
                    json!({"n": one.n, "bound": one.bound}),
                    json!(one.errors),
                    json!(one.size),
                ])
            })
            .collect()
        }
        Record::Memorise(result) => {
            let networks = result
                .results
                .iter()
                .flat_map(|one| [(one.index, &one.deep), (one.index, &one.control)]);
            let rows = networks.map(|(index, one)| {
                let checks =
                    json!({"errors": one.errors, "holds_in_f64": one.holds_in_f64, "margin_in_f64": one.margin_in_f64});
                row(&[json!({"index": index}), json!(one.size), checks])
            });
            rows.collect()
        }
        Record::Contrast(result) => {
            let points = result
                .results
                .iter()
                .flat_map(|one| one.sizes.iter().map(|point| (one.d, point)));
            let rows = points.map(|(d, point)| {
                let search = point.search.as_ref().map(|search| search.summary);
                let relus = json!({"one_layer": point.one_layer, "two_layers": point.two_layers, "search": search});
                row(&[json!({"d": d, "m": point.m, "counting": point.counting}), relus])
            });
            rows.collect()
        }
    }
}

pub fn summary_csv(record: &Record) -> String {
    csv(&rows(record))
}

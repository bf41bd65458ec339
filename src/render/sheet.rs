//! CSV in which text stays text.

use super::words::printable;
use itertools::Itertools;
use serde_json::{Map, Value};

/// A spreadsheet would run text that starts like a formula, so that gets a leading apostrophe.
fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => {
            let text = printable(text);
            let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
            if is_formula { format!("'{text}") } else { text }
        }
        other => other.to_string(),
    }
}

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
pub fn flat_row(parts: &[Value]) -> Value {
    let mut flat = Map::new();
    parts.iter().for_each(|part| flatten("", part, &mut flat));
    flat.into()
}

/// `rows` are JSON objects. There is a column for every key, in order of first appearance.
pub fn csv(rows: &[Value]) -> String {
    let columns = rows
        .iter()
        .filter_map(Value::as_object)
        .flat_map(|row| row.keys())
        .unique()
        .collect_vec();
    let mut writer = csv::Writer::from_writer(Vec::new());
    let lines = rows.iter().map(|row| {
        columns
            .iter()
            .map(|&column| cell(&row[column]))
            .collect_vec()
    });
    for line in
        std::iter::once(columns.iter().map(|&column| column.clone()).collect_vec()).chain(lines)
    {
        writer.write_record(line).expect("memory takes any row");
    }
    String::from_utf8(writer.into_inner().expect("memory takes any row"))
        .expect("the cells are text")
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    #[test]
    fn formulas_stay_text_and_numbers_stay_numbers() {
        let rows = [
            json!({"name": "=1+1", "x": -2}),
            json!({"name": "a,\"b\"", "y": 0.5}),
            json!({"name": " @a"}),
            json!({"name": "\u{1b}[2J\r"}),
        ];
        assert_eq!(
            super::csv(&rows),
            "name,x,y\n'=1+1,-2,\n\"a,\"\"b\"\"\",,0.5\n' @a,,\n [2J ,,\n"
        );
    }
}

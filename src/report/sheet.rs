//! CSV in which text stays text.

use itertools::Itertools;
use serde_json::Value;

/// A spreadsheet would run text that starts like a formula, so that gets a leading apostrophe.
fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text)
            if text.trim_start().starts_with(['=', '+', '-', '@'])
                || text.starts_with(['\t', '\r']) =>
        {
            format!("'{text}")
        }
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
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
        ];
        assert_eq!(
            super::csv(&rows),
            "name,x,y\n'=1+1,-2,\n\"a,\"\"b\"\"\",,0.5\n' @a,,\n"
        );
    }
}

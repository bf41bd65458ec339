//! `fit`, on users' tables and on named functions.

use crate::support::*;
use serde_json::{Value, json};

fn distances(result: &Value) -> Value {
    assert_eq!(
        column(&result["results"], "/samples/0/lower"),
        column(&result["results"], "/samples/0/upper")
    );
    column(&result["results"], "/samples/0/upper")
}

#[test]
fn decimals_are_exact_and_the_positive_label_matters() {
    let sandbox = Sandbox::new();
    // In doubles these points are not collinear, and one unit would fit them.
    sandbox.write(
        "diagonal.csv",
        "x,y,class\n0.1,0.3,b\n0.2,0.6,a\n0.3,0.9,b\n",
    );
    let line = "fit --points diagonal.csv --label class --n 1..3";
    assert_eq!(distances(&sandbox.json(line)), json!([1, 0, 0]));
    assert_eq!(
        distances(&sandbox.json(&format!("{line} --positive a"))),
        json!([1, 1, 0])
    );
    assert!(sandbox.run(line).contains("\"b\" is +1"));
}

#[test]
fn repeated_rows_count_and_wrong_rows_keep_their_numbers() {
    let sandbox = Sandbox::new();
    sandbox.write("rows.csv", "x,y\nNA,1\n0,0\n0,0\n0,0\n0,1\n1,1\n1,1\n2,0\n");
    sandbox.fails(
        "fit --points rows.csv --label y --n 1",
        2,
        "row 1 (line 2), column \"x\"",
    );
    let result = sandbox.json("fit --points rows.csv --label y --n 1,3 --drop-incomplete");
    assert_eq!(
        (distances(&result), &result["domain"]["m"]),
        (json!([2, 1]), &json!(7))
    );
    assert_eq!(
        column(&result["results"], "/samples/0/wrong_rows"),
        json!([[5, 8], [5]])
    );
    sandbox.fails(
        "fit --points rows.csv --label y --until 0 --drop-incomplete",
        2,
        "--until 1 or more",
    );
}

#[test]
fn a_table_saved_otherwise_gives_the_same_result() {
    let sandbox = Sandbox::new();
    let clean = std::fs::read_to_string(project_file("examples/rings.csv")).unwrap();
    let european = format!(
        "\u{feff}Rings\r\n\r\n{}",
        clean
            .replace(',', ";")
            .replace('.', ",")
            .replace('\n', "\r\n")
    );
    let utf16: Vec<u8> = european.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let from_input = |bytes: &[u8]| {
        let mut command = sandbox.command("fit --points - --label RING --n 1..3");
        command
            .write_stdin(bytes)
            .assert()
            .success()
            .get_output()
            .stdout
            .clone()
    };
    assert_eq!(
        from_input(european.as_bytes()),
        from_input(clean.as_bytes())
    );
    assert_eq!(from_input(&utf16), from_input(clean.as_bytes()));
}

#[test]
fn majority_is_easier_than_chance_and_parity_is_not() {
    let result = Sandbox::new()
        .json("fit --domain cube --d 4 --function majority,parity --n 1 --against-random 19");
    let samples = &result["results"][0]["samples"];
    assert_eq!(column(samples, "/lower"), json!([0, 5]));
    assert!(number(&samples[0]["p_value"][1]) <= 0.1 && number(&samples[1]["p_value"][0]) == 1.0);
}

#[test]
fn column_names_stay_text() {
    let sandbox = Sandbox::new();
    sandbox.write("names.csv", "<b>&,y,=1+1\n0,0,1\n0,1,0\n1,0,0\n1,1,1\n");
    sandbox.run("fit --points names.csv --label 3 --n 1 --out out");
    let svg = sandbox.read("out/regions.svg");
    assert!(svg.contains("&lt;b&gt;&amp;") && !svg.contains("<b>"));
    for sheet in ["out/summary.csv", "out/distance.csv"].map(|name| sandbox.read(name)) {
        assert!(sheet.contains("'=1+1") && !sheet.replace("'=1+1", "").contains('='));
    }
}

#[test]
fn a_network_on_a_line_is_in_small_integers() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "line.csv",
        "x,y\n0.1234567891,0\n0.4567891234,1\n0.6789123456,1\n0.9123456789,0\n",
    );
    let page = sandbox.run("fit --points line.csv --label y --n 2 --readout bias");
    let equations = "h1 = sgn(3·x - 1) h2 = sgn(4·x - 3) output = sgn(h1 - h2 - 1)";
    assert!(unwrapped(&page).contains(equations), "{page}");
}

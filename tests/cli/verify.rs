//! `verify` against edited results.

use crate::support::*;
use serde_json::{Value, json};

const STUDY: &str = "--d 2 --m 40 --n 1,2,6 --samples 4 --effort 0.01 --out out";

#[test]
fn every_edit_that_matters_is_caught() {
    let sandbox = Sandbox::new();
    let result = sandbox.json(STUDY);
    assert!(
        sandbox
            .run("verify out/result.json")
            .contains("confirms the upper ends")
    );
    let edits = [
        ("/results/1/samples/2/upper", json!(0), "sample 2, n = 2"),
        ("/results/1/samples/2/lower", json!(39), "sample 2, n = 2"),
        (
            "/results/0/samples/1/network/units/0/w",
            json!("-1"),
            "sample 1, n = 1",
        ),
        (
            "/results/0/samples/1/network",
            result["results"][2]["samples"][1]["network"].clone(),
            "units",
        ),
        (
            "/results/0/samples/3/target",
            json!("0".repeat(40)),
            "sample 3",
        ),
        ("/results/0/samples/3/index", json!(2), "sample 3"),
        ("/results/0/samples", json!([]), "sample 0"),
        ("/results/0/summary/mean_upper", json!(1.5), "mean_upper"),
        ("/results/0/floor/counting", json!(39), "floor.counting"),
        ("/domain/points/0/0", json!("1"), "hash"),
    ];
    for (pointer, value, words) in edits {
        let mut edited = result.clone();
        *edited.pointer_mut(pointer).unwrap() = value;
        sandbox.write("edited.json", edited.to_string());
        sandbox.fails("verify edited.json", 1, words);
    }
}

#[test]
fn only_lower_catches_an_overstated_lower_end() {
    let sandbox = Sandbox::new();
    sandbox.write("target", "0110100110010110011010011001011001101001");
    let mut result = sandbox.json("fit --d 2 --m 40 --n 2 --targets target");
    // A constant network is honest about its own errors, and claims that nothing does better.
    let constant = json!({"units": [{"w": "1", "v": ["0", "0"], "b": "0"}]});
    let zeros = sandbox
        .read("target")
        .match_indices('0')
        .map(|(point, _)| point + 1)
        .collect::<Value>();
    let row = &mut result["results"][0];
    for (key, value) in [
        ("lower", json!(20)),
        ("upper", json!(20)),
        ("network", constant),
        ("wrong_rows", zeros),
    ] {
        row["samples"][0][key] = value;
    }
    for key in [
        "mean_lower",
        "mean_upper",
        "quantile_lower",
        "quantile_upper",
    ] {
        row["summary"][key] = json!(20);
    }
    sandbox.write("edited.json", result.to_string());
    sandbox.run("verify edited.json");
    sandbox.fails("verify edited.json --lower", 1, "the lower end 20 is false");
}

#[test]
fn a_newer_format_is_refused_by_name() {
    let sandbox = Sandbox::new();
    sandbox.write("newer.json", r#"{"format": 2, "anything": []}"#);
    for command in ["verify", "plot", "merge"] {
        sandbox.fails(&format!("{command} newer.json"), 2, "has format 2");
    }
}

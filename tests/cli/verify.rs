//! `verify` against edited results.

use crate::stored::with_stored_folders;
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

/// Makes the summary of `list` agree with one sample whose ends are both `end`.
fn summarise_as(list: &mut Value, end: usize) {
    for statistic in ["mean", "quantile"] {
        list["summary"][format!("{statistic}_lower")] = json!(end);
        list["summary"][format!("{statistic}_upper")] = json!(end);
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
    summarise_as(row, 20);
    sandbox.write("edited.json", result.to_string());
    sandbox.run("verify edited.json");
    sandbox.fails("verify edited.json --lower", 1, "the lower end 20 is false");
    sandbox.fails(
        "certify edited.json --out proofs",
        1,
        "the lower end 20 is false",
    );
}

#[test]
fn a_newer_format_is_refused_by_name() {
    let sandbox = Sandbox::new();
    sandbox.write("newer.json", r#"{"format": 9, "anything": []}"#);
    for command in ["verify", "plot", "merge"] {
        sandbox.fails(&format!("{command} newer.json"), 2, "has format 9");
    }
}

/// Writes `edited.json`: a stored result with one value changed.
fn edit(sandbox: &Sandbox, folder: &str, pointer: &str, value: Value) {
    let mut result = sandbox.result(folder);
    *result.pointer_mut(pointer).expect(pointer) = value;
    sandbox.write("edited.json", result.to_string());
}

#[test]
fn a_false_claim_is_caught_in_every_kind_of_result() {
    let sandbox = with_stored_folders();
    let edits = [
        ("open", "/results/1/k/log2", json!(20.0), "k.log2"),
        (
            "open",
            "/results/0/statements/0/log10_failure",
            json!(-9.0),
            "log10_failure",
        ),
        (
            "open",
            "/results/0/statements/0/verdict",
            json!("refuted"),
            "verdict",
        ),
        (
            "open",
            "/results/0/statements/1/proven",
            json!(true),
            "called proven",
        ),
        (
            "open",
            "/results/0/tail/9/counting",
            json!(1.0),
            "the tail at",
        ),
        ("open", "/contrast/crossover", json!(3), "crossover"),
        ("explore", "/results/0/histogram/1", json!("1"), "histogram"),
        (
            "explore",
            "/until/summary/proved",
            json!(0),
            "until.summary.proved",
        ),
        (
            "labels",
            "/results/0/samples/0/p_value/0",
            json!(0.01),
            "p_value",
        ),
        (
            "labels",
            "/results/0/samples/0/wrong_rows",
            json!([]),
            "wrong_rows",
        ),
        (
            "series",
            "/studies/1/results/0/floor/counting",
            json!(4),
            "uniform-d1-m9",
        ),
        ("count", "/results/0/card", json!("59"), "log2"),
        (
            "count",
            "/results/1/floor/counting",
            json!(1),
            "floor.counting",
        ),
        (
            "count",
            "/results/0/covering_radius",
            json!(3),
            "covering_radius",
        ),
        ("count", "/results", json!([]), "the rows"),
        (
            "estimate",
            "/results/0/estimate/log2",
            json!(99.0),
            "interval",
        ),
        (
            "bounds",
            "/results/1/floor/theorem_3_3",
            json!(388),
            "at most 387",
        ),
        (
            "bounds",
            "/results/0/statements/3/least_m",
            json!(616),
            "least_m",
        ),
        ("bounds", "/units_needed", json!(999), "units_needed"),
        ("bounds", "/curves/0/counting/5", json!(999), "curves"),
        (
            "audit",
            "/results/5/counterexample/actual",
            json!(7.0),
            "actual",
        ),
        ("audit", "/results/5/failures", json!(0), "disagree"),
        (
            "contrast",
            "/results/0/sizes/9/counting",
            json!(999),
            "counting",
        ),
        (
            "contrast",
            "/results/0/sizes/0/search/samples/1/upper",
            json!(9),
            "sample 1",
        ),
        (
            "approximate",
            "/results/0/l1_error",
            json!(1e-9),
            "l1_error",
        ),
        ("cost", "/results/0/weights", json!(1.0), "weights"),
    ];
    for (folder, pointer, value, words) in edits {
        edit(&sandbox, folder, pointer, value);
        sandbox.fails("verify edited.json", 1, words);
    }
}

#[test]
fn what_is_taken_on_trust_is_named_and_lower_checks_it() {
    let sandbox = with_stored_folders();
    let edits = [
        (
            "count",
            "/results/0/histogram",
            json!(["58", "147", "51"]),
            "2 exact sizes",
        ),
        (
            "count",
            "/results/0/hardest",
            json!("00000000"),
            "2 exact sizes",
        ),
        ("audit", "/results/1/cases", json!(9999), "22 tallies"),
    ];
    for (folder, pointer, value, trusted) in edits {
        edit(&sandbox, folder, pointer, value);
        let report = sandbox.run("verify edited.json");
        assert!(
            report
                .split_once("Taken on trust")
                .unwrap()
                .1
                .contains(trusted),
            "{report}"
        );
        sandbox.fails("verify edited.json --lower", 1, "should be");
    }
    assert!(sandbox.run("verify open").contains("4 lower ends"));
    assert!(
        sandbox
            .run("verify count --lower")
            .contains("Nothing was taken on trust")
    );
}

#[test]
fn a_weaker_claim_passes() {
    let sandbox = with_stored_folders();
    let edits = [
        ("open", "/results/0/floor/counting", json!(5)),
        ("open", "/results/0/statements/3/least_m", json!(100_000)),
        ("open", "/results/0/tail", json!([])),
        ("bounds", "/results/0/bounds/counting", json!(500.0)),
        ("bounds", "/units_needed", json!(1)),
        ("audit", "/results/0/title", json!("worded otherwise")),
    ];
    for (folder, pointer, value) in edits {
        edit(&sandbox, folder, pointer, value);
        sandbox.run("verify edited.json");
    }
}

#[test]
fn a_partial_result_is_called_partial() {
    let sandbox = with_stored_folders();
    assert!(!sandbox.run("verify explore").contains("PARTIAL"));
    edit(&sandbox, "explore", "/complete", json!(false));
    assert!(sandbox.run("verify edited.json").contains("PARTIAL"));
}

#[test]
fn a_memoriser_must_give_the_labels_and_not_only_their_signs() {
    let sandbox = with_stored_folders();
    let mut result = sandbox.result("memorise");
    let row = &mut result["results"][0];
    let double = |value: &mut Value| {
        let text = value.as_str().unwrap();
        let number: lbexplore::Rational = text.parse().unwrap();
        let (above, below) = text.split_once('/').unwrap_or((text, "1"));
        *value = match above.parse::<i128>() {
            Ok(above) => json!(format!("{}/{below}", 2 * above)),
            Err(_) => json!((2.0 * number.to_f64()).to_string()),
        };
    };
    let last = &mut row["control"]["network"]["layers"][1];
    last["weights"][0]
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .for_each(double);
    double(&mut last["biases"][0]);
    row["control"]["margin"] = json!("2");
    row["control"]["margin_in_f64"] = json!(2.0 * number(&row["control"]["margin_in_f64"]));
    sandbox.write("edited.json", result.to_string());
    sandbox.fails("verify edited.json", 1, "2, and the label is");
}

#[test]
fn a_reason_must_name_a_technique_that_can_prove_its_end() {
    let sandbox = Sandbox::new();
    sandbox.copy_from_project("tests/stored/format-2/classes/uniform-d2-m16", "plane");
    sandbox.copy_from_project("tests/stored/format-2/weights", "weights");
    let two_units = "/results/1/samples/1/reason";
    for reason in [
        "trivial",
        "line",
        "table",
        "sweep",
        "inseparable",
        "weights",
    ] {
        edit(&sandbox, "plane", two_units, json!(reason));
        sandbox.fails("verify edited.json", 1, "sample 1, n = 2: the reason for");
    }
    edit(&sandbox, "plane", "/until/samples/1/reason", json!("table"));
    sandbox.fails("verify edited.json", 1, "sample 1, --until: the reason for");
    edit(
        &sandbox,
        "weights",
        "/results/1/samples/0/weights/groups",
        json!([]),
    );
    sandbox.fails("verify edited.json", 1, "they do not add up");

    // Another release may choose another technique, or have one that this release lacks.
    for reason in ["covering", "blocks", "a technique of tomorrow"] {
        edit(&sandbox, "plane", two_units, json!(reason));
        sandbox.run("verify edited.json --lower");
    }
}

#[test]
fn a_series_holds_each_study_of_its_run_once() {
    let sandbox = with_stored_folders();
    let first = sandbox.result("series")["studies"][0].clone();
    edit(&sandbox, "series", "/studies/1", first);
    sandbox.fails("verify edited.json", 1, "holds uniform-d1-m6 twice");
    sandbox.fails("certify edited.json --out proofs", 1, "twice");
    let other = sandbox.json("--d 1 --m 9 --n 1 --samples 2 --seed 1");
    edit(&sandbox, "series", "/studies/1", other);
    sandbox.fails("verify edited.json", 1, "differ in their seed");
}

#[test]
fn a_false_least_n_is_quoted_as_it_was_stated() {
    let sandbox = Sandbox::new();
    let mut result = sandbox.json("fit --domain cube --d 3 --function parity --until 0");
    let until = &mut result["until"];
    let sample = &mut until["samples"][0];
    assert_eq!(sample["upper"], 3);
    let idle = json!({"w": "0", "v": ["0", "0", "0"], "b": "0"});
    sample["network"]["units"]
        .as_array_mut()
        .unwrap()
        .push(idle);
    (sample["lower"], sample["upper"]) = (json!(4), json!(4));
    sample["reason"] = json!("covering");
    summarise_as(until, 4);
    sandbox.write("edited.json", result.to_string());
    for line in ["verify edited.json --lower", "certify edited.json --out x"] {
        let words = "--until: the lower end 4 is false, since a network of at most 3 units";
        sandbox.fails(line, 1, words);
    }
}

#[test]
fn an_enclosure_may_be_no_narrower_than_can_be_shown() {
    let sandbox = Sandbox::new();
    sandbox.run("--d 1 --m 64 --n 1 --samples 80 --out out");
    let row = &sandbox.result("out")["results"][0];
    let end = |name: &str, step: f64| json!((number(&row["enclosure"][name]) + step) as u64);
    for (field, value) in [
        ("enclosure/least", end("least", 1.0)),
        ("enclosure/most", end("most", -1.0)),
        ("looseness/counting/least", json!(9.0)),
    ] {
        edit(&sandbox, "out", &format!("/results/0/{field}"), value);
        sandbox.fails("verify edited.json", 1, &field.replace('/', "."));
    }
}

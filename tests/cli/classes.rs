//! `--readout` in the main command and in `fit`.

use crate::support::*;
use serde_json::{Value, json};

fn ends(study: &Value, row: usize, end: &str) -> Vec<f64> {
    let ends = column(&study["results"][row]["samples"], end);
    items(&ends).iter().map(number).collect()
}

#[test]
fn a_list_of_classes_runs_the_same_targets_and_says_where_depth_cannot_help() {
    let sandbox = Sandbox::new();
    let line = "--d 2 --m 28 --n 1..4 --samples 10 --readout plain,bias,any --effort 0.1 --out out";
    let page = unwrapped(&sandbox.run(line));
    let series = sandbox.result("out");
    let studies = &series["studies"];
    assert_eq!(
        column(studies, "/settings/readout"),
        json!(["plain", "bias", "any"])
    );
    assert_eq!(
        (&series["format"], column(studies, "/format")),
        (&json!(2), json!([2, 2, 2]))
    );
    let targets = column(studies, "/results/0/samples/9/target");
    assert!(targets[0].is_string() && targets[0] == targets[2]);
    let networks = column(studies, "/results/3/samples/0/network");
    assert!(networks[1]["bias"].is_string() && networks[2]["positive"].is_array());

    let (shallow, deeper) = (
        ends(&studies[1], 3, "/upper"),
        ends(&studies[2], 1, "/lower"),
    );
    let unbeaten = shallow.iter().zip(&deeper).filter(|(a, b)| a <= b).count();
    assert!(
        page.contains(&format!(
            " 4 {}% {}% 0%",
            10 * unbeaten,
            100 - 10 * unbeaten
        )),
        "{page}"
    );
    assert!(
        sandbox
            .read("out/classes-uniform-d2-m28.csv")
            .contains("\nany,4")
    );
    let exported: Value =
        serde_json::from_str(&sandbox.read("out/uniform-d2-m28-any/two-layers.json")).unwrap();
    assert_eq!(items(&exported).len(), 40);
    sandbox.run("verify out --lower");
}

#[test]
fn a_network_of_a_wider_class_is_no_witness() {
    let sandbox = Sandbox::new();
    sandbox.run("--d 2 --m 16 --n 2 --samples 2 --readout bias --out out");
    let forged = sandbox
        .read("out/result.json")
        .replace(r#""readout":"bias""#, r#""readout":"plain""#);
    sandbox.write("forged.json", forged);
    sandbox.fails("verify forged.json", 1, "of the class bias");
}

#[test]
fn with_a_bias_the_positive_label_does_not_matter() {
    let sandbox = Sandbox::new();
    sandbox.write("band.csv", "x,y,class\n0,0,b\n1,2,a\n2,4,b\n3,0,b\n");
    let line = "fit --points band.csv --label class --n 2";
    let distance = |flags: &str| ends(&sandbox.json(&format!("{line} {flags}")), 0, "/lower");
    assert_eq!(
        [distance("--positive a"), distance("--positive b")],
        [[1.0], [0.0]]
    );
    for label in ["a", "b"] {
        assert_eq!(
            distance(&format!("--positive {label} --readout bias")),
            [0.0]
        );
    }
    assert!(sandbox.run(line).contains("--readout bias removes that"));
    assert!(
        !sandbox
            .run(&format!("{line} --readout bias"))
            .contains("removes that")
    );
}

#[test]
fn the_least_n_falls_with_the_class() {
    let line = "fit --domain cube --d 3 --function parity --until 0 --readout plain,bias,any";
    let studies = &Sandbox::new().json(line)["studies"];
    for end in ["lower", "upper"] {
        assert_eq!(
            column(studies, &format!("/until/samples/0/{end}")),
            json!([3, 3, 3])
        );
    }
    let line = "--d 1 --m 12 --until 0 --samples 30 --readout plain,bias";
    let means = column(
        &Sandbox::new().json(line)["studies"],
        "/until/summary/mean_upper",
    );
    assert!(number(&means[1]) < number(&means[0]));
}

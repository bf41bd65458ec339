//! `depth`, and the search for the least n that it shares with `--until`.

use crate::support::*;
use serde_json::{Value, json};

/// Four shallow units miss a point of it, and widths 2 + 2 none.
const WITNESS: &str = "10001010011010100000010110001111";

fn ends(sample: &Value) -> Value {
    let shallow = &sample["shallow"];
    json!([
        sample["upper"],
        shallow["lower"],
        shallow["upper"],
        sample["depth"]
    ])
}

#[test]
fn a_witness_is_found_drawn_and_certified_and_says_nothing_of_sizes() {
    let sandbox = Sandbox::new();
    sandbox.write("witness.txt", WITNESS);
    let page =
        sandbox.run("depth --d 2 --m 32 --targets witness.txt --n 1,3,4,5 --until 0 --out out");
    let words = "2 + 2 units make 0 errors, and 4 in one layer at least 1. That says nothing about which set is larger.";
    assert!(unwrapped(&page).contains(words), "{page}");
    assert!(page.lines().count() <= 24);
    let result = sandbox.result("out");
    let verdicts = column(&result["results"], "/samples/0/depth");
    assert_eq!(verdicts, json!(["cannot", "cannot", "helps", "cannot"]));
    assert_eq!(
        ends(&result["results"][2]["samples"][0]),
        json!([0, 1, 1, "helps"])
    );
    assert_eq!(
        ends(&result["until"]["samples"][0]),
        json!([4, 5, 5, "helps"])
    );
    assert!(result["until"].get("sizes").is_none() && result["until"].get("counting").is_none());
    assert!(
        sandbox
            .read("out/witness.csv")
            .contains("wrong in one layer")
    );
    sandbox.run("verify out --lower");
    sandbox.run("certify out --n 4 --out proofs");
    sandbox.run("verify proofs");
    assert!(sandbox.path("proofs/shallow/n4-s0.opb").exists());
}

#[test]
fn verify_refuses_each_false_claim() {
    let sandbox = Sandbox::new();
    let honest = sandbox.json("depth --d 2 --m 24 --n 4 --until 0 --samples 2");
    let sizes =
        json!({"units": 4, "two_layers_log2": 24.0, "one_layer_log2": 20.0, "basis": "counting"});
    for (place, value, words) in [
        ("/results/0/samples/1/upper", json!(0), "the upper end is 0"),
        ("/results/0/samples/1/depth", json!("helps"), "depth"),
        ("/results/0/samples/1/any", json!(null), "depth"),
        (
            "/results/0/samples/1/shallow/upper",
            json!(9),
            "the upper end is 9",
        ),
        ("/results/0/samples/1/index", json!(0), "out of place"),
        (
            "/results/0/samples/1/target",
            json!("0".repeat(24)),
            "the target",
        ),
        ("/results/0/summary/helps", json!(1), "summary"),
        ("/until/samples/0/upper", json!(3), "the upper end is 3"),
        (
            "/until/samples/0/network/layers/2/weights/0/0",
            json!("0"),
            "errors",
        ),
        ("/until/counting", json!(9), "counting"),
        ("/until/sizes", sizes, "sizes"),
    ] {
        let mut forged = honest.clone();
        forged["until"]["sizes"] = json!(null);
        *forged.pointer_mut(place).unwrap() = value;
        sandbox.write("forged.json", forged.to_string());
        sandbox.fails("verify forged.json", 1, words);
    }
}

#[test]
fn shards_threads_and_a_second_run_give_the_same_result() {
    let sandbox = Sandbox::new();
    let line = "depth --d 2 --m 20,28 --n 4,5 --until 1 --samples 3";
    let whole = sandbox.json(&format!("{line} --threads 1"));
    for shard in 1..=2 {
        sandbox.run(&format!(
            "{line} --shard {shard}/2 --threads 2 --out part{shard}"
        ));
    }
    sandbox.run("merge part1 part2 --out merged");
    assert_eq!(sandbox.result("merged"), whole);
    sandbox.run(&format!("{line} --out merged"));
    assert_eq!(sandbox.result("merged"), whole);
    let figure = sandbox.read("merged/units-uniform-d2.csv");
    assert!(figure.contains("two signum layers") && !figure.contains("below the floor"));
}

#[test]
fn a_stopped_run_is_true_and_a_table_with_a_conflict_is_refused_with_the_remedy() {
    let sandbox = Sandbox::new();
    sandbox.run("depth --d 2 --m 40 --n 4 --until 0 --time-limit 0 --out stopped");
    assert_eq!(sandbox.result("stopped")["complete"], false);
    sandbox.run("verify stopped");

    sandbox.write(
        "table.csv",
        "x,y,label\n0,0,a\n0,0,b\n0,1,b\n1,0,b\n1,1,a\n0,0,a\n",
    );
    let line = "depth --points table.csv --label label";
    sandbox.fails(&format!("{line} --until 0"), 2, "--until 1");
    let result = sandbox.json(&format!("{line} --n 2 --until 1"));
    assert_eq!(
        ends(&result["results"][0]["samples"][0]),
        json!([2, 1, 1, "cannot"])
    );
    assert_eq!(
        ends(&result["until"]["samples"][0]),
        json!([3, 2, 2, "cannot"])
    );
    sandbox.fails(line, 2, "--until 0");
}

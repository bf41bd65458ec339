//! Domains with no table: stored weights, and a network to start from.

use crate::support::*;
use serde_json::json;

#[test]
fn weights_are_stored_with_the_lower_end_that_they_prove() {
    let result = Sandbox::new().json("--d 2 --m 400 --n 3 --samples 1 --effort 0.05");
    let sample = &result["results"][0]["samples"][0];
    assert_eq!(sample["reason"], "weights");
    let weights: lbexplore::Weights = serde_json::from_value(sample["weights"].clone()).unwrap();
    let domain = lbexplore::Domain::generate(lbexplore::Shape::Uniform, 2, 400, 0).unwrap();
    let target = sample["target"].as_str().unwrap().parse().unwrap();
    let proved = weights.check(&domain, &target, lbexplore::Readout::Plain, 3);
    assert_eq!(sample["lower"], proved.unwrap());
}

#[test]
fn a_fit_never_ends_worse_than_its_start() {
    let sandbox = Sandbox::new();
    let fit = "fit --d 7 --domain cube --targets targets.txt";
    sandbox.write(
        "targets.txt",
        lbexplore::Target::random(128, 0, 0).to_string(),
    );
    let sample =
        |flags: &str| sandbox.json(&format!("{fit} {flags}"))["results"][0]["samples"][0].take();
    let good = sample("--n 4 --effort 0.1");
    assert!(number(&sample("--n 4 --effort 0.001")["upper"]) > number(&good["upper"]));

    sandbox.write("start.json", good["network"].to_string());
    let started = sample("--n 4 --effort 0.001 --start start.json");
    assert!(number(&started["upper"]) <= number(&good["upper"]));
    sandbox.fails(&format!("{fit} --n 2 --start start.json"), 2, "give --n 4");

    let unit = json!({"w": "1", "v": ["1", "2"], "b": "0"});
    let faults = [
        (json!({"units": [unit]}), "2 input weights"),
        (json!({"units": []}), "no units"),
        (json!({"units": [{"w": 1}]}), "each number in quotes"),
    ];
    for (network, cause) in faults {
        sandbox.write("start.json", network.to_string());
        sandbox.fails(&format!("{fit} --n 4 --start start.json"), 2, cause);
    }
}

#[test]
fn the_checker_follows_the_boxes_that_prove_one_unit() {
    let sandbox = Sandbox::new();
    let result = sandbox.json("--d 3 --m 300 --n 1 --samples 2 --readout bias --out out");
    for sample in result["results"][0]["samples"].as_array().unwrap() {
        assert_eq!(sample["reason"], "boxes");
        assert_eq!(sample["lower"], sample["upper"]);
    }
    assert_eq!(
        sandbox.report("verify out --lower")["lower_ends_checked"],
        2
    );
}

//! `linear`.

use crate::support::*;
use serde_json::json;

#[test]
fn the_square_has_its_known_distances_as_exact_numbers() {
    let sandbox = Sandbox::new();
    sandbox.write("xor.txt", "0110");
    let result = sandbox.json("linear --domain cube --d 2 --targets xor.txt --n 1..4");
    for end in ["lower", "upper"] {
        let ends = column(&result["results"], &format!("/samples/0/{end}"));
        assert_eq!(ends, json!(["3", "2", "0", "0"]));
    }
}

#[test]
fn random_targets_stand_beside_the_floors_and_false_claims_are_refused() {
    let sandbox = Sandbox::new();
    let line = "linear --d 2 --m 64 --n 1..3 --samples 3";
    let page = sandbox.run(&format!("{line} --out out"));
    assert!(
        page.contains("direct floor") && sandbox.read("out/linear.csv").contains("direct floor")
    );
    let honest = sandbox.result("out");
    let reasons = column(&honest["results"], "/samples/0/reason");
    assert_eq!(reasons, json!(["one_unit", "search", "proposition_3_1"]));
    assert_eq!(
        column(&honest["results"], "/summary/proved"),
        json!([3, 3, 0])
    );
    assert_eq!(
        honest["results"][0]["floor"],
        json!({"direct": 38, "counting": 16, "theorem_3_3": 13})
    );
    sandbox.run("verify out --lower");

    let open = &honest["results"][2]["samples"][0];
    for (place, value, words) in [
        (
            "/results/2/samples/0/upper",
            json!("30"),
            "squared distance",
        ),
        (
            "/results/2/samples/0/network/units/0/w",
            json!("1"),
            "squared distance",
        ),
        (
            "/results/2/samples/0/lower",
            open["upper"].clone(),
            "can be shown",
        ),
        ("/results/2/floor/direct", json!(40), "a floor"),
        ("/results/2/summary/proved", json!(3), "summary"),
    ] {
        let mut forged = honest.clone();
        *forged.pointer_mut(place).unwrap() = value;
        sandbox.write("forged.json", forged.to_string());
        sandbox.fails("verify forged.json", 1, words);
    }

    // One unit's distance, claimed for two.
    let mut forged = honest.clone();
    forged["results"][1]["summary"] = json!(null);
    for field in ["lower", "upper", "network"] {
        forged["results"][1]["samples"][0][field] =
            honest["results"][0]["samples"][0][field].clone();
    }
    sandbox.write("forged.json", forged.to_string());
    sandbox.fails("verify forged.json --lower", 1, "can be shown");

    for shard in 1..=2 {
        sandbox.run(&format!("{line} --shard {shard}/2 --out part{shard}"));
    }
    sandbox.run("merge part1 part2 --out merged");
    assert_eq!(sandbox.result("merged"), honest);
}

#[test]
fn a_large_domain_gets_brackets_and_what_is_out_of_reach_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.run("linear --d 12 --m 100 --n 1,3 --samples 1 --effort 0.05 --out out");
    let uppers = column(&sandbox.result("out")["results"], "/summary/mean_upper");
    assert!(number(&uppers[1]) < number(&uppers[0]) && number(&uppers[0]) < 90.0);
    sandbox.run("verify out");
    sandbox.run("linear --d 2 --m 40 --n 1,2 --time-limit 0 --out stopped");
    sandbox.run("verify stopped");
    sandbox.fails("linear --d 2 --m 64 --n 65", 2, "at most 64 units");
    sandbox.fails(
        "linear --d 2 --m 64 --n 6 --samples 1 --exact",
        2,
        "cannot prove n = 6",
    );
}

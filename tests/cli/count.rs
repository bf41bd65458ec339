//! `count`. The expected numbers come from an independent enumeration.

use crate::support::*;
use serde_json::json;
use std::collections::BTreeSet;

#[test]
fn sizes_and_histograms_have_their_known_values() {
    let cases = [
        (
            "--domain cube --d 4 --n 1..3",
            json!(["1882", "32506", "65534"]),
            "65534 2",
        ),
        (
            "--domain grid --d 2 --m 16 --n 1..4",
            json!(["174", "1620", "23904", "51268"]),
            "51268 14029 239",
        ),
        (
            "--domain grid --d 2 --m 9 --n 1..5",
            json!(["58", "189", "492", "511", "512"]),
            "512",
        ),
        (
            "--domain moment --d 2 --m 12 --n 1..3",
            json!(["134", "1124", "2972"]),
            "2972 990 132 2",
        ),
        (
            "--d 1 --m 12 --n 4..6",
            json!(["794", "2048", "2510"]),
            "2510 1287 286 13",
        ),
    ];
    for (flags, cards, last_histogram) in cases {
        let rows = &Sandbox::new().json(&format!("count {flags} --histogram"))["results"];
        assert_eq!(column(rows, "/card"), cards);
        assert_eq!(
            items(rows).last().unwrap()["histogram"],
            json!(last_histogram.split(' ').collect::<Vec<_>>())
        );
        assert_eq!(
            column(
                &Sandbox::new().json(&format!("count {flags}"))["results"],
                "/card"
            ),
            cards
        );
    }
}

#[test]
fn tight_memory_changes_no_count() {
    let result =
        Sandbox::new().json("count --domain grid --d 2 --m 64 --n 2 --memory 26M --threads 2");
    assert_eq!(result["results"][0]["card"], "370512");
}

#[test]
fn the_hardest_target_is_at_the_covering_radius() {
    let sandbox = Sandbox::new();
    let row = &sandbox.json("count --d 2 --m 15 --n 2 --histogram")["results"][0];
    sandbox.write("hardest", row["hardest"].as_str().unwrap());
    let fit = sandbox.json("fit --d 2 --m 15 --n 2 --targets hardest --exact");
    assert_eq!(
        fit["results"][0]["samples"][0]["lower"],
        row["covering_radius"]
    );
}

#[test]
fn the_list_is_a_targets_file_of_the_members() {
    let sandbox = Sandbox::new();
    sandbox.run("count --domain grid --d 2 --m 9 --n 2 --list members");
    let members = sandbox.read("members");
    assert_eq!(
        (
            members.lines().count(),
            members.lines().collect::<BTreeSet<_>>().len()
        ),
        (189, 189)
    );
    assert_eq!(
        sandbox.run("count --domain grid --d 2 --m 9 --n 2 --list -"),
        members
    );
    let summary = &sandbox.json("fit --domain grid --d 2 --m 9 --n 2 --targets members")["results"]
        [0]["summary"];
    assert_eq!(
        (&summary["samples"], number(&summary["mean_upper"])),
        (&json!(189), 0.0)
    );
}

#[test]
fn an_estimate_gives_no_card_and_no_proven_floor() {
    let sandbox = Sandbox::new();
    let row = &sandbox.json("count --domain grid --d 2 --m 16 --n 2 --estimate")["results"][0];
    assert!(row["card"].is_null() && row["floor"].is_null());
    assert!((number(&row["estimate"]["log2"]) - 1620f64.log2()).abs() < 0.3);
    assert!(
        sandbox
            .run("count --domain grid --d 2 --m 16 --n 2 --estimate")
            .contains("estimate 2^")
    );
}

/// On a line a bias allows n changes of sign from either label, and no output allows more.
#[test]
fn each_class_has_its_own_result() {
    let sandbox = Sandbox::new();
    let page = sandbox.run("count --d 1 --m 12 --n 1..4 --readout any,plain,bias --out out");
    let series = sandbox.result("out");
    let studies = &series["studies"];
    assert_eq!(
        column(studies, "/settings/readout"),
        json!(["plain", "bias", "any"])
    );
    assert_eq!(
        column(studies, "/results/3/card"),
        json!(["794", "1124", "1124"])
    );
    assert_eq!(column(studies, "/format"), json!([2, 2, 2]));
    assert_eq!(series["format"], 2);
    assert!(
        unwrapped(&page).contains("m = 12 4 1124 134 no, proved"),
        "{page}"
    );
    assert!(studies[2]["results"][0]["bounds"]["theorem_5_1"].is_null());
    assert!(sandbox.path("out/depth-sizes.svg").exists());
    sandbox.run("verify out --lower");
}

#[test]
fn a_folder_of_one_class_serves_no_other() {
    let sandbox = Sandbox::new();
    sandbox.run("count --d 2 --m 10 --n 2 --histogram --readout any --out out");
    sandbox.run("verify out --lower");
    sandbox.fails(
        "count --d 2 --m 10 --n 2 --histogram --out out",
        2,
        "readout",
    );
    sandbox.fails(
        "count --d 2 --m 10 --n 2 --readout bias,any --list -",
        2,
        "single --readout",
    );
}

#[test]
fn the_largest_set_beats_the_named_shapes_on_points_that_count_the_same() {
    let sandbox = Sandbox::new();
    let page = sandbox.run("count --d 2 --m 8 --n 1,2,8 --largest --effort 0.02 --out out");
    let honest = sandbox.result("out");
    assert_eq!(
        column(&honest["results"], "/is_greatest"),
        json!([true, false, true])
    );
    assert_eq!(
        [
            page.matches("equal to").count(),
            page.matches("at least").count()
        ],
        [2, 1]
    );
    let card = |result: &serde_json::Value, row: usize| {
        let card = result["results"][row]["card"].as_str().unwrap();
        card.parse::<u64>().unwrap()
    };
    let again = sandbox.json("count --points out/points-n2.csv --n 2");
    assert_eq!(
        [card(&honest, 0), card(&honest, 1), card(&honest, 2)],
        [58, card(&again, 0), 256]
    );
    for shape in ["moment", "uniform"] {
        let named = sandbox.json(&format!("count --domain {shape} --d 2 --m 8 --n 2"));
        assert!(card(&named, 0) <= card(&honest, 1));
    }
    sandbox.run("verify out --lower");
    let line = json!(
        (0..8)
            .map(|x| [x.to_string(), "0".into()])
            .collect::<Vec<_>>()
    );
    for (field, value, words) in [
        ("is_greatest", json!(true), "nothing proves"),
        ("points", line, "card"),
    ] {
        let mut forged = honest.clone();
        forged["results"][1][field] = value;
        sandbox.write("forged.json", forged.to_string());
        sandbox.fails("verify forged.json --lower", 1, words);
    }
    sandbox.fails(
        "count --d 2 --m 8 --n 2 --largest --estimate",
        2,
        "--estimate",
    );
}

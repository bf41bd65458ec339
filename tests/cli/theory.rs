//! `bounds` and `audit`.

use crate::support::*;
use serde_json::json;

#[test]
fn bounds_give_the_known_floors_and_thresholds() {
    let rows = &Sandbox::new().json("bounds --d 2 --m 1024 --n 1..8")["results"];
    assert_eq!(
        column(rows, "/floor/theorem_3_3"),
        json!([420, 387, 362, 340, 320, 302, 286, 270])
    );
    assert_eq!(
        column(rows, "/floor/corollary_6_2"),
        json!([299, 215, 151, 96, 48, 4, 0, 0])
    );
    assert_eq!(
        column(rows, "/floor/counting"),
        json!([427, 393, 367, 346, 326, 309, 293, 278])
    );
    assert_eq!(
        column(rows, "/statements/3/least_m"),
        json!([617, 1390, 2219, 3086, 3979, 4894, 5827, 6775])
    );
}

#[test]
fn a_tiny_probability_is_printed_as_what_it_is() {
    // One function, so the failure probability is e^(−m/8).
    assert!(
        Sandbox::new()
            .run("bounds --d 2 --m 8000 --k 1")
            .contains("10^-434.2")
    );
}

#[test]
fn the_largest_inputs_give_finite_answers_that_fit_the_page() {
    let page = Sandbox::new()
        .run("bounds --d 1,10000 --m 1,9007199254740992 --n 1,9007199254740992 --p 2");
    assert!(!page.contains("NaN") && !page.contains("inf"));
    assert!(page.lines().all(|line| line.chars().count() <= 100));
}

#[test]
fn the_audit_finds_the_false_statements_and_its_commands_reproduce_them() {
    let sandbox = Sandbox::new();
    let audit = sandbox.json("audit --d 1,10 --m 1..17 --n 1..2");
    let finding = |name: &str| {
        items(&audit["results"])
            .iter()
            .find(|one| one["statement"] == name)
            .unwrap()
    };
    for name in [
        "theorem-3.3-p2",
        "equation-1",
        "theorem-5.1-second",
        "theorem-6.1",
        "corollary-5.3",
    ] {
        let counterexample = &finding(name)["counterexample"];
        let again = sandbox.json(
            counterexample["command"]
                .as_str()
                .unwrap()
                .trim_start_matches("lbexplore"),
        );
        assert_eq!(again["results"][0]["counterexample"], *counterexample);
    }
    for name in [
        "proposition-3.1",
        "theorem-3.3",
        "theorem-4.1",
        "equation-1-corrected",
        "counting-tail",
    ] {
        assert!(
            finding(name)["failures"] == 0 && number(&finding(name)["informative_cases"]) > 0.0,
            "{name}"
        );
    }
}

#[test]
fn only_the_statements_that_reach_a_class_are_given_for_it() {
    let sandbox = Sandbox::new();
    sandbox.run("bounds --d 2 --m 1024 --n 1..3 --readout bias,any --figures --out out");
    let studies = &sandbox.result("out")["studies"];
    let floors = |class: usize| column(&studies[class]["results"], "/floor/corollary_6_2");
    assert_eq!(
        [floors(0), floors(1)],
        [json!([215, 151, 96]), json!([0, 0, 0])]
    );
    assert_eq!(
        column(&studies[1]["results"][0]["statements"], "/statement"),
        json!(["theorem_3_3", "theorem_6_1", "counting"])
    );
    assert!(studies[1]["ranges"].is_null());
    sandbox.run("verify out");
}

#[test]
fn a_statement_that_promised_nothing_is_not_said_to_hold() {
    let line = "audit --d 2 --m 2..6 --n 1 --statement corollary-6.2 --verbose";
    let page = Sandbox::new().run(line);
    assert!(
        page.contains("promises nothing") && !page.contains("holds on"),
        "{page}"
    );
}

#[test]
fn corollary_6_2_fails_in_the_euclidean_norm_on_large_domains() {
    let sandbox = Sandbox::new();
    let line = "audit --statement corollary-6.2-p2-large --d 1 --n 1 --lambda 0.5";
    let audit = sandbox.json(&format!("{line} --out out"));
    let finding = &audit["results"][0];
    assert_eq!(
        [&finding["informative_cases"], &finding["failures"]],
        [3, 3]
    );
    let found = &finding["counterexample"];
    assert_eq!(found["command"], format!("lbexplore {line}"));
    assert_eq!((&found["m"], number(&found["actual"])), (&json!(1024), 0.0));
    // 1 − exp(−(1024/8 − 9 ln 1024)/2)
    assert!((1.0 - number(&found["claimed"]) - 5.6e-15).abs() < 3e-16);
    sandbox.run("verify out --lower");
}

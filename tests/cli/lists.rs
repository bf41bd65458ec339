//! The main command over lists of domains.

use crate::support::*;
use lbexplore::Runner;
use lbexplore::commands::Points;
use lbexplore::commands::explore::{Explore, ScalingLaw};
use lbexplore::commands::study::Study;
use serde_json::json;

#[test]
fn a_sweep_prints_one_table_and_one_verdict() {
    let sandbox = Sandbox::new();
    let page = sandbox.run("--d 1,2 --m 28,32 --n 2,3 --samples 8 --effort 0.1 --out out");
    assert_eq!(page.matches("Cor 6.2").count(), 1);
    assert!(page.lines().count() < 25 && page.lines().all(|line| line.chars().count() <= 100));
    assert!(
        unwrapped(&page).contains("m/2 − D ≈ c·mᵃ·nᵇ·dᵉ with c = "),
        "{page}"
    );
    for name in [
        "growth-uniform-d2-n3",
        "units-uniform-d2",
        "dimensions-uniform-m28",
        "scaling-uniform",
    ] {
        let pdf = std::fs::read(sandbox.path(&format!("out/{name}.pdf"))).unwrap();
        assert!(pdf.starts_with(b"%PDF"), "{name}");
    }
    assert!(
        sandbox
            .read("out/growth-uniform-d2-n3.csv")
            .contains("measured 5% quantile,32")
    );
    assert!(
        sandbox
            .read("out/summary.csv")
            .contains("standard_error_lower")
    );
}

/// On a line the best unit gains the range of a random walk, which grows as √m.
#[test]
fn one_unit_on_a_line_gains_the_square_root_of_m() {
    let records = [256, 1024, 4096].map(|m| {
        let mut explore = Explore::new(Points::uniform(1, m), [1]);
        explore.samples = 60;
        Runner::new().run(&explore).unwrap()
    });
    let studies = records
        .each_ref()
        .map(|record| record.results::<Study>()[0]);
    let law = ScalingLaw::of(&studies).unwrap();
    let [('m', power)] = law.exponents[..] else {
        panic!("{law:?}")
    };
    assert!((power.value - 0.5).abs() < 0.05, "{power:?}");
    assert!((power.interval.0..power.interval.1).contains(&power.value));
    assert!(power.interval.1 - power.interval.0 < 0.15);
    assert_eq!(ScalingLaw::of(&studies[..2]), None);
}

#[test]
fn until_takes_a_share_and_draws_the_least_n_against_m() {
    let sandbox = Sandbox::new();
    let page = sandbox.run("--d 2 --m 16,30 --until 10% --samples 4 --out out");
    assert_eq!(
        column(&sandbox.result("out")["studies"], "/settings/until"),
        json!([1, 3])
    );
    assert!(unwrapped(&page).contains("counting Eq. 8 Thm 4.1 ReLU"));
    let figure = sandbox.read("out/capacity-uniform-d2.csv");
    assert!(
        figure.contains("Theorem 4.1: enough,30.0,30.0") && figure.contains("measured mean,16")
    );
    sandbox.fails("--d 2 --m 16 --until 0.1", 2, "--until 10%");
}

#[test]
fn a_stopped_search_for_the_least_n_keeps_its_bracket_and_says_so() {
    let sandbox = Sandbox::new();
    sandbox.run("fit --domain grid --d 2 --m 64 --function hadamard --until 0 --exact --time-limit 0 --out out");
    let result = sandbox.result("out");
    let sample = &result["until"]["samples"][0];
    assert!(result["complete"] == false && number(&sample["lower"]) < number(&sample["upper"]));
    sandbox.run("--d 2 --m 40 --n 2 --time-limit 0 --out stopped");
    sandbox.run("plot stopped");
    assert!(sandbox.read("stopped/distance.svg").contains("PARTIAL"));
}

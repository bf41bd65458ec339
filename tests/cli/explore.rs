//! The main command.

use crate::support::*;
use lbexplore::Kernel;
use serde_json::json;

#[test]
fn the_headline_proves_every_row_and_says_what_it_means() {
    let sandbox = Sandbox::new();
    let page = sandbox.run("--d 2 --m 64 --n 1..8 --samples 6");
    // The command adds a line that says where the files are.
    assert!(page.lines().count() < 23, "{page}");
    assert!(page.lines().all(|line| line.chars().count() <= 100));
    for words in [
        "64 random points in the plane, 6 random labellings (seed 0), all solved exactly",
        "Theorem 3.3, our k 13 9 3 0",
        "Theorem 3.3, the paper's k 11 2 0 0",
        "With our k it is at most",
        "Corollary 6.2 promises nothing below 114 points (617 at λ = 0.5)",
        "31 units and 315 parameters",
    ] {
        assert!(unwrapped(&page).contains(words), "{words}");
    }
    let folder = "results/uniform-d2-m64-n1-8-seed0";
    let rows = &sandbox.result(folder)["results"];
    assert_eq!(items(&column(rows, "/summary/proved")), [6; 8]);
    assert_eq!(
        items(&column(rows, "/k/source"))[1..3],
        ["exact", "counting"]
    );
    assert_eq!(
        items(&column(rows, "/floor/counting"))[2..],
        [6, 3, 0, 0, 0, 0]
    );
    for name in ["distance", "sizes", "regions", "tail-n1", "tail-n8"] {
        assert!(
            sandbox
                .read(&format!("{folder}/{name}.svg"))
                .contains("</svg>")
        );
        assert!(
            sandbox
                .read(&format!("{folder}/{name}.csv"))
                .starts_with("curve,x,y_low,y_high\n")
        );
        assert!(
            std::fs::read(sandbox.path(&format!("{folder}/{name}.png")))
                .unwrap()
                .starts_with(b"\x89PNG")
        );
    }
    assert_eq!(
        sandbox
            .read(&format!("{folder}/summary.csv"))
            .lines()
            .count(),
        9
    );
    sandbox.run(&format!("verify {folder} --lower"));
}

#[test]
fn threads_and_kernels_change_nothing() {
    let lines = [
        "--d 2 --m 64 --n 3,5,7 --samples 3 --effort 0.3",
        "--d 2 --m 130 --n 3 --samples 2 --effort 0.1",
        "fit --domain cube --d 7 --function parity --n 1..3 --effort 0.1",
        "count --d 2 --m 20 --n 3 --estimate --effort 0.1",
        "count --d 3 --m 14 --n 1..3 --histogram",
    ];
    for line in lines {
        let kernels = Kernel::available()
            .into_iter()
            .map(|kernel| format!("--threads 2 --kernel {}", kernel.name()));
        let expected = Sandbox::new().json(&format!("{line} --threads 1"));
        for flags in kernels.chain(["--threads 7".into()]) {
            assert!(
                Sandbox::new().json(&format!("{line} {flags}")) == expected,
                "{line} {flags}"
            );
        }
    }
}

#[test]
fn a_list_of_sizes_holds_the_ordinary_results() {
    let sandbox = Sandbox::new();
    let series = sandbox.json("--d 1 --m 16,700 --n 2 --samples 10 --out series");
    assert_eq!(
        series["studies"][1],
        sandbox.json("--d 1 --m 700 --n 2 --samples 10")
    );
    assert_eq!(
        column(&series["studies"], "/contrast/built"),
        json!([true, false])
    );
    assert!(
        sandbox
            .read("series/growth-uniform-d1-n2.csv")
            .contains("measured mean,700")
    );
}

#[test]
fn a_domain_with_no_table_supports_corollary_6_2() {
    let result = Sandbox::new().json("--d 2 --m 1024 --n 1 --samples 12");
    let row = &result["results"][0];
    assert_eq!(row["summary"]["proved"], 12);
    let corollary = items(&row["statements"])
        .iter()
        .find(|one| one["statement"] == "corollary_6_2")
        .unwrap();
    assert_eq!(
        (&corollary["form"], &corollary["verdict"]),
        (&json!("printed"), &json!("consistent"))
    );
}

#[test]
fn the_least_n_agrees_with_the_distances() {
    let result = Sandbox::new().json("--d 2 --m 14 --n 1..6 --until 1 --samples 8 --exact");
    for (index, least) in items(&result["until"]["samples"]).iter().enumerate() {
        let uppers = column(&result["results"], &format!("/samples/{index}/upper"));
        let n = 1 + items(&uppers)
            .iter()
            .position(|upper| number(upper) <= 1.0)
            .unwrap();
        assert_eq!((&least["lower"], &least["upper"]), (&json!(n), &json!(n)));
    }
}

#[test]
fn repeated_points_are_merged_aloud() {
    let sandbox = Sandbox::new();
    sandbox.write("points.csv", "x,y\n0,0\n0,1\n0.0,1.0\n1,0\n1,1\n");
    sandbox.fails(
        "--points points.csv --n 1 --samples 2 --out out",
        0,
        "merged 1 repeated rows",
    );
    assert_eq!(
        sandbox.result("out")["results"][0]["histogram"],
        json!(["14", "2"])
    );
}

#[test]
fn plot_draws_the_same_figures_again() {
    let sandbox = Sandbox::new();
    sandbox.run("--d 2 --m 12 --n 2 --samples 5 --out first");
    sandbox.run("plot first/result.json --out second");
    for name in ["distance.svg", "tail-n2.csv", "regions.svg"] {
        assert_eq!(
            sandbox.read(&format!("first/{name}")),
            sandbox.read(&format!("second/{name}"))
        );
    }
}

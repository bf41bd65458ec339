//! What a run concludes: on its first screen, in its figures, and between its parts.

use crate::support::*;
use serde_json::{Value, json};

/// The upper end of each point of a figure's curve.
fn curve(sandbox: &Sandbox, figure: &str, label: &str) -> Vec<f64> {
    let sheet = sandbox.read(figure).replace('"', "");
    let rows = sheet
        .lines()
        .filter_map(|line| line.strip_prefix(label)?.strip_prefix(','));
    rows.map(|row| row.rsplit(',').next().unwrap().parse().unwrap())
        .collect()
}

/// On its own, the search for the least n spends too little at n = 8 to find this network.
#[test]
fn the_least_n_learns_from_the_distances() {
    let line = "fit --domain cube --d 8 --function inner-product --readout bias --n 8 --until 0";
    let result = Sandbox::new().json(line);
    assert_eq!(result["results"][0]["samples"][0]["upper"], 0);
    assert!(number(&result["until"]["samples"][0]["upper"]) <= 8.0);
}

/// At its best λ the corollary promises m − √(4m·(4.5·ln m + ln 20)), and no distance is above 64.
#[test]
fn a_run_in_l2_shows_and_refutes_the_promises_in_l2() {
    let sandbox = Sandbox::new();
    let page = unwrapped(&sandbox.run("--d 1 --m 1024 --n 1 --p 2 --samples 10 --out out"));
    let promised = 1024.0 - (4096.0 * (4.5 * 1024f64.ln() + 20f64.ln())).sqrt();
    let drawn = curve(&sandbox, "out/distance.csv", "Corollary 6.2 as printed");
    assert!((drawn[0] - promised).abs() < 1e-6, "{drawn:?} {promised}");
    let quantile = number(&sandbox.result("out")["results"][0]["summary"]["quantile_upper"]);
    let measured = curve(&sandbox, "out/distance.csv", "measured 5% quantile");
    assert_eq!(measured, [2.0 * quantile.sqrt()]);
    let row = "Corollary 6.2 as printed 649.7";
    assert!(page.contains(row), "{page}");
    assert!(page.contains("Corollary 6.2 as printed, which is false in general, is REFUTED"));
    assert!(unwrapped(&sandbox.run("bounds --d 1 --m 1024 --n 1 --p 2")).contains(row));
}

#[test]
fn identical_runs_write_identical_pictures() {
    let sandbox = Sandbox::new();
    for folder in ["first", "second"] {
        sandbox.run(&format!("--d 2 --m 12 --n 1,2 --samples 5 --out {folder}"));
    }
    for name in ["distance.pdf", "regions.pdf", "tail-n2.pdf", "distance.png"] {
        let bytes = |folder: &str| std::fs::read(sandbox.path(folder).join(name)).unwrap();
        assert!(bytes("first") == bytes("second"), "{name}");
    }
}

#[test]
fn no_sheet_keeps_an_escape_character() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "table.csv",
        "x,y,\u{1b}[31mred\n0,0,a\n0,1,b\n1,0,b\n1,1,a\n",
    );
    sandbox.run("fit --points table.csv --label \u{1b}[31mred --n 1 --out out");
    for name in ["summary.csv", "distance.csv"] {
        let sheet = sandbox.read(&format!("out/{name}"));
        assert!(
            sheet.contains("[31mred") && !sheet.contains('\u{1b}'),
            "{sheet}"
        );
    }
}

#[test]
fn every_page_names_the_coordinates() {
    let sandbox = Sandbox::new();
    sandbox.write("points.csv", "width,height\n0,0\n0,1\n1,0\n1,1\n");
    sandbox.write("targets.txt", "0110\n");
    for command in [
        "--n 1",
        "--n 1 --readout plain,bias",
        "fit --n 1 --targets targets.txt",
        "gap --n 1",
        "relu memorise",
    ] {
        let page = unwrapped(&sandbox.run(&format!("{command} --points points.csv --samples 2")));
        assert!(
            page.contains(r#"Coordinates: "width", "height"."#),
            "{page}"
        );
    }
}

/// The histogram counts all targets, and so gives the true quantile.
#[test]
fn the_enclosure_holds_the_quantile_of_all_targets() {
    for samples in [1, 3, 100] {
        let result = Sandbox::new().json(&format!("--d 2 --m 18 --n 1,2 --samples {samples}"));
        for row in items(&result["results"]) {
            let count = |count: &Value| count.as_str().unwrap().parse::<f64>().unwrap();
            let below = items(&row["histogram"]).iter().scan(0.0, |sum, one| {
                *sum += count(one);
                Some(*sum)
            });
            let truth = below
                .take_while(|&sum| sum <= 0.05 * f64::from(1 << 18))
                .count();
            let [least, most] = ["least", "most"].map(|end| number(&row["enclosure"][end]));
            assert!(
                (least..=most).contains(&(truth as f64)),
                "{truth} {least} {most}"
            );
        }
    }
}

#[test]
fn enough_proven_samples_say_by_how_many_errors_the_theorem_is_too_low() {
    let sandbox = Sandbox::new();
    let page = unwrapped(&sandbox.run("--d 1 --m 300 --n 2 --samples 100 --out out"));
    let row = &sandbox.result("out")["results"][0];
    let gap = number(&row["summary"]["quantile_upper"]) - number(&row["floor"]["theorem_3_3"]);
    assert!(
        page.contains(&format!("is {gap} errors too low for n = 2.")),
        "{page}"
    );
}

#[test]
fn wide_brackets_still_give_a_conclusion() {
    let sandbox = Sandbox::new();
    let page = sandbox.run("--d 10 --m 600 --n 1 --samples 2 --effort 0.05 --out out");
    let row = &sandbox.result("out")["results"][0];
    let (floors, most) = (&row["floor"], &row["summary"]["quantile_most"]);
    assert_eq!(
        row["enclosure"],
        json!({"least": floors["counting"], "most": most})
    );
    let (floor, most) = (number(&floors["theorem_3_3"]), number(most));
    let looseness = (300.0 - floor) / (300.0 - most);
    assert_eq!(row["looseness"]["theorem_3_3"]["most"], looseness);
    assert_eq!(
        curve(&sandbox, "out/looseness.csv", "Theorem 3.3, our k"),
        [looseness]
    );
    let words = format!(
        "at most {}% too low",
        (100.0 * (most - floor) / most).ceil()
    );
    assert!(unwrapped(&page).contains(&words), "{page}");
    assert!(
        !page.contains("undecided") && !page.contains("--exact"),
        "{page}"
    );
}

#[test]
fn a_list_of_cubes_is_compared() {
    let sandbox = Sandbox::new();
    sandbox.run("--domain cube --d 3,7 --n 1 --samples 3 --effort 0.05 --out out");
    assert_eq!(
        curve(&sandbox, "out/growth-cube-n1.csv", "counting bound").len(),
        2
    );
    assert!(!curve(&sandbox, "out/looseness-cube-n1.csv", "counting bound").is_empty());
}

#[test]
fn the_details_never_leave_a_proven_statement_undecided() {
    let line = "--d 10 --m 600 --n 1 --samples 2 --effort 0.01 --verbose";
    let page = unwrapped(&Sandbox::new().run(line));
    assert!(page.contains("Theorem 3.3 as printed is proven"), "{page}");
    assert!(
        page.contains("which is false in general, is undecided"),
        "{page}"
    );
}

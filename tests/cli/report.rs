//! `report.html`, and the flags that choose how much is shown. `.ci/report` opens reports in a
//! browser.

use crate::support::*;

const SMALL: &str = "--d 2 --m 8 --n 1 --samples 2";

#[test]
fn the_report_stands_alone_and_has_all_that_verbose_prints() {
    let sandbox = Sandbox::new();
    let page = sandbox.run(&format!("{SMALL} --threads 1 --out out"));
    assert!(page.ends_with("\nThe report is out/report.html. --verbose prints more.\n"));
    let report = sandbox.read("out/report.html");
    for part in [
        "<table>",
        "<svg",
        "<figcaption>",
        r#"id="explorer""#,
        &format!("<pre>lbexplore {SMALL}</pre>"),
        "lbexplore verify result.json",
        "Neural Networks 91",
    ] {
        assert!(report.contains(part), "{part}");
    }
    assert!(!report.contains("src=") && !report.contains(r#"href="http"#));

    let verbose = sandbox.run(&format!(
        "{SMALL} --verbose --quiet --threads=2 --out again"
    ));
    assert!(verbose.lines().count() > page.lines().count());
    let is_plain = |word: &&str| word.chars().all(char::is_alphanumeric);
    assert!(
        verbose
            .split_whitespace()
            .filter(is_plain)
            .all(|word| report.contains(word))
    );
    assert!(sandbox.read("again/report.html") == report);
}

#[test]
fn users_text_stays_text_and_their_folders_stay_private() {
    let sandbox = Sandbox::new();
    let markup = "</script><b>&";
    sandbox.write(
        "it's.csv",
        format!("x{markup},y,{markup}\n0,0,0\n0,1,1\n1,0,1\n"),
    );
    let table = sandbox.path("it's.csv");
    let mut command = sandbox.command(&format!("fit --n 1,2 --label {markup} --out out --points"));
    command.arg(&table).assert().success();
    let report = sandbox.read("out/report.html");
    assert!(!report.contains(markup) && report.contains("&lt;/script&gt;&lt;b&gt;&amp;"));
    assert!(
        report.contains(r#"--n 1,2 --label '&lt;/script&gt;&lt;b&gt;&amp;' --points "it's.csv""#)
    );
    let folder = table.parent().unwrap().to_str().unwrap();
    assert!(!report.contains(folder) && !sandbox.read("out/result.json").contains(folder));
}

#[test]
fn every_folder_with_figures_gets_a_report_that_says_how_it_was_made() {
    let sandbox = Sandbox::new();
    let line = "count --d 1 --m 4,5 --n 1";
    sandbox.run(&format!("{line} --shard 1/1 --out shard"));
    sandbox.run("merge shard --out out");
    assert!(
        sandbox
            .read("shard/report.html")
            .contains(&format!("{line} --shard 1/1</pre>"))
    );
    assert!(
        sandbox
            .read("out/report.html")
            .contains(r#"href="./uniform-d1-m5/report.html""#)
    );
    assert!(
        sandbox
            .read("out/uniform-d1-m5/report.html")
            .contains(&format!("{line}</pre>"))
    );

    sandbox.write(
        "one.toml",
        "[[step]]\ncommand = 'count'\nd = 1\nm = 4\nn = 1\nseed = 1",
    );
    sandbox.run("run one.toml --seed 2 --out steps");
    let report = sandbox.read("steps/01-count/report.html");
    assert!(report.contains("<pre>lbexplore count --d=1 --m=4 --n=1 --seed=2</pre>"));

    sandbox.copy_from_project("tests/stored/format-1/fit", "stored");
    sandbox.run("plot stored");
    assert!(
        sandbox
            .read("stored/report.html")
            .contains(r#""against_random": 2"#)
    );

    let page = sandbox.run("relu cost --out costs");
    assert!(
        page.contains("The files are in costs.") && !sandbox.path("costs/report.html").exists()
    );
}

#[test]
fn latex_is_only_tables_and_comments() {
    let sandbox = Sandbox::new();
    let latex = sandbox.run("bounds --d 2 --m 1024 --n 1,2 --format latex");
    let mut lines = latex
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('%'));
    assert!(lines.next().unwrap().starts_with(r"\begin{tabular}"));
    assert_eq!(lines.next_back(), Some(r"\end{tabular}"));
    assert!(latex.contains(r"\toprule") && latex.contains("427"));
    sandbox.fails("verify any --format latex", 2, "no table for LaTeX");
}

#[test]
fn the_first_screen_of_an_audit_is_short() {
    let page = Sandbox::new().run("audit --d 1,10 --m 1..6 --n 1");
    assert!(
        page.lines().count() <= 24 && page.contains("FAILS"),
        "{page}"
    );
    assert!(page.lines().all(|line| line.chars().count() <= 100));
}

#[test]
fn a_bare_figure_has_the_same_numbers_and_no_title() {
    let sandbox = Sandbox::new();
    sandbox.run("fit --domain cube --d 3 --function parity --n 1,2 --out out");
    sandbox.run("plot out --bare --out bare");
    let has_title = |name: &str| sandbox.read(name).contains("Fewest wrong");
    assert!(has_title("out/distance.svg") && !has_title("bare/distance.svg"));
    for name in ["distance.csv", "report.html"] {
        assert!(sandbox.read(&format!("bare/{name}")) == sandbox.read(&format!("out/{name}")));
    }
}

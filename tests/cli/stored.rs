//! Folders that users have stored must keep opening. Those in `tests/stored` are never rewritten.

use crate::support::*;

const FORMAT_1: [(&str, &str); 4] = [
    ("explore", "--d 2 --m 8 --n 1,2 --until 0 --samples 3"),
    (
        "fit",
        "fit --domain cube --d 3 --function parity --n 1 --against-random 2",
    ),
    ("count", "count --d 2 --m 8 --n 1,2 --histogram"),
    ("memorise", "relu memorise --d 2 --m 5"),
];

#[test]
fn format_1_verifies_plots_and_resumes() {
    for (name, line) in FORMAT_1 {
        let sandbox = Sandbox::new();
        sandbox.copy_from_project(&format!("tests/stored/format-1/{name}"), "out");
        let stored = sandbox.result("out");
        if name != "count" {
            sandbox.run("verify out --lower");
        }
        if name != "memorise" {
            sandbox.run("plot out");
        }
        // This also pins the points and targets of seed 0.
        let resumed = sandbox.json(&format!("{line} --out out"));
        assert_eq!(
            [&resumed["domain"], &resumed["results"]],
            [&stored["domain"], &stored["results"]]
        );
    }
}

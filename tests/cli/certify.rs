//! `certify`, `verify` on its files, and how `verify --lower` counts. `.ci/veripb` has the same
//! files checked by a referee's tools.

use crate::support::*;
use serde_json::{Value, json};
use std::fs;
use std::process::Stdio;

/// The names of the certificates in a folder.
fn names(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let files = fs::read_dir(sandbox.path(folder)).unwrap();
    let files = files.map(|file| file.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<_> = files
        .filter_map(|name| name.strip_suffix(".pbp").map(String::from))
        .collect();
    names.sort();
    names
}

fn keep(sandbox: &Sandbox, line: &str) -> Value {
    let text = sandbox.run(&format!("{line} --format json"));
    sandbox.write("result.json", &text);
    serde_json::from_str(&text).unwrap()
}

#[test]
fn the_chosen_lower_ends_get_certificates_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    let result = keep(
        &sandbox,
        "fit --domain grid --d 2 --m 25 --function parity --n 1..3,30 --until 1 --against-random 2",
    );
    let line = "certify result.json --out all --threads 2";
    let notes = sandbox.command(line).output().unwrap().stderr;
    assert!(String::from_utf8_lossy(&notes).contains("writing 10 certificates, about"));
    assert_eq!(names(&sandbox, "all"), ["n1-s0", "n2-s0", "n3-s0"]);
    assert_eq!(names(&sandbox, "all/against-random").len(), 6);
    let least_units = number(&result["until"]["samples"][0]["lower"]);
    assert_eq!(
        names(&sandbox, "all/until"),
        [format!("n{}-s0", least_units - 1.0)]
    );
    assert_eq!(sandbox.report("verify all")["checked"][0]["count"], 10);

    let statement: Value = serde_json::from_str(&sandbox.read("all/n2-s0.json")).unwrap();
    let sample = &result["results"][1]["samples"][0];
    assert_eq!(statement["points"], result["domain"]["points"]);
    assert_eq!(
        [&statement["lower"], &statement["target"]],
        [&sample["lower"], &sample["target"]]
    );

    sandbox.run("certify result.json --out again --threads 1");
    assert_eq!(
        sandbox.read("again/n3-s0.pbp"),
        sandbox.read("all/n3-s0.pbp")
    );
    let few = sandbox.report("certify result.json --out few --n 2..3 --sample 0");
    assert_eq!(
        (&few["certificates"], &few["left_out"]),
        (&json!(2), &json!([]))
    );
    assert_eq!(names(&sandbox, "few"), ["n2-s0", "n3-s0"]);

    sandbox.fails("certify result.json", 2, "--out");
    sandbox.fails(
        "certify result.json --out x --n 4",
        2,
        "give --n within 1..3,30",
    );
    sandbox.fails(
        "certify result.json --out x --sample 1",
        2,
        "has no sample 1",
    );
    assert!(!sandbox.path("x").exists());
    keep(&sandbox, "bounds --d 2 --m 64 --n 1");
    sandbox.fails("certify result.json --out x", 2, "has no lower ends");
}

#[test]
fn released_results_series_and_lines_go_through_covering() {
    let sandbox = Sandbox::new();
    sandbox.copy_from_project("tests/stored/format-1/explore", "released");
    sandbox.write(
        "series.json",
        sandbox
            .run("--d 1 --m 20,40 --readout plain,any --n 1..3 --samples 10 --out o --format json"),
    );
    sandbox.write(
        "contrast.json",
        sandbox.run("relu contrast --d 2 --m 16 --samples 2 --format json"),
    );
    for result in ["released", "series.json", "contrast.json"] {
        let verified = sandbox.report(&format!("verify {result} --lower"));
        assert_eq!(verified["lower_ends_computed"], 0);
        let certified = sandbox.report(&format!("certify {result} --out of-{result}"));
        assert_eq!(certified["left_out"], json!([]));
        assert_eq!(verified["lower_ends_checked"], certified["certificates"]);
        let checked = sandbox.report(&format!("verify of-{result}"));
        assert_eq!(checked["checked"][0]["count"], certified["certificates"]);
    }
    assert_eq!(names(&sandbox, "of-series.json/uniform-d1-m40").len(), 30);
}

#[test]
fn without_a_table_lower_ends_are_computed_again_and_left_out_by_name() {
    let sandbox = Sandbox::new();
    sandbox.run("--d 1 --m 20000 --n 1..2 --samples 3 --out line");
    let page = unwrapped(&sandbox.run("verify line --lower"));
    assert!(page.contains("0 passed the checker") && page.contains("6 were only computed again"));
    assert!(page.contains("Taken on trust: - 6 lower ends that rest on the search alone"));
    let output = sandbox.command("certify line --out none").assert().code(1);
    let page = unwrapped(&String::from_utf8_lossy(&output.get_output().stdout));
    assert!(
        page.contains("- n = 2, samples 0..2: the domain has too many units"),
        "{page}"
    );
    assert!(!sandbox.path("none").exists());
}

#[test]
fn a_broken_or_oversized_certificate_gets_a_clear_error() {
    let sandbox = Sandbox::new();
    keep(
        &sandbox,
        "fit --domain grid --d 2 --m 16 --function parity --n 2",
    );
    sandbox.run("certify result.json --out proofs");
    let (line, proof) = ("verify proofs/n2-s0.json", sandbox.read("proofs/n2-s0.pbp"));
    sandbox.write("proofs/n2-s0.pbp", proof.replace('\n', "\r\n"));
    sandbox.run(line);
    sandbox.write("proofs/n2-s0.pbp", &proof[..proof.find("pol").unwrap()]);
    sandbox.fails(line, 1, "n2-s0: the proof ends with a branch still open");
    let oversized = fs::File::create(sandbox.path("proofs/n2-s0.pbp")).unwrap();
    oversized.set_len(3 << 30).unwrap();
    sandbox.fails(line, 2, "is larger than 2 GiB");
    fs::remove_file(sandbox.path("proofs/n2-s0.pbp")).unwrap();
    sandbox.fails("verify proofs", 2, "cannot read proofs/n2-s0.pbp");
    sandbox.write("proofs/n2-s0.pbp", proof);
    sandbox.write("proofs/n2-s0.json", "{");
    sandbox.fails(line, 2, "it is no certificate");
}

#[test]
fn stored_weights_are_checked_and_not_believed() {
    let sandbox = Sandbox::new();
    let mut result = keep(
        &sandbox,
        "--d 2 --m 900 --n 2,3 --samples 1 --effort 0.01 --out o",
    );
    assert_eq!(
        sandbox.report("verify result.json --lower")["lower_ends_checked"],
        2
    );
    let load = &mut result["results"][1]["samples"][0]["weights"]["groups"][0]["load"];
    *load = json!(load.as_u64().unwrap() / 2);
    sandbox.write("result.json", result.to_string());
    sandbox.fails(
        "verify result.json --lower",
        1,
        "sample 0, n = 3: a unit bears more",
    );
}

#[test]
fn a_lower_end_of_0_is_not_said_to_have_passed_the_checker() {
    let sandbox = Sandbox::new();
    sandbox.run("fit --domain cube --d 3 --function parity --readout bias --n 1..5 --out out");
    let verified = sandbox.report("verify out --lower");
    let counts = ["", "_checked", "_computed", "_trivial"];
    let counts = counts.map(|kind| number(&verified[format!("lower_ends{kind}")]));
    assert_eq!(counts, [5.0, 2.0, 0.0, 3.0]);
    let page = sandbox.run("certify out --n 3..5 --out none");
    assert!(page.contains("No certificate is needed"));
}

#[test]
fn a_folder_never_mixes_the_certificates_of_two_results() {
    let sandbox = Sandbox::new();
    let fit = |name: &str, flags: &str| {
        sandbox.write(
            name,
            sandbox.run(&format!("fit --n 1,2 --format json {flags}")),
        );
    };
    fit("first", "--domain cube --d 4 --function parity");
    sandbox.write("labels", "0110100110010111");
    fit("target", "--domain cube --d 4 --targets labels");
    fit(
        "class",
        "--domain cube --d 4 --function parity --readout any",
    );
    fit("points", "--domain grid --d 2 --m 16 --function parity");
    sandbox.run("certify first --n 1 --out proofs");
    let before = sandbox.files("proofs");
    for other in ["target", "class", "points"] {
        let line = format!("certify {other} --n 2 --out proofs");
        sandbox.fails(&line, 2, "proofs/n1-s0 is no certificate of this result");
        assert_eq!(sandbox.files("proofs"), before);

        sandbox.run(&format!("certify {other} --n 2 --out of-{other}"));
        for (name, contents) in &before {
            sandbox.write(&name.replace("proofs", &format!("of-{other}")), contents);
        }
        sandbox.fails(&format!("verify of-{other}"), 1, "the folder mixes results");
    }
    sandbox.run("certify first --out proofs");
    assert_eq!(sandbox.files("proofs").len(), 6);
    sandbox.run("verify proofs");
}

#[test]
fn a_kill_leaves_no_half_of_a_certificate() {
    let sandbox = Sandbox::new();
    sandbox.run("--d 1 --m 16 --n 1 --samples 300 --out out");
    let line = "certify out --out home/proofs --quiet";
    let mut child = sandbox.process(line).stdout(Stdio::null()).spawn().unwrap();
    let has_begun = || {
        let mut folders = fs::read_dir(sandbox.path("home"))
            .into_iter()
            .flatten()
            .flatten();
        folders.any(|folder| fs::read_dir(folder.path()).is_ok_and(|files| files.count() > 0))
    };
    while !has_begun() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    if sandbox.path("home/proofs").exists() {
        sandbox.run("verify home/proofs");
    }
    sandbox.run("certify out --out home/other --sample 0");
    let files = sandbox.files("home");
    assert!(!files.keys().any(|name| name.contains("partial")));
}

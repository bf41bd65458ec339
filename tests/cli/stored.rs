//! Folders that users have stored must keep opening. Earlier releases wrote those in `tests/stored`,
//! and they are never rewritten.

use crate::support::*;
use serde_json::{Value, json};

const OPEN: &str = "--d 2 --m 56 --n 1,7 --samples 2";

/// Each folder whose results a new run takes up or repeats, with the command that wrote it.
const FINISHED: [(&str, &str); 9] = [
    ("explore", "--d 2 --m 8 --n 1,2 --until 0 --samples 3"),
    ("series", "--d 1 --m 6,9 --n 1 --samples 2"),
    (
        "fit",
        "fit --domain cube --d 3 --function parity --n 1 --against-random 2",
    ),
    (
        "labels",
        "fit --points table.csv --label kind --n 1,2 --against-random 2 --null shuffled",
    ),
    ("count", "count --d 2 --m 8 --n 1,2 --histogram"),
    (
        "estimate",
        "count --d 2 --m 10 --n 2 --estimate --effort 0.1",
    ),
    ("bounds", "bounds --d 2 --m 1024 --n 1,2 --figures"),
    ("memorise", "relu memorise --d 2 --m 5"),
    ("cost", "relu cost --cores 4"),
];

/// Those whose results a better method may change.
const REDONE: [(&str, &str); 3] = [
    ("audit", "audit --d 1 --m 1..6 --n 1,2"),
    ("contrast", "relu contrast --d 2 --m 8 --samples 2"),
    (
        "approximate",
        "relu approximate --function abs(x1-0.3)^0.5 --alpha 0.5 --n 2",
    ),
];

pub fn with_stored_folders() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy_from_project("tests/stored/format-1", ".");
    sandbox
}

/// Later releases may add fields to the JSON, and change none.
fn holds(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(_), Value::Object(fields)) => fields
            .iter()
            .all(|(key, old)| key == "version" || key == "format" || holds(&new[key], old)),
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| holds(new, old))
        }
        _ => new == old,
    }
}

#[test]
fn every_kind_verifies_and_plots() {
    let sandbox = with_stored_folders();
    let names = FINISHED.iter().chain(&REDONE).map(|(name, _)| *name);
    for name in names.chain(["open", "shard-1", "count-shard-1"]) {
        sandbox.run(&format!("verify {name} --lower"));
    }
    for (name, figure) in [
        ("fit", "distance"),
        ("count", "histogram"),
        ("open", "regions"),
    ] {
        sandbox.run(&format!("plot {name}"));
        assert!(sandbox.path(&format!("{name}/{figure}.svg")).exists());
    }
}

/// This also pins the identities, and the points and targets of seed 0.
#[test]
fn running_the_command_again_keeps_the_finished_work() {
    let sandbox = with_stored_folders();
    for (name, line) in FINISHED {
        let stored = sandbox.result(name);
        let resumed = sandbox.json(&format!("{line} --out {name}"));
        assert!(holds(&resumed, &stored), "{name}: {resumed}");
    }
    for (name, line) in REDONE {
        let stored = sandbox.result(name);
        assert!(holds(
            &sandbox.json(&format!("{line} --out {name}"))["settings"],
            &stored["settings"]
        ));
    }
}

fn ends(result: &Value) -> [Value; 2] {
    let samples = &result["results"][1]["samples"];
    [column(samples, "/lower"), column(samples, "/upper")]
}

#[test]
fn running_the_command_again_narrows_the_open_brackets() {
    let fresh = Sandbox::new().json(OPEN);
    assert_eq!(fresh["results"][1]["summary"]["proved"], 2);
    for keeps_the_journal in [true, false] {
        let sandbox = with_stored_folders();
        assert_eq!(
            ends(&sandbox.result("open")),
            [json!([0, 0]), json!([3, 3])]
        );
        if !keeps_the_journal {
            std::fs::remove_file(sandbox.path("open/journal.log")).unwrap();
        }
        assert_eq!(
            ends(&sandbox.json(&format!("{OPEN} --out open"))),
            ends(&fresh)
        );
    }
}

#[test]
fn shards_merge_with_each_other_and_with_new_ones() {
    let sandbox = with_stored_folders();
    let merged = sandbox.json("merge shard-2 shard-1 --out merged");
    assert_eq!(ends(&merged), ends(&sandbox.result("open")));
    let narrowed = sandbox.json(&format!("{OPEN} --out merged"));
    assert_eq!(narrowed["results"][1]["summary"]["proved"], 2);

    sandbox.run(&format!("{OPEN} --shard 2/2 --out new"));
    assert_eq!(
        sandbox.json("merge shard-1 new")["results"][1]["summary"]["proved"],
        1
    );

    let count = "count --d 2 --m 20 --n 3";
    let whole = sandbox.json(count);
    assert_eq!(sandbox.json("merge count-shard-1 count-shard-2"), whole);
    sandbox.run(&format!("{count} --shard 2/2 --out new-count"));
    assert_eq!(sandbox.json("merge count-shard-1 new-count"), whole);
}

#[test]
fn the_default_folders_keep_their_names() {
    let sandbox = with_stored_folders();
    let lines = [
        (
            "--d 1 --m 6,9 --n 1,2,4 --until 0 --samples 1 --time-limit 0",
            "uniform-d1-m6-and-uniform-d1-m9-n1-2_4-until0-seed0",
        ),
        (
            "fit --points table.csv --label kind --n 1 --shard 1/2",
            "fit-4740dbfc-points-f3998f0b-d2-m6-n1-seed0-shard-1-of-2",
        ),
        (
            "count --d 2 --m 8 --n 2 --shard 1/2",
            "count-uniform-d2-m8-n2-seed0-shard-1-of-2",
        ),
    ];
    for (line, name) in lines {
        sandbox.run(line);
        assert!(sandbox.path(&format!("results/{name}")).exists(), "{line}");
    }
}

/// The folders of `format-2`, with the commands that wrote them. They have each class and each
/// `reason`.
const SECOND: [(&str, &str); 9] = [
    (
        "classes",
        "--d 2 --m 16 --n 1..4 --samples 2 --until 0 --readout plain,bias,any",
    ),
    ("line", "--d 1 --m 12 --n 1,2 --samples 2 --readout bias"),
    ("weights", "--d 3 --m 60 --n 1,2 --samples 1 --effort 0.001"),
    (
        "blocks",
        "fit --domain cube --d 8 --function parity --n 1,2 --effort 0.01",
    ),
    ("count", "count --d 2 --m 8 --n 1,2 --readout bias,any"),
    ("gap", "gap --d 2 --m 8 --n 1 --samples 2 --readout bias"),
    ("ties", "fit --points ties.csv --label label --n 1"),
    (
        "whole",
        "fit --domain cube --d 3 --function parity --n 1,2 --readout any",
    ),
    ("networks", "relu memorise --d 1 --m 3"),
];

fn with_the_second_format() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy_from_project("tests/stored/format-2", ".");
    sandbox
}

#[test]
fn each_class_and_each_reason_verifies() {
    let sandbox = with_the_second_format();
    for (name, _) in SECOND {
        sandbox.run(&format!("verify {name} --lower"));
    }
    assert_eq!(
        sandbox.report("verify certificates")["checked"][0]["count"],
        11
    );
}

/// Every `lower` and `upper` of a result, in order.
fn brackets(result: &Value) -> Vec<(f64, f64)> {
    match result {
        Value::Object(fields) if fields.contains_key("network") && fields.contains_key("lower") => {
            vec![(number(&fields["lower"]), number(&fields["upper"]))]
        }
        Value::Object(fields) => fields.values().flat_map(brackets).collect(),
        Value::Array(items) => items.iter().flat_map(brackets).collect(),
        _ => Vec::new(),
    }
}

#[test]
fn the_second_format_resumes_and_no_bracket_widens() {
    let sandbox = with_the_second_format();
    sandbox.run("plot whole");
    for (name, line) in SECOND {
        let stored = brackets(&sandbox.result(name));
        let resumed = brackets(&sandbox.json(&format!("{line} --out {name}")));
        assert_eq!(stored.len(), resumed.len());
        for (old, new) in stored.into_iter().zip(resumed) {
            assert!(old.0 <= new.0 && new.1 <= old.1, "{name}");
        }
    }
    let line = "--d 2 --m 12 --n 2 --samples 3 --readout any --out killed";
    sandbox.fails(line, 0, "resuming: 2 of 3");
    sandbox.run("count --d 1 --m 5 --n 1 --list members.txt");
    sandbox.run("certify ties --out certificates/ties");
    assert!(
        sandbox
            .read("certificates/ties/n1-s0.opb")
            .contains("\n0 x1 >= 1 ;\n")
    );
    sandbox.run("verify certificates");
}

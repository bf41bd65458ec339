//! A result is the same however its work was split up: into shards, or over several runs.

use crate::support::*;

#[test]
fn merged_shards_are_the_unsharded_result() {
    let lines = [
        "--d 2 --m 40 --n 2,5 --samples 7 --effort 0.1",
        "fit --domain cube --d 4 --function parity,majority --n 1..2 --against-random 5",
        "count --d 2 --m 20,30 --n 1..3",
    ];
    for line in lines {
        let sandbox = Sandbox::new();
        for shard in 1..=3 {
            sandbox.run(&format!("{line} --shard {shard}/3 --out {shard}"));
        }
        assert!(
            sandbox.json("merge 3 1/result.json 2") == sandbox.json(line),
            "{line}"
        );
    }
}

#[test]
fn merge_names_the_shards_that_are_wrong() {
    let sandbox = Sandbox::new();
    for (folder, flags) in [
        ("a", "1/3"),
        ("b", "2/3"),
        ("c", "3/3 --seed 1"),
        ("d", "3/3 --time-limit 0"),
    ] {
        sandbox.run(&format!(
            "fit --domain cube --d 3 --function parity --against-random 6 --n 1 --out {folder} --shard {flags}"
        ));
    }
    sandbox.fails("merge a b", 2, "shard 3/3 is missing");
    sandbox.fails("merge a a b", 2, "shard 1/3 is repeated");
    sandbox.fails("merge a b c", 2, "shard 3/3 in c has other settings (seed)");
    sandbox.fails("merge a b d", 2, "shard 3/3 in d is unfinished");
}

#[test]
fn what_ran_before_in_a_folder_changes_no_bracket() {
    let line = "fit --domain grid --d 2 --m 144 --function checkerboard --against-random 2 --n 5,6 --out out";
    let fresh = Sandbox::new().json(&format!("{line} --effort 0.002"));
    assert!(fresh["results"][1]["summary"]["proved"] == 0);
    let sandbox = Sandbox::new();
    for before in [
        "--effort 0.001",
        "--effort 0.004",
        "--effort 0.002 --time-limit 0",
    ] {
        sandbox.run(&format!("{line} {before}"));
    }
    assert!(sandbox.json(&format!("{line} --effort 0.002")) == fresh);
}

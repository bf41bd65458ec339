//! No command replaces a file that lbexplore did not write.

use crate::support::*;
use std::fs;

const FIT: &str = "fit --domain cube --d 2 --function parity --n 1";
const MINE: &str = "x,y,label\n0,0,0\n0,1,1\n1,0,1";

/// The command names the file and changes nothing, so no work was begun.
#[track_caller]
fn refuses(sandbox: &Sandbox, line: &str, name: &str) {
    let before = sandbox.files(".");
    sandbox.fails(line, 2, name);
    assert!(sandbox.files(".") == before, "{line}: {name}");
}

#[test]
fn a_foreign_file_is_refused_under_every_name_that_a_run_writes() {
    for line in [&format!("{FIT} --readout any"), "relu memorise --d 1 --m 3"] {
        let (first, line) = (Sandbox::new(), format!("{line} --out out"));
        first.run(&line);
        let is_tried = |name: &String| !name.contains("/.") && !name.contains("regions");
        for name in first.files("out").into_keys().filter(is_tried) {
            let sandbox = Sandbox::new();
            sandbox.write(&name, MINE);
            refuses(&sandbox, &line, &name);
        }
    }
}

#[test]
fn the_input_is_not_replaced_and_other_files_may_share_the_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("k/regions.csv", MINE);
    let fit = |name: &str| format!("fit --points {name} --label label --n 1 --out k");
    refuses(
        &sandbox,
        &fit("k/regions.csv"),
        "k/regions.csv would be replaced",
    );
    fs::rename(sandbox.path("k/regions.csv"), sandbox.path("k/sizes.csv")).unwrap();
    sandbox.run(&fit("k/sizes.csv"));
    assert_eq!(sandbox.read("k/sizes.csv"), MINE);
}

#[test]
fn a_file_that_was_changed_or_put_into_our_own_folder_is_kept() {
    let sandbox = Sandbox::new();
    let line = format!("{FIT} --out out");
    sandbox.run(&line);
    let figure = sandbox.read("out/distance.csv");
    sandbox.write("out/distance.csv", format!("{figure}my own curve,1,2,2\n"));
    refuses(&sandbox, &line, "out/distance.csv");
    refuses(&sandbox, "plot out", "out/distance.csv");
    sandbox.write("out/distance.csv", figure);

    let result = sandbox.read("out/result.json");
    for mine in [
        MINE,
        r#"{"format":"mine"}"#,
        r#"{"format":9,"command":"fit"}"#,
    ] {
        sandbox.write("out/result.json", mine);
        refuses(&sandbox, &line, "out/result.json");
    }
    sandbox.write("out/result.json", &result[..99]);
    sandbox.run(&line);

    // A copy made without the hidden files is ours still.
    fs::remove_file(sandbox.path("out/.lbexplore-files")).unwrap();
    sandbox.run(&line);
}

#[test]
fn a_folder_of_an_earlier_release_vouches_for_no_foreign_file() {
    for name in [
        "distance.csv",
        "distance.png",
        "summary.csv",
        "two-layers.json",
    ] {
        let sandbox = Sandbox::new();
        sandbox.copy_from_project("tests/stored/format-2/whole", "out");
        sandbox.write(&format!("out/{name}"), MINE);
        let line = "fit --domain cube --d 3 --function parity --n 1,2 --readout any --out out";
        refuses(&sandbox, line, name);
    }
}

#[test]
fn a_list_replaces_only_a_list_that_we_wrote() {
    let sandbox = Sandbox::new();
    sandbox.write("p.csv", MINE);
    refuses(
        &sandbox,
        "count --points p.csv --n 1 --list p.csv",
        "p.csv would be replaced",
    );
    let count = |n: usize, file: &str| format!("count --d 1 --m 5 --n {n} --list {file}");
    sandbox.run(&count(1, "members"));
    let members = sandbox.read("members");
    sandbox.run(&count(2, "members"));
    assert!(sandbox.read("members").len() > members.len());
    for targets in [&members[..12], &format!("{members}01010\n")] {
        sandbox.write("targets", targets);
        refuses(&sandbox, &count(1, "targets"), "targets would be replaced");
    }
}

#[cfg(unix)]
#[test]
fn a_link_is_judged_by_what_it_leads_to() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.csv", MINE);
    fs::create_dir(sandbox.path("out")).unwrap();
    std::os::unix::fs::symlink("../mine.csv", sandbox.path("out/distance.csv")).unwrap();
    refuses(&sandbox, &format!("{FIT} --out out"), "out/distance.csv");
}

#[test]
fn plot_merge_certify_and_experiments_are_guarded_too() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{FIT} --shard 1/1 --out shard"));
    sandbox.write("out/regions.svg", MINE);
    refuses(&sandbox, "plot shard --out out", "out/regions.svg");
    refuses(&sandbox, "merge shard --out out", "out/regions.svg");
    for extension in ["json", "opb", "pbp"] {
        let name = format!("{extension}/n1-s0.{extension}");
        sandbox.write(&name, MINE);
        refuses(&sandbox, &format!("certify shard --out {extension}"), &name);
    }
    let step = "[[step]]\ncommand = 'bounds'\nd = 2\nm = 64\nn = '1,2'\n";
    sandbox.write("two.toml", step.repeat(2));
    sandbox.write("steps/02-bounds/floors.csv", MINE);
    refuses(&sandbox, "run two.toml --out steps", "02-bounds/floors.csv");
}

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

/// A stand-in for `sbatch` notes its arguments, and answers as the manual says.
#[cfg(unix)]
#[test]
fn the_merge_waits_for_the_array_on_its_own_cluster() {
    use std::os::unix::fs::PermissionsExt;
    let sandbox = Sandbox::new();
    sandbox.write("experiment.toml", "");
    sandbox.write("bin/scontrol", "#!/bin/sh\n");
    sandbox.write(
        "bin/sbatch",
        r#"#!/bin/sh
echo "$*" >> calls
case " $* " in *" --quiet "* | *" -Q "* | *" --test-only "*) ;; *) echo "71;north" ;; esac
"#,
    );
    for tool in ["bin/sbatch", "bin/scontrol"] {
        std::fs::set_permissions(sandbox.path(tool), PermissionsExt::from_mode(0o755)).unwrap();
    }
    let submit = |options: &str| {
        sandbox.write("calls", "");
        let path = format!("{}:{}", sandbox.path("bin").display(), env!("PATH"));
        let output = std::process::Command::new(project_file("experiments/slurm/submit.sh"))
            .args(["experiment.toml", "2", "out"])
            .args(options.split_whitespace())
            .envs([("PATH", &*path), ("LBEXPLORE", PROGRAM)])
            .current_dir(sandbox.path("."))
            .output();
        (output.unwrap().status.success(), sandbox.read("calls"))
    };
    for options in ["--clusters south,north --quiet", "-Q"] {
        let (is_submitted, calls) = submit(options);
        let merge = calls.lines().nth(1).unwrap();
        assert!(is_submitted && merge.contains("--clusters north --dependency afterany:71 "));
    }
    let (is_submitted, calls) = submit("--test-only");
    assert!(!is_submitted && calls.lines().count() == 1);
}

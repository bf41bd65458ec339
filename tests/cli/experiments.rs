//! `run`, and the experiments that are shipped.

use crate::support::*;

const EXPERIMENT: &str = r#"
[[step]]
command = "explore"
d = 2
m = 12
n = [1, 2]
samples = 5
exact = true

[[step]]
command = "relu cost"
out = "cost"
"#;

#[test]
fn a_step_is_its_command_whole_or_in_shards() {
    let sandbox = Sandbox::new();
    sandbox.write("small.toml", EXPERIMENT);
    sandbox.run("run small.toml");
    let expected = sandbox.json("--d 2 --m 12 --n 1,2 --samples 5 --exact");
    assert_eq!(sandbox.result("results/small/01-explore"), expected);

    sandbox.run("run small.toml --shard 1/2 --out split");
    sandbox.fails(
        "run small.toml --merge 2 --out split",
        1,
        "shard 2/2 is missing",
    );
    sandbox.run("run small.toml --shard 2/2 --out split");
    sandbox.run("run small.toml --merge 2 --out split");
    assert_eq!(sandbox.result("split/01-explore"), expected);
    assert_eq!(
        sandbox.result("split/cost"),
        sandbox.result("results/small/cost")
    );
}

#[test]
fn every_step_is_done_though_nobody_reads_the_output() {
    let sandbox = Sandbox::new();
    sandbox.write("small.toml", EXPERIMENT);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut process = sandbox.process("run small.toml --quiet");
    assert!(process.stdout(writer).status().unwrap().success());
    assert_eq!(sandbox.result("results/small/cost")["complete"], true);
}

#[test]
fn a_fault_in_any_step_is_found_before_the_first_runs() {
    let sandbox = Sandbox::new();
    for (extra, words) in [
        ("sample = 3", "step 2: unknown key \"sample\""),
        ("n = \"3..1\"", "backwards"),
        ("[other]", "other"),
    ] {
        sandbox.write("bad.toml", format!("{EXPERIMENT}{extra}"));
        sandbox.fails("run bad.toml", 2, words);
    }
    assert!(!sandbox.path("results").exists());
}

#[test]
fn a_time_limit_reaches_the_steps() {
    let sandbox = Sandbox::new();
    sandbox.write("small.toml", EXPERIMENT);
    sandbox.run("run small.toml --time-limit 0");
    let first_step = sandbox.result("results/small/01-explore");
    assert_eq!(first_step["complete"], false);
}

#[test]
fn the_shipped_experiments_are_valid() {
    let sandbox = Sandbox::new();
    sandbox.copy_from_project("experiments", ".");
    let names = std::fs::read_dir(sandbox.path("."))
        .unwrap()
        .map(|file| file.unwrap().file_name().into_string().unwrap());
    let names: Vec<_> = names.filter(|name| name.ends_with(".toml")).collect();
    assert!(names.len() >= 10);
    for name in names {
        let text = sandbox.read(&name);
        assert!(
            text.starts_with("# Question: ") && text.contains("\n# Run time: "),
            "{name}"
        );
        if cfg!(feature = "train") || !text.contains("relu train") {
            // A merge checks every step before it looks for their shards, and computes nothing.
            sandbox.fails(&format!("run {name} --merge 1"), 1, "could not be merged");
        }
    }
}

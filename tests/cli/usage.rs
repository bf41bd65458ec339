//! Bad input, and the manners of a command.

use crate::support::*;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

#[test]
fn bad_input_gets_a_message_and_leaves_nothing_behind() {
    let sandbox = Sandbox::new();
    sandbox.write("ragged.csv", "x,y\n1,2\n3\n5,6\n");
    sandbox.write("huge.csv", "x,y\n1,2\n3,1e999999999\n");
    sandbox.write("long.csv", "1".repeat(5 << 20));
    sandbox.write("short", "0101\n011\n");
    let cases = [
        ("--d 2 --m 64 --n 8..1", "write 1..8"),
        ("--d 2 --m 0 --n 1", "not a whole number from 1"),
        ("--d 2 --m 64", "say how many units"),
        ("--n 1", "say which points"),
        ("--d 2 --m 10 --n 1 --domain grid", "grid"),
        ("--d 3 --m 9 --n 1 --domain cube", "the 3-cube"),
        ("--d 2 --m 99999999999 --n 1", "points"),
        (
            "--d 2 --m 400 --n 2 --samples 2 --memory 5M",
            "raise --memory",
        ),
        ("--d 2 --m 64 --n 1 --lambda 2", "--lambda"),
        ("--d 2 --m 64 --n 1 --effort NaN", "--effort"),
        ("--d 2 --m 64 --n 1 --shard 5/4", "I/N"),
        ("--d 2 count --m 4 --n 1", "move it after"),
        ("--points ragged.csv --n 1", "row 2 (line 3)"),
        ("--points huge.csv --n 1", "exponent"),
        ("--points long.csv --n 1", "longer than 4 MiB"),
        ("--points absent.csv --n 1", "cannot read absent.csv"),
        ("fit --d 2 --m 4 --n 1 --targets short", "line 2"),
        ("fit --d 2 --m 4 --n 1", "say what to fit"),
        ("fit --d 2 --m 4 --n 1 --function parity", "--domain cube"),
        ("count --d 2 --m 256 --n 5", "--estimate"),
        ("count --d 2 --m 64 --n 7", "--estimate"),
        ("count --d 2 --m 33 --n 1 --histogram", "at most 32 points"),
        ("bounds --d 10001 --m 5", "10000"),
        ("relu approximate --function x2", "x1 to x1"),
        ("verify ragged.csv", "not a whole result"),
    ];
    for (line, words) in cases {
        sandbox.fails(line, 2, words);
    }
    assert!(
        std::fs::read_dir(sandbox.path("results"))
            .map_or(true, |mut folders| folders.next().is_none())
    );
}

#[test]
fn a_reader_that_leaves_early_is_no_error() {
    let sandbox = Sandbox::new();
    let mut process = sandbox.process("count --d 2 --m 40 --n 2 --list -");
    let mut child = process
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    assert_eq!(
        BufReader::new(child.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap()
            .len(),
        40
    );
    let output = child.wait_with_output().unwrap();
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{output:?}"
    );
}

#[cfg(unix)]
#[test]
fn control_characters_in_names_do_not_reach_the_terminal() {
    let sandbox = Sandbox::new();
    let name = "\u{1b}[2J\u{7}\u{9b}";
    sandbox.write(name, format!("{name}x,{name}text,{name}\n0,a,0\n1,b,1\n"));
    let fit = format!("fit --points {name} --label 3 --n 1");
    for line in [
        format!("{fit} --out {name}out"),
        format!("{fit} --format csv"),
        format!("{fit} --format json"),
        format!("{fit} {name}"),
        format!("--points {name}absent --n 1"),
        format!("verify {name}"),
        format!("run {name}"),
    ] {
        let output = sandbox.process(&line).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(
            text.contains("\\u") && !text.contains(['\u{1b}', '\u{7}', '\u{9b}']),
            "{text:?}"
        );
    }
    let result = sandbox.json(&fit);
    assert_eq!(result["settings"]["targets"]["column"], name);
}

#[test]
fn help_has_examples_and_shells_get_completions() {
    let sandbox = Sandbox::new();
    assert!(
        sandbox
            .run("--help")
            .contains("lbexplore --d 2 --m 64 --n 1..8")
    );
    for shell in ["bash", "zsh", "fish"] {
        assert!(
            sandbox
                .run(&format!("completions {shell}"))
                .contains("against-random")
        );
    }
}

#[test]
fn the_defaults_respect_a_slurm_allocation() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("bounds --d 2 --m 8 --format json");
    let output = command
        .env("SLURM_CPUS_PER_TASK", "1")
        .env("SLURM_MEM_PER_CPU", "200")
        .env("SLURM_MEM_PER_NODE", "64000")
        .output()
        .unwrap();
    let result: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(
        [&result["run"]["threads"], &result["run"]["memory"]],
        [1, 100 << 20]
    );
}

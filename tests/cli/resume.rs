//! Stopping, resuming, and whose folder is whose.

use crate::support::*;
use rand::Rng;
use rand_pcg::Pcg64Mcg;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

/// Far more work than any test waits for.
const ENDLESS: &str = "--d 2 --m 64 --n 1,5 --samples 100000 --out out";

fn journal_lines(sandbox: &Sandbox) -> usize {
    std::fs::read(sandbox.path("out/journal.log")).map_or(0, |bytes| {
        bytes.iter().filter(|&&byte| byte == b'\n').count()
    })
}

/// A run that is killed with the test, should that fail.
struct Running(Child);

impl Running {
    /// Starts a run, and waits until it has ended or its journal has this many lines.
    fn until(sandbox: &Sandbox, line: &str, lines: usize) -> Self {
        Self::of(sandbox.process(line), sandbox, lines)
    }

    fn of(mut process: Command, sandbox: &Sandbox, lines: usize) -> Self {
        let mut child = process
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        while journal_lines(sandbox) < lines && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_millis(1));
        }
        Self(child)
    }

    #[cfg(target_os = "linux")]
    fn signal(&self, name: &str) {
        let kill = Command::new("kill")
            .args([name, &self.0.id().to_string()])
            .status();
        assert!(kill.unwrap().success());
    }
}

/// The endless run, started through another command.
#[cfg(target_os = "linux")]
fn launched_by(launcher: &[&str], sandbox: &Sandbox) -> Command {
    let mut process = Command::new(launcher[0]);
    process
        .args(&launcher[1..])
        .arg(PROGRAM)
        .args(ENDLESS.split(' '));
    process.current_dir(sandbox.path("."));
    process
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

#[test]
fn twenty_kills_change_nothing() {
    let line = "--d 2 --m 64 --n 2,5,7 --samples 120 --effort 0.2 --threads 2 --out out";
    let (sandbox, mut random) = (Sandbox::new(), Pcg64Mcg::new(1));
    for _ in 0..20 {
        let run = Running::until(
            &sandbox,
            line,
            journal_lines(&sandbox) + (random.next_u64() % 4) as usize,
        );
        std::thread::sleep(Duration::from_micros(random.next_u64() % 10_000));
        drop(run);
    }
    assert!(journal_lines(&sandbox) > 10);
    assert!(sandbox.json(line) == Sandbox::new().json(line));
}

#[test]
fn torn_and_damaged_records_are_done_again() {
    for line in [
        "--d 2 --m 20 --n 2 --samples 9 --out out",
        "count --d 2 --m 30 --n 2 --out out",
    ] {
        let sandbox = Sandbox::new();
        let expected = sandbox.json(line);
        let journal = sandbox
            .read("out/journal.log")
            .replacen("\"upper\":", "\"upper\":1", 1);
        let journal = journal.replacen("\"members\":", "\"members\":1", 1);
        sandbox.write("out/journal.log", &journal[..journal.len() - 20]);
        assert_eq!(sandbox.json(line), expected);
    }
}

#[test]
fn more_samples_and_more_effort_reuse_the_journal() {
    let sandbox = Sandbox::new();
    sandbox.run("--d 2 --m 30 --n 3 --samples 4");
    sandbox.fails("--d 2 --m 30 --n 3 --samples 6", 0, "resuming: 4 of 6");
    assert_eq!(
        sandbox.json("--d 2 --m 30 --n 3 --samples 6"),
        Sandbox::new().json("--d 2 --m 30 --n 3 --samples 6")
    );
    sandbox.fails(
        "--d 2 --m 30 --n 3 --samples 6 --exact",
        0,
        "resuming: 6 of 6",
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_leaves_a_valid_result_with_no_target_skipped() {
    for signal in ["-INT", "-TERM", "-HUP"] {
        let sandbox = Sandbox::new();
        // Tests that run in the background inherit ignored signals.
        let process = launched_by(&["env", "--default-signal"], &sandbox);
        let mut run = Running::of(process, &sandbox, 4);
        run.signal(signal);
        assert_eq!(run.0.wait().unwrap().code(), Some(130));
        let result = sandbox.result("out");
        let indices = column(&result["results"][1]["samples"], "/index");
        assert!(result["complete"] == false && items(&indices).len() >= 3);
        assert!(
            items(&indices)
                .iter()
                .enumerate()
                .all(|(place, index)| index == place)
        );
        sandbox.run("verify out");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_that_was_ignored_stays_ignored() {
    let sandbox = Sandbox::new();
    let process = launched_by(&["env", "--ignore-signal=INT", "nohup"], &sandbox);
    let mut run = Running::of(process, &sandbox, 2);
    run.signal("-HUP");
    run.signal("-INT");
    // Longer than a caught signal takes to be noticed. Then work must still be getting done.
    std::thread::sleep(Duration::from_millis(100));
    let lines = journal_lines(&sandbox) + 5;
    while journal_lines(&sandbox) < lines {
        assert!(run.0.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(1));
    }
    run.signal("-TERM");
    assert_eq!(run.0.wait().unwrap().code(), Some(130));
}

#[test]
fn a_stop_in_the_set_up_still_gives_a_result() {
    let sandbox = Sandbox::new();
    sandbox.write("xor.csv", "x,y,c\n0,0,0\n0,1,1\n1,0,1\n1,1,0\n");
    let fit = sandbox.json("fit --points xor.csv --label c --n 1 --time-limit 0 --out out");
    let sample = &fit["results"][0]["samples"][0];
    assert!(number(&sample["lower"]) <= 1.0 && number(&sample["upper"]) >= 1.0);
    sandbox.run("verify out");
    for line in [
        "relu memorise --d 2 --m 65536",
        "relu contrast --d 1..1000",
        "relu approximate --function x1 --n 128",
    ] {
        assert_eq!(
            sandbox.json(&format!("{line} --time-limit 0.2"))["complete"],
            false
        );
    }
}

#[test]
fn a_time_limit_ends_the_wait_for_a_silent_pipe() {
    let sandbox = Sandbox::new();
    let mut process = sandbox.process("--points - --n 1 --time-limit 0");
    let mut child = process
        .stdin(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let _kept_open = child.stdin.take();
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn a_time_limit_is_no_failure() {
    let sandbox = Sandbox::new();
    assert!(
        sandbox
            .run(&format!("{ENDLESS} --time-limit 0.3"))
            .contains("PARTIAL")
    );
    assert_eq!(
        sandbox.json("count --d 2 --m 64 --n 3 --time-limit 0.2")["complete"],
        false
    );
}

#[test]
fn a_folder_is_never_taken_from_another_run() {
    let sandbox = Sandbox::new();
    let live = Running::until(&sandbox, ENDLESS, 1);
    sandbox.fails(ENDLESS, 2, "in use by a live run");
    drop(live);
    sandbox.fails(&format!("{ENDLESS} --seed 1"), 2, "another run");

    sandbox.write("foreign/summary.csv", "mine");
    sandbox.fails("--d 1 --m 4 --n 1 --out foreign", 2, "choose another --out");
    assert_eq!(sandbox.read("foreign/summary.csv"), "mine");
    sandbox.fails(
        "--d 1 --m 4 --n 1 --out foreign/summary.csv/below",
        1,
        "cannot write",
    );
}

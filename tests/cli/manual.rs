//! Runs what the README and the manual tell users to type, on few targets.

use crate::support::*;
use std::process::Command;

/// The lines of a page's `sh` blocks.
fn shell_lines(page: &str) -> Vec<String> {
    let text = std::fs::read_to_string(project_file(page)).unwrap();
    let blocks = text
        .split("```")
        .filter_map(|block| block.strip_prefix("sh\n"));
    blocks
        .flat_map(str::lines)
        .map(|line| line.split(" #").next().unwrap().trim().into())
        .collect()
}

#[cfg(unix)]
#[test]
fn the_commands_run_in_the_order_given() {
    for page in ["README.md", "docs/commands.md", "docs/clusters.md"] {
        let sandbox = Sandbox::new();
        sandbox.copy_from_project("examples", "examples");
        sandbox.copy_from_project("experiments", "experiments");
        let lines = shell_lines(page);
        let commands: Vec<_> = lines
            .iter()
            .filter_map(|line| line.strip_prefix("lbexplore "))
            .collect();
        assert!(!commands.is_empty(), "{page}");
        for flags in commands {
            let few = if flags.contains("--samples") {
                ""
            } else {
                "--samples 2"
            };
            let mut shell = Command::new("sh");
            shell
                .arg("-c")
                .arg(format!("\"$0\" {few} {flags}"))
                .arg(PROGRAM)
                .current_dir(sandbox.path("."));
            assert_cmd::Command::from_std(shell).assert().success();
        }
    }
}

//! Runs the command in a folder of its own.

use assert_cmd::Command;
use serde_json::Value;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_lbexplore");

pub fn project_file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

/// Command lines are split at spaces.
pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    /// Copies one of the project's folders.
    pub fn copy_from_project(&self, folder: &str, to: &str) {
        for file in fs::read_dir(project_file(folder)).unwrap() {
            let file = file.unwrap();
            let name = file.file_name().into_string().unwrap();
            if file.path().is_dir() {
                self.copy_from_project(&format!("{folder}/{name}"), &format!("{to}/{name}"));
            } else {
                self.write(&format!("{to}/{name}"), fs::read(file.path()).unwrap());
            }
        }
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|cause| panic!("{name}: {cause}"))
    }

    /// The JSON of `verify` or `certify`.
    pub fn report(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --format json"))).unwrap()
    }

    /// Every file below a folder, with its contents.
    pub fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        let mut files = BTreeMap::new();
        for file in fs::read_dir(self.path(folder)).unwrap() {
            let file = file.unwrap();
            let name = format!("{folder}/{}", file.file_name().display());
            if file.path().is_dir() {
                files.extend(self.files(&name));
            } else {
                files.insert(name, fs::read(file.path()).unwrap());
            }
        }
        files
    }

    pub fn process(&self, line: &str) -> std::process::Command {
        let mut process = std::process::Command::new(PROGRAM);
        process
            .current_dir(self.0.path())
            .args(line.split_whitespace());
        process
    }

    pub fn command(&self, line: &str) -> Command {
        Command::from_std(self.process(line))
    }

    /// The standard output of a run that succeeds.
    pub fn run(&self, line: &str) -> String {
        String::from_utf8(
            self.command(line)
                .assert()
                .success()
                .get_output()
                .stdout
                .clone(),
        )
        .unwrap()
    }

    /// The result of a run, without `run`.
    pub fn json(&self, line: &str) -> Value {
        without_run(&self.run(&format!("{line} --format json")))
    }

    /// The result in a folder, without `run`.
    pub fn result(&self, folder: &str) -> Value {
        without_run(&self.read(&format!("{folder}/result.json")))
    }

    #[track_caller]
    pub fn fails(&self, line: &str, status: i32, words: &str) {
        let output = self.command(line).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(status) && message.contains(words),
            "{line}: {}: {message}",
            output.status
        );
    }
}

fn without_run(text: &str) -> Value {
    let mut result: Value = serde_json::from_str(text).unwrap();
    result
        .as_object_mut()
        .unwrap()
        .remove("run")
        .expect("every result has `run`");
    result
}

pub fn items(list: &Value) -> &[Value] {
    list.as_array()
        .unwrap_or_else(|| panic!("{list} is not a list"))
}

/// One field of every item, by its JSON pointer.
pub fn column(list: &Value, pointer: &str) -> Value {
    items(list)
        .iter()
        .map(|item| item.pointer(pointer).cloned().unwrap_or_default())
        .collect()
}

pub fn number(value: &Value) -> f64 {
    value
        .as_f64()
        .unwrap_or_else(|| panic!("{value} is not a number"))
}

/// A page with its line breaks and padding taken out.
pub fn unwrapped(page: &str) -> String {
    page.split_whitespace().collect::<Vec<_>>().join(" ")
}

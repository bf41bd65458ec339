//! The commands that start from saved results: `verify`, `plot` and `merge`.

use super::console::Console;
use super::flags::Format;
use super::terminal::{print, refuse};
use lbexplore::{Record, Result, Setting};
use std::path::{Path, PathBuf};

/// A result's own folder, or a new one beside a file that was given another name.
fn folder_for_plots(result: &Path) -> PathBuf {
    match result.file_name() {
        _ if result.is_dir() => result.into(),
        Some(name) if name == Record::FILE => result.with_file_name("."),
        _ => result.with_extension("plots"),
    }
}

impl Console {
    pub fn verify(&self, path: &Path, lower: bool) -> Result<()> {
        let record = self.load(path)?;
        let verified = if lower {
            self.runner.verify_lower(&record)
        } else {
            self.runner.verify(&record)
        };
        let verified = verified.map_err(|error| error.about(path.display()))?;
        self.reporter.clear();
        let report = match self.format() {
            Format::Table => verified.text(Setting::as_flag),
            Format::Csv => verified.csv(),
            Format::Json => verified.to_json() + "\n",
        };
        print(|out| out.write_all(report.as_bytes()))
    }

    pub fn plot(&self, path: &Path) -> Result<()> {
        let folder = self
            .common
            .out
            .clone()
            .unwrap_or_else(|| folder_for_plots(path));
        let drawn = self.runner.draw(&self.load(path)?, &folder)?;
        if drawn == 0 {
            refuse!(
                "{} has nothing to plot; give the result of a command that draws figures",
                path.display()
            );
        }
        self.note(&format!("drew {drawn} figures in {}", folder.display()));
        Ok(())
    }

    pub fn merge(&self, paths: &[PathBuf]) -> Result<()> {
        let load = |path: &PathBuf| Ok((path.display().to_string(), self.load(path)?));
        let shards = paths.iter().map(load).collect::<Result<Vec<_>>>()?;
        let record = self.runner.merge(&shards)?;
        if let Some(folder) = &self.common.out {
            self.runner.save(&record, folder)?;
        }
        self.show(&record)
    }
}

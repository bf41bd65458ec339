//! The commands that start from saved results: `verify`, `certify`, `plot` and `merge`.

use super::console::Console;
use super::flags::{CertifyFlags, Format};
use super::terminal::{print, refuse};
use lbexplore::commands::certify::Certify;
use lbexplore::{Error, Record, Result, Setting, Verified};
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
    fn verified(&self, path: &Path, lower: bool) -> Result<Verified> {
        if Certify::wrote(path) {
            return self.runner.verify_certificates(path);
        }
        let record = self.load(path)?;
        let verified = if lower {
            self.runner.verify_lower(&record)
        } else {
            self.runner.verify(&record)
        };
        verified.map_err(|error| error.about(path.display()))
    }

    fn refuse_latex(&self) -> Result<()> {
        if matches!(self.format(), Format::Latex) {
            refuse!("this command prints no table for LaTeX; give --format table, csv or json");
        }
        Ok(())
    }

    fn report(&self, text: String, csv: String, json: String) -> Result<()> {
        self.reporter.clear();
        let report = match self.format() {
            Format::Table | Format::Latex => text,
            Format::Csv => csv,
            Format::Json => json + "\n",
        };
        print(|out| out.write_all(report.as_bytes()))
    }

    pub fn verify(&self, path: &Path, lower: bool) -> Result<()> {
        self.refuse_latex()?;
        let verified = self.verified(path, lower)?;
        self.report(
            verified.text(Setting::as_flag),
            verified.csv(),
            verified.to_json(),
        )
    }

    pub fn certify(&self, flags: &CertifyFlags) -> Result<()> {
        self.refuse_latex()?;
        let Some(folder) = &self.common.out else {
            refuse!("say where the certificates go, as --out certificates");
        };
        let (settings, record) = (flags.settings(&self.common)?, self.load(&flags.result)?);
        let certified = self.runner.certify(&record, &settings, folder);
        let certified = certified.map_err(|error| error.about(flags.result.display()))?;
        self.report(
            certified.text(Setting::as_flag),
            certified.csv(),
            certified.to_json(),
        )?;
        if certified.certificates == 0 && !certified.left_out.is_empty() {
            return Err(Error::Failed(
                "none of the chosen lower ends could be certified".into(),
            ));
        }
        Ok(())
    }

    pub fn plot(&self, path: &Path, is_bare: bool) -> Result<()> {
        let folder = self
            .common
            .out
            .clone()
            .unwrap_or_else(|| folder_for_plots(path));
        let record = self.load(path)?;
        let drawn = match is_bare {
            true => self.runner.draw_bare(&record, &folder)?,
            false => self.runner.draw(&record, &folder)?,
        };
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
        self.show(&record, self.common.out.as_deref())
    }
}

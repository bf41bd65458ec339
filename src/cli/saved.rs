//! The commands that start from saved results: `verify`, `plot` and `merge`.

use super::flags::Format;
use super::machine::Machine;
use super::publish::draw;
use super::refuse;
use super::terminal::print;
use lbexplore::internal::{Folder, RESULT, Record, Verified, merge, read_result, verify};
use lbexplore::{Error, Result};
use std::path::{Path, PathBuf};

fn sentence(
    Verified {
        networks,
        lower_ends,
    }: Verified,
) -> String {
    let lower = match lower_ends {
        Some(count) => format!("All {count} lower ends were proved again."),
        None => "This confirms the upper ends; --lower proves the lower ends again.".into(),
    };
    format!(
        "Verified: {networks} networks were evaluated exactly, and the result agrees with them.\n{lower}"
    )
}

/// A result's own folder, or a new one beside a file that was given another name.
fn folder_for_plots(result: &Path) -> PathBuf {
    match result.file_name() {
        _ if result.is_dir() => result.into(),
        Some(name) if name == RESULT => result.with_file_name("."),
        _ => result.with_extension("plots"),
    }
}

impl Machine {
    pub fn verify(&self, path: &Path, lower: bool) -> Result<()> {
        let verified = verify(&read_result(path)?, lower, &self.context)
            .map_err(|error| error.about(path.display()))?;
        self.display.clear();
        let Verified {
            networks,
            lower_ends,
        } = verified;
        print(|out| match self.format {
            Format::Table => writeln!(out, "{}", sentence(verified)),
            Format::Csv => writeln!(
                out,
                "networks,lower_ends\n{networks},{}",
                lower_ends.unwrap_or(0)
            ),
            Format::Json => writeln!(out, "{}", serde_json::json!(verified)),
        })
    }

    pub fn plot(&self, path: &Path) -> Result<()> {
        let (record, folder) = (
            read_result(path)?,
            self.out.clone().unwrap_or_else(|| folder_for_plots(path)),
        );
        Folder::check_free_for(&folder, &record.identity())?;
        let draw_in = |record: &Record, folder: &Path| {
            std::fs::create_dir_all(folder).map_err(|cause| Error::unwritable(folder, cause))?;
            draw(record, folder)
        };
        let mut drawn = draw_in(&record, &folder)?;
        if let Record::Series(series) = &record {
            for member in &series.studies {
                drawn += draw_in(member, &folder.join(member.label()))?;
            }
        }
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
        let read = |path: &PathBuf| Ok((path.display().to_string(), read_result(path)?));
        let mut record = merge(&paths.iter().map(read).collect::<Result<Vec<_>>>()?)?;
        record.head_mut().run = Some(self.facts());
        if let Some(path) = &self.out {
            self.keep(&record, path)?;
        }
        self.show(&record)
    }

    /// With its journal, so that a longer run goes on from it.
    fn keep(&self, record: &Record, path: &Path) -> Result<()> {
        let (folder, _) = Folder::open(path, &record.identity())?;
        record
            .entries()
            .iter()
            .try_for_each(|entry| folder.append(entry))?;
        if let Record::Series(series) = record {
            series
                .studies
                .iter()
                .try_for_each(|member| self.keep(member, &path.join(member.label())))?;
        }
        self.write_files(record, &folder)
    }
}

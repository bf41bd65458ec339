//! Hands a result to the user: on standard output, and as files.

use super::flags::Format;
use super::machine::{Machine, was_interrupted};
use super::terminal::print;
use lbexplore::Result;
use lbexplore::internal::{
    Folder, RESULT, Record, SUMMARY, export_networks, figures, summary_csv, text, write_bytes,
};
use rayon::prelude::*;
use std::path::Path;

/// Returns the number of figures. A signal skips the rest: `plot` can draw them later.
pub fn draw(record: &Record, folder: &Path) -> Result<usize> {
    let figures = figures(record);
    figures
        .par_iter()
        .filter(|_| !was_interrupted())
        .try_for_each(|figure| {
            let (svg, path) = (figure.svg()?, |extension| {
                folder.join(format!("{}.{extension}", figure.name))
            });
            write_bytes(&path("png"), &figure.png(&svg)?)?;
            write_bytes(&path("csv"), figure.csv().as_bytes())?;
            write_bytes(&path("svg"), svg.as_bytes())
        })?;
    Ok(figures.len())
}

impl Machine {
    pub fn show(&self, record: &Record) -> Result<()> {
        self.display.clear();
        print(|out| match self.format {
            Format::Table => out.write_all(text(record).as_bytes()),
            Format::Csv => out.write_all(summary_csv(record).as_bytes()),
            Format::Json => serde_json::to_writer(&mut *out, record)
                .map_err(Into::into)
                .and_then(|()| writeln!(out)),
        })
    }

    pub fn write_files(&self, record: &Record, folder: &Folder) -> Result<()> {
        let data = || {
            folder.write_json(RESULT, record)?;
            folder.write(SUMMARY, summary_csv(record).as_bytes())?;
            export_networks(record, folder)
        };
        let (data, pictures) = rayon::join(data, || draw(record, folder.path()));
        data.and(pictures).map(drop)
    }
}

//! Writes a result and its figures into a folder.

use super::means::Runner;
use super::record::{Record, stored_work};
use crate::control::Context;
use crate::error::{Error, Result};
use crate::render::Figure;
use crate::store::{Folder, RESULT, SUMMARY, write_bytes};
use hashbrown::HashSet;
use rayon::prelude::*;
use std::path::Path;

fn write_figure(figure: &Figure, folder: &Path) -> Result<()> {
    let path = |extension: &str| folder.join(format!("{}.{extension}", figure.name()));
    #[cfg(feature = "plot")]
    for (extension, bytes) in figure.pictures()? {
        write_bytes(&path(extension), &bytes)?;
    }
    write_bytes(&path("csv"), figure.csv().as_bytes())
}

/// Returns the number of figures. A stop skips the rest, which can be drawn later.
fn write_figures(record: &Record, folder: &Path, context: &Context) -> Result<usize> {
    let figures = record.figures();
    let context = context.with_grace();
    let wanted = figures.par_iter().filter(|_| !context.stopped());
    wanted.try_for_each(|figure| write_figure(figure, folder))?;
    Ok(figures.len())
}

pub fn write_files(record: &Record, folder: &Folder, context: &Context) -> Result<()> {
    let data = || {
        folder.write_with(RESULT, |out| record.write_json(out))?;
        folder.write(SUMMARY, record.summary_csv().as_bytes())?;
        match &record.members[..] {
            [only] => only.export(folder),
            _ => Ok(()),
        }
    };
    let (data, figures) = rayon::join(data, || write_figures(record, folder.path(), context));
    data.and(figures).map(drop)
}

fn save(record: &Record, path: &Path, context: &Context) -> Result<()> {
    let work = record.work();
    let (folder, held) = Folder::open(path, &work.identity, stored_work)?;
    let held: HashSet<&str> = held.iter().map(|entry| entry.get()).collect();
    for entry in work
        .entries
        .iter()
        .filter(|entry| !held.contains(entry.get()))
    {
        folder.append(entry)?;
    }
    for (label, part) in record.parts() {
        save(&part, &path.join(label), context)?;
    }
    write_files(record, &folder, context)
}

fn draw(record: &Record, folder: &Path, context: &Context) -> Result<usize> {
    std::fs::create_dir_all(folder).map_err(|cause| Error::unwritable(folder, cause))?;
    let mut drawn = write_figures(record, folder, context)?;
    for (label, part) in record.parts() {
        drawn += draw(&part, &folder.join(label), context)?;
    }
    Ok(drawn)
}

impl Runner {
    /// Writes the folder that a run would have: the result, its figures, and a journal from which
    /// a longer run goes on. The folder of another run is refused.
    pub fn save(&self, record: &Record, folder: impl AsRef<Path>) -> Result<()> {
        let folder = folder.as_ref();
        self.within(|context| save(record, folder, context))
    }

    /// Writes the figures alone, and returns their number. Each is a CSV file and, with the cargo
    /// feature `plot`, pictures. The folder of another run is refused.
    pub fn draw(&self, record: &Record, folder: impl AsRef<Path>) -> Result<usize> {
        let folder = folder.as_ref();
        Folder::check_free_for(folder, &record.identity(), stored_work)?;
        self.within(|context| draw(record, folder, context))
    }
}

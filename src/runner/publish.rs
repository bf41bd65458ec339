//! Writes a result and its figures into a folder.

use super::means::Runner;
use super::names::{figure_stem, may_write};
use super::record::{Record, stored_work};
use super::report::report;
use crate::control::Context;
use crate::error::{Error, Result};
use crate::render::Figure;
use crate::store::{Folder, Outputs, SUMMARY};
use hashbrown::HashSet;
use rayon::prelude::*;
use std::convert::identity;
use std::path::{Path, PathBuf};

type Style = fn(Figure) -> Figure;

fn write_figure(figure: &Figure, outputs: &Outputs) -> Result<()> {
    let name = |extension: &str| format!("{}.{extension}", figure.name());
    #[cfg(feature = "plot")]
    for (extension, bytes) in figure.pictures()? {
        outputs.write(&name(extension), &bytes)?;
    }
    outputs.write(&name("csv"), figure.csv().as_bytes())
}

/// Writes the figures, each in the form that `style` gives it, and with them the report. Returns
/// their number. A stop skips the rest, which can be drawn later.
fn write_figures(
    record: &Record,
    outputs: &Outputs,
    style: Style,
    context: &Context,
) -> Result<usize> {
    let figures = record.figures();
    let context = context.with_grace();
    let pictures = || {
        let wanted = figures.par_iter().filter(|_| !context.stopped());
        wanted.try_for_each(|figure| write_figure(&style(figure.clone()), outputs))
    };
    let report = || match figures.is_empty() || context.stopped() {
        true => Ok(()),
        false => outputs.write(Record::REPORT, report(record, &figures)?.as_bytes()),
    };
    let (report, pictures) = rayon::join(report, pictures);
    pictures.and(report).map(|()| figures.len())
}

pub fn write_files(record: &Record, folder: &Folder, context: &Context) -> Result<()> {
    let data = || {
        folder.write_result(|out| record.write_json(out))?;
        folder.write(SUMMARY, record.summary_csv().as_bytes())?;
        match &record.members[..] {
            [only] => only.export(folder),
            _ => Ok(()),
        }
    };
    let (data, figures) = rayon::join(data, || {
        write_figures(record, folder.outputs(), identity, context)
    });
    data.and(figures)?;
    folder.outputs().tidy()
}

/// A record and then its parts, each with its folder.
fn with_parts(record: &Record, path: &Path) -> Vec<(Record, PathBuf)> {
    let parts = record.parts().into_iter();
    let parts = parts.map(|(label, part)| {
        let run = record.run.clone();
        (Record { run, ..part }, path.join(label))
    });
    [(record.clone(), path.into())]
        .into_iter()
        .chain(parts)
        .collect()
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
    for (part, path) in &with_parts(record, path)[1..] {
        save(part, path, context)?;
    }
    write_files(record, &folder, context)
}

fn draw(record: &Record, folder: &Path, style: Style, context: &Context) -> Result<usize> {
    std::fs::create_dir_all(folder).map_err(|cause| Error::unwritable(folder, cause))?;
    let outputs = Outputs::at(folder);
    let drawn = write_figures(record, &outputs, style, context)?;
    outputs.tidy().map(|()| drawn)
}

impl Runner {
    /// Writes the folder that a run would have: the result, its figures, and a journal from which
    /// a longer run goes on. The folder of another run is refused, and so is one in which
    /// a file that lbexplore did not write would be replaced.
    pub fn save(&self, record: &Record, folder: impl AsRef<Path>) -> Result<()> {
        let folder = folder.as_ref();
        for (record, path) in with_parts(record, folder) {
            let (command, is_series) = (record.head().command, record.is_series());
            let may_write = |name: &str| may_write(&command, is_series, name);
            Folder::check(&path, &record.identity(), stored_work, may_write)?;
        }
        self.within(|context| save(record, folder, context))
    }

    /// Writes the figures and the report alone, and returns the number of figures. Each is a CSV file and, with the cargo
    /// feature `plot`, pictures. It refuses the folders that [`Self::save`] does.
    pub fn draw(&self, record: &Record, folder: impl AsRef<Path>) -> Result<usize> {
        self.draw_as(record, folder.as_ref(), identity)
    }

    /// As [`Self::draw`], but with no title and no caption in the pictures, for a paper.
    pub fn draw_bare(&self, record: &Record, folder: impl AsRef<Path>) -> Result<usize> {
        self.draw_as(record, folder.as_ref(), Figure::bare)
    }

    fn draw_as(&self, record: &Record, folder: &Path, style: Style) -> Result<usize> {
        let all = with_parts(record, folder);
        for (record, path) in &all {
            Folder::check_free_for(path, &record.identity(), stored_work)?;
            let figures = record.figures();
            let is_drawn = |stem: &str| figures.iter().any(|figure| figure.name() == stem);
            Outputs::at(path)
                .check(|name| name == Record::REPORT || figure_stem(name).is_some_and(is_drawn))?;
        }
        self.within(|context| {
            all.iter()
                .map(|(record, path)| draw(record, path, style, context))
                .sum()
        })
    }
}

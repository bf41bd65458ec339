//! Each result as a page of at most 100 columns.

mod audit;
mod bounds;
mod count;
mod explore;
mod fit;
mod page;
mod relu;

pub use page::{describe, percent};

use crate::record::{Command, Record};
use page::Page;

fn write(page: &mut Page, record: &Record) {
    match record {
        Record::Series(series) => {
            return series.studies.iter().for_each(|member| write(page, member));
        }
        Record::Study(study) if study.head.command == Command::Fit => fit::write(page, study),
        Record::Study(study) => explore::write(page, study),
        Record::Count(result) => count::write(page, result),
        Record::Bounds(result) => bounds::write(page, result),
        Record::Audit(result) => audit::write(page, result),
        Record::Memorise(result) => relu::memorise(page, result),
        Record::Contrast(result) => relu::contrast(page, result),
        Record::Approximate(result) => relu::approximate(page, result),
        Record::Train(result) => relu::train(page, result),
        Record::Cost(result) => relu::cost(page, result),
    }
    if !record.head().complete {
        page.say(
            "PARTIAL: the run was stopped. What is shown is valid, and the same command with the same --out goes on.",
        );
    }
}

pub fn text(record: &Record) -> String {
    let mut page = Page::default();
    write(&mut page, record);
    page.finish()
}

//! `count`: the size of S_n by formula, by listing, or by estimate. Its result is a [`CountResult`].

mod classes;
mod counter;
mod figures;
mod largest;
mod merge;
mod result;
mod settings;
mod text;
mod verify;

pub(crate) use counter::CountPlan;
pub use result::{CountResult, CountRow, PartialCount};
pub use settings::{Count, CountSettings, MemberList};

use crate::census::Histogram;
use crate::commands::shared::{Definition, Ledger, Subject, Verifier, readouts};
use crate::control::Context;
use crate::error::{Result, refuse};
use crate::render::{Figure, Page, flat_row};
use crate::store::{Folder, Head};
use counter::CountEntry;
use itertools::Itertools;
use serde_json::{Value, json};

impl Definition for Count {
    const NAME: &str = CountSettings::COMMAND;
    type Plan = CountPlan;
    type Entry = CountEntry;
    type Output = CountResult;

    fn plans(&self, context: &Context) -> Result<Vec<CountPlan>> {
        let classes = readouts(&self.readout)?.into_iter();
        let classes: Vec<_> = classes.map(|readout| self.stored(readout)).try_collect()?;
        let domains = self.points.read(self.seed, context)?;
        if self.list.is_some() && domains.len() * classes.len() * classes[0].n.len() > 1 {
            refuse!(
                "`list` writes one set; give a single `n`, a single `readout` and a single domain"
            );
        }
        let mut plans = Vec::new();
        for points in domains {
            let input = points.distinct(context);
            if self.histogram {
                Histogram::check_size(input.domain.m())?;
            }
            plans.extend(classes.iter().map(|settings| CountPlan {
                settings: settings.clone(),
                input: input.clone(),
                list: self.list.clone(),
                prefers_exact: false,
            }));
        }
        Ok(plans)
    }

    fn subject(plan: &CountPlan) -> Subject {
        plan.settings.subject(&plan.input.record)
    }

    fn heading(count: &CountResult) -> (&Head, Subject) {
        (&count.head, count.settings.subject(&count.domain))
    }

    fn run(
        plan: &CountPlan,
        ledger: &Ledger<CountEntry>,
        context: &Context,
    ) -> Result<CountResult> {
        plan.run(ledger, context)
    }

    fn entries(count: &CountResult) -> Vec<CountEntry> {
        let is_cut_short = count.settings.largest && !count.head.complete;
        let finished = count
            .results
            .iter()
            .filter(|row| row.partial.is_none() && !is_cut_short);
        let entry = |row: &CountRow| CountEntry::Row {
            effort: count.settings.effort,
            row: Box::new(row.clone()),
        };
        finished.map(entry).collect()
    }

    fn merge(shards: &[(&str, &CountResult)]) -> Result<CountResult> {
        merge::merge(&shards.iter().map(|&(_, shard)| shard).collect_vec())
    }

    fn verify(count: &CountResult, verifier: &mut Verifier) -> Result<()> {
        verify::verify(count, verifier)
    }

    fn write(counts: &[&CountResult], page: &mut Page) {
        if counts[0].settings.largest {
            return largest::write(page, counts);
        }
        text::write(page, counts);
        classes::write(page, counts);
    }

    fn rows(count: &CountResult) -> Vec<Value> {
        let readout = json!({"readout": count.settings.readout});
        let row = |row| flat_row(&[count.domain.cells(), json!(row), readout.clone()]);
        count.results.iter().map(row).collect()
    }

    fn figures(count: &CountResult) -> Vec<Figure> {
        figures::of_count(count)
    }

    fn series_figures(counts: &[&CountResult]) -> Vec<Figure> {
        let mut figures = figures::of_counts(counts);
        if !counts[0].settings.largest {
            figures.extend(classes::figures(counts));
        }
        figures
    }

    fn export(count: &CountResult, folder: &Folder) -> Result<()> {
        largest::export(count, folder)
    }
}

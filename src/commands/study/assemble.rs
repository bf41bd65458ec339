//! Turns outcomes into a result. Running, merging and verifying all go through here, so they agree.

use super::enclosure::Enclosure;
use super::journal::{Outcome, REVISION, Slot};
use super::plan::StudyPlan;
use super::result::{Judged, Memorisers, Study, StudyRow};
use super::sample::Sample;
use super::sizes::KnownSize;
use super::summary::{Measured, p_value};
use super::tail::Distribution;
use crate::commands::shared::{DescribedDomain, SetSize, SizeSource};
use crate::distance::Bracket;
use crate::error::Result;
use crate::limits;
use crate::relu::{Size, crossover};
use crate::store::Head;
use crate::theory::{Case, Claim, Floors, Verdict};
use rayon::prelude::*;
use std::f64::consts::LN_2;

/// Only the first rows get their distribution, and so a plot of it.
const ROWS_WITH_TAILS: usize = 32;
/// Up to this m, each random target also gets its ReLU memoriser.
const MEMORISED_UP_TO: usize = 256;

impl StudyPlan {
    /// `outcomes` are in the order of their slots, each with a bracket for every n.
    pub fn assemble(
        &self,
        outcomes: Vec<Outcome>,
        sizes: Vec<KnownSize>,
        complete: bool,
    ) -> Result<Study> {
        let first_control = outcomes.partition_point(|outcome| !outcome.slot.control);
        let (own, controls) = outcomes.split_at(first_control);
        let distinct = self.distinct_points();
        let row = |(row, known): (usize, KnownSize)| {
            let case = Case {
                m: distinct as u64,
                ..self.case(self.settings.n[row])
            };
            let k = SetSize::new(case, known.card, SizeSource::Exact);
            let measured = StudyRow {
                histogram: known.histogram,
                ..self.row(row, k, own, controls)?
            };
            if self.settings.is_random() {
                Ok(self.beside_the_theory(measured, row < ROWS_WITH_TAILS))
            } else {
                Ok(measured)
            }
        };
        let results = sizes.into_par_iter().enumerate().map(row);
        let until = |_| self.measured(own, |outcome| outcome.until.as_ref());
        let (d, m) = (self.input.domain.d(), self.input.domain.m());
        let memorisers = || Memorisers {
            size: Size::of_two_layers(d, m),
            built: self.builds_memorisers() && !own.is_empty(),
            crossover: if complete { crossover(d) } else { None },
        };
        Ok(Study {
            head: Head::new(self.settings.command(), complete),
            revision: REVISION,
            settings: self.settings.clone(),
            domain: self.input.record.clone(),
            results: results.collect::<Result<_>>()?,
            until: self.settings.until.map(until).transpose()?,
            contrast: self.settings.is_random().then(memorisers),
        })
    }

    pub fn builds_memorisers(&self) -> bool {
        self.settings.is_random() && self.input.domain.m() <= MEMORISED_UP_TO
    }

    /// Random targets have lost their repeated points already.
    pub fn distinct_points(&self) -> usize {
        if self.settings.is_random() {
            self.input.domain.m()
        } else {
            self.input.domain.distinct().m()
        }
    }

    fn row(
        &self,
        row: usize,
        k: SetSize,
        own: &[Outcome],
        controls: &[Outcome],
    ) -> Result<StudyRow> {
        let mut own = self.measured(own, |outcome| Some(&outcome.brackets[row]))?;
        let controls = self.measured(controls, |outcome| Some(&outcome.brackets[row]))?;
        if !controls.samples.is_empty() {
            for sample in &mut own.samples {
                sample.p_value = Some(p_value(sample, &controls.samples));
            }
        }
        Ok(StudyRow {
            n: self.settings.n[row],
            k,
            floor: None,
            enclosure: None,
            looseness: None,
            bounds: None,
            statements: Vec::new(),
            histogram: None,
            tail: Vec::new(),
            summary: own.summary,
            samples: own.samples,
            against_random: (self.settings.against_random > 0).then_some(controls),
        })
    }

    fn measured(
        &self,
        outcomes: &[Outcome],
        pick: impl Fn(&Outcome) -> Option<&Bracket> + Sync,
    ) -> Result<Measured> {
        let samples = outcomes
            .par_iter()
            .filter_map(|outcome| Some(self.sample(outcome.slot, pick(outcome)?)));
        Ok(Measured::new(
            samples.collect::<Result<_>>()?,
            self.settings.level.confidence,
        ))
    }

    fn sample(&self, slot: Slot, bracket: &Bracket) -> Result<Sample> {
        let DescribedDomain { domain, record } = &self.input;
        let is_given = !slot.control && !self.settings.is_random();
        let is_listed = is_given || domain.m() <= limits::LISTED_POINTS;
        let target = is_listed.then(|| self.target(slot)).transpose()?;
        let mut sample = Sample::new(slot.index, target, bracket.clone());
        if is_given && let Some(target) = &sample.target {
            let signs = sample.network.signs(domain)?;
            sample.wrong_rows = Some(record.row_numbers(signs.differences(target)));
            sample.name = self.settings.targets.name(slot.index);
        }
        Ok(sample)
    }

    fn beside_the_theory(&self, row: StudyRow, with_tail: bool) -> StudyRow {
        let case = self.case(row.n);
        let level = self.settings.level;
        let ln_k = row.k.log2 * LN_2;
        let ends = row.ends();
        let judge = |claim: Claim| {
            let promise = claim.promise(case, Some(ln_k), level);
            Judged {
                promise,
                verdict: Verdict::of(&promise, &ends),
                least_m: claim.least_m(case, None, level),
                linear_output_norm: promise.norm / 2.0,
            }
        };
        let floors = Floors::with_size(case, Some(ln_k), level);
        let distribution = Distribution::new(case, ln_k, &ends, row.histogram.as_deref());
        let m = self.input.domain.m();
        let enclosure = (row.summary).map(|summary| Enclosure::new(&summary, floors, m));
        StudyRow {
            floor: Some(floors),
            enclosure,
            looseness: enclosure.map(|enclosure| enclosure.looseness(floors, m)),
            bounds: Some(case.size_bounds()),
            statements: Claim::all(level.p, case.readout)
                .into_iter()
                .map(judge)
                .collect(),
            tail: if with_tail {
                distribution.tail(floors)
            } else {
                Vec::new()
            },
            ..row
        }
    }
}

//! Turns outcomes into a result. Running, merging and verifying all go through here, so they agree.

use super::measure::MEMORISED_UP_TO;
use super::sizes::Known;
use super::{Plan, summary};
use crate::distance::Bracket;
use crate::error::Result;
use crate::exact::Rational;
use crate::limits;
use crate::record::{
    Head, Judged, Measured, Memorisers, Outcome, Row, Sample, SetSize, SizeSource, Slot, Study,
};
use crate::relu::{Size, crossover};
use crate::theory::{Case, Claim, Floors, Verdict, log2_of};
use itertools::Itertools;
use rayon::prelude::*;
use std::f64::consts::LN_2;

/// Only the first rows get their distribution, and so a plot of it.
const ROWS_WITH_TAILS: usize = 32;

impl SetSize {
    /// `card` from `source`, or else the counting bound.
    pub(super) fn new(case: Case, card: Option<Rational>, source: SizeSource) -> Self {
        match &card {
            Some(size) => Self {
                source,
                log2: log2_of(size),
                card,
            },
            None => Self {
                source: SizeSource::Counting,
                log2: case.ln_counting() / LN_2,
                card,
            },
        }
    }
}

impl Plan {
    /// `outcomes` are in the order of their slots, each with a bracket for every n.
    pub(super) fn assemble(
        &self,
        outcomes: Vec<Outcome>,
        sizes: Vec<Known>,
        complete: bool,
    ) -> Result<Study> {
        let (own, controls) =
            outcomes.split_at(outcomes.partition_point(|outcome| !outcome.slot.control));
        let distinct = if self.is_random() {
            self.input.domain.m()
        } else {
            self.input.domain.distinct().m()
        };
        let row = |(row, known): (usize, Known)| {
            let n = self.settings.n[row];
            let Measured {
                summary,
                mut samples,
            } = self.measured(own, |outcome| Some(&outcome.brackets[row]))?;
            let controls = self.measured(controls, |outcome| Some(&outcome.brackets[row]))?;
            if !controls.samples.is_empty() {
                samples.iter_mut().for_each(|sample| {
                    sample.p_value = Some(summary::p_value(sample, &controls.samples))
                });
            }
            let plain = Row {
                n,
                k: SetSize::new(
                    Case {
                        m: distinct as u64,
                        ..self.case(n)
                    },
                    known.card,
                    SizeSource::Exact,
                ),
                floor: None,
                bounds: None,
                statements: Vec::new(),
                histogram: known.histogram,
                tail: Vec::new(),
                summary,
                samples,
                against_random: (self.settings.against_random > 0).then_some(controls),
            };
            Ok(if self.is_random() {
                self.beside_the_theory(plain, row < ROWS_WITH_TAILS)
            } else {
                plain
            })
        };
        let (d, m) = (self.input.domain.d(), self.input.domain.m());
        let memorisers = || Memorisers {
            size: Size::of_two_layers(d, m),
            built: m <= MEMORISED_UP_TO && !own.is_empty(),
            crossover: crossover(d),
        };
        Ok(Study {
            head: Head::new(self.command(), complete),
            settings: self.settings.clone(),
            domain: self.input.record.clone(),
            results: sizes
                .into_par_iter()
                .enumerate()
                .map(row)
                .collect::<Result<_>>()?,
            until: self
                .settings
                .until
                .map(|_| self.measured(own, |outcome| outcome.until.as_ref()))
                .transpose()?,
            contrast: self.is_random().then(memorisers),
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
        let (
            is_given,
            Bracket {
                lower,
                upper,
                network,
                ..
            },
        ) = (!slot.control && !self.is_random(), bracket.clone());
        let is_listed = is_given || self.input.domain.m() <= limits::LISTED_POINTS;
        let target = is_listed.then(|| self.target(slot)).transpose()?;
        let wrong_rows = match &target {
            Some(target) if is_given => Some(
                self.input
                    .record
                    .row_numbers(network.signs(&self.input.domain)?.differences(target)),
            ),
            _ => None,
        };
        let name = self.settings.targets.name(slot.index).filter(|_| is_given);
        Ok(Sample {
            index: slot.index,
            name,
            target,
            lower,
            upper,
            network,
            wrong_rows,
            p_value: None,
        })
    }

    fn beside_the_theory(&self, row: Row, with_tail: bool) -> Row {
        let (case, level, ln_k) = (self.case(row.n), self.settings.level, row.k.log2 * LN_2);
        let ends = row
            .samples
            .iter()
            .map(|sample| (sample.lower, sample.upper))
            .collect_vec();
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
        let counts = row
            .histogram
            .as_ref()
            .map(|counts| counts.iter().map(Rational::to_f64).collect_vec());
        Row {
            floor: Some(floors),
            bounds: Some(case.size_bounds()),
            statements: Claim::all(level.p).into_iter().map(judge).collect(),
            tail: if with_tail {
                summary::tail(case, ln_k, floors, &ends, counts.as_deref())
            } else {
                Vec::new()
            },
            ..row
        }
    }
}

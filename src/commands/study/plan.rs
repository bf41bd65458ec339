//! Which targets a study measures.

use super::journal::Slot;
use super::result::Study;
use super::settings::{Null, StudySettings};
use crate::commands::shared::{DescribedDomain, Shard, Subject, check_samples, check_units};
use crate::control::{Effort, Purpose, Stream};
use crate::distance::Solver;
use crate::domain::Target;
use crate::error::{Result, refuse};
use crate::limits;
use crate::theory::Case;
use itertools::Itertools;
use std::collections::BTreeMap;

/// The question of `explore` or of `fit`, on one domain.
pub struct StudyPlan {
    pub settings: StudySettings,
    pub input: DescribedDomain,
    /// The given targets, by index.
    pub given: BTreeMap<usize, Target>,
}

impl StudyPlan {
    pub fn new(
        settings: StudySettings,
        input: DescribedDomain,
        given: Vec<Target>,
    ) -> Result<Self> {
        let given = given.into_iter().enumerate().collect();
        let plan = Self {
            settings,
            input,
            given,
        };
        plan.check().map(|()| plan)
    }

    /// The plan that a result says it came from, if its points are those of its hash and seed.
    pub fn of(study: &Study) -> Result<Self> {
        let input = DescribedDomain {
            domain: study.domain.verified(study.settings.seed)?,
            record: study.domain.clone(),
        };
        let mut plan = Self::new(study.settings.clone(), input, Vec::new())?;
        plan.learn_targets(study);
        Ok(plan)
    }

    pub fn learn_targets(&mut self, study: &Study) {
        if self.settings.is_random() {
            return;
        }
        let own = study.lists().filter(|list| !list.control);
        for sample in own.flat_map(|list| list.samples) {
            if let Some(target) = &sample.target {
                self.given
                    .entry(sample.index)
                    .or_insert_with(|| target.clone());
            }
        }
    }

    fn check(&self) -> Result<()> {
        let settings = &self.settings;
        settings.level.checked()?;
        Effort::times(settings.effort.factor())?;
        if settings.n.is_empty() && settings.until.is_none() {
            refuse!("say how many units, as `n=1..8`, or how many errors, as `until=0`");
        }
        check_units(&settings.n)?;
        check_samples(settings.samples)?;
        if settings.against_random > limits::SAMPLES {
            refuse!("give `against_random` up to {}", limits::SAMPLES);
        }
        if settings.against_random > 0 && settings.n.is_empty() {
            refuse!("`against_random` compares distances at each n; give `n` too");
        }
        if let Some(start) = &settings.start
            && settings.until.is_none()
            && start.units.len() > self.most_units()
        {
            let units = start.units.len();
            refuse!("the network of `start` has {units} units, more than any n; give `n={units}`");
        }
        if settings.until.is_some() {
            Solver::check_size_for_until(self.input.domain.distinct().m())?;
        }
        Ok(())
    }

    pub fn subject(&self) -> Subject {
        self.settings.subject(&self.input.record)
    }

    pub fn case(&self, n: usize) -> Case {
        self.input.record.case(n, self.settings.readout)
    }

    /// `until` goes beyond any n, and needs the table that two units call for.
    pub fn most_units(&self) -> usize {
        let least = if self.settings.until.is_some() { 2 } else { 1 };
        self.settings.n.last().map_or(least, |&n| n.max(least))
    }

    /// The targets of this run or shard, in the order of work.
    pub fn slots(&self) -> Vec<Slot> {
        let slots = |control, count| {
            Shard::tasks(self.settings.shard, count).map(move |index| Slot { control, index })
        };
        slots(false, self.settings.samples)
            .chain(slots(true, self.settings.against_random))
            .collect()
    }

    pub fn target(&self, slot: Slot) -> Result<Target> {
        let m = self.input.domain.m();
        let seed = self.settings.seed;
        let index = slot.index as u64;
        if !slot.control && !self.settings.is_random() {
            let Some(given) = self.given.get(&slot.index) else {
                refuse!("sample {index} has no target");
            };
            return Ok(given.clone());
        }
        match self.settings.null {
            Null::Shuffled { positive } if slot.control => {
                let mut labels = (0..m).map(|row| row < positive).collect_vec();
                Stream::new(seed, Purpose::Shuffle, index).shuffle(&mut labels);
                Ok(labels.into_iter().collect())
            }
            _ => Ok(Target::random(m, seed, index)),
        }
    }
}

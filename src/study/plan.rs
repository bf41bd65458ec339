//! Which targets a study measures.

use crate::control::{Effort, Purpose, Stream};
use crate::distance::Solver;
use crate::domain::Target;
use crate::error::{Result, refuse};
use crate::limits;
use crate::record::{Command, Input, Null, Shard, Slot, Source, Study, StudySettings};
use crate::theory::Case;
use itertools::Itertools;
use std::collections::BTreeMap;

/// The question of the main command or of `fit`.
pub struct Plan {
    pub settings: StudySettings,
    pub input: Input,
    /// The given targets, by index.
    pub given: BTreeMap<usize, Target>,
}

impl Plan {
    /// The plan that a result says it came from.
    pub(super) fn of(study: &Study) -> Result<Self> {
        let input = Input {
            domain: study.domain.domain(study.settings.seed)?,
            record: study.domain.clone(),
        };
        let mut plan = Self {
            settings: study.settings.clone(),
            input,
            given: BTreeMap::new(),
        };
        plan.learn_targets(study);
        plan.check()?;
        Ok(plan)
    }

    pub(super) fn learn_targets(&mut self, study: &Study) {
        let has_given = !self.is_random();
        for sample in study
            .lists()
            .filter(|(_, control, _)| has_given && !control)
            .flat_map(|(.., samples)| samples)
        {
            if let Some(target) = &sample.target {
                self.given
                    .entry(sample.index)
                    .or_insert_with(|| target.clone());
            }
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        let StudySettings {
            n,
            samples,
            against_random,
            until,
            level,
            effort,
            ..
        } = &self.settings;
        level.checked()?;
        Effort::times(effort.factor())?;
        if n.is_empty() && until.is_none() {
            refuse!("say how many units, as --n 1..8, or how many errors, as --until 0");
        }
        if !n.is_sorted_by(|a, b| a < b) || n.iter().any(|n| !(1..=limits::UNITS).contains(n)) {
            refuse!(
                "the number of units is out of range; give --n from 1 to {}",
                limits::UNITS
            );
        }
        if !(1..=limits::SAMPLES).contains(samples) || *against_random > limits::SAMPLES {
            refuse!(
                "the number of targets is out of range; give from 1 to {}",
                limits::SAMPLES
            );
        }
        if *against_random > 0 && n.is_empty() {
            refuse!("--against-random compares distances at each n; give --n too");
        }
        if until.is_some() {
            Solver::check_size_for_until(self.input.domain.distinct().m())
        } else {
            Ok(())
        }
    }

    pub(super) fn is_random(&self) -> bool {
        self.settings.targets == Source::Random
    }

    pub(super) fn command(&self) -> Command {
        if self.is_random() {
            Command::Explore
        } else {
            Command::Fit
        }
    }

    pub(super) fn case(&self, n: usize) -> Case {
        Case {
            d: self.input.domain.d() as u64,
            m: self.input.domain.m() as u64,
            n: n as u64,
        }
    }

    /// `--until` goes beyond any n, and needs the table that two units call for.
    pub(super) fn most_units(&self) -> usize {
        self.settings
            .n
            .last()
            .map_or(1, |&n| n)
            .max(if self.settings.until.is_some() { 2 } else { 1 })
    }

    /// The targets of this run or shard, in the order of work.
    pub(super) fn slots(&self) -> Vec<Slot> {
        let slots = |control, count| {
            Shard::tasks(self.settings.shard, count).map(move |index| Slot { control, index })
        };
        slots(false, self.settings.samples)
            .chain(slots(true, self.settings.against_random))
            .collect()
    }

    pub(super) fn target(&self, slot: Slot) -> Result<Target> {
        let (m, seed, index) = (self.input.domain.m(), self.settings.seed, slot.index as u64);
        match (
            slot.control,
            self.settings.null,
            self.given.get(&slot.index),
        ) {
            (true, Null::Shuffled { positive }, _) => {
                let mut labels = (0..m).map(|row| row < positive).collect_vec();
                Stream::new(seed, Purpose::Shuffle, index).shuffle(&mut labels);
                Ok(labels.into_iter().collect())
            }
            (false, _, Some(given)) => Ok(given.clone()),
            (false, _, None) if !self.is_random() => refuse!("sample {index} has no target"),
            _ => Ok(Target::random(m, seed, index)),
        }
    }
}

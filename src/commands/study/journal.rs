//! A study's finished work, and how much of it a later run takes up.
//!
//! A command gives the same brackets whatever ran in its folder before. So it takes up only what it
//! would have found itself, with one exception: what an earlier release found at the same effort
//! is never lost.

use crate::control::Effort;
use crate::distance::Bracket;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Raise it with each release whose search can give other brackets at the same effort.
pub const REVISION: u32 = 2;

/// One target of a study.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Slot {
    /// Whether it is one of the random labellings of `against_random`.
    pub control: bool,
    /// Its place among its kind, from 0.
    pub index: usize,
}

impl Slot {
    /// Its name in a message, at `n` units or else under `until`.
    pub fn name(self, n: Option<usize>) -> String {
        let kind = if self.control {
            "random labelling"
        } else {
            "sample"
        };
        let row = n.map_or("`until`".into(), |n| format!("n = {n}"));
        format!("{kind} {}, {row}", self.index)
    }
}

/// The unit of work: one target across all n.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    /// The target.
    pub slot: Slot,
    /// One for each n.
    pub brackets: Vec<Bracket>,
    /// The least n that makes at most `until` errors.
    pub until: Option<Bracket>,
}

/// Takes each end of `old` that is better.
fn tighten(new: &mut Bracket, old: &Bracket) {
    if old.lower > new.lower {
        new.lower = old.lower;
        new.reason = old.reason;
        new.weights.clone_from(&old.weights);
    }
    if old.upper < new.upper {
        new.upper = old.upper;
        new.network.clone_from(&old.network);
    }
}

impl Outcome {
    pub fn is_proved(&self) -> bool {
        self.brackets
            .iter()
            .chain(&self.until)
            .all(Bracket::is_proved)
    }

    /// Narrows each bracket to what `other` knows too.
    pub fn tighten(&mut self, other: &Self) {
        let distances = self.brackets.iter_mut().zip(&other.brackets);
        for (new, old) in distances.chain(self.until.iter_mut().zip(&other.until)) {
            tighten(new, old);
        }
    }
}

/// One line of a study's journal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum StudyEntry {
    /// The brackets of one target.
    Sample {
        /// Absent if a stop may have cut the search short.
        effort: Option<Effort>,
        /// The [`REVISION`] of the search.
        #[serde(default)]
        revision: u32,
        /// What it found.
        outcome: Outcome,
    },
}

/// What the journal holds of one target, as a run at one effort sees it.
#[derive(Default)]
pub struct Earlier<'a> {
    /// The answer, with no more work.
    pub finished: Option<&'a Outcome>,
    /// What another revision found at this effort. The answer is at least as narrow.
    pub promised: Vec<&'a Outcome>,
    /// Everything, for where history cannot show: in an exact run, and after a stop.
    all: Vec<&'a Outcome>,
}

impl<'a> Earlier<'a> {
    pub fn by_slot(
        entries: impl IntoIterator<Item = &'a StudyEntry>,
        wanted: Effort,
    ) -> BTreeMap<Slot, Self> {
        let mut by_slot = BTreeMap::<Slot, Self>::new();
        for StudyEntry::Sample {
            effort,
            revision,
            outcome,
        } in entries
        {
            let earlier = by_slot.entry(outcome.slot).or_default();
            earlier.all.push(outcome);
            let is_same_effort = *effort == Some(wanted);
            if is_same_effort && *revision == REVISION {
                earlier.finished = Some(outcome);
            } else if outcome.is_proved() && (is_same_effort || wanted.is_exact()) {
                earlier.finished.get_or_insert(outcome);
            } else if is_same_effort {
                earlier.promised.push(outcome);
            }
        }
        by_slot
    }

    /// The narrowest brackets that are known.
    pub fn best(&self) -> Option<Outcome> {
        let (&first, others) = self.all.split_first()?;
        let mut best = first.clone();
        for other in others {
            best.tighten(other);
        }
        Some(best)
    }
}

//! What `depth` and `linear` share. They take their targets as a study does, and find a sample for each
//! target at each n, and then one for `until`. The unit of work is one target.

use crate::commands::shared::{
    DescribedDomain, DomainRecord, FolderName, Ledger, Points, Subject, Targets, fail,
};
use crate::commands::study::{
    End, LowerEnds, Sample, Search, Slot, StatedEnds, StudyPlan, StudySettings,
};
use crate::control::{Context, Effort, in_order};
use crate::distance::Solver;
use crate::domain::Target;
use crate::error::{Error, Result};
use crate::network::Readout;
use crate::render::plural;
use crate::store::{Head, Identity};
use itertools::Itertools;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// One target's findings at one n, or for `until`.
pub trait TargetSample: Clone + Serialize + Send + Sync {
    fn index(&self) -> usize;
    fn target(&self) -> Option<&Target>;
}

/// A line of the journal: all the samples of one target.
#[derive(Serialize, Deserialize)]
pub struct Finished<S> {
    effort: Effort,
    samples: Vec<S>,
}

/// The settings that choose the work.
pub struct Choice<'a> {
    pub points: &'a Points,
    pub targets: Option<&'a Targets>,
    pub samples: Option<usize>,
    /// The number of random targets where `samples` is absent.
    pub default_samples: usize,
    pub seed: u64,
    /// It names one class.
    pub search: Search,
}

impl Choice<'_> {
    /// A plan for each domain: of the given targets or labels, or else of random targets.
    pub fn plans(&self, context: &Context) -> Result<Vec<StudyPlan>> {
        let mut plans = Vec::new();
        for points in self.points.read(self.seed, context)? {
            let given = points.targets(self.targets, context)?;
            let given = given.map(|given| given.first(self.samples));
            let input = match given {
                Some(_) => points.input,
                None => points.distinct(context),
            };
            let mut settings = self.search.settings(self.seed, input.domain.m())?.remove(0);
            settings.samples = self.samples.unwrap_or(self.default_samples);
            let mut targets = Vec::new();
            if let Some(given) = given {
                (settings.samples, settings.targets) = (given.given.len(), given.source);
                targets = given.given;
            }
            plans.push(StudyPlan::new(settings, input, targets)?);
        }
        Ok(plans)
    }
}

/// The samples and the effort may change from run to run in one folder.
pub fn subject(command: &str, settings: &StudySettings, domain: &DomainRecord) -> Subject {
    let identity = Identity::new(command, Some(&domain.sha256))
        .with("seed", settings.seed)
        .with("n", &settings.n)
        .with("targets", settings.targets.identity())
        .with("until", settings.until)
        .with("shard", settings.shard);
    let name = settings
        .subject(domain)
        .folder
        .filter(|_| settings.shard.is_some());
    let folder = name.map(|FolderName { before, after }| FolderName {
        before: [vec![command.into()], before].concat(),
        after,
    });
    Subject::new(identity)
        .labelled(domain.label())
        .sharded(settings.shard, settings)
        .kept_in(folder)
}

fn slot(index: usize) -> Slot {
    let control = false;
    Slot { control, index }
}

/// Each list's n, which is absent for `until`.
fn list_ns(settings: &StudySettings) -> impl Iterator<Item = Option<usize>> {
    let until = settings.until.map(|_| None);
    settings.n.iter().copied().map(Some).chain(until)
}

/// From a list for each target to `count` lists, or back.
fn transposed<S>(lists: impl IntoIterator<Item = Vec<S>>, count: usize) -> Vec<Vec<S>> {
    let mut others = std::iter::repeat_with(Vec::new).take(count).collect_vec();
    for list in lists {
        others
            .iter_mut()
            .zip(list)
            .for_each(|(other, sample)| other.push(sample));
    }
    others
}

/// The samples at each n, and then those of `until`. A stop leaves the first targets, the last of them
/// with wider brackets. `prepare` makes the engine that `measure` applies to each target.
pub fn measure_all<S: TargetSample, Engine: Sync>(
    plan: &StudyPlan,
    ledger: &Ledger<Finished<S>>,
    context: &Context,
    prepare: impl FnOnce(&Solver) -> Result<Engine>,
    measure: impl Fn(&Engine, usize, &Target) -> Result<Vec<S>> + Sync,
) -> Result<Vec<Vec<S>>> {
    let (effort, slots) = (plan.settings.effort, plan.slots());
    let lists = list_ns(&plan.settings).count();
    let finished = ledger.finished.iter();
    let finished = finished.filter(|line| line.effort == effort && line.samples.len() == lists);
    let journal: BTreeMap<_, _> = finished
        .map(|line| (line.samples[0].index(), &line.samples))
        .collect();
    let earlier = |slot: &Slot| journal.get(&slot.index).map(|samples| samples.to_vec());
    if let Some(all) = slots.iter().map(earlier).collect::<Option<Vec<_>>>() {
        return Ok(transposed(all, lists));
    }

    let (domain, most_units) = (&plan.input.domain, plan.most_units());
    let sought = plan.settings.until.map(|_| domain.m() / 4);
    let units: usize = plan.settings.n.iter().copied().chain(sought).sum();
    let bytes = slots.len() as f64 * (lists * domain.m() + 400 * units * (domain.d() + 4)) as f64;
    context.reserve(bytes, "the result", "lower `samples` or `n`")?;
    let solver = match Solver::within(domain, most_units, effort, context) {
        Err(Error::Stopped) => Solver::without_dictionary(domain, most_units, effort, context),
        solver => solver?,
    };
    let engine = prepare(&solver)?;
    let last_finished = slots
        .iter()
        .rposition(|slot| journal.contains_key(&slot.index));
    let work = |(): &mut (), task: usize| {
        if task > last_finished.unwrap_or(0) && context.stopped() {
            return Ok(None);
        }
        let samples = match earlier(&slots[task]) {
            Some(samples) => samples,
            None => {
                let samples = measure(&engine, slots[task].index, &plan.target(slots[task])?)?;
                let line = Finished { effort, samples };
                if !context.stopped() {
                    ledger.save(&line)?;
                }
                line.samples
            }
        };
        context.progress.advance();
        Ok(Some(samples))
    };
    context.progress.begin("targets", slots.len());
    Ok(transposed(in_order(slots.len(), || (), work)?, lists))
}

/// `target`, unless it is random and too long to store.
pub fn stored_target(plan: &StudyPlan, target: &Target) -> Option<Target> {
    let is_listed = !plan.settings.is_random() || target.m() <= crate::limits::LISTED_POINTS;
    is_listed.then(|| target.clone())
}

/// A result, as far as the two commands agree.
pub struct View<'a, S> {
    pub head: &'a Head,
    pub settings: &'a StudySettings,
    pub domain: &'a DomainRecord,
    /// Each with its n, which is absent for `until`.
    pub lists: Vec<(Option<usize>, &'a [S])>,
}

impl<'a, S: TargetSample> View<'a, S> {
    fn targets(&self) -> usize {
        self.lists.first().map_or(0, |(_, list)| list.len())
    }

    /// Such as "200 random labellings".
    pub fn targets_in_words(&self) -> String {
        let kind = if self.settings.is_random() {
            "random"
        } else {
            "given"
        };
        plural(self.targets(), &format!("{kind} labelling"))
    }

    fn by_target(&self) -> Vec<Vec<S>> {
        transposed(
            self.lists.iter().map(|(_, list)| list.to_vec()),
            self.targets(),
        )
    }

    /// A stop may have cut any of a partial result's targets short.
    pub fn entries(&self) -> Vec<Finished<S>> {
        let effort = self.settings.effort;
        let whole = self.by_target().into_iter().filter(|_| self.head.complete);
        whole.map(|samples| Finished { effort, samples }).collect()
    }

    /// The plan that it came from, if it has that plan's points, lists and targets.
    pub fn plan(&self) -> Result<StudyPlan> {
        let input = DescribedDomain {
            domain: self.domain.verified(self.settings.seed)?,
            record: self.domain.clone(),
        };
        let mut plan = StudyPlan::new(self.settings.clone(), input, Vec::new())?;
        if !self
            .lists
            .iter()
            .map(|(n, _)| *n)
            .eq(list_ns(self.settings))
        {
            fail!("the rows are not those that the settings ask for");
        }
        let mut slots = plan.slots();
        if !self.head.complete {
            slots.truncate(self.targets());
        }
        for (n, list) in &self.lists {
            if !list
                .iter()
                .map(|sample| slot(sample.index()))
                .eq(slots.iter().copied())
            {
                fail!("a sample is missing, repeated or out of place");
            }
            for sample in *list {
                let (index, Some(target)) = (sample.index(), sample.target()) else {
                    continue;
                };
                if !self.settings.is_random() {
                    plan.given.entry(index).or_insert_with(|| target.clone());
                }
                if plan.target(slot(index))? != *target {
                    let name = slot(index).name(*n);
                    fail!(
                        "{name}: the target is not the one that the seed, or its other rows, give"
                    );
                }
            }
        }
        Ok(plan)
    }

    /// Runs `check` on every sample, with its n and its target. Returns their number.
    pub fn check_samples(
        &self,
        plan: &StudyPlan,
        check: impl Fn(Option<usize>, &S, &Target) -> Result<()> + Sync,
    ) -> Result<usize> {
        for &(n, list) in &self.lists {
            let fault = list.par_iter().find_map_first(|sample| {
                let slot = slot(sample.index());
                match plan
                    .target(slot)
                    .and_then(|target| check(n, sample, &target))
                    .err()?
                {
                    Error::Stopped => Some(Error::Stopped),
                    error => Some(Error::Failed(format!("{}: {error}", slot.name(n)))),
                }
            });
            fault.map_or(Ok(()), Err)?;
        }
        Ok(self.lists.len() * self.targets())
    }

    /// The lower ends that `pick` finds in the samples, which are of the class `readout` and have so
    /// many units `fewer` than their list's n.
    pub fn lower_ends(
        &self,
        plan: &StudyPlan,
        readout: Readout,
        fewer: usize,
        pick: impl Fn(&'a S) -> Option<&'a Sample>,
    ) -> Result<StatedEnds<'a>> {
        let until = self.settings.until;
        let of_target = |(place, slot): (usize, Slot)| {
            let end = |&(n, list): &(Option<usize>, &'a [S])| match n {
                Some(n) => Some(End::at(n.checked_sub(fewer)?, pick(&list[place])?)),
                None => Some(End::until(until?, pick(&list[place])?)),
            };
            let ends = self.lists.iter().filter_map(end).collect();
            let target = plan.target(slot)?;
            Ok(LowerEnds { slot, target, ends })
        };
        let targets = plan.slots().into_iter().take(self.targets()).enumerate();
        let ns = self.settings.n.iter().filter(|&&n| n > fewer);
        Ok(StatedEnds {
            domain: plan.input.domain.clone(),
            readout,
            ns: ns.map(|n| n - fewer).collect(),
            until,
            most_units: plan.most_units(),
            effort: self.settings.effort,
            targets: targets.map(of_target).collect::<Result<_>>()?,
        })
    }
}

/// The plan and the lists of a whole run, from its shards with their names.
pub fn merged<S: TargetSample>(shards: &[(&str, View<S>)]) -> Result<(StudyPlan, Vec<Vec<S>>)> {
    let plans = shards
        .iter()
        .map(|(name, shard)| shard.plan().map_err(|error| error.about(name)));
    let mut plan = plans.collect::<Result<Vec<_>>>()?.remove(0);
    plan.settings.shard = None;
    let targets = shards.iter().flat_map(|(_, shard)| shard.by_target());
    let targets = targets.sorted_by_key(|samples| samples[0].index());
    let lists = transposed(targets, list_ns(&plan.settings).count());
    Ok((plan, lists))
}

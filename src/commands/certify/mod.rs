//! `certify`: proves a result's lower ends again, and writes certificates that other programs can
//! check. [`Runner::certify`](crate::Runner::certify) does it, and gives a [`Certified`].

mod check;
mod names;
mod occupants;
mod outbox;
mod report;
mod staging;

pub use report::{Certified, LeftOut};

pub(crate) use check::check_files;
pub(crate) use names::certificates_at;

use crate::commands::study::{ProofTask, Reproof, Slot, StatedEnds};
use crate::control::{Context, Effort};
use crate::distance::Proofs;
use crate::error::{Result, refuse};
use crate::setting::Setting;
use itertools::Itertools;
use names::{kind_of, name_of};
use outbox::Outbox;
use staging::Staging;
use std::path::{Path, PathBuf};

/// Covering's work on an end that another technique proved, in a run's work for one bracket.
const PATIENCE: f64 = 1.0;

/// Which lower ends get a certificate. The default is all.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Certify {
    /// Only those at these numbers of units, if any are given. That leaves out those of `until`.
    pub n: Vec<usize>,
    /// Only those of the samples with these indices, if any are given. That leaves out the random
    /// labellings of `against_random`.
    pub sample: Vec<usize>,
    /// The work that each proof may take, where that is more than the result's own effort.
    pub effort: Effort,
}

impl Certify {
    fn chooses(&self, slot: Slot, n: Option<usize>) -> bool {
        (self.n.is_empty() || n.is_some_and(|n| self.n.contains(&n)))
            && (self.sample.is_empty() || !slot.control && self.sample.contains(&slot.index))
    }

    fn check_choice(&self, parts: &[(PathBuf, StatedEnds)]) -> Result<()> {
        let targets = || parts.iter().flat_map(|(_, stated)| &stated.targets);
        let ns = parts.iter().flat_map(|(_, stated)| &stated.ns).copied();
        let own = targets().filter(|target| !target.slot.control);
        let indices = own.map(|target| target.slot.index);
        check_held(Setting::N, &self.n, ns.sorted().dedup().collect())?;
        check_held(
            Setting::Sample,
            &self.sample,
            indices.sorted().dedup().collect(),
        )
    }

    /// Each of `parts` comes with its subfolder of `out`.
    pub(crate) fn run(
        &self,
        parts: Vec<(PathBuf, StatedEnds)>,
        out: &Path,
        context: &Context,
    ) -> Result<Certified> {
        self.check_choice(&parts)?;
        occupants::check(out, &parts, context)?;
        let staging = Staging::new(out)?;
        let mut certified = Certified::default();
        for (part, mut stated) in parts {
            stated.retain(|slot, end| end.claim.is_some() && self.chooses(slot, end.n));
            let outbox = Outbox::new(&staging, stated.count(), context);
            let prove = |proofs: &mut Proofs, task: ProofTask| {
                let path = part.join(name_of(task.slot, task.n, task.claim));
                outbox.put(path, proofs.certificate(task.claim, task.patience)?)
            };
            let covering = Reproof {
                stated: &stated,
                effort: self.effort,
                patience: PATIENCE,
                prove,
                context,
            };
            let unproved = covering.run()?;
            let (certificates, bytes) = outbox.finish()?;
            certified.certificates += certificates;
            certified.bytes += bytes;
            let groups = unproved.into_iter().map(|((slot, n), cause)| {
                let folder = part.iter().chain(&kind_of(slot, n)).collect();
                ((folder, n, cause), slot.index)
            });
            let groups = groups.into_group_map().into_iter().sorted();
            certified
                .left_out
                .extend(groups.map(|((folder, n, cause), samples)| LeftOut {
                    folder,
                    n,
                    samples,
                    cause,
                }));
        }
        if certified.certificates > 0 {
            staging.publish()?;
        }
        Ok(certified)
    }
}

fn check_held(setting: Setting, chosen: &[usize], held: Vec<usize>) -> Result<()> {
    if let Some(value) = chosen
        .iter()
        .find(|value| held.binary_search(value).is_err())
    {
        let (keyword, setting) = (setting.keyword(), setting.as_keyword(None));
        match report::listed(&held).as_str() {
            "" => refuse!("the result has no {keyword} {value}; leave out {setting}"),
            held => {
                refuse!("the result has no {keyword} {value}; give {setting} within {held:.200}")
            }
        }
    }
    Ok(())
}

//! Whose work a plan or a result is.

use super::shard::Shard;
use crate::lists::format_list;
use crate::network::Readout;
use crate::store::{Identity, short_hash};
use serde::Serialize;

/// A longer part of a folder's name gives way to its hash.
const NAME_CHARACTERS: usize = 40;

/// What the journal, a series and `merge` need to know of a plan or a result.
pub struct Subject {
    /// Runs with equal identities may share a folder.
    pub identity: Identity,
    /// What tells a member of a series from the others, fit to name a folder.
    pub label: String,
    /// Which shard this is, and all that must agree between the shards of one run.
    pub shard: Option<(Shard, Identity)>,
    /// Present if the work is worth keeping even where no folder is asked for.
    pub folder: Option<FolderName>,
}

impl Subject {
    pub fn new(identity: Identity) -> Self {
        Self {
            identity,
            label: String::new(),
            shard: None,
            folder: None,
        }
    }

    pub fn labelled(self, label: String) -> Self {
        Self { label, ..self }
    }

    /// Tells a class other than plain by its identity and after its label.
    pub fn with_readout(mut self, readout: Readout) -> Self {
        self.identity = self.identity.with_new("readout", readout);
        if !readout.is_plain() {
            self.label += &format!("-{readout}");
        }
        self
    }

    /// Marks it as `shard`, if there is one, of a run with these stored settings.
    pub fn sharded(self, shard: Option<Shard>, settings: &impl Serialize) -> Self {
        let shared = |shard: Shard| {
            let whole = self.identity.clone().with_all(settings);
            (shard, whole.with("shard", shard.count()))
        };
        Self {
            shard: shard.map(shared),
            ..self
        }
    }

    pub fn kept_in(self, folder: Option<FolderName>) -> Self {
        Self { folder, ..self }
    }
}

/// The name of a folder that a run with more samples or effort finds again.
pub struct FolderName {
    /// The parts before the labels of the domains.
    pub before: Vec<String>,
    /// The parts after them.
    pub after: Vec<String>,
}

fn shortened(text: String) -> String {
    if text.len() > NAME_CHARACTERS {
        short_hash(&text)
    } else {
        text
    }
}

impl FolderName {
    /// The part that names these numbers of units, such as `n1-3_8`.
    pub fn units(ns: &[usize]) -> Option<String> {
        let list = format_list(ns.iter().map(|&n| n as u64));
        let part = list.replace("..", "-").replace(',', "_");
        (!ns.is_empty()).then(|| format!("n{}", shortened(part)))
    }

    /// The name for a run whose members have these labels.
    pub fn around(self, labels: &[String]) -> String {
        let mut parts = self.before;
        if let [first, others @ ..] = labels {
            parts.push(first.clone());
            if !others.is_empty() {
                parts.push(format!("and-{}", shortened(others.join("-"))));
            }
        }
        parts.extend(self.after);
        parts.join("-")
    }
}

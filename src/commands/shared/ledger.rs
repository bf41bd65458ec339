//! A command's view of its journal.

use crate::error::Result;
use crate::store::Folder;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// The work that is already finished, and where to hand each new piece.
pub struct Ledger<'a, Entry> {
    pub finished: Vec<Entry>,
    folder: Option<&'a Folder>,
}

impl<'a, Entry: Serialize> Ledger<'a, Entry> {
    /// Without a folder, nothing is kept.
    pub fn new(finished: Vec<Entry>, folder: Option<&'a Folder>) -> Self {
        Self { finished, folder }
    }

    pub fn save(&self, entry: &Entry) -> Result<()> {
        self.folder.map_or(Ok(()), |folder| folder.append(entry))
    }
}

impl<'a> Ledger<'a, Value> {
    /// The view of one of several commands that share this journal: the lines that it can read.
    pub fn of_part<Entry: Serialize + DeserializeOwned>(&self) -> Ledger<'a, Entry> {
        let own = self
            .finished
            .iter()
            .filter_map(|line| Entry::deserialize(line).ok());
        Ledger::new(own.collect(), self.folder)
    }
}

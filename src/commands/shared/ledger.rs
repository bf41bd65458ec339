//! A command's view of its journal.

use crate::error::Result;
use crate::store::Folder;
use serde::Serialize;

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

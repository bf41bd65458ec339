//! Result files, the journal and the lock. `docs/formats.md` describes them.

mod export;
mod files;
mod folder;
mod hash;
mod head;
mod identity;
mod journal;

pub use files::{RESULT, SUMMARY, from_json, read_result_text, write_atomically, write_bytes};
pub use folder::{Folder, StoredWork};
pub use hash::{sha256, short_hash};
pub use head::{Head, RunFacts};
pub use identity::Identity;

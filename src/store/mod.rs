//! Result files, the journal and the lock. `docs/formats.md` describes them.

mod export;
mod files;
mod folder;
mod hash;
mod head;
mod identity;
mod journal;
mod outputs;
mod signatures;

pub use files::{RESULT, SUMMARY, TEMPORARY, from_json, read_result_text};
pub use folder::{Folder, StoredWork};
pub use hash::{sha256, short_hash};
pub use head::{Head, RunFacts};
pub use identity::Identity;
pub use outputs::{Outputs, write_atomically};
pub use signatures::REPORT_START;

//! Result files, the journal and the lock. `docs/formats.md` describes them.

mod export;
mod files;
mod folder;
mod journal;

pub use export::export_networks;
pub use files::{read_result, write_atomically, write_bytes};
pub use folder::{Folder, RESULT, SUMMARY};

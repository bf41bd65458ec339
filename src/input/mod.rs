//! Points, labels and targets from files as people save them. What is skipped is reported, and
//! what could be read in two ways is refused with the setting that settles it.
//!
//! A file passes through `text` (lines), `cells` (rows of cells) and `header` to become a `table`
//! of columns, which is what a frame in memory is already. From there both follow the same rules:
//! `roles` (which columns are coordinates), `features` (their numbers), `labels`, and `selection`
//! (which rows are points).

mod cells;
mod column;
mod comments;
mod dataset;
mod decimal;
mod features;
mod header;
mod labels;
mod network;
mod options;
mod roles;
mod selection;
mod table;
mod targets;
#[cfg(test)]
mod tests;
mod text;
mod values;

pub use column::{Cell, Column};
pub use dataset::Dataset;
pub use labels::Labels;
pub use network::read_network;
pub use options::{Decimal, TableOptions};
#[cfg(any(test, feature = "fuzzing"))]
pub use targets::parse_targets;
pub(crate) use targets::read_targets;
pub use text::read_text;
pub(crate) use values::listed;

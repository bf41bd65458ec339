//! Points, labels and targets from files as people save them. What is skipped is reported, and
//! what could be read in two ways is refused with the setting that settles it.
//!
//! A table passes through `text` (lines), `cells` (rows of cells), `header` (named columns),
//! `features` (which columns are coordinates) and `dataset` (numbers and labels).

mod cells;
mod comments;
mod dataset;
mod decimal;
mod features;
mod foreign;
mod header;
mod labels;
mod named_columns;
mod network;
mod options;
mod targets;
#[cfg(test)]
mod tests;
mod text;
mod values;

pub use dataset::Dataset;
pub use labels::Labels;
pub use network::read_network;
pub use options::{Decimal, TableOptions};
#[cfg(any(test, feature = "fuzzing"))]
pub use targets::parse_targets;
pub use targets::read_targets;
pub use text::read_text;

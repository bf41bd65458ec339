//! A study brackets the distances of many targets on one domain. [`explore`](super::explore) makes
//! one of random targets, and [`fit`](super::fit) one of given targets.

mod assemble;
mod capacity;
mod claims;
mod covering;
mod depth;
mod enclosure;
mod export;
mod figures;
mod journal;
mod lower;
mod measure;
mod merge;
mod networks;
mod plan;
mod regions;
mod result;
mod sample;
mod series;
mod settings;
mod sizes;
mod stated;
mod steps;
mod summary;
mod tail;
mod text;
mod until;
mod verify;

pub use enclosure::{Enclosure, Looseness, Ratio};
pub use result::{Judged, Memorisers, Study, StudyRow};
pub use sample::Sample;
pub use settings::{Null, Search, StudySettings};
pub use summary::{Measured, Summary};
pub use tail::TailPoint;
pub use until::Until;

pub(super) use capacity::{until_row, write_until};
pub(super) use covering::{ProofTask, Reproof};
pub(super) use depth::write_depth;
pub(super) use export::{TWO_LAYERS, export_layers};
pub(super) use figures::{DISTANCE, MOST_CURVES, dimension_axis, series_figures, with_means};
pub(super) use journal::{Slot, StudyEntry};
pub(super) use lower::check_lower_ends;
pub(super) use merge::merge_studies;
pub(super) use networks::{Within, check_sample};
pub(super) use plan::StudyPlan;
pub(super) use regions::{Plane, regions_figures};
pub(super) use result::Comparison;
pub(super) use series::{Varied, families, groups, growing};
pub(crate) use stated::StatedEnds;
pub(super) use stated::{End, LowerEnds};
pub(super) use steps::study_steps;
pub(super) use text::{write_advice, write_opening};
pub(super) use verify::verify_study;

//! The commands: for each, its settings, which a [`Runner`](crate::Runner) runs, and its result.
//!
//! A setting has the name of its flag. Settings start from `new` or `default`, and their fields can
//! then be changed. A result has the fields of `result.json`.

pub mod approximate;
pub mod audit;
pub mod bounds;
pub mod certify;
pub mod contrast;
pub mod cost;
pub mod count;
pub mod depth;
pub mod explore;
pub mod fit;
pub mod gap;
pub mod linear;
pub mod memorise;
pub(crate) mod shared;
pub mod study;
mod targetwise;
pub mod train;

pub use shared::{DomainRecord, Points, SetSize, Shard, SizeSource, TargetSource, Targets};

//! What all commands are built from.

mod claims;
mod definition;
mod domain;
mod figures;
mod ledger;
mod points;
mod ranges;
mod readout;
mod shard;
mod size;
mod subject;
mod targets;
mod tasks;
mod verified;
mod verifier;

pub use claims::{
    check_floors, check_histogram, check_least_m, check_promise, check_set_size, check_size_bounds,
};
pub use definition::Definition;
pub use domain::{DescribedDomain, DomainRecord, describe};
pub use figures::{BITS, BRACKETS, COROLLARY, COUNTING, POINTS, THEOREM, UNITS, with_size_bounds};
pub use ledger::Ledger;
pub use points::{LabelledPoints, Points};
pub use ranges::{check_samples, check_seed, check_units};
pub use readout::{carried_over, describe_readout, readouts};
pub use shard::Shard;
pub use size::{SetSize, SizeSource};
pub use subject::{FolderName, Subject};
pub use targets::{GivenTargets, TargetSource, Targets};
pub use tasks::until_stopped;
pub use verified::{Tally, Verified};
pub(crate) use verifier::fail;
pub use verifier::{Verifier, agree, at_least, at_most};

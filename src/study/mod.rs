//! Runs each command's computation, and checks and joins results. Nothing here touches a file:
//! work that is already finished comes in through a ledger, and new work goes out through it.

mod approximate;
mod assemble;
mod audit;
mod bounds;
mod contrast;
mod cost;
mod count;
mod job;
mod measure;
mod memorise;
mod merge;
mod plan;
mod sizes;
mod statements;
mod summary;
mod train;
mod verify;

pub use audit::statement_names;
pub use count::list_members;
pub use job::Job;
pub use merge::merge;
pub use plan::Plan;
pub use verify::{Verified, verify};

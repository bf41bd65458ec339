//! Carries any command from its settings to a result, and a result to its files.

mod cancellation;
mod certify;
mod means;
mod member;
mod merge;
mod names;
mod pages;
mod publish;
mod record;
mod report;
mod request;
mod verify;

pub use cancellation::Cancellation;
pub use means::Runner;
pub use record::Record;
pub use request::{Command, Request};

//! The command as users run it. One binary holds all the tests, since each binary takes long to link.

mod certify;
mod classes;
mod count;
mod experiments;
mod explore;
mod fit;
mod gap;
mod large;
mod lists;
mod manual;
mod relu;
#[cfg(unix)]
mod resume;
mod shards;
mod stored;
mod support;
mod theory;
mod usage;
mod verify;

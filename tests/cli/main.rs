//! The command as users run it. One binary holds all the tests, since each binary takes long to link.

mod answer;
mod certify;
mod classes;
mod count;
mod depth;
mod experiments;
mod explore;
mod files;
mod fit;
mod gap;
mod large;
mod linear;
mod lists;
mod manual;
mod relu;
mod report;
#[cfg(unix)]
mod resume;
mod shards;
mod stored;
mod support;
mod tables;
mod theory;
mod usage;
mod verify;

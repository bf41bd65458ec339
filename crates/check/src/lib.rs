//! What a referee of `lbexplore` must trust: exact points, networks and their evaluation, and the
//! checkers of proofs. It depends on no search, so a fault in one cannot make a false claim pass.
//!
//! Use it through `lbexplore`, which exports the part that stays the same between releases.
#![forbid(unsafe_code)]

pub mod certificate;
pub mod construction;
pub mod control;
pub mod domain;
pub mod error;
pub mod exact;
pub mod limits;
pub mod network;
pub mod setting;
#[cfg(test)]
mod testing;
pub mod words;

//! Covering: whether some network of n units costs at most t, for any n and each output class.
//!
//! Such a network is a choice of items, n units and some points to give up, that meets every row.
//! `walk` searches the choices, `bound` prunes them, and `question` shares them among threads.

mod bound;
mod leaf;
mod log;
mod matrix;
mod node;
mod pairs;
mod price;
mod question;
mod rows;
mod simplex;
mod tuner;
mod walk;

pub use question::{Covering, Question};

use super::found::Found;

#[derive(Debug)]
pub enum Answer {
    /// There is no such network.
    Refuted,
    Cover(Found),
    /// The work ran out, or the run was stopped.
    Open,
}

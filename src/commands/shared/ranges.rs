//! The ranges of the settings that several commands have.

use crate::error::{Result, refuse};
use crate::limits;

pub fn check_seed(seed: u64) -> Result<()> {
    if seed > limits::INTEGER {
        refuse!("the seed is out of range; give `seed` up to 2^53");
    }
    Ok(())
}

pub fn check_samples(samples: usize) -> Result<()> {
    if !(1..=limits::SAMPLES).contains(&samples) {
        refuse!(
            "the number of targets is out of range; give `samples` from 1 to {}",
            limits::SAMPLES
        );
    }
    Ok(())
}

/// The numbers of units that a search or a count takes, in ascending order.
pub fn check_units(ns: &[usize]) -> Result<()> {
    let is_in_range = |n| (1..=limits::UNITS).contains(n);
    if !ns.is_sorted_by(|a, b| a < b) || !ns.iter().all(is_in_range) {
        refuse!(
            "the number of units is out of range; give `n` from 1 to {}",
            limits::UNITS
        );
    }
    Ok(())
}

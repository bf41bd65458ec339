//! The outputs of the classes `plain` and `bias`, as weighted votes of the units.

use crate::gate::{self, MOST_INPUTS};
use crate::network::Readout;

pub use crate::gate::Vote;

/// The votes that need from 1 to `most` inputs, up to the inputs' order. `None` where the class has
/// other outputs too, or the list is not known to be complete.
pub fn up_to(most: usize, readout: Readout) -> Option<Vec<Vote>> {
    let majority = |gate: &gate::Gate| Vote {
        weights: gate.clone(),
        quota: gate.iter().sum::<u32>().div_ceil(2),
    };
    match readout {
        _ if most > MOST_INPUTS => None,
        Readout::Plain => Some((1..=most).flat_map(gate::needing).map(majority).collect()),
        Readout::Bias => Some((1..=most).flat_map(gate::votes).cloned().collect()),
        Readout::Any => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use itertools::Itertools;

    /// With the two constants these are OEIS A000617, so the caps leave none out.
    #[test]
    fn votes_with_a_bias_are_all_threshold_functions() {
        let count = |most| 2 + up_to(most, Readout::Bias).unwrap().len();
        assert_eq!((1..=6).map(count).collect_vec(), [3, 5, 10, 27, 119, 1113]);
    }
}

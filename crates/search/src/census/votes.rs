//! The outputs of the classes `plain` and `bias`, as weighted votes of the units.

use crate::gate::{self, MOST_INPUTS};
use crate::network::Readout;
use hashbrown::HashSet;
use itertools::Itertools;
use std::sync::OnceLock;

/// Weights up to these caps give every threshold function of 1, 2, … inputs.
const WEIGHT_CAPS: [u32; MOST_INPUTS] = [1, 1, 2, 3, 5, 9];

/// An output that is +1 where the units that are +1 weigh at least `quota`.
#[derive(Clone, Debug)]
pub struct Vote {
    /// Positive, in descending order.
    pub weights: Vec<u32>,
    pub quota: u32,
}

/// The votes that need from 1 to `most` inputs, up to the inputs' order. `None` where the class has
/// other outputs too, or the list is not known to be complete.
pub fn up_to(most: usize, readout: Readout) -> Option<Vec<Vote>> {
    static WITH_BIAS: [OnceLock<Vec<Vote>>; MOST_INPUTS] = [const { OnceLock::new() }; MOST_INPUTS];
    let majority = |gate: &gate::Gate| Vote {
        weights: gate.clone(),
        quota: gate.iter().sum::<u32>().div_ceil(2),
    };
    let with_bias = |inputs: usize| WITH_BIAS[inputs - 1].get_or_init(|| any_quota(inputs));
    match readout {
        _ if most > MOST_INPUTS => None,
        Readout::Plain => Some((1..=most).flat_map(gate::needing).map(majority).collect()),
        Readout::Bias => Some((1..=most).flat_map(with_bias).cloned().collect()),
        Readout::Any => None,
    }
}

fn any_quota(inputs: usize) -> Vec<Vote> {
    let (mut seen, mut votes) = (HashSet::new(), Vec::new());
    let candidates = (1..=WEIGHT_CAPS[inputs - 1])
        .rev()
        .combinations_with_replacement(inputs);
    for weights in candidates.sorted_by_key(|weights| weights.iter().sum::<u32>()) {
        let sums = (0..1 << inputs)
            .map(|set| gate::weight_of(&weights, set))
            .collect_vec();
        for quota in 1..=weights.iter().sum() {
            let table = sums
                .iter()
                .rfold(0u64, |table, &sum| table << 1 | u64::from(sum >= quota));
            let half = 1 << (inputs - 1);
            // If the lightest input matters, all do.
            if table >> half != table & ((1 << half) - 1) && seen.insert(table) {
                let weights = weights.clone();
                votes.push(Vote { weights, quota });
            }
        }
    }
    votes
}

#[cfg(test)]
mod tests {
    use super::*;

    /// With the two constants these are OEIS A000617, so the caps leave none out.
    #[test]
    fn votes_with_a_bias_are_all_threshold_functions() {
        let count = |most| 2 + up_to(most, Readout::Bias).unwrap().len();
        assert_eq!((1..=6).map(count).collect_vec(), [3, 5, 10, 27, 119, 1113]);
    }
}

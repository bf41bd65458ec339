//! The output gates: the Boolean functions sgn(w · s) of n inputs s in {−1, +1}, where a tie is +1.

use hashbrown::HashSet;
use itertools::Itertools;
use std::sync::OnceLock;

/// The list of gates is known to be complete up to this many inputs.
pub const MOST_INPUTS: usize = 6;

/// Weights up to these caps give every gate of 1, 2, … inputs.
const WEIGHT_CAPS: [u32; MOST_INPUTS] = [2, 2, 4, 6, 10, 18];

/// The least positive weights of a gate, in descending order.
pub type Gate = Vec<u32>;

/// The gates that need exactly `inputs` inputs, up to their order, the lightest first.
pub fn needing(inputs: usize) -> &'static [Gate] {
    static LISTS: [OnceLock<Vec<Gate>>; MOST_INPUTS] = [const { OnceLock::new() }; MOST_INPUTS];
    LISTS[inputs - 1].get_or_init(|| derive(inputs, WEIGHT_CAPS[inputs - 1]))
}

/// The weight of the inputs in `set`.
pub fn weight_of(gate: &[u32], set: usize) -> u32 {
    gate.iter()
        .enumerate()
        .map(|(input, weight)| (set >> input & 1) as u32 * weight)
        .sum()
}

fn derive(inputs: usize, cap: u32) -> Vec<Gate> {
    let mut seen = HashSet::new();
    let is_new_and_needs_all = |gate: &Gate| {
        let total: u32 = gate.iter().sum();
        let table = (0..1 << inputs).fold(0u64, |table, set| {
            table | u64::from(2 * weight_of(gate, set) >= total) << set
        });
        let half = 1 << (inputs - 1);
        // If the lightest input matters, all do.
        table >> half != table & ((1 << half) - 1) && seen.insert(table)
    };
    let candidates = (1..=cap).rev().combinations_with_replacement(inputs);
    candidates
        .sorted_by_key(|gate| gate.iter().sum::<u32>())
        .filter(is_new_and_needs_all)
        .collect()
}

/// Weights up to these caps give every threshold function of 1, 2, … inputs.
const VOTE_CAPS: [u32; MOST_INPUTS] = [1, 1, 2, 3, 5, 9];

/// An output that is +1 where the units that are +1 weigh at least `quota`.
#[derive(Clone, Debug)]
pub struct Vote {
    /// Positive, in descending order.
    pub weights: Vec<u32>,
    pub quota: u32,
}

/// The threshold functions that need exactly `inputs` inputs, up to their order and their signs.
pub fn votes(inputs: usize) -> &'static [Vote] {
    static LISTS: [OnceLock<Vec<Vote>>; MOST_INPUTS] = [const { OnceLock::new() }; MOST_INPUTS];
    LISTS[inputs - 1].get_or_init(|| any_quota(inputs))
}

fn any_quota(inputs: usize) -> Vec<Vote> {
    let (mut seen, mut votes) = (HashSet::new(), Vec::new());
    let candidates = (1..=VOTE_CAPS[inputs - 1])
        .rev()
        .combinations_with_replacement(inputs);
    for weights in candidates.sorted_by_key(|weights| weights.iter().sum::<u32>()) {
        let sums = (0..1 << inputs)
            .map(|set| weight_of(&weights, set))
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

    #[test]
    fn gates_have_the_known_numbers() {
        assert_eq!(
            (1..=6).map(|inputs| needing(inputs).len()).collect_vec(),
            [1, 1, 2, 5, 18, 111]
        );
        assert_eq!(needing(3), [vec![1, 1, 1], vec![2, 1, 1]]);
    }

    #[test]
    fn higher_caps_find_no_more() {
        for inputs in 1..=MOST_INPUTS {
            assert_eq!(
                derive(inputs, WEIGHT_CAPS[inputs - 1] + 6).len(),
                needing(inputs).len()
            );
        }
    }

    /// The expected numbers are OEIS A001532.
    #[test]
    fn gates_without_ties_are_the_self_dual_threshold_functions() {
        let has_no_tie = |gate: &&Gate| {
            (0..1 << gate.len()).all(|set| 2 * weight_of(gate, set) != gate.iter().sum::<u32>())
        };
        let up_to = |most| (1..=most).flat_map(needing).filter(has_no_tie).count();
        assert_eq!((1..=6).map(up_to).collect_vec(), [1, 1, 2, 3, 7, 21]);
    }
}

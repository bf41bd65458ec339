//! Branch and bound for one gate.
//!
//! One input of the gate keeps a list of single units, and each of the others a cluster. The
//! clusters' masks bound the cost from below, so a listed unit that reaches the cutoff with them
//! is struck out, and an empty list closes the branch. Otherwise the loosest cluster is split.

use super::Found;
use super::clusters::{Cluster, Clusters};
use super::dominance::Candidates;
use crate::bits::{Columns, Mask, Query, Simd};
use crate::gate::{self, MOST_INPUTS};
use itertools::Itertools;
use std::collections::VecDeque;

/// A cluster for each input but the listed one. It is also a subtask.
pub type Tuple = [u32; MOST_INPUTS - 1];

/// The work of trying a cluster, besides its scan, in units scanned.
const BRANCH_WORK: usize = 64;

/// The points lost if, besides the settled inputs, these are wrong too: none, the input being
/// split, the listed one, both.
type Losses<const W: usize> = [Mask<W>; 4];

/// The search tree of one gate.
pub struct Tree<'a, S, const W: usize> {
    simd: S,
    candidates: &'a Candidates<W>,
    clusters: &'a Clusters<W>,
    listed_weight: u32,
    /// The weights of the clustered inputs, descending.
    weights: Vec<u32>,
    /// For each input to split, and each set of the others that is wrong, what is lost.
    losses: Vec<Vec<Losses<W>>>,
    /// Grows with the number of votes of the others that leave the decision to each input.
    influence: Vec<u64>,
}

/// One subtask's state.
pub struct Walk<'a> {
    pub cutoff: u32,
    pub found: Option<Found>,
    /// Work not yet passed to `charge`.
    pub work: usize,
    /// Takes work, and answers whether to go on.
    pub charge: &'a (dyn Fn(usize) -> bool + Sync),
}

impl<'a, S: Simd, const W: usize> Tree<'a, S, W> {
    pub fn new(
        simd: S,
        gate: &[u32],
        candidates: &'a Candidates<W>,
        clusters: &'a Clusters<W>,
    ) -> Self {
        let total: u32 = gate.iter().sum();
        let lost = |wrong_weight: u32| match (2 * wrong_weight).cmp(&total) {
            std::cmp::Ordering::Less => Mask::EMPTY,
            std::cmp::Ordering::Equal => candidates.negative,
            std::cmp::Ordering::Greater => candidates.everything,
        };
        // The heaviest input decides the most points, so its list shrinks fastest.
        let (listed_weight, weights) = (gate[0], gate[1..].to_vec());
        let losses_splitting = |input: usize| {
            let mut others = weights.clone();
            let weight = others.remove(input);
            let losses = |set| {
                [0, weight, listed_weight, weight + listed_weight]
                    .map(|more| lost(gate::weight_of(&others, set) + more))
            };
            (0..1 << others.len()).map(losses).collect_vec()
        };
        let losses = (0..weights.len()).map(losses_splitting).collect_vec();
        let decides = |[none, split, listed, both]: &Losses<W>| {
            u64::from(
                candidates.scale.weigh(*none ^ *split) + candidates.scale.weigh(*listed ^ *both),
            )
        };
        let influence = losses
            .iter()
            .map(|losses| 1 + (1024 * losses.iter().map(decides).sum::<u64>()).isqrt())
            .collect();
        Self {
            simd,
            candidates,
            clusters,
            listed_weight,
            weights,
            losses,
            influence,
        }
    }

    /// Lists for [`Self::run`] to work in.
    pub fn scratch(&self) -> Vec<Columns<W>> {
        vec![Columns::default(); self.clusters.height * self.weights.len()]
    }

    /// Splits the root, breadth first, into subtasks. They depend on nothing but the cutoff.
    pub fn subtasks(&self, cutoff: u32) -> Vec<Tuple> {
        let wanted =
            (self.clusters.units.len() / 16).clamp(1, 256) << (2 * (self.weights.len() - 1));
        let (mut open, mut finished) = (VecDeque::from([Tuple::default()]), Vec::new());
        while open.len() + finished.len() < wanted {
            let Some(mut tuple) = open.pop_front() else {
                break;
            };
            let Some(input) = self.loosest(&tuple) else {
                finished.push(tuple);
                continue;
            };
            let [lost, with_split, ..] = self.losses_at(&tuple, input);
            for child in self.cluster(&tuple, input).children.clone() {
                tuple[input] = child;
                if self.is_ordered(&tuple, input)
                    && self
                        .candidates
                        .scale
                        .weigh(lost | with_split & self.cluster(&tuple, input).wrong)
                        < cutoff
                {
                    open.push_back(tuple);
                }
            }
        }
        finished.extend(open);
        finished
    }

    /// Searches one subtask. Returns false if `walk.charge` ended it.
    pub fn run(&self, tuple: Tuple, walk: &mut Walk, scratch: &mut [Columns<W>]) -> bool {
        // Of two inputs of equal weight the listed one takes the earlier unit.
        let twin = self
            .weights
            .iter()
            .position(|&weight| weight == self.listed_weight);
        let len = twin.map_or(self.clusters.units.len(), |input| {
            self.cluster(&tuple, input).members.end as usize - 1
        });
        self.descend(&tuple, &self.clusters.units, len, walk, scratch)
    }

    #[inline(always)]
    fn cluster(&self, tuple: &Tuple, input: usize) -> &Cluster<W> {
        &self.clusters.nodes[tuple[input] as usize]
    }

    /// The input whose cluster most weakens the bound, unless all are single units.
    #[inline(always)]
    fn loosest(&self, tuple: &Tuple) -> Option<usize> {
        let mut most = 0;
        for (input, influence) in self.influence.iter().enumerate() {
            most = most.max(
                (u64::from(self.cluster(tuple, input).spread) * influence) << 3 | input as u64,
            );
        }
        (most >= 8).then_some(most as usize & 7)
    }

    /// Whether inputs of equal weight can still take ascending units. A network with one unit
    /// twice has fewer units, and a smaller gate finds it.
    #[inline(always)]
    fn is_ordered(&self, tuple: &Tuple, input: usize) -> bool {
        let ascends = |first: usize| {
            self.weights.get(first + 1) != Some(&self.weights[first])
                || self.cluster(tuple, first).members.start + 1
                    < self.cluster(tuple, first + 1).members.end
        };
        ascends(input) && (input == 0 || ascends(input - 1))
    }

    #[inline(always)]
    fn losses_at(&self, tuple: &Tuple, split: usize) -> Losses<W> {
        match self.weights.len() {
            1 => self.losses_over::<1>(tuple, split),
            2 => self.losses_over::<2>(tuple, split),
            3 => self.losses_over::<4>(tuple, split),
            4 => self.losses_over::<8>(tuple, split),
            _ => self.losses_over::<16>(tuple, split),
        }
    }

    /// A point is lost if some set of inputs is wrong on it, and that set loses it.
    #[inline(always)]
    fn losses_over<const SETS: usize>(&self, tuple: &Tuple, split: usize) -> Losses<W> {
        let mut all_wrong = [Mask::splat(true); SETS];
        for other in 0..SETS.ilog2() as usize {
            let wrong = self
                .cluster(tuple, other + usize::from(other >= split))
                .wrong;
            for set in 0..1 << other {
                all_wrong[set | 1 << other] = all_wrong[set] & wrong;
            }
        }
        let mut total = [Mask::EMPTY; 4];
        for (&wrong, losses) in all_wrong.iter().zip(&self.losses[split][..SETS]) {
            for case in 0..4 {
                total[case] = total[case] | losses[case] & wrong;
            }
        }
        total
    }

    fn descend(
        &self,
        tuple: &Tuple,
        list: &Columns<W>,
        len: usize,
        walk: &mut Walk,
        scratch: &mut [Columns<W>],
    ) -> bool {
        self.simd.enter(
            #[inline(always)]
            move || {
                let Some(input) = self.loosest(tuple) else {
                    self.take_best(tuple, list, len, walk);
                    return true;
                };
                let [lost, with_split, with_listed, with_both] = self.losses_at(tuple, input);
                let (shorter, deeper) = scratch
                    .split_first_mut()
                    .expect("there is a list for each level");
                let (mut next, scale) = (*tuple, &self.candidates.scale);
                for child in self.cluster(tuple, input).children.clone() {
                    next[input] = child;
                    let wrong = self.cluster(&next, input).wrong;
                    let lost = lost | with_split & wrong;
                    let limit = walk.cutoff.saturating_sub(scale.weigh(lost));
                    walk.work += BRANCH_WORK * W;
                    if limit > 0 && self.is_ordered(&next, input) {
                        walk.work += len * W;
                        let care = (with_listed | with_both & wrong) & !lost;
                        self.simd
                            .filter(list, len, Query { care, scale, limit }, shorter);
                        if shorter.len() > 0
                            && !self.descend(&next, shorter, shorter.len(), walk, deeper)
                        {
                            return false;
                        }
                    }
                }
                walk.work < 1 << 22 || (walk.charge)(std::mem::take(&mut walk.work))
            },
        )
    }

    /// With every cluster a single unit the bound is the cost.
    #[cold]
    fn take_best(&self, tuple: &Tuple, list: &Columns<W>, len: usize, walk: &mut Walk) {
        let [lost, with_split, with_listed, with_both] = self.losses_at(tuple, 0);
        let first = self.cluster(tuple, 0).wrong;
        let cost = |&last: &Mask<W>| {
            self.candidates
                .scale
                .weigh(lost | with_split & first | (with_listed | with_both & first) & last)
        };
        walk.work += (BRANCH_WORK + len) * W;
        if let Some(last) = list
            .iter()
            .take(len)
            .min_by_key(cost)
            .filter(|last| cost(last) < walk.cutoff)
        {
            walk.cutoff = cost(&last);
            let clustered = self
                .weights
                .iter()
                .enumerate()
                .map(|(input, &weight)| (weight, self.cluster(tuple, input).wrong));
            walk.found = Some(self.candidates.found(
                walk.cutoff,
                [(self.listed_weight, last)].into_iter().chain(clustered),
            ));
        }
    }
}

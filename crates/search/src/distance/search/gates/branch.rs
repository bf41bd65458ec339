//! Branch and bound for one gate.
//!
//! One input of the gate keeps a list of single units, and each of the others a cluster. The
//! clusters' masks bound the cost from below, so a listed unit that reaches the cutoff with them
//! is fixed out, and an empty list closes the branch. Otherwise the loosest cluster is split.

use super::candidates::Candidates;
use super::clusters::{Cluster, Clusters};
use crate::bits::{Columns, Mask, Query, Simd};
use crate::distance::search::solution::Solution;
use crate::distance::tuning::search::BRANCH_WORK;
use crate::gate;
use itertools::Itertools;
use std::collections::VecDeque;

pub const MOST_UNITS: usize = 3;

/// A cluster for each input but the listed one. It is also a subtask.
pub type Tuple = [u32; MOST_UNITS - 1];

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
pub struct Descent<'a> {
    pub cutoff: u32,
    pub found: Option<Solution>,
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
                if self.is_ordered(&tuple)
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

    /// Searches one subtask. Returns false if `descent.charge` ended it.
    pub fn run(&self, tuple: Tuple, descent: &mut Descent, scratch: &mut [Columns<W>]) -> bool {
        // Of two inputs of equal weight the listed one takes the earlier unit.
        let twin = self
            .weights
            .iter()
            .position(|&weight| weight == self.listed_weight);
        let len = twin.map_or(self.clusters.units.len(), |input| {
            self.cluster(&tuple, input).members.end as usize - 1
        });
        self.descend(&tuple, &self.clusters.units, len, descent, scratch)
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

    /// Whether the clustered inputs, which have equal weights, can still take ascending units. A
    /// network with one unit twice has fewer units, and a smaller gate finds it.
    #[inline(always)]
    fn is_ordered(&self, tuple: &Tuple) -> bool {
        self.weights.len() == 1
            || self.cluster(tuple, 0).members.start + 1 < self.cluster(tuple, 1).members.end
    }

    /// What is lost whatever the other clustered input says, if there is one, or where it is wrong.
    #[inline(always)]
    fn losses_at(&self, tuple: &Tuple, split: usize) -> Losses<W> {
        let mut losses = self.losses[split][0];
        if let Some(if_wrong) = self.losses[split].get(1) {
            let wrong = self.cluster(tuple, 1 - split).wrong;
            for (lost, &if_wrong) in losses.iter_mut().zip(if_wrong) {
                *lost = *lost | if_wrong & wrong;
            }
        }
        losses
    }

    fn descend(
        &self,
        tuple: &Tuple,
        list: &Columns<W>,
        len: usize,
        descent: &mut Descent,
        scratch: &mut [Columns<W>],
    ) -> bool {
        self.simd.enter(
            #[inline(always)]
            move || {
                let Some(input) = self.loosest(tuple) else {
                    self.take_best(tuple, list, len, descent);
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
                    let limit = descent.cutoff.saturating_sub(scale.weigh(lost));
                    descent.work += BRANCH_WORK * W;
                    if limit > 0 && self.is_ordered(&next) {
                        descent.work += len * W;
                        let care = (with_listed | with_both & wrong) & !lost;
                        self.simd
                            .filter(list, len, Query { care, scale, limit }, shorter);
                        if shorter.len() > 0
                            && !self.descend(&next, shorter, shorter.len(), descent, deeper)
                        {
                            return false;
                        }
                    }
                }
                descent.work < 1 << 22 || (descent.charge)(std::mem::take(&mut descent.work))
            },
        )
    }

    /// With every cluster a single unit the bound is the cost.
    #[cold]
    fn take_best(&self, tuple: &Tuple, list: &Columns<W>, len: usize, descent: &mut Descent) {
        let [lost, with_split, with_listed, with_both] = self.losses_at(tuple, 0);
        let first = self.cluster(tuple, 0).wrong;
        let cost = |&last: &Mask<W>| {
            self.candidates
                .scale
                .weigh(lost | with_split & first | (with_listed | with_both & first) & last)
        };
        descent.work += (BRANCH_WORK + len) * W;
        if let Some(last) = list
            .iter()
            .take(len)
            .min_by_key(cost)
            .filter(|last| cost(last) < descent.cutoff)
        {
            descent.cutoff = cost(&last);
            let clustered = self
                .weights
                .iter()
                .enumerate()
                .map(|(input, &weight)| (weight, self.cluster(tuple, input).wrong));
            descent.found = Some(
                self.candidates
                    .found([(self.listed_weight, last)].into_iter().chain(clustered)),
            );
        }
    }
}

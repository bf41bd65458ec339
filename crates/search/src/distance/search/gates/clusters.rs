//! A tree of similar units.
//!
//! A cluster stands for its members by the points that they all get wrong. Gates are monotone, so
//! a network with that mask in place of a member costs no more than with any member.

use super::candidates::Candidates;
use crate::bits::{Columns, Mask, Scale, Simd};
use crate::control::Context;
use crate::distance::tuning::search::{FAN, MERGED_AT_ONCE};
use itertools::Itertools;
use std::ops::Range;

pub struct Cluster<const W: usize> {
    pub wrong: Mask<W>,
    /// How loose `wrong` is: 0 for a single unit, and positive otherwise.
    pub spread: u32,
    pub children: Range<u32>,
    /// Positions in [`Clusters::units`].
    pub members: Range<u32>,
}

pub struct Clusters<const W: usize> {
    /// The root is the first.
    pub nodes: Vec<Cluster<W>>,
    /// The units, in the order of the leaves.
    pub units: Columns<W>,
    pub height: usize,
}

/// A node of the binary tree that merging builds.
#[derive(Clone, Copy)]
struct Group<const W: usize> {
    all: Mask<W>,
    any: Mask<W>,
    size: u32,
    halves: Option<[usize; 2]>,
}

struct Builder<'a, S, const W: usize> {
    simd: S,
    groups: Vec<Group<W>>,
    scale: &'a Scale<W>,
    context: &'a Context,
}

impl<S: Simd, const W: usize> Builder<'_, S, W> {
    fn join(&mut self, a: usize, b: usize) -> usize {
        let (left, right) = (self.groups[a], self.groups[b]);
        self.groups.push(Group {
            all: left.all & right.all,
            any: left.any | right.any,
            size: left.size + right.size,
            halves: Some([a, b]),
        });
        self.groups.len() - 1
    }

    fn build(&mut self, units: &mut [usize]) -> usize {
        if let [unit] = units {
            return *unit;
        }
        // After a stop any tree will do, and plain halving is the quickest.
        if !self.context.stopped() {
            if units.len() <= MERGED_AT_ONCE {
                return self.simd.enter(
                    #[inline(always)]
                    || self.merge(units.to_vec()),
                );
            }
            let apart = |a: usize, b: usize| {
                i64::from(self.scale.weigh(self.groups[a].all ^ self.groups[b].all))
            };
            let farthest = |from| {
                units
                    .iter()
                    .copied()
                    .max_by_key(|&unit| apart(from, unit))
                    .expect("there are units")
            };
            let poles = [farthest(units[0]), farthest(farthest(units[0]))];
            units.sort_by_cached_key(|&unit| apart(poles[0], unit) - apart(poles[1], unit));
        }
        let (left, right) = units.split_at_mut(units.len() / 2);
        let (left, right) = (self.build(left), self.build(right));
        self.join(left, right)
    }

    /// Joins the two groups that share the most wrong points until one is left, by chains of nearest neighbours.
    #[inline(always)]
    fn merge(&mut self, mut ids: Vec<usize>) -> usize {
        const PLACES: u64 = MERGED_AT_ONCE as u64;
        let mut masks = ids.iter().map(|&id| self.groups[id].all).collect_vec();
        // The chain is the tail of both lists, and grows towards their start.
        let mut tip = ids.len();
        while ids.len() > 1 {
            tip = tip.min(ids.len() - 1);
            let (own, previous) = (masks[tip], tip + 1);
            let mut nearest = 0;
            for (place, &mask) in masks[..tip].iter().enumerate() {
                nearest =
                    nearest.max(u64::from(self.scale.weigh(mask & own)) * PLACES + place as u64);
            }
            if previous < ids.len()
                && u64::from(self.scale.weigh(masks[previous] & own)) >= nearest / PLACES
            {
                masks[tip] = own & masks.remove(previous);
                let other = ids.remove(previous);
                ids[tip] = self.join(ids[tip], other);
                tip += 1;
            } else {
                tip -= 1;
                ids.swap((nearest % PLACES) as usize, tip);
                masks.swap((nearest % PLACES) as usize, tip);
            }
        }
        ids[0]
    }

    fn spread(&self, id: usize) -> u32 {
        let group = &self.groups[id];
        group
            .halves
            .map_or(0, |_| 1 + self.scale.weigh(group.any & !group.all))
    }

    /// The children of a cluster: its halves, the loosest of them halved again.
    fn children(&self, id: usize) -> Vec<usize> {
        let mut children = self.groups[id].halves.map_or(Vec::new(), Vec::from);
        while children.len() < FAN {
            let loosest = children
                .iter()
                .map(|&child| self.spread(child))
                .position_max();
            let Some((place, halves)) =
                loosest.and_then(|place| Some((place, self.groups[children[place]].halves?)))
            else {
                break;
            };
            children.splice(place..=place, halves);
        }
        children
    }
}

impl<const W: usize> Clusters<W> {
    pub fn new(simd: impl Simd, candidates: &Candidates<W>, context: &Context) -> Self {
        let groups = candidates
            .wrong
            .iter()
            .map(|&wrong| Group {
                all: wrong,
                any: wrong,
                size: 1,
                halves: None,
            })
            .collect_vec();
        let mut units = vec![Mask::EMPTY; groups.len()];
        let mut builder = Builder {
            simd,
            groups,
            scale: &candidates.scale,
            context,
        };
        let root = builder.build(&mut (0..units.len()).collect_vec());

        // Breadth first, so that siblings are neighbours: (group, first member, depth).
        let mut queue = vec![(root, 0, 1)];
        let mut nodes = Vec::new();
        while let Some(&(id, first, depth)) = queue.get(nodes.len()) {
            let (group, first_child) = (&builder.groups[id], queue.len() as u32);
            let mut next = first;
            for child in builder.children(id) {
                queue.push((child, next, depth + 1));
                next += builder.groups[child].size;
            }
            if group.halves.is_none() {
                units[first as usize] = group.all;
            }
            let (children, members) = (first_child..queue.len() as u32, first..first + group.size);
            nodes.push(Cluster {
                wrong: group.all,
                spread: builder.spread(id),
                children,
                members,
            });
        }
        Self {
            nodes,
            units: Columns::new(&units),
            height: queue[queue.len() - 1].2,
        }
    }
}

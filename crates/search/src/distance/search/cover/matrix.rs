//! A node's constraint matrix over its free variables, as bits. Most units are fixed to 0 near the
//! root, so the free ones are moved together, and the work at a node follows what is left.

use super::node::Node;
use crate::bits::{Simd, words};
use crate::certificate::Variable;
use crate::distance::search::variables::Variables;

/// Words of free units come first, then the words of all points, if any is free.
#[derive(Default)]
pub struct Matrix {
    pub constraints: usize,
    pub unit_words: usize,
    pub width: usize,
    /// One word of every constraint, then the next.
    columns: Vec<u64>,
    /// The unit that each bit stands for.
    units: Vec<u32>,
    /// For each word of free units, those that get each point right.
    right: Vec<u64>,
    points: usize,
    /// The variables that are still free.
    pub free: Vec<u64>,
}

impl Matrix {
    #[inline(always)]
    pub fn column(&self, word: usize) -> &[u64] {
        &self.columns[word * self.constraints..][..self.constraints]
    }

    #[inline(always)]
    pub fn right(&self, word: usize) -> &[u64] {
        &self.right[word * self.points..][..self.points]
    }

    #[inline(always)]
    pub fn variable(&self, bit: usize) -> Variable {
        match bit.checked_sub(64 * self.unit_words) {
            None => Variable::Unit(self.units[bit] as usize),
            Some(point) => Variable::Point(point),
        }
    }

    /// Lays out the free variables of `node`. Returns the work done.
    #[inline(always)]
    pub fn set_variables(&mut self, simd: impl Simd, variables: &Variables, node: &Node) -> usize {
        self.units.clear();
        words::for_each_one(&node.free_units, |unit| self.units.push(unit as u32));
        self.unit_words = words::needed(self.units.len());
        self.free.clear();
        self.free.resize(self.units.len() / 64, u64::MAX);
        if self.free.len() < self.unit_words {
            self.free.push((1 << (self.units.len() % 64)) - 1);
        }
        if node.free_points.iter().any(|&word| word != 0) {
            self.free.extend_from_slice(&node.free_points);
        }
        self.width = self.free.len();

        self.points = variables.points();
        self.right.clear();
        self.right.resize((self.unit_words + 1) * self.points, 0);
        let (mut filled, mut work) = (0, 2 * self.units.len());
        for (word, &free) in node
            .free_units
            .iter()
            .enumerate()
            .filter(|(_, free)| **free != 0)
        {
            let (low, high) = self.right[filled / 64 * self.points..].split_at_mut(self.points);
            let shift = filled % 64;
            for ((low, high), &right) in low.iter_mut().zip(high).zip(variables.right(word)) {
                let packed = simd.extract(right, free);
                *low |= packed << shift;
                *high = packed >> 1 >> (63 - shift);
            }
            filled += free.count_ones() as usize;
            work += 2 * self.points;
        }
        work
    }

    /// Fills in the constraints of `node`, whose free variables were laid out. Returns the work done.
    #[inline(always)]
    pub fn set_constraints(
        &mut self,
        simd: impl Simd,
        variables: &Variables,
        node: &Node,
    ) -> usize {
        let pairs = &node.constraints.pairs;
        self.constraints = node.constraints.len();
        self.columns.clear();
        self.columns.resize(self.width * self.constraints, 0);
        for (word, column) in self
            .columns
            .chunks_exact_mut(self.constraints.max(1))
            .enumerate()
        {
            let free = self.free[word];
            if word < self.unit_words {
                let right = &self.right[word * self.points..][..self.points];
                for (bits, &[p, q]) in column.iter_mut().zip(pairs) {
                    *bits = variables.serving(right[p as usize], right[q as usize]) & free;
                }
            } else {
                let word = (word - self.unit_words) as u32;
                let bit = |point: u32| u64::from(point / 64 == word) << (point % 64);
                for (bits, &[p, q]) in column.iter_mut().zip(pairs) {
                    *bits = (bit(p) | bit(q)) & free;
                }
            }
        }
        for (place, constraint) in (pairs.len()..).zip(&node.constraints.cuts) {
            self.set_cut(simd, place, &constraint.units, &constraint.points, node);
        }
        2 * self.constraints * self.width + 4 * node.constraints.cuts.len() * node.free_units.len()
    }

    #[inline(always)]
    fn set_cut(
        &mut self,
        simd: impl Simd,
        place: usize,
        units: &[u64],
        points: &[u64],
        node: &Node,
    ) {
        let mut cells = self
            .columns
            .iter_mut()
            .skip(place)
            .step_by(self.constraints);
        let (mut pending, mut filled) = (0u128, 0);
        for (&held, &free) in units.iter().zip(&node.free_units) {
            pending |= u128::from(simd.extract(held, free)) << filled;
            filled += free.count_ones();
            if filled >= 64 {
                *cells.next().expect("each full word has a column") = pending as u64;
                (pending, filled) = (pending >> 64, filled - 64);
            }
        }
        let last = (filled > 0).then_some(pending as u64);
        let points = points
            .iter()
            .zip(&node.free_points)
            .map(|(held, free)| held & free);
        for (cell, bits) in cells.zip(last.into_iter().chain(points)) {
            *cell = bits;
        }
    }

    /// Fixes to 0 in `node` the variables that are no longer free here.
    #[inline(always)]
    pub fn pass_fixings_to(&self, node: &mut Node) {
        node.free_units.fill(0);
        words::for_each_one(&self.free[..self.unit_words], |bit| {
            words::flip(&mut node.free_units, self.units[bit] as usize);
        });
        if self.width > self.unit_words {
            node.free_points
                .copy_from_slice(&self.free[self.unit_words..]);
        }
    }

    /// Sets each constraint's count to the number of its variables among `chosen`. Returns the work done.
    #[inline(always)]
    pub fn count(&self, chosen: &[u64], counts: &mut Vec<u64>) -> usize {
        counts.clear();
        counts.resize(self.constraints, 0);
        let mut work = 0;
        for (word, &chosen) in chosen
            .iter()
            .enumerate()
            .filter(|(_, chosen)| **chosen != 0)
        {
            for (count, bits) in counts.iter_mut().zip(self.column(word)) {
                *count += u64::from((bits & chosen).count_ones());
            }
            work += self.constraints;
        }
        work
    }
}

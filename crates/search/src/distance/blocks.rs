//! Lower ends from blocks.
//!
//! A network restricted to a subset is a network, so the distance is at least the sum of the
//! distances on disjoint blocks. Blocks grow until a proof on them would cost too much.

use super::budgets;
use super::instance::Instance;
use super::pairs::{self, Pair};
use super::prepared::PreparedDomain;
use super::problem::Problem;
use super::search::Searcher;
use crate::control::{Context, Purpose, Stream};
use crate::dictionary::{Dictionary, Geometry};
use crate::distance::tuning::weights::{GROWTH, SIZES};
use crate::error::{Error, Result};
use crate::network::Readout;
use itertools::Itertools;
use rayon::prelude::*;

pub struct Blocks<'a> {
    prepared: &'a PreparedDomain,
    problem: &'a Problem,
    readout: Readout,
    pairs: &'a [Pair],
    context: &'a Context,
}

impl<'a> Blocks<'a> {
    /// `pairs` are disjoint, the closest first.
    pub fn new(instance: Instance<'a>, pairs: &'a [Pair]) -> Self {
        let Instance {
            prepared,
            problem,
            readout,
            ..
        } = instance;
        Self {
            prepared,
            problem,
            readout,
            pairs,
            context: &prepared.context,
        }
    }

    /// A lower end for each of `ns`, which ascend.
    pub fn lower_ends(&self, ns: &[usize]) -> Result<Vec<u32>> {
        if ns.is_empty() {
            return Ok(Vec::new());
        }
        let budget = self
            .prepared
            .effort
            .scale(budgets::blocks(self.problem.len()));
        let flat = self.has_flat_cells();
        let (mut lower, mut climbing) = (vec![0; ns.len()], ns.len());
        for size in SIZES
            .into_iter()
            .filter(|size| !flat || size.is_power_of_two())
        {
            if climbing == 0 || self.context.stopped() {
                break;
            }
            let mut blocks = if flat {
                self.cells(size)
            } else {
                pairs::deal(self.pairs, size / 2, &mut self.stream(size))
            };
            blocks.truncate(self.prepared.effort.scale(budgets::BLOCKS) as usize);
            let Some(first) = blocks.first().and_then(|block| self.geometry(block)) else {
                break;
            };
            let share = budget / blocks.len() as f64;
            // n units fit almost any labelling of so few points.
            let useful =
                ns[..climbing].partition_point(|n| n * (first.rank() - 1) + 1 < first.len());
            if useful == 0 {
                continue;
            }
            if Self::listing_work(&first) > share * useful as f64 {
                break;
            }
            let solved: Vec<_> = blocks
                .par_iter()
                .map(|block| self.solve(block, &ns[..useful], share))
                .collect::<Result<_>>()?;
            for n_index in (0..useful).rev() {
                let (bound, work) = solved.iter().fold((0, 0.0), |(bound, work), block| {
                    (bound + block[n_index].0, work + block[n_index].1)
                });
                lower[n_index] = lower[n_index].max(bound);
                if work * GROWTH > budget {
                    climbing = n_index;
                }
            }
        }
        Ok(lower)
    }

    fn stream(&self, index: usize) -> Stream {
        Stream::keyed(&self.problem.positive, Purpose::Blocks, index as u64)
    }

    fn cells(&self, size: usize) -> Vec<Vec<usize>> {
        self.prepared
            .coordinates()
            .cells((0..self.problem.len()).collect(), size, self.context)
    }

    fn geometry(&self, block: &[usize]) -> Option<Geometry> {
        Geometry::within(&self.prepared.points.subset(block), self.context)
    }

    fn listing_work(geometry: &Geometry) -> f64 {
        Dictionary::work(geometry) * budgets::WORDS_PER_RAY
    }

    /// Whether neighbouring points lie in flats of lower dimension, as the faces of a cube do.
    /// Such cells have far smaller dictionaries than scattered pairs.
    fn has_flat_cells(&self) -> bool {
        let PreparedDomain {
            points, geometry, ..
        } = self.prepared;
        let rank = geometry.as_ref().map_or(points.d() + 1, Geometry::rank);
        let first_cell = || self.geometry(self.cells(16).first()?);
        !points.in_general_position()
            && first_cell().is_some_and(|cell| cell.rank() < rank.min(cell.len()))
    }

    /// For each n, a lower end on the block and the work spent.
    fn solve(&self, block: &[usize], ns: &[usize], share: f64) -> Result<Vec<(u32, f64)>> {
        let unsolved = vec![(0, share); ns.len()];
        let affordable = |geometry: &Geometry| {
            Self::listing_work(geometry) <= GROWTH * share * ns.len() as f64
                && !self.context.stopped()
        };
        let Some(geometry) = self.geometry(block).filter(affordable) else {
            return Ok(unsolved);
        };
        let dictionary = match Dictionary::new(&geometry, self.context) {
            Err(Error::Stopped) => return Ok(unsolved),
            other => other?,
        };
        let problem = self.problem.subset(block);
        let mut searcher = Searcher::new(&dictionary, &problem, self.readout, self.context);
        let prove = |&n: &usize| {
            let narrowed = searcher.narrow(n, 0..u32::MAX, GROWTH * share);
            (narrowed.lower.map_or(0, |(lower, _)| lower), narrowed.work)
        };
        Ok(ns.iter().map(prove).collect_vec())
    }
}

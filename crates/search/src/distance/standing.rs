//! One target's brackets while they narrow. No upper end leaves here without the checker's word.

use super::bracket::{Bracket, Reason};
use super::instance::Instance;
use crate::certificate::Weights;
use crate::error::Result;
use crate::limits;
use crate::network::SignumNetwork;
use std::ops::Range;

pub struct Standing<'a> {
    instance: Instance<'a>,
    pub ns: &'a [usize],
    /// One for each n. They count rows, so they include the problem's offset.
    brackets: Vec<Bracket>,
    /// Whether the checker has counted each bracket's upper end.
    is_counted: Vec<bool>,
    /// With a goal, a bracket is narrowed only until the goal is on one side of it.
    pub goal: Option<usize>,
}

impl<'a> Standing<'a> {
    /// Starts from brackets that are `known`, if any.
    pub fn new(instance: Instance<'a>, ns: &'a [usize], known: &[Bracket]) -> Self {
        let brackets = match known {
            [] => vec![instance.trivial(); ns.len()],
            _ => known.to_vec(),
        };
        Self {
            instance,
            ns,
            brackets,
            is_counted: vec![false; ns.len()],
            goal: None,
        }
    }

    pub fn is_open(&self, row: usize) -> bool {
        let Bracket { lower, upper, .. } = self.brackets[row];
        let is_undecided = match self.goal {
            Some(goal) => (lower..upper).contains(&goal),
            None => lower < upper,
        };
        is_undecided && !self.instance.ground.context.stopped()
    }

    pub fn open_rows(&self) -> Vec<usize> {
        (0..self.ns.len())
            .filter(|&row| self.is_open(row))
            .collect()
    }

    /// The first row whose networks may have so many units.
    pub fn first_row_for(&self, units: usize) -> Option<usize> {
        self.ns.iter().position(|&n| n >= units)
    }

    /// The two ends, as costs.
    pub fn costs(&self, row: usize) -> Range<u32> {
        let (bracket, offset) = (&self.brackets[row], self.instance.problem.offset);
        (bracket.lower - offset) as u32..(bracket.upper - offset) as u32
    }

    /// The costs that are still in question.
    pub fn undecided(&self, row: usize) -> Range<u32> {
        let goal = self
            .goal
            .map(|goal| (goal - self.instance.problem.offset) as u32);
        goal.map_or(self.costs(row), |goal| goal..goal + 1)
    }

    pub fn network(&self, row: usize) -> &SignumNetwork {
        &self.brackets[row].network
    }

    /// Records a network that costs `cost`, and is made only if that is an improvement. The checker
    /// sees it at the end.
    pub fn offer(
        &mut self,
        row: usize,
        cost: u32,
        network: impl FnOnce() -> Result<SignumNetwork>,
    ) -> Result<()> {
        if cost < self.costs(row).end {
            let network =
                network()?.widened_to(self.instance.readout, &self.instance.ground.points)?;
            self.record(
                row,
                self.instance.problem.offset + cost as usize,
                &network,
                false,
            );
        }
        Ok(())
    }

    /// Has the checker count the errors of a network of the class now, and records it if they are few.
    pub fn try_network(&mut self, row: usize, network: &SignumNetwork) -> Result<()> {
        if let Some(errors) = self.instance.errors(network)? {
            self.record(row, errors, network, true);
        }
        Ok(())
    }

    /// S_n grows with n, so a network serves its own row and the later ones.
    fn record(&mut self, row: usize, errors: usize, network: &SignumNetwork, is_counted: bool) {
        for row in row..self.ns.len() {
            let bracket = &mut self.brackets[row];
            if errors < bracket.upper {
                bracket.upper = errors;
                bracket.network.clone_from(network);
                self.is_counted[row] = is_counted;
            }
        }
    }

    /// Records a proof for this row and the earlier ones.
    pub fn raise(&mut self, row: usize, cost: u32, reason: Reason) {
        let lower = self.instance.problem.offset + cost as usize;
        let earlier = self.brackets[..=row].iter_mut();
        for bracket in earlier.filter(|bracket| bracket.lower < lower) {
            (bracket.lower, bracket.reason, bracket.weights) = (lower, reason, None);
        }
    }

    /// Records what `weights` prove for each row, and keeps them with it unless they are too many.
    pub fn raise_by(&mut self, weights: &Weights) {
        let is_kept = self.instance.ground.points.m() <= limits::LISTED_POINTS;
        for (&n, bracket) in self.ns.iter().zip(&mut self.brackets) {
            let errors = weights.errors(n);
            if errors == 0 {
                break;
            }
            if bracket.lower < self.instance.problem.offset + errors {
                bracket.lower = self.instance.problem.offset + errors;
                bracket.reason = Reason::Weights;
                bracket.weights = is_kept.then(|| weights.clone());
            }
        }
    }

    pub fn confirmed(self) -> Result<Vec<Bracket>> {
        let Instance { ground, target, .. } = self.instance;
        let mut last: Option<(&SignumNetwork, usize)> = None;
        for (row, bracket) in self.brackets.iter().enumerate() {
            let errors = match last {
                _ if self.is_counted[row] => bracket.upper,
                Some((network, errors)) if *network == bracket.network => errors,
                _ => bracket.network.errors(&ground.rows, target)?,
            };
            let holds = errors == bracket.upper && bracket.network.units.len() <= self.ns[row];
            self.instance.confirm(bracket, errors, holds)?;
            last = Some((&bracket.network, errors));
        }
        Ok(self.brackets)
    }
}

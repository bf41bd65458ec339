//! One target's brackets while they narrow. No upper end leaves here without the checker's word.

use super::bracket::{Bracket, Reason};
use super::instance::Instance;
use crate::certificate::Weights;
use crate::error::Result;
use crate::limits;
use crate::network::SignumNetwork;
use std::ops::Range;

pub struct BestBounds<'a> {
    instance: Instance<'a>,
    pub ns: &'a [usize],
    /// One for each n. They count rows, so they include the problem's offset.
    brackets: Vec<Bracket>,
    /// Whether the checker has counted each bracket's upper end.
    is_counted: Vec<bool>,
    /// With a goal, a bracket is narrowed only until the goal is on one side of it.
    pub goal: Option<usize>,
}

impl<'a> BestBounds<'a> {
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

    pub fn is_open(&self, n_index: usize) -> bool {
        let Bracket { lower, upper, .. } = self.brackets[n_index];
        let is_undecided = match self.goal {
            Some(goal) => (lower..upper).contains(&goal),
            None => lower < upper,
        };
        is_undecided && !self.instance.prepared.context.stopped()
    }

    pub fn open_indices(&self) -> Vec<usize> {
        (0..self.ns.len())
            .filter(|&n_index| self.is_open(n_index))
            .collect()
    }

    /// The index of the first n whose networks may have so many units.
    pub fn first_index_for(&self, units: usize) -> Option<usize> {
        self.ns.iter().position(|&n| n >= units)
    }

    /// The two ends, as costs.
    pub fn costs(&self, n_index: usize) -> Range<u32> {
        let (bracket, offset) = (&self.brackets[n_index], self.instance.problem.offset);
        (bracket.lower - offset) as u32..(bracket.upper - offset) as u32
    }

    /// The costs that are still in question.
    pub fn undecided(&self, n_index: usize) -> Range<u32> {
        let goal = self
            .goal
            .map(|goal| (goal - self.instance.problem.offset) as u32);
        goal.map_or(self.costs(n_index), |goal| goal..goal + 1)
    }

    pub fn weights(&self, n_index: usize) -> Option<&Weights> {
        self.brackets[n_index].weights.as_ref()
    }

    pub fn network(&self, n_index: usize) -> &SignumNetwork {
        &self.brackets[n_index].network
    }

    /// Records a network that costs `cost`, and is made only if that is an improvement. The checker
    /// sees it at the end.
    pub fn offer(
        &mut self,
        n_index: usize,
        cost: u32,
        network: impl FnOnce() -> Result<SignumNetwork>,
    ) -> Result<()> {
        if cost < self.costs(n_index).end {
            let network =
                network()?.widened_to(self.instance.readout, &self.instance.prepared.points)?;
            self.record(
                n_index,
                self.instance.problem.offset + cost as usize,
                &network,
                false,
            );
        }
        Ok(())
    }

    /// Has the checker count the errors of a network of the class now, and records it if they are few.
    pub fn try_network(&mut self, n_index: usize, network: &SignumNetwork) -> Result<()> {
        if let Some(errors) = self.instance.errors(network)? {
            self.record(n_index, errors, network, true);
        }
        Ok(())
    }

    /// S_n grows with n, so a network serves its own n and the larger ones.
    fn record(&mut self, n_index: usize, errors: usize, network: &SignumNetwork, is_counted: bool) {
        for n_index in n_index..self.ns.len() {
            let bracket = &mut self.brackets[n_index];
            debug_assert!(bracket.lower <= errors, "a network is below a lower end");
            if errors < bracket.upper {
                bracket.upper = errors;
                bracket.network.clone_from(network);
                self.is_counted[n_index] = is_counted;
            }
        }
    }

    /// Records a proof for this n and the smaller ones.
    pub fn raise(&mut self, n_index: usize, cost: u32, reason: Reason) {
        let lower = self.instance.problem.offset + cost as usize;
        let earlier = self.brackets[..=n_index].iter_mut();
        for bracket in earlier.filter(|bracket| bracket.lower < lower) {
            (bracket.lower, bracket.reason, bracket.weights) = (lower, reason, None);
        }
    }

    /// As [`Self::raise`], for a proof that starts from the bracket's weights, and so keeps them.
    pub fn raise_by_fixing(&mut self, n_index: usize, cost: u32) {
        let weights = self.brackets[n_index].weights.take();
        self.raise(n_index, cost, Reason::Fixing);
        self.brackets[n_index].weights = weights;
    }

    /// Records what `weights` prove for each n, and keeps them with it unless they are too many.
    pub fn raise_by(&mut self, weights: &Weights) {
        let is_kept = self.instance.prepared.points.m() <= limits::LISTED_POINTS;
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
        let Instance {
            prepared, target, ..
        } = self.instance;
        let mut last: Option<(&SignumNetwork, usize)> = None;
        for (n_index, bracket) in self.brackets.iter().enumerate() {
            let errors = match last {
                _ if self.is_counted[n_index] => bracket.upper,
                Some((network, errors)) if *network == bracket.network => errors,
                _ => bracket.network.errors(&prepared.rows, target)?,
            };
            let holds = errors == bracket.upper && bracket.network.units.len() <= self.ns[n_index];
            self.instance.confirm(bracket, errors, holds)?;
            last = Some((&bracket.network, errors));
        }
        Ok(self.brackets)
    }
}

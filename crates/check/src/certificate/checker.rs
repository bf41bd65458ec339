//! Follows a proof step by step. `proof` says what each step means.
//!
//! Weights and prices have 64 bits and costs 32, so no sum of them overflows 128.

use super::formula::CoverFormula;
use super::proof::{Bound, Proof, Step, Variable, Weighting};
use super::reject;
use super::variable_set::VariableSet;
use crate::control::Context;
use crate::error::Result;

/// Every network of `n` units makes at least `lower` errors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LowerClaim {
    pub n: usize,
    pub lower: usize,
}

/// The choices of variables that take some, and may add only `free` ones.
#[derive(Clone)]
pub struct Node {
    pub taken: VariableSet,
    pub free: VariableSet,
    units_left: usize,
    cost_left: u64,
}

impl Node {
    /// Those of `variables` that the budgets still allow.
    pub fn affordable(&self, variables: &VariableSet, formula: &CoverFormula) -> VariableSet {
        let mut allowed = match self.units_left {
            0 => variables.without(&formula.all_units),
            _ => variables.clone(),
        };
        for point in 0..formula.tally.points() {
            if u64::from(formula.tally.cost(point)) > self.cost_left {
                allowed.remove(formula.units.len() + point);
            }
        }
        allowed
    }
}

impl Bound {
    pub fn price(&self, variable: usize, formula: &CoverFormula) -> i128 {
        match formula.variable(variable) {
            Variable::Unit(_) => self.unit_price.into(),
            Variable::Point(point) => {
                i128::from(self.point_price) * i128::from(formula.tally.cost(point))
            }
        }
    }
}

pub struct Checker<'a> {
    formula: &'a CoverFormula,
    pub constraints: Vec<VariableSet>,
    /// The open nodes. Each is a child of the one before.
    pub open: Vec<Node>,
    steps: usize,
}

impl<'a> Checker<'a> {
    pub fn new(formula: &'a CoverFormula, claim: LowerClaim) -> Self {
        let root = |cost_left| {
            let mut root = Node {
                taken: VariableSet::of(formula.variables(), []),
                free: VariableSet::of(formula.variables(), 0..formula.variables()),
                units_left: claim.n,
                cost_left,
            };
            root.free = root.affordable(&root.free, formula);
            root
        };
        // A claim that the forced errors settle needs no step.
        let budget = (claim.lower as u64).checked_sub(1 + formula.tally.forced_errors());
        Self {
            formula,
            constraints: Vec::new(),
            open: budget.map(root).into_iter().collect(),
            steps: 0,
        }
    }

    /// Checks the next part of a proof.
    pub fn follow(&mut self, part: &Proof, context: &Context) -> Result<()> {
        self.add_constraints(&part.constraints, context)?;
        part.steps.iter().try_for_each(|step| {
            context.check()?;
            self.step(step)
        })
    }

    /// Fails unless the steps so far have proved the claim.
    pub fn finish(&self) -> Result<()> {
        if !self.open.is_empty() {
            reject!("the proof ends with a branch still open");
        }
        Ok(())
    }

    pub fn add_constraints(&mut self, constraints: &[Weighting], context: &Context) -> Result<()> {
        for mu in constraints {
            context.check()?;
            let (constraint, number) = (self.formula.constraint(mu), self.constraints.len() + 1);
            self.constraints
                .push(constraint.map_err(|error| error.about(format!("row {number}")))?);
        }
        Ok(())
    }

    pub fn step(&mut self, step: &Step) -> Result<()> {
        self.steps += 1;
        let outcome = match (self.open.pop(), step) {
            (None, _) => reject!("step {} comes after the end of the proof", self.steps),
            (Some(node), Step::Take(variable)) => self.take(node, *variable),
            (Some(node), Step::Bound(bound)) => self.bound(node, bound),
        };
        outcome.map_err(|error| error.about(format!("step {}", self.steps)))
    }

    fn take(&mut self, mut parent: Node, variable: Variable) -> Result<()> {
        let number = self.formula.number(variable);
        let Some(number) = number.filter(|&number| parent.free.contains(number)) else {
            reject!("it takes an item that is not free");
        };
        // The parent is next seen when the child is closed.
        parent.free.remove(number);
        let mut child = parent.clone();
        child.taken.insert(number);
        match variable {
            Variable::Unit(_) => child.units_left -= 1,
            Variable::Point(point) => child.cost_left -= u64::from(self.formula.tally.cost(point)),
        }
        child.free = child.affordable(&child.free, self.formula);
        self.open.extend([parent, child]);
        Ok(())
    }

    fn bound(&mut self, mut node: Node, bound: &Bound) -> Result<()> {
        let mut slack = i128::from(bound.unit_price) * node.units_left as i128
            + i128::from(bound.point_price) * i128::from(node.cost_left);
        let mut loads = vec![0i128; self.formula.variables()];
        for &(position, weight) in &bound.constraints {
            let Some(constraint) = self.constraints.get(position) else {
                reject!("it adds a row that does not exist");
            };
            if constraint.meets(&node.taken) {
                reject!("it adds row {}, which a taken item meets", position + 1);
            }
            slack -= i128::from(weight);
            constraint
                .for_each_within(&node.free, |variable| loads[variable] += i128::from(weight));
        }
        let profit = |variable: usize| loads[variable] - bound.price(variable, self.formula);
        node.free
            .for_each(|variable| slack += profit(variable).max(0));
        if slack >= 0 {
            node.free.clone().for_each(|variable| {
                if slack + profit(variable) < 0 {
                    node.free.remove(variable);
                }
            });
            self.open.push(node);
        }
        Ok(())
    }
}

//! Follows a proof step by step. `proof` says what each step means.
//!
//! Weights and prices have 64 bits and costs 32, so no sum of them overflows 128.

use super::formula::CoverFormula;
use super::item_set::ItemSet;
use super::proof::{Bound, Item, Proof, Step, Weighting};
use super::reject;
use crate::control::Context;
use crate::error::Result;

/// Every network of `n` units makes at least `lower` errors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LowerClaim {
    pub n: usize,
    pub lower: usize,
}

/// The choices of items that take some, and may add only `free` ones.
#[derive(Clone)]
pub struct Node {
    pub taken: ItemSet,
    pub free: ItemSet,
    units_left: usize,
    cost_left: u64,
}

impl Node {
    /// Those of `items` that the budgets still allow.
    pub fn affordable(&self, items: &ItemSet, formula: &CoverFormula) -> ItemSet {
        let mut allowed = match self.units_left {
            0 => items.without(&formula.all_units),
            _ => items.clone(),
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
    pub fn price(&self, item: usize, formula: &CoverFormula) -> i128 {
        match formula.item(item) {
            Item::Unit(_) => self.unit_price.into(),
            Item::Point(point) => {
                i128::from(self.point_price) * i128::from(formula.tally.cost(point))
            }
        }
    }
}

pub struct Checker<'a> {
    formula: &'a CoverFormula,
    pub rows: Vec<ItemSet>,
    /// The open nodes. Each is a child of the one before.
    pub open: Vec<Node>,
    steps: usize,
}

impl<'a> Checker<'a> {
    pub fn new(formula: &'a CoverFormula, claim: LowerClaim) -> Self {
        let root = |cost_left| {
            let mut root = Node {
                taken: ItemSet::of(formula.items(), []),
                free: ItemSet::of(formula.items(), 0..formula.items()),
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
            rows: Vec::new(),
            open: budget.map(root).into_iter().collect(),
            steps: 0,
        }
    }

    /// Checks the next part of a proof.
    pub fn follow(&mut self, part: &Proof, context: &Context) -> Result<()> {
        self.add_rows(&part.rows, context)?;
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

    pub fn add_rows(&mut self, rows: &[Weighting], context: &Context) -> Result<()> {
        for mu in rows {
            context.check()?;
            let (row, number) = (self.formula.row(mu), self.rows.len() + 1);
            self.rows
                .push(row.map_err(|error| error.about(format!("row {number}")))?);
        }
        Ok(())
    }

    pub fn step(&mut self, step: &Step) -> Result<()> {
        self.steps += 1;
        let outcome = match (self.open.pop(), step) {
            (None, _) => reject!("step {} comes after the end of the proof", self.steps),
            (Some(node), Step::Take(item)) => self.take(node, *item),
            (Some(node), Step::Bound(bound)) => self.bound(node, bound),
        };
        outcome.map_err(|error| error.about(format!("step {}", self.steps)))
    }

    fn take(&mut self, mut parent: Node, item: Item) -> Result<()> {
        let number = self.formula.number(item);
        let Some(number) = number.filter(|&number| parent.free.contains(number)) else {
            reject!("it takes an item that is not free");
        };
        // The parent is next seen when the child is closed.
        parent.free.remove(number);
        let mut child = parent.clone();
        child.taken.insert(number);
        match item {
            Item::Unit(_) => child.units_left -= 1,
            Item::Point(point) => child.cost_left -= u64::from(self.formula.tally.cost(point)),
        }
        child.free = child.affordable(&child.free, self.formula);
        self.open.extend([parent, child]);
        Ok(())
    }

    fn bound(&mut self, mut node: Node, bound: &Bound) -> Result<()> {
        let mut slack = i128::from(bound.unit_price) * node.units_left as i128
            + i128::from(bound.point_price) * i128::from(node.cost_left);
        let mut loads = vec![0i128; self.formula.items()];
        for &(position, weight) in &bound.rows {
            let Some(row) = self.rows.get(position) else {
                reject!("it adds a row that does not exist");
            };
            if row.meets(&node.taken) {
                reject!("it adds row {}, which a taken item meets", position + 1);
            }
            slack -= i128::from(weight);
            row.for_each_within(&node.free, |item| loads[item] += i128::from(weight));
        }
        let profit = |item: usize| loads[item] - bound.price(item, self.formula);
        node.free.for_each(|item| slack += profit(item).max(0));
        if slack >= 0 {
            node.free.clone().for_each(|item| {
                if slack + profit(item) < 0 {
                    node.free.remove(item);
                }
            });
            self.open.push(node);
        }
        Ok(())
    }
}

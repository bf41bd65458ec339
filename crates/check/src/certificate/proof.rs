//! A covering proof as plain data: no network of n units has a cost of t or less.
//!
//! Such a network would set to 1 some *variables*, at most n units and points of total cost at most t
//! to give up, that meet every *constraint*. The proof walks a branch-and-bound tree, depth first.

use dashu_int::UBig;

/// A binary variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variable {
    /// A unit, by its position in the list of units.
    Unit(usize),
    /// A point to give up.
    Point(usize),
}

/// A weighting μ of the points, as (point, μ) with μ > 0. Its constraint holds those points, and the units
/// g with Σ μ·f·g > 0. In the class `any` it is a pair, and its constraint holds the units that part them.
pub type Weighting = Vec<(usize, UBig)>;

/// One step at the open node. A node has fixed some variables to 1 and others to 0; the rest are free.
///
/// No step says what the budgets force: a node with no units left fixes all units to 0, and
/// every node does so with the points that cost more than it has left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// Opens a child that fixes this free variable to 1. When the child is closed, its parent fixes it
    /// to 0.
    Take(Variable),
    /// Adds up constraints that no variable at 1 meets.
    Bound(Bound),
}

/// A Lagrangian bound. A variable's *load* is the weight of the constraints that hold it. Its *price* is `unit_price`, or
/// `point_price` times its cost. The *slack* is the price of what is left of both budgets, plus
/// each free variable's load above its price, less the weight of all the constraints.
///
/// A negative slack closes the node. Otherwise the node fixes to 0 each free variable whose price is above
/// its load by more than the slack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bound {
    /// Each constraint's position among the constraints of all the parts, and its weight.
    pub constraints: Vec<(usize, u64)>,
    pub unit_price: u64,
    pub point_price: u64,
}

/// A proof, or a part of one that follows the earlier parts. The last step closes the root.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Proof {
    pub constraints: Vec<Weighting>,
    pub steps: Vec<Step>,
}

impl Proof {
    pub fn append(&mut self, part: Self) {
        self.constraints.extend(part.constraints);
        self.steps.extend(part.steps);
    }

    /// About the memory that it holds.
    pub fn bytes(&self) -> usize {
        let of_step = |step: &Step| match step {
            Step::Take(_) => size_of::<Step>(),
            Step::Bound(bound) => size_of::<Step>() + size_of_val(bound.constraints.as_slice()),
        };
        let constraints = self.constraints.iter().map(|mu| size_of_val(mu.as_slice()));
        self.steps.iter().map(of_step).chain(constraints).sum()
    }
}

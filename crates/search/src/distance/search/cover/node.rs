//! A node of the search: the covers that take some items and refuse others.

use super::rows::Rows;
use crate::bits::words;
use crate::certificate::Item;
use crate::distance::search::items::Items;

#[derive(Clone)]
pub struct Node {
    pub taken_units: Vec<usize>,
    /// The points that are not given up.
    pub kept_points: Vec<u64>,
    pub free_units: Vec<u64>,
    pub free_points: Vec<u64>,
    pub units_left: usize,
    pub cost_left: u32,
    /// Some of the rows that no taken item meets.
    pub rows: Rows,
    pub is_visited: bool,
}

impl Node {
    /// All choices of at most `n` units, and of points that cost at most `cost`.
    pub fn root(items: &Items, n: usize, cost: u32, rows: Rows) -> Self {
        let priced = words::from_fn(items.points(), |point| items.costs[point] > 0);
        let mut root = Self {
            taken_units: Vec::new(),
            kept_points: priced.clone(),
            free_units: words::full(items.units),
            free_points: priced,
            units_left: n,
            cost_left: cost,
            rows,
            is_visited: false,
        };
        root.refuse_what_is_past_the_budgets(items);
        root
    }

    /// Returns the child that takes `item`, and refuses it here.
    #[inline(always)]
    pub fn split(&mut self, item: Item, items: &Items) -> Self {
        match item {
            Item::Unit(unit) => words::flip(&mut self.free_units, unit),
            Item::Point(point) => words::flip(&mut self.free_points, point),
        }
        let mut child = Self {
            taken_units: self.taken_units.clone(),
            kept_points: self.kept_points.clone(),
            free_units: self.free_units.clone(),
            free_points: self.free_points.clone(),
            rows: self.rows.missed_by(item, items),
            is_visited: false,
            ..*self
        };
        match item {
            Item::Unit(unit) => {
                child.taken_units.push(unit);
                child.units_left -= 1;
            }
            Item::Point(point) => {
                words::flip(&mut child.kept_points, point);
                child.cost_left -= items.costs[point];
            }
        }
        child.refuse_what_is_past_the_budgets(items);
        child
    }

    fn refuse_what_is_past_the_budgets(&mut self, items: &Items) {
        if self.units_left == 0 {
            self.free_units.fill(0);
        }
        if self.cost_left == 0 {
            self.free_points.fill(0);
        } else if !items.has_equal_costs {
            let affordable =
                words::from_fn(items.points(), |point| items.costs[point] <= self.cost_left);
            for (free, affordable) in self.free_points.iter_mut().zip(affordable) {
                *free &= affordable;
            }
        }
    }
}

//! The hyperplane of widest margin, by the dual simplex method in floats.
//!
//! It maximises t subject to a · w ≥ t for each demand a, with every number of w in [−1, 1]. A
//! demand is a conditioned row, negated if it must be on the negative side.

use crate::control::Context;
use crate::distance::conditioning::inner_product;
use crate::distance::coordinates::Coordinates;
use itertools::Itertools;

/// A margin below this counts as none: the rounding of the rows can give as much.
const THINNEST: f64 = 4.0 * Coordinates::ERROR;

#[derive(Clone, Copy, PartialEq)]
enum Constraint {
    Demand(usize),
    /// sign · w[axis] ≤ 1.
    Face {
        axis: usize,
        sign: i8,
    },
}

pub enum Separation {
    Separated(Vec<f32>),
    /// Positions of a few demands that seem to contradict each other.
    Contradiction(Vec<usize>),
}

#[derive(Clone)]
struct Vertex {
    /// w, and then t.
    place: Vec<f64>,
    tight: Vec<Constraint>,
    /// `edges[j]` loosens the j-th tight constraint at rate 1, and keeps the others tight.
    edges: Vec<Vec<f64>>,
}

pub struct Margin {
    /// The demands, one after the other.
    demands: Vec<f64>,
    width: usize,
    /// The last optimum that met all the demands so far.
    vertex: Option<Vertex>,
    /// The numbers multiplied so far.
    pub work: f64,
}

impl Vertex {
    /// The optimum for the first demand alone.
    fn first(demand: &[f64]) -> Self {
        let width = demand.len();
        let sign = |axis: usize| if demand[axis] < 0.0 { -1 } else { 1 };
        let edge = |axis: usize| {
            let mut edge = vec![0.0; width + 1];
            if axis < width {
                edge[axis] = -f64::from(sign(axis));
            }
            edge[width] = -demand.get(axis).map_or(1.0, |entry| entry.abs());
            edge
        };
        let corner = (0..width).map(|axis| f64::from(sign(axis)));
        let faces = (0..width).map(|axis| Constraint::Face {
            axis,
            sign: sign(axis),
        });
        Self {
            place: corner
                .chain([demand.iter().map(|entry| entry.abs()).sum()])
                .collect(),
            tight: faces.chain([Constraint::Demand(0)]).collect(),
            edges: (0..=width).map(edge).collect(),
        }
    }

    /// Makes `entering` tight, given its slack and its rate along each edge. Fails only by rounding.
    fn pivot(&mut self, entering: Constraint, slack: f64, rates: &[f64]) -> Option<()> {
        let last = self.place.len() - 1;
        let price = |&edge: &usize| -self.edges[edge][last] / rates[edge];
        let helpful = (0..rates.len()).filter(|&edge| rates[edge] > 1e-9);
        let leaving = helpful.min_by(|a, b| price(a).total_cmp(&price(b)))?;
        let step = self.edges[leaving]
            .iter()
            .map(|entry| entry / rates[leaving])
            .collect_vec();
        let moved = self.edges.iter_mut().zip(rates.iter().copied());
        for (vector, amount) in moved.chain([(&mut self.place, slack)]) {
            vector
                .iter_mut()
                .zip(&step)
                .for_each(|(entry, step)| *entry -= amount * step);
        }
        (self.edges[leaving], self.tight[leaving]) = (step, entering);
        Some(())
    }
}

impl Margin {
    pub fn new(dimensions: usize) -> Self {
        Self {
            demands: Vec::new(),
            width: dimensions + 1,
            vertex: None,
            work: 0.0,
        }
    }

    /// Whether `work` pays for the fewest pivots that could be enough.
    pub fn is_worth_starting(demands: usize, dimensions: usize, work: f64) -> bool {
        let width = (dimensions + 1) as f64;
        let pivots = width.min(demands as f64).max(10.0);
        pivots * width * (demands as f64 + 2.0 * width) <= work
    }

    /// Asks for `point` of `columns` to be on one side.
    pub fn demand(&mut self, columns: &[Vec<f32>], point: usize, is_above: bool) {
        let sign = if is_above { 1.0 } else { -1.0 };
        let row = columns.iter().map(|column| f64::from(column[point]));
        self.demands.extend(row.map(|entry| sign * entry));
    }

    /// Takes back the last demand, which must not have been met.
    pub fn withdraw(&mut self) {
        self.demands.truncate(self.demands.len() - self.width);
    }

    /// The linear part of a constraint's slack at `vector`.
    fn rate(&self, constraint: Constraint, vector: &[f64]) -> f64 {
        match constraint {
            Constraint::Demand(index) => {
                let demand = &self.demands[index * self.width..][..self.width];
                inner_product(demand, &vector[..self.width]) - vector[self.width]
            }
            Constraint::Face { axis, sign } => -f64::from(sign) * vector[axis],
        }
    }

    fn most_violated(&self, place: &[f64]) -> Option<(Constraint, f64)> {
        let demands = (0..self.demands.len() / self.width).map(Constraint::Demand);
        let demands = demands.map(|demand| (demand, self.rate(demand, place)));
        let face = |axis: usize| {
            let sign = place[axis].signum() as i8;
            (Constraint::Face { axis, sign }, 1.0 - place[axis].abs())
        };
        let slacks = demands.chain((0..self.width).map(face));
        let worst = slacks.min_by(|a, b| a.1.total_cmp(&b.1));
        worst.filter(|&(_, slack)| slack < -0.1 * THINNEST)
    }

    /// There must be a demand. `None` after a stop, past `work` in all, or if rounding prevails.
    pub fn solve(&mut self, work: f64, context: &Context) -> Option<Separation> {
        let start = self.vertex.clone();
        let mut vertex = start.unwrap_or_else(|| Vertex::first(&self.demands[..self.width]));
        for _ in 0..100 * self.width {
            if vertex.place[self.width] < THINNEST {
                let demands = vertex
                    .tight
                    .iter()
                    .filter_map(|constraint| match constraint {
                        Constraint::Demand(index) => Some(*index),
                        Constraint::Face { .. } => None,
                    });
                return Some(Separation::Contradiction(demands.collect()));
            }
            self.work += (self.demands.len() + 2 * self.width * self.width) as f64;
            let Some((entering, slack)) = self.most_violated(&vertex.place) else {
                let form = vertex.place[..self.width]
                    .iter()
                    .map(|&number| number as f32)
                    .collect();
                self.vertex = Some(vertex);
                return Some(Separation::Separated(form));
            };
            if self.work > work || context.stopped() {
                break;
            }
            let rates = vertex
                .edges
                .iter()
                .map(|edge| self.rate(entering, edge))
                .collect_vec();
            vertex.pivot(entering, slack, &rates)?;
        }
        None
    }
}

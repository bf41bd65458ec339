//! The pricing problem of column generation: heavy units, by interval branch and bound over the
//! boxes of `distance::boxes`.
//!
//! The pairs that a box's settled points spoil bound the load. A box is halved until that bound is
//! too low to matter, or no point is left open. Halving never settles points that lie on a common
//! flat. Such a box is given its bound, and marked as doubtful.

use super::graph::Graph;
use crate::bits::{Intervals, Kernel};
use crate::control::Context;
use crate::distance::boxes::{MOST_RANK, ROUNDING, SignedRows};
use crate::distance::tuning::weights::{BOX_WORK, MOST_DIMENSIONS};
use itertools::Itertools;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

const _: () = assert!(MOST_DIMENSIONS < MOST_RANK);

/// The axis to halve at each depth, and how often it has been halved before: the one whose usual
/// term in a height is widest. The factor of `face` is fixed.
fn schedule(typical: &[i32], face: usize) -> Vec<(usize, u32)> {
    let mut halvings = vec![0; typical.len()];
    let widest = || {
        let width = |axis: usize| typical[axis] >> halvings[axis];
        let free = (0..typical.len()).filter(|&axis| axis != face);
        let axis = free.max_by_key(|&axis| width(axis))?;
        let is_resolved = width(axis) < ROUNDING;
        halvings[axis] += 1;
        (!is_resolved).then_some((axis, halvings[axis] - 1))
    };
    std::iter::from_fn(widest).collect()
}

/// The median size of the entries that are not 0.
fn typical_size(column: &[i32]) -> i32 {
    let mut sizes = column
        .iter()
        .map(|x| x.abs())
        .filter(|&size| size > 0)
        .collect_vec();
    match sizes.len() {
        0 => 0,
        len => *sizes.select_nth_unstable(len / 2).1,
    }
}

/// What to look for.
#[derive(Clone, Copy)]
pub struct Wanted {
    /// Only units with a greater load than this.
    pub above: i64,
    /// At most this many, each the heaviest of its neighbourhood.
    pub count: usize,
    /// The share of its likely excess that a box's bound is cut by. Only 0 misses no unit.
    pub tolerance: f64,
    /// The search gives up after visiting this many points.
    pub work: f64,
}

pub struct Heavy {
    pub load: i64,
    pub form: Vec<f32>,
    /// Whether the load is only a bound on the units near `form`.
    pub is_doubtful: bool,
}

pub struct PricedUnits {
    /// The heaviest first.
    pub units: Vec<Heavy>,
    pub is_complete: bool,
    pub work: f64,
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Open,
    Right,
    Wrong,
}

#[derive(Clone, Copy)]
struct Place {
    depth: usize,
    /// The load of the pairs that no settled point spoils.
    bound: i64,
    /// The halvings since a point was last settled.
    idle: usize,
    is_in_neighbourhood: bool,
}

struct Descent<'a> {
    graph: &'a Graph,
    rows: SignedRows,
    kernel: Kernel,
    query: Wanted,
    context: &'a Context,
    schedule: Vec<(usize, u32)>,
    centre: Vec<f64>,
    sides: Vec<Side>,
    /// What each open point takes off a bound.
    discount: i64,
    /// A box with at most this many open points gives at most one unit.
    neighbourhood: usize,
    /// A box is left after this many idle halvings, unless a proof would then be in doubt.
    patience: usize,
    threshold: i64,
    local_best: Option<Heavy>,
    found: Vec<Heavy>,
    /// The greatest loads in `found`.
    loads: BinaryHeap<Reverse<i64>>,
    work: u64,
    next_check: u64,
    gave_up: bool,
}

/// `columns` are of the graph's points, in the domain's conditioned coordinates.
pub fn heavy_units(
    columns: &[Vec<f32>],
    graph: &Graph,
    query: Wanted,
    context: &Context,
) -> PricedUnits {
    let d = columns.len() - 1;
    let rows = SignedRows::new(columns, |point| graph.is_positive(point));
    let typical = rows
        .columns
        .iter()
        .map(|column| typical_size(column))
        .collect_vec();
    let paired = (0..graph.points()).filter(|&point| !graph.links(point).is_empty());
    let paired = paired.collect_vec();
    // Half of the open points end on the wrong side, and half of their pairs were still whole.
    let directions = if graph.either_way { 2.0 } else { 1.0 };
    let likely_excess = directions * graph.total as f64 / (2 * paired.len().max(1)) as f64;
    let near_a_hyperplane = libm::pow(paired.len() as f64, 1.0 - 1.0 / d.max(2) as f64);
    let mut search = Descent {
        graph,
        rows,
        kernel: Kernel::of(context),
        query,
        context,
        schedule: Vec::new(),
        centre: Vec::new(),
        sides: vec![Side::Open; graph.points()],
        discount: (query.tolerance * likely_excess) as i64,
        neighbourhood: near_a_hyperplane as usize / 4,
        patience: 3 * d,
        threshold: query.above,
        local_best: None,
        found: Vec::new(),
        loads: BinaryHeap::new(),
        work: 0,
        next_check: 0,
        gave_up: false,
    };
    let signs: &[i32] = if graph.either_way { &[1] } else { &[1, -1] };
    for (face, &sign) in (0..=d).cartesian_product(signs) {
        search.schedule = schedule(&typical, face);
        search.face(face, sign, &paired);
    }
    let mut units = search.found;
    units.sort_by_key(|unit| Reverse(unit.load));
    units.truncate(query.count);
    PricedUnits {
        units,
        is_complete: !search.gave_up,
        work: search.work as f64,
    }
}

impl Descent<'_> {
    /// Searches the hyperplanes whose largest factor is `sign` on the axis `face`.
    fn face(&mut self, face: usize, sign: i32, points: &[usize]) {
        let open = self.rows.face(face, sign, points);
        self.centre = vec![0.0; self.rows.rank()];
        self.centre[face] = f64::from(sign);
        let root = Place {
            depth: 0,
            bound: self.graph.total,
            idle: 0,
            is_in_neighbourhood: false,
        };
        let mut lists = vec![<[Intervals; 2]>::default(); self.schedule.len()];
        self.visit(root, &open, &mut lists);
    }

    fn visit(&mut self, place: Place, open: &Intervals, lists: &mut [[Intervals; 2]]) {
        let is_stuck =
            place.idle > self.patience && (self.query.tolerance > 0.0 || !self.is_doubtful(open));
        let is_last = open.len() == 0 || lists.is_empty() || is_stuck;
        if !place.is_in_neighbourhood && (is_last || open.len() <= self.neighbourhood) {
            let inside = Place {
                is_in_neighbourhood: true,
                ..place
            };
            self.visit(inside, open, lists);
            return self.leave_neighbourhood();
        }
        if is_last {
            return self.end(place.bound, open);
        }
        // Where either direction counts, an open point's bound is one that neither side reaches.
        if !self.is_doubtful(open)
            && self.greatest_over_sides(place.bound, open, 0) <= self.threshold
        {
            return;
        }
        let (halves, deeper) = lists
            .split_first_mut()
            .expect("there is a list for each depth");
        let halving = self.schedule[place.depth];
        // Where only the right direction counts, a point that is right spoils nothing.
        match self.graph.either_way {
            true => self.rows.halve::<true>(self.kernel, open, halving, halves),
            false => self.rows.halve::<false>(self.kernel, open, halving, halves),
        }
        for (half, direction) in halves.iter().zip([-1.0, 1.0]) {
            if place.bound > self.threshold && self.may_go_on(open.len()) {
                self.visit_half(place, direction, open.len(), half, deeper);
            }
        }
    }

    /// A hyperplane through at most d points can be tilted to give them any sides.
    fn is_doubtful(&self, open: &Intervals) -> bool {
        open.len() >= self.rows.rank()
    }

    /// Takes the load of a box that is halved no further.
    fn end(&mut self, bound: i64, open: &Intervals) {
        let is_doubtful = self.is_doubtful(open);
        // A hasty search wants units whose loads are those of their forms.
        if self.query.tolerance > 0.0 && open.len() > 0 {
            return;
        }
        let load = if is_doubtful {
            bound
        } else {
            self.greatest_over_sides(bound, open, 0)
        };
        if load > self.threshold {
            self.threshold = load;
            self.local_best = Some(Heavy {
                load,
                form: self.centre.iter().map(|&factor| factor as f32).collect(),
                is_doubtful,
            });
        }
    }

    /// The greatest load over all sides of the open points, from the one at `first` on.
    fn greatest_over_sides(&mut self, bound: i64, open: &Intervals, first: usize) -> i64 {
        let Some(point) = open.points().nth(first).filter(|_| self.graph.either_way) else {
            return bound;
        };
        let loads = [Side::Wrong, Side::Right].map(|side| {
            let spoiled = self.settle(point, side);
            self.greatest_over_sides(bound - spoiled, open, first + 1)
        });
        self.sides[point] = Side::Open;
        loads[0].max(loads[1])
    }

    fn may_go_on(&mut self, points: usize) -> bool {
        self.work += points as u64 + BOX_WORK;
        if self.work >= self.next_check {
            self.next_check = self.work + 10_000;
            self.gave_up |= self.work as f64 > self.query.work || self.context.stopped();
        }
        !self.gave_up
    }

    fn visit_half(
        &mut self,
        place: Place,
        direction: f64,
        were_open: usize,
        half: &Intervals,
        deeper: &mut [[Intervals; 2]],
    ) {
        let (axis, halvings) = self.schedule[place.depth];
        let mut bound = place.bound;
        half.negative()
            .for_each(|point| bound -= self.settle(point, Side::Wrong));
        half.positive()
            .for_each(|point| bound -= self.settle(point, Side::Right));
        if bound - self.discount * half.len() as i64 > self.threshold {
            // Until the first point settles, halving only finds where the points are.
            let is_idle = half.len() == were_open && place.bound < self.graph.total;
            let inner = Place {
                depth: place.depth + 1,
                bound,
                idle: if is_idle { place.idle + 1 } else { 0 },
                ..place
            };
            let shift = direction / (2u64 << halvings) as f64;
            self.centre[axis] += shift;
            self.visit(inner, half, deeper);
            self.centre[axis] -= shift;
        }
        half.negative()
            .chain(half.positive())
            .for_each(|point| self.sides[point] = Side::Open);
    }

    /// Records a point's side, and returns the weight of the pairs that it is the first to spoil.
    #[inline(always)]
    fn settle(&mut self, point: usize, side: Side) -> i64 {
        let opposite = if side == Side::Wrong {
            Side::Right
        } else {
            Side::Wrong
        };
        self.sides[point] = side;
        let spoiled = |&(other, weight): &(u32, u32)| {
            let other = self.sides[other as usize];
            let spoils = if self.graph.either_way {
                other == opposite
            } else {
                other != Side::Wrong
            };
            i64::from(weight) * i64::from(spoils)
        };
        self.graph.links(point).iter().map(spoiled).sum()
    }

    fn leave_neighbourhood(&mut self) {
        let Some(unit) = self.local_best.take() else {
            return;
        };
        self.loads.push(Reverse(unit.load));
        self.found.push(unit);
        if self.loads.len() > self.query.count {
            self.loads.pop();
        }
        let is_full = self.loads.len() == self.query.count;
        let least_kept = self.loads.peek().filter(|_| is_full);
        self.threshold = least_kept.map_or(self.query.above, |load| load.0);
    }
}

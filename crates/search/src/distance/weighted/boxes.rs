//! The pricing problem of column generation: heavy units, by interval branch and bound over boxes
//! of hyperplanes.
//!
//! Up to scale, a form in the conditioned rows has one factor ±1, and the others in [−1, 1]. Within a
//! box of those numbers most points keep their side, and the pairs that they spoil bound the load.
//! A box is halved until that bound is too low to matter, or no point is left open.
//!
//! Heights are integer intervals that are rounded outwards, so the bound is exact. Halving never
//! settles points that lie on a common flat. Such a box is given its bound, and marked as doubtful.

use super::graph::Graph;
use crate::control::Context;
use crate::distance::coordinates::Coordinates;
use itertools::Itertools;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Heights fit 32 bits in up to this many dimensions.
pub const MOST_DIMENSIONS: usize = 7;
/// The binary places of a coordinate.
const PLACES: u32 = 26;
/// A coordinate is less than this many last places from the true one.
const ROUNDING: i32 = (Coordinates::ERROR * (1 << PLACES) as f64) as i32 + 1;
const _: () = assert!(MOST_DIMENSIONS < Coordinates::MOST_ACCURATE_RANK);

/// The rows of a group, in integers.
pub struct Space {
    columns: Vec<Vec<i32>>,
    /// For each factor, the usual size of the column that it multiplies.
    typical: Vec<i32>,
}

impl Space {
    /// `columns` are of [`Coordinates`].
    pub fn new(columns: &[Vec<f32>]) -> Self {
        let whole = |&x: &f32| (f64::from(x) * f64::from(1 << PLACES)).round() as i32;
        let rounded = |column: &Vec<f32>| column.iter().map(whole).collect_vec();
        let columns = columns.iter().map(rounded).collect_vec();
        let sizes = |column: &Vec<i32>| column.iter().map(|x| x.abs()).collect_vec();
        let usual = |column| {
            let nonzero = sizes(column).into_iter().filter(|&size| size > 0);
            let sorted = nonzero.sorted_unstable().collect_vec();
            sorted.get(sorted.len() / 2).copied().unwrap_or(0)
        };
        Self {
            typical: columns.iter().map(usual).collect(),
            columns,
        }
    }

    fn dimensions(&self) -> usize {
        self.columns.len() - 1
    }

    /// The axis to halve at each depth, and how often it has been halved before. The factor of
    /// `face` is fixed.
    fn schedule(&self, face: usize) -> Vec<(usize, u32)> {
        let mut halvings = vec![0; self.columns.len()];
        let widest = || {
            let width = |axis: usize| self.typical[axis] >> halvings[axis];
            let free = (0..self.columns.len()).filter(|&axis| axis != face);
            let axis = free.max_by_key(|&axis| width(axis))?;
            let is_resolved = width(axis) < ROUNDING;
            halvings[axis] += 1;
            (!is_resolved).then_some((axis, halvings[axis] - 1))
        };
        std::iter::from_fn(widest).collect()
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

/// A point whose side the box leaves open. Its height counts towards its own label.
#[derive(Clone, Copy, Default)]
struct Open {
    point: u32,
    least: i32,
    most: i32,
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Open,
    Right,
    Wrong,
}

/// Room for one depth of the search.
#[derive(Clone, Default)]
struct Lists {
    open: Vec<Open>,
    settled: Vec<Open>,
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
    space: &'a Space,
    query: Wanted,
    context: &'a Context,
    /// The space's columns, negated at the points labelled −1.
    signed: Vec<Vec<i32>>,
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

pub fn heavy_units(space: &Space, graph: &Graph, query: Wanted, context: &Context) -> PricedUnits {
    let d = space.dimensions();
    let sign = |point| if graph.is_positive(point) { 1 } else { -1 };
    let signed = |column: &Vec<i32>| {
        let entries = column.iter().enumerate();
        entries.map(|(point, x)| x * sign(point)).collect()
    };
    let paired = (0..graph.points()).filter(|&point| !graph.links(point).is_empty());
    let paired = paired.collect_vec();
    // Half of the open points end on the wrong side, and half of their pairs were still whole.
    let directions = if graph.either_way { 2.0 } else { 1.0 };
    let likely_excess = directions * graph.total as f64 / (2 * paired.len().max(1)) as f64;
    let near_a_hyperplane = libm::pow(paired.len() as f64, 1.0 - 1.0 / d.max(2) as f64);
    let mut search = Descent {
        graph,
        space,
        query,
        context,
        signed: space.columns.iter().map(signed).collect(),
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
        let whole_range = |&point: &usize| {
            let free = (0..self.signed.len()).filter(|&axis| axis != face);
            let spread: i32 = free.map(|axis| self.signed[axis][point].abs()).sum();
            let radius = spread + ROUNDING * self.signed.len() as i32;
            let middle = sign * self.signed[face][point];
            Open {
                point: point as u32,
                least: middle - radius,
                most: middle + radius,
            }
        };
        let open = points.iter().map(whole_range).collect_vec();
        self.schedule = self.space.schedule(face);
        self.centre = vec![0.0; self.signed.len()];
        self.centre[face] = f64::from(sign);
        let root = Place {
            depth: 0,
            bound: self.graph.total,
            idle: 0,
            is_in_neighbourhood: false,
        };
        let mut lists = vec![Lists::default(); self.schedule.len()];
        self.visit(root, &open, &mut lists);
    }

    fn visit(&mut self, place: Place, open: &[Open], lists: &mut [Lists]) {
        let is_stuck =
            place.idle > self.patience && (self.query.tolerance > 0.0 || !self.is_doubtful(open));
        let is_last = open.is_empty() || lists.is_empty() || is_stuck;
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
        if !self.is_doubtful(open) && self.greatest_over_sides(place.bound, open) <= self.threshold
        {
            return;
        }
        for direction in [-1, 1] {
            if place.bound > self.threshold && self.may_go_on(open.len()) {
                self.visit_half(place, direction, open, lists);
            }
        }
    }

    /// A hyperplane through at most d points can be tilted to give them any sides.
    fn is_doubtful(&self, open: &[Open]) -> bool {
        open.len() > self.space.dimensions()
    }

    /// Takes the load of a box that is halved no further.
    fn end(&mut self, bound: i64, open: &[Open]) {
        let is_doubtful = self.is_doubtful(open);
        // A hasty search wants units whose loads are those of their forms.
        if self.query.tolerance > 0.0 && !open.is_empty() {
            return;
        }
        let load = if is_doubtful {
            bound
        } else {
            self.greatest_over_sides(bound, open)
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

    fn greatest_over_sides(&mut self, bound: i64, open: &[Open]) -> i64 {
        let Some((entry, others)) = open.split_first().filter(|_| self.graph.either_way) else {
            return bound;
        };
        let loads = [-1, 1].map(|most| {
            let spoiled = self.settle(&Open { most, ..*entry });
            self.greatest_over_sides(bound - spoiled, others)
        });
        self.sides[entry.point as usize] = Side::Open;
        loads[0].max(loads[1])
    }

    fn may_go_on(&mut self, points: usize) -> bool {
        /// A box costs as much as this many points.
        const OVERHEAD: u64 = 12;
        self.work += points as u64 + OVERHEAD;
        if self.work >= self.next_check {
            self.next_check = self.work + 10_000;
            self.gave_up |= self.work as f64 > self.query.work || self.context.stopped();
        }
        !self.gave_up
    }

    fn visit_half(&mut self, place: Place, direction: i32, open: &[Open], lists: &mut [Lists]) {
        let (axis, halvings) = self.schedule[place.depth];
        let (own, deeper) = lists
            .split_first_mut()
            .expect("there is a list for each depth");
        if own.open.len() < open.len() {
            own.open.resize(open.len(), Open::default());
            own.settled.resize(open.len(), Open::default());
        }
        let (column, either_way) = (&self.signed[axis], self.graph.either_way);
        let (mut still_open, mut settled) = (0, 0);
        for mut entry in open.iter().copied() {
            let rise = direction * column[entry.point as usize];
            entry.least += rise.max(0) >> halvings;
            entry.most -= (-rise).max(0) >> halvings;
            let (is_right, is_wrong) = (entry.least > 0, entry.most < 0);
            (own.open[still_open], own.settled[settled]) = (entry, entry);
            still_open += usize::from(!(is_right | is_wrong));
            // Where only the right direction counts, a point that is right spoils nothing.
            settled += usize::from(is_wrong | (is_right & either_way));
        }
        let settled = &own.settled[..settled];
        let spoiled: i64 = settled.iter().map(|entry| self.settle(entry)).sum();
        let bound = place.bound - spoiled;
        if bound - self.discount * still_open as i64 > self.threshold {
            // Until the first point settles, halving only finds where the points are.
            let is_idle = still_open == open.len() && place.bound < self.graph.total;
            let half = Place {
                depth: place.depth + 1,
                bound,
                idle: if is_idle { place.idle + 1 } else { 0 },
                ..place
            };
            let shift = f64::from(direction) / (2u64 << halvings) as f64;
            self.centre[axis] += shift;
            self.visit(half, &own.open[..still_open], deeper);
            self.centre[axis] -= shift;
        }
        for entry in settled {
            self.sides[entry.point as usize] = Side::Open;
        }
    }

    /// Records a point's side, and returns the weight of the pairs that it is the first to spoil.
    #[inline(always)]
    fn settle(&mut self, entry: &Open) -> i64 {
        let (side, opposite) = if entry.most < 0 {
            (Side::Wrong, Side::Right)
        } else {
            (Side::Right, Side::Wrong)
        };
        self.sides[entry.point as usize] = side;
        let spoiled = |&(other, weight): &(u32, u32)| {
            let other = self.sides[other as usize];
            let spoils = if self.graph.either_way {
                other == opposite
            } else {
                other != Side::Wrong
            };
            i64::from(weight) * i64::from(spoils)
        };
        self.graph
            .links(entry.point as usize)
            .iter()
            .map(spoiled)
            .sum()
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

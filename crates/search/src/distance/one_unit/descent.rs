//! Interval branch and bound for the fewest errors of one unit.
//!
//! The points that a box settles as wrong bound its cost from below, and a box is halved until that
//! reaches the cutoff. Halving never settles points whose hyperplanes meet inside the box, as on a
//! grid. Such a box is closed exactly, by constraint generation: a sweep finds the best unit on the
//! open points, and a linear programme either extends it to the points that are settled as right,
//! or names some of them for the next sweep to keep.
//!
//! Stacks of boxes get equal counted work in a round, and share the cutoff only between rounds. So
//! the result does not depend on the threads.

use super::flats::{self, Flats, Memo};
use super::{separate, sweep};
use crate::bits::{Intervals, Kernel, words};
use crate::certificate::{BoxLeaf, halving_at};
use crate::dictionary::{Geometry, Separation};
use crate::distance::boxes::{MOST_RANK, PLACES, SignedRows};
use crate::distance::prepared::PreparedDomain;
use crate::distance::problem::Problem;
use crate::distance::tuning::one_unit::*;
use crate::error::Result;
use itertools::Itertools;
use rayon::prelude::*;

pub struct Search<'a> {
    prepared: &'a PreparedDomain,
    geometry: &'a Geometry,
    problem: &'a Problem,
    rows: &'a SignedRows,
    /// The points that cost anything.
    counted: Vec<usize>,
    has_equal_costs: bool,
    /// For each face's axis, the axis to halve at each depth and how often it was halved before.
    schedules: Vec<Vec<(usize, u32)>>,
    /// The most rays of one sweep.
    most_rays: f64,
    flats: Flats,
    keeps_leaves: bool,
}

pub struct Best {
    pub cost: u32,
    /// The points that it is known to be right on.
    pub right: Vec<usize>,
}

#[derive(Default)]
pub struct Pass {
    /// The best unit that was seen below the cutoff.
    pub best: Option<Best>,
    /// Whether every box was closed, so that no other unit below the cutoff is better.
    pub is_complete: bool,
    /// The boxes that were closed exactly.
    pub leaves: Vec<BoxLeaf>,
    pub work: f64,
}

#[derive(Clone, Copy)]
struct Place {
    /// The axis of its face.
    face: usize,
    /// The factors at its centre, with [`PLACES`] binary places.
    centre: [i32; MOST_RANK],
    depth: usize,
    /// The cost of the points that it settles as wrong.
    lost: u32,
    /// The halvings since a point was last settled.
    idle: u32,
}

/// The boxes that are still to be searched, the smallest last.
type Stack = Vec<(Place, Intervals)>;

/// One stack's part of a round.
struct Descent<'a> {
    search: &'a Search<'a>,
    cutoff: u32,
    memo: Memo<'a>,
    pass: Pass,
    work: usize,
    /// Whether it left a box that neither halving nor a sweep can close.
    gave_up: bool,
}

impl<'a> Search<'a> {
    pub fn new(
        prepared: &'a PreparedDomain,
        geometry: &'a Geometry,
        problem: &'a Problem,
        rows: &'a SignedRows,
        budget: f64,
    ) -> Self {
        let rank = rows.rank();
        // The last halvings would be lost in the rounding.
        let depths = (rank - 1) * (PLACES as usize - 4);
        let schedule = |face| {
            (0..depths)
                .map(|depth| halving_at(rank, face, depth))
                .collect()
        };
        Self {
            prepared,
            geometry,
            problem,
            rows,
            counted: problem.weights.iter().positions(|&cost| cost > 0).collect(),
            has_equal_costs: problem.weights.iter().all(|&cost| cost <= 1),
            schedules: (0..rank).map(schedule).collect(),
            most_rays: SWEEP_SHARE * budget / WORK_PER_RAY,
            flats: Flats::new(),
            keeps_leaves: false,
        }
    }

    /// A search whose passes list their leaves, as a proof needs.
    pub fn with_leaves(self) -> Self {
        Self {
            keeps_leaves: true,
            ..self
        }
    }

    pub fn rank(&self) -> usize {
        self.rows.rank()
    }

    /// Looks for the best unit that costs less than `cutoff`, within about `budget`.
    pub fn pass(&mut self, mut cutoff: u32, budget: f64) -> Pass {
        let face = |(face, sign): (usize, i32)| {
            let mut centre = [0; MOST_RANK];
            centre[face] = sign << PLACES;
            let place = Place {
                face,
                centre,
                depth: 0,
                lost: 0,
                idle: 0,
            };
            vec![(place, self.rows.face(face, sign, &self.counted))]
        };
        let faces = (0..self.rows.rank()).cartesian_product([-1, 1]);
        let mut stacks: Vec<Stack> = faces.map(face).collect();
        let (mut pass, context) = (Pass::default(), &self.prepared.context);
        while !stacks.is_empty() && pass.work < budget {
            let descend = |stack: &mut Stack| {
                let (geometry, problem, earlier) = (self.geometry, self.problem, &self.flats);
                let memo = Memo {
                    geometry,
                    problem,
                    context,
                    earlier,
                    added: Flats::new(),
                };
                let mut descent = Descent {
                    search: self,
                    cutoff,
                    memo,
                    pass: Pass::default(),
                    work: 0,
                    gave_up: false,
                };
                let outcome = descent.run(stack);
                context.progress.subtask_ends();
                (descent.pass.work, descent.pass.is_complete) =
                    (descent.work as f64, !descent.gave_up);
                outcome.map(|()| (descent.pass, descent.memo.added))
            };
            context.progress.round_begins();
            let parts = stacks.par_iter_mut().with_max_len(1).map(descend);
            let Ok(parts) = parts.collect::<Result<Vec<_>>>() else {
                return pass;
            };
            let gave_up = parts.iter().any(|(part, _)| !part.is_complete);
            for (part, added) in parts {
                flats::merge(&mut self.flats, added);
                pass.work += part.work;
                pass.leaves.extend(part.leaves);
                if let Some(best) = part.best.filter(|best| best.cost < cutoff) {
                    cutoff = best.cost;
                    pass.best = Some(best);
                }
            }
            if gave_up {
                return pass;
            }
            stacks.retain(|stack| !stack.is_empty());
            // The largest box of a stack moves to one of its own.
            let room = MOST_STACKS.saturating_sub(stacks.len());
            let divisible = stacks.iter_mut().filter(|stack| stack.len() > 1);
            let largest = divisible.sorted_by_key(|stack| stack[0].0.depth).take(room);
            let moved = largest.map(|stack| vec![stack.remove(0)]).collect_vec();
            stacks.extend(moved);
        }
        pass.is_complete = stacks.is_empty();
        pass
    }

    fn cost_of(&self, points: impl ExactSizeIterator<Item = usize>) -> u32 {
        match self.has_equal_costs {
            true => points.len() as u32,
            false => points.map(|point| self.problem.weights[point]).sum(),
        }
    }

    /// The points that a box settles as right.
    fn settled_right(&self, place: &Place, open: &Intervals) -> Vec<usize> {
        let mut is_open = vec![false; self.problem.len()];
        open.points().for_each(|point| is_open[point] = true);
        let height = |point: usize| {
            let terms = self.rows.columns.iter().zip(place.centre);
            terms
                .map(|(column, factor)| i64::from(column[point]) * i64::from(factor))
                .sum::<i64>()
        };
        let settled = self
            .counted
            .iter()
            .copied()
            .filter(|&point| !is_open[point]);
        settled.filter(|&point| height(point) > 0).collect()
    }

    /// The face and the halves that lead to a box.
    fn path(&self, place: &Place) -> Vec<u8> {
        // The bits of a centre's distance from −1 are its halves.
        let half = |&(axis, halvings): &(usize, u32)| {
            ((place.centre[axis] + (1 << PLACES)) >> (PLACES - halvings) & 1) as u8
        };
        let face = 2 * place.face as u8 + u8::from(place.centre[place.face] > 0);
        let halves = self.schedules[place.face][..place.depth].iter().map(half);
        std::iter::once(face).chain(halves).collect()
    }
}

impl Descent<'_> {
    /// The only error is a stop.
    fn run(&mut self, stack: &mut Stack) -> Result<()> {
        let search = self.search;
        search.prepared.context.check()?;
        let kernel = Kernel::of(&search.prepared.context);
        let (mut halves, mut spare) = (<[Intervals; 2]>::default(), Vec::new());
        while self.work < SLICE
            && let Some((place, open)) = stack.pop()
        {
            if place.lost < self.cutoff && open.len() <= CENTRE_POINTS {
                self.try_centre(&place, &open);
            }
            if place.lost < self.cutoff && !self.ends_at(&place, &open)? {
                let (axis, halvings) = search.schedules[place.face][place.depth];
                search
                    .rows
                    .halve::<false>(kernel, &open, (axis, halvings), &mut halves);
                self.work += open.len() + BOX_WORK;
                let lost = [0, 1].map(|half| place.lost + search.cost_of(halves[half].negative()));
                // The half that has lost less is searched first.
                let first = usize::from(lost[1] < lost[0]);
                for half in [1 - first, first]
                    .into_iter()
                    .filter(|&half| lost[half] < self.cutoff)
                {
                    let still_open =
                        std::mem::replace(&mut halves[half], spare.pop().unwrap_or_default());
                    // Until the first point settles, halving only finds where the points are.
                    let is_idle = still_open.len() == open.len()
                        && (open.len() < search.counted.len() || halvings > 2);
                    let mut child = Place {
                        depth: place.depth + 1,
                        lost: lost[half],
                        idle: if is_idle { place.idle + 1 } else { 0 },
                        ..place
                    };
                    child.centre[axis] += (2 * half as i32 - 1) << (PLACES - 1 - halvings);
                    stack.push((child, still_open));
                }
            }
            spare.push(open);
        }

        Ok(())
    }

    fn record(&mut self, cost: u32, right: Vec<usize>) {
        self.cutoff = cost;
        self.pass.best = Some(Best { cost, right });
    }

    fn try_centre(&mut self, place: &Place, open: &Intervals) {
        // Each halving may move the middle of an interval by its rounding.
        let doubt = self.search.rows.margin() + place.depth as i32 + 1;
        let weights = &self.search.problem.weights;
        let sides = || {
            open.entries()
                .map(|[point, least, most]| (point as usize, least + most > 2 * doubt))
        };
        let lost = sides().map(|(point, is_right)| u32::from(!is_right) * weights[point]);
        let cost = place.lost + lost.sum::<u32>();
        if cost < self.cutoff {
            let mut right = self.search.settled_right(place, open);
            right.extend(sides().filter_map(|(point, is_right)| is_right.then_some(point)));
            self.record(cost, right);
        }
    }

    /// Whether a box is not to be halved, because it is closed exactly or is too small.
    #[inline(always)]
    fn ends_at(&mut self, place: &Place, open: &Intervals) -> Result<bool> {
        let (search, round) = (self.search, self.search.rank() as u32 - 1);
        let is_last = place.depth == search.schedules[place.face].len();
        if place.idle < round && !is_last {
            return Ok(false);
        }
        let allowed = match is_last {
            true => search.most_rays,
            false => search
                .most_rays
                .min(IDLE_RAYS * libm::exp2((place.idle - round).into())),
        };
        let points = open.points().collect_vec();
        match self.memo.flat(&points, allowed, &mut self.work)?.least {
            Some(least) if place.lost + least >= self.cutoff => self.keep_leaf(place, points),
            // Sooner than this, halving is likely to leave the flat, or to find the better unit on it.
            Some(_) if is_last || place.idle >= 3 * round => self.close_exactly(place, open)?,
            _ if is_last => self.gave_up = true,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn keep_leaf(&mut self, place: &Place, points: Vec<usize>) {
        if self.search.keeps_leaves {
            let path = self.search.path(place);
            self.pass.leaves.push(BoxLeaf { path, points });
        }
    }

    fn close_exactly(&mut self, place: &Place, open: &Intervals) -> Result<()> {
        let Search {
            prepared,
            geometry,
            problem,
            rows,
            ..
        } = *self.search;
        let (mut points, mut work) = (open.points().collect_vec(), 0);
        while let Some(gap) = self.cutoff.checked_sub(place.lost).filter(|&gap| gap > 0) {
            let mut local = problem.subset(&points);
            local.weights[open.len()..].fill(gap);
            let flat = geometry.of_flat(&points);
            if flat.sweep_work(points.len()) > self.search.most_rays {
                self.gave_up = true;
                break;
            }
            work += (WORK_PER_RAY * flat.sweep_work(points.len())) as usize
                + PROGRAMME_WORK * points.len() * rows.rank();
            let Some((cost, unit)) = sweep::best_unit(&flat, &local, gap, &prepared.context)?
            else {
                self.keep_leaf(place, points);
                break;
            };
            let mut right = self.search.settled_right(place, open);
            let is_right = |&place: &usize| words::get(&unit, place) == local.is_positive(place);
            right.extend((0..open.len()).filter(is_right).map(|place| points[place]));
            work += PROGRAMME_WORK * right.len() * rows.rank().pow(2);
            match separate(prepared, problem, &right)? {
                Separation::Unit(_) => self.record(place.lost + cost, right),
                Separation::Inseparable(places) => {
                    let named = places.into_iter().map(|place| right[place]);
                    let new = named.filter(|point| !points.contains(point)).collect_vec();
                    assert!(!new.is_empty(), "the sweep's unit is right on the others");
                    points.extend(new);
                }
            }
        }
        self.work += work;
        Ok(())
    }
}

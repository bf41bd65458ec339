//! Few hyperplanes that part the labels, so that no cell holds both.
//!
//! This is a set cover of the pairs of opposite labels, solved greedily and then by local search
//! with weights, as in Cai, Su, Luo and Sattar, *NuMVC: an efficient local search algorithm for minimum
//! vertex cover*. A visit takes one hyperplane out, and turns it to where it leaves the least weight
//! of such pairs in one cell. A pair weighs the product of its points' weights, which grow while they
//! stay unparted. Whenever the goal is met, the hyperplane that is missed least leaves.

use super::Request;
use super::cloud::{Cut, Form, Turning, dot};
use crate::bits::words;
use crate::control::{Purpose, Stream};
use itertools::Itertools;

// The values below were tuned on random targets of 1,024 and 4,096 points in the plane.

/// The local search's visits for each hyperplane: so many for each point, up to a limit.
const VISITS: usize = 3;
const MOST_VISITS: usize = 700;
/// All the work, in multiplications: about 10 s. It binds from about 5,000 points.
const WORK: f64 = 3e10;
/// The greedy start tries this many random places for a new hyperplane,
const FIRST_PLACES: usize = 3;
/// and then visits this many of the others.
const GREEDY_VISITS: usize = 10;
/// The share of visits that go to a hyperplane near an unparted point.
const FOCUSED: f64 = 0.9;
/// The share of visits that also try a random place.
const AFRESH: f64 = 0.3;
/// Weights change once in so many visits for each hyperplane. An unparted point then gains 1,
const PERIOD: usize = 2;
/// and every point keeps this share of its gains. A longer memory tears up more than it mends.
const MEMORY: f64 = 0.9;
/// A visit's move. The noise is below the weight of a pair, and so only breaks ties.
const IN_PLACE: Turning = Turning {
    turns: 4,
    passed: 100,
    noise: 0.5,
};
const FROM_AFAR: Turning = Turning {
    passed: usize::MAX,
    ..IN_PLACE
};

struct Parting<'a> {
    request: Request<'a>,
    /// Each hyperplane, with a random key.
    cuts: Vec<(Cut, u64)>,
    /// Each point's cell, as the exclusive or of the keys of the hyperplanes below it.
    cells: Vec<u64>,
    weights: Vec<f64>,
    /// The points of the cells that hold both labels.
    unparted: Vec<usize>,
    /// Scratch: the labels seen under each cell's low bits.
    seen: Vec<u8>,
    stream: Stream,
    work: f64,
}

/// The fewest hyperplanes found whose cells, each with its better label, meet the goal. If the work
/// ends first, the last ones.
pub fn part(request: Request) -> Vec<Form> {
    let m = request.cloud.m();
    let mut parting = Parting {
        request,
        cuts: Vec::new(),
        cells: vec![0; m],
        weights: vec![1.0; m],
        unparted: (0..m).collect(),
        seen: vec![0; (16 * m).next_power_of_two()],
        stream: Stream::keyed(request.labels, Purpose::Annealing, 2),
        work: 0.0,
    };
    for tries in 0.. {
        if parting.meets_the_goal() {
            break;
        }
        if tries >= request.most_units || parting.must_end() {
            return parting.forms();
        }
        parting.add();
    }
    let mut best = parting.forms();
    let visits = best.len() * MOST_VISITS.min(VISITS * m);
    for visit in 0..request.effort.scale(visits as f64) as usize {
        while parting.cuts.len() > 1 && parting.meets_the_goal() {
            best = parting.forms();
            parting.remove();
        }
        if parting.meets_the_goal() || parting.must_end() {
            break;
        }
        if visit % (PERIOD * parting.cuts.len()) == 0 {
            parting.reweigh();
        }
        let places = usize::from(parting.stream.fraction() < AFRESH);
        let chosen = parting.choose();
        parting.visit(chosen, places);
    }
    match parting.meets_the_goal() {
        true => parting.forms(),
        false => best,
    }
}

impl Parting<'_> {
    fn label(&self, point: usize) -> usize {
        usize::from(words::get(self.request.labels, point))
    }

    fn forms(&self) -> Vec<Form> {
        self.cuts.iter().map(|(cut, _)| cut.form.clone()).collect()
    }

    fn must_end(&self) -> bool {
        self.work > self.request.effort.scale(WORK) || self.request.context.stopped()
    }

    fn meets_the_goal(&self) -> bool {
        let Request { prices, goal, .. } = self.request;
        if goal == 0 {
            return self.unparted.is_empty();
        }
        let cell = |point: &&usize| self.cells[**point];
        let by_cell = self.unparted.iter().sorted_by_key(cell).chunk_by(cell);
        let minority = |(_, points)| {
            let mut totals = [0; 2];
            Iterator::for_each(points, |&p: &usize| totals[self.label(p)] += prices[p]);
            totals[0].min(totals[1])
        };
        by_cell.into_iter().map(minority).sum::<u32>() <= goal
    }

    /// Takes a hyperplane out of the cells, or puts it back.
    fn toggle(&mut self, index: usize) {
        let (cut, key) = &self.cuts[index];
        for (cells, sides) in self.cells.chunks_mut(64).zip(&cut.sides) {
            for (bit, cell) in cells.iter_mut().enumerate() {
                *cell ^= key & (sides >> bit & 1).wrapping_neg();
            }
        }
    }

    /// The points of the cells that hold both labels, cell by cell, and each one's cell from 0.
    fn mixed(&mut self) -> (Vec<usize>, Vec<usize>) {
        let (low_bits, labels) = (self.seen.len() - 1, self.request.labels);
        self.seen.fill(0);
        for (point, &cell) in self.cells.iter().enumerate() {
            self.seen[cell as usize & low_bits] |= 1 + u8::from(words::get(labels, point));
        }
        let placed = self.cells.iter().copied().zip(0..);
        let mut suspects = placed
            .filter(|&(cell, _)| self.seen[cell as usize & low_bits] == 3)
            .collect_vec();
        suspects.sort_unstable();
        self.work += (8 * self.cells.len() + 40 * suspects.len()) as f64;
        let cells = suspects.chunk_by(|a, b| a.0 == b.0);
        let mixed = cells.filter(|cell| !cell.iter().map(|&(_, p)| self.label(p)).all_equal());
        let numbered = mixed.zip(0..);
        numbered
            .flat_map(|(cell, number)| cell.iter().map(move |&(_, point)| (point, number)))
            .unzip()
    }

    fn add(&mut self) {
        let cloud = self.request.cloud;
        let form = cloud.subset(&self.unparted).random_form(&mut self.stream);
        let Some(cut) = cloud.cut(form) else {
            return;
        };
        self.cuts.push((cut, self.stream.word()));
        self.toggle(self.cuts.len() - 1);
        self.visit(self.cuts.len() - 1, FIRST_PLACES);
        for _ in 0..GREEDY_VISITS {
            let other = self.stream.below(self.cuts.len());
            self.visit(other, 0);
        }
    }

    fn remove(&mut self) {
        let all = 0..self.cuts.len();
        let missed_by = |&index: &usize| {
            self.toggle(index);
            let points = self.mixed().0.len();
            self.toggle(index);
            points
        };
        let least_missed = all.min_by_key(missed_by).expect("there are hyperplanes");
        self.toggle(least_missed);
        self.cuts.remove(least_missed);
        self.unparted = self.mixed().0;
    }

    fn reweigh(&mut self) {
        for &point in &self.unparted {
            self.weights[point] += 1.0;
        }
        for weight in &mut self.weights {
            *weight = 1.0 + (*weight - 1.0) * MEMORY;
        }
    }

    /// Mostly the nearest to a random unparted point, of a random quarter of the hyperplanes.
    fn choose(&mut self) -> usize {
        let (count, stream) = (self.cuts.len(), &mut self.stream);
        let is_focused = stream.fraction() < FOCUSED;
        let point = self.unparted[stream.below(self.unparted.len())];
        let point = self.request.cloud.point(point);
        let drawn = (0..=usize::from(is_focused) * count / 4).map(|_| stream.below(count));
        let distance = |&index: &usize| dot(&self.cuts[index].0.form, &point).abs().to_bits();
        drawn.min_by_key(distance).expect("one is drawn")
    }

    /// Turns one hyperplane, from where it is and from so many random `places`, and keeps the best.
    fn visit(&mut self, index: usize, places: usize) {
        self.toggle(index);
        let (points, cells) = self.mixed();
        let cloud = self.request.cloud.subset(&points);
        let labels = points.iter().map(|&point| self.label(point)).collect_vec();
        let weights = points.iter().map(|&p| self.weights[p]).collect_vec();
        // A slot holds the weight of one label on one side of one cell.
        let fill_slots = |is_above: &dyn Fn(usize) -> bool| {
            let slot = |at: usize| 4 * cells[at] + 2 * usize::from(is_above(at)) + labels[at];
            let slots = (0..points.len()).map(slot).collect_vec();
            let mut totals = vec![0.0; cells.last().map_or(0, |last| 4 * last + 4)];
            slots
                .iter()
                .zip(&weights)
                .for_each(|(&slot, weight)| totals[slot] += weight);
            (slots, totals)
        };
        let turned = |place: usize| {
            let (mut form, turning) = match place {
                0 => (self.cuts[index].0.form.clone(), IN_PLACE),
                _ => (cloud.random_form(&mut self.stream), FROM_AFAR),
            };
            let heights = cloud.heights(&form);
            let (mut slots, mut totals) = fill_slots(&|at| heights[at] > 0.0);
            let cost: f64 = totals.chunks(2).map(|side| side[0] * side[1]).sum();
            let change = cloud.turn(&mut form, heights, turning, &mut self.stream, |at| {
                let (from, weight) = (slots[at], weights[at]);
                slots[at] = from ^ 2;
                totals[from] -= weight;
                totals[from ^ 2] += weight;
                weight * (totals[from ^ 3] - totals[from ^ 1])
            });
            (cost + change, form)
        };
        let tried = (0..=places).filter(|_| !points.is_empty()).map(turned);
        let best = tried.max_by(|a, b| b.0.total_cmp(&a.0));
        if let Some(cut) = best.and_then(|(_, form)| self.request.cloud.cut(form)) {
            self.cuts[index].0 = cut;
        }
        let sides = &self.cuts[index].0.sides;
        let (slots, totals) = fill_slots(&|at| words::get(sides, points[at]));
        let unparted = (0..points.len()).filter(|&at| totals[slots[at] ^ 1] > 0.0);
        self.unparted = unparted.map(|at| points[at]).collect();
        self.toggle(index);
        let (d, turned) = (cloud.rank(), (points.len() + 30) * (1 + 2 * places));
        self.work += (self.cells.len() * (d + 4) + turned * IN_PLACE.turns * (2 * d + 40)) as f64;
    }
}

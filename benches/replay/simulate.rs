//! Replays recorded tasks as the thread pool schedules them: a core takes the next target and
//! works through its phases, and once no target is left it steals from the rounds of the others.
//! Caches and memory are taken to keep up.

use crate::record::Sample;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// What a core pays to take a task from another.
const STEAL_SECONDS: f64 = 5e-6;

/// How far a target has come.
#[derive(Clone, Copy, Default)]
struct Place {
    phase: usize,
    begun: usize,
    running: usize,
}

struct Pool<'a> {
    samples: &'a [Sample],
    places: Vec<Place>,
    next_sample: usize,
    /// The target that each core has taken.
    owned: Vec<Option<usize>>,
}

impl Pool<'_> {
    fn waiting_tasks(&self, sample: usize) -> usize {
        let Place { phase, begun, .. } = self.places[sample];
        self.samples[sample]
            .get(phase)
            .map_or(0, |tasks| tasks.len() - begun)
    }

    /// A target with a task for `core`, and that task's seconds.
    fn begin_task(&mut self, core: usize) -> Option<(usize, f64)> {
        if self.owned[core]
            .is_none_or(|sample| self.places[sample].phase == self.samples[sample].len())
        {
            self.owned[core] = (self.next_sample < self.samples.len()).then_some(self.next_sample);
            self.next_sample += 1;
        }
        // An owner that waits for the end of its round is left idle, which errs on the slow side.
        let stolen = || {
            self.owned
                .iter()
                .flatten()
                .copied()
                .max_by_key(|&sample| self.waiting_tasks(sample))
        };
        let (sample, cost) = self.owned[core]
            .map(|own| (own, 0.0))
            .or_else(|| Some((stolen()?, STEAL_SECONDS)))?;
        let place = &mut self.places[sample];
        let seconds = self.samples[sample].get(place.phase)?.get(place.begun)?;
        (place.begun, place.running) = (place.begun + 1, place.running + 1);
        Some((sample, seconds + cost))
    }

    /// Returns whether this ended a phase.
    fn end_task(&mut self, sample: usize) -> bool {
        self.places[sample].running -= 1;
        let is_last = self.places[sample].running == 0 && self.waiting_tasks(sample) == 0;
        if is_last {
            self.places[sample] = Place {
                phase: self.places[sample].phase + 1,
                ..Place::default()
            };
        }
        is_last
    }
}

/// The time until the last task ends.
pub fn seconds(samples: &[Sample], cores: usize) -> f64 {
    let mut pool = Pool {
        samples,
        places: vec![Place::default(); samples.len()],
        next_sample: 0,
        owned: vec![None; cores],
    };
    let (mut ready, mut idle): (Vec<usize>, Vec<usize>) = ((0..cores).collect(), Vec::new());
    // Times are positive, so their bits sort as they do.
    let (mut endings, mut now) = (BinaryHeap::new(), 0.0);
    loop {
        ready.sort_unstable_by_key(|&core| pool.owned[core].is_none());
        for core in ready.drain(..) {
            match pool.begin_task(core) {
                Some((sample, seconds)) => {
                    endings.push(Reverse((f64::to_bits(now + seconds), core, sample)))
                }
                None => idle.push(core),
            }
        }
        let Some(Reverse((time, core, sample))) = endings.pop() else {
            return now;
        };
        now = f64::from_bits(time);
        ready.push(core);
        if pool.end_task(sample) {
            ready.append(&mut idle);
        }
    }
}

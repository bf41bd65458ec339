//! Lists S_n by applying votes to tuples of units, skipping almost all tuples.
//!
//! A member has distance 0 from itself, so by dominance it has a network in which every unit
//! agrees with it on all of that unit's walls. Only such tuples are needed. Each unit chosen thus
//! fixes the output on its walls, and one scan finds the next units that keep every fixed value
//! within reach. The state after a prefix is computed once for all the tuples that extend it.

use super::part::{Part, Sink};
use super::votes::Vote;
use crate::bits::{Job, Pattern, Simd, words};
use crate::control::Stream;
use crate::dictionary::Dictionary;
use std::ops::ControlFlow;

/// Members are passed on when this many words of them wait, or this many scans have been made.
const BUFFER: usize = 2048;

/// One word of points after a prefix of units.
#[derive(Clone, Copy, Default)]
struct Fixed {
    /// The points whose output is prescribed, and those of them where it is +1.
    points: u64,
    values: u64,
}

/// The state after some units.
#[derive(Clone, Default)]
struct Prefix {
    /// For each weight that the remaining units can give to +1, the points that are +1 with it.
    reach: Vec<u64>,
    fixed: Vec<Fixed>,
    patterns: Vec<Pattern>,
    found: Vec<u32>,
    /// The units found, kept for a next input of equal weight: it must fit the same patterns.
    selection: Dictionary,
}

/// Positions in `reach` for one input of a gate.
#[derive(Clone, Default)]
struct Voter {
    /// For each weight after the next unit, its place here without this input's vote and with it.
    sources: Vec<[usize; 2]>,
    /// Whether the next input has the same weight, and so takes a later unit.
    has_twin: bool,
}

/// A gate, laid out so that each prefix keeps only the weights that its remaining inputs can sum to.
fn plan(gate: &[u32]) -> (Vec<Voter>, Vec<u32>) {
    let mut sums = vec![0];
    let mut inputs = Vec::new();
    for (position, &weight) in gate.iter().enumerate().rev() {
        let mut wider: Vec<u32> = sums.iter().flat_map(|sum| [*sum, sum + weight]).collect();
        wider.sort_unstable();
        wider.dedup();
        let place = |sum: u32| wider.binary_search(&sum).expect("both sums were added");
        let sources = sums
            .iter()
            .map(|&sum| [place(sum), place(sum + weight)])
            .collect();
        inputs.insert(
            0,
            Voter {
                sources,
                has_twin: gate.get(position + 1) == Some(&weight),
            },
        );
        sums = wider;
    }
    (inputs, sums)
}

/// `SHORT` promises masks of one word, which lets the loops over words vanish.
struct Descent<'a, S, const SHORT: bool> {
    simd: S,
    dictionary: &'a Dictionary,
    members: Vec<u64>,
    scans: usize,
}

impl<S: Simd, const SHORT: bool> Descent<'_, S, SHORT> {
    #[inline(always)]
    fn width(&self) -> usize {
        if SHORT { 1 } else { self.dictionary.width() }
    }

    fn begin(&self, vote: &Vote, points: usize, part: Part) -> (Vec<Voter>, Vec<Prefix>) {
        let ((inputs, sums), width) = (plan(&vote.weights), self.width());
        let blank = Prefix {
            reach: vec![0; sums.len() * width],
            fixed: vec![Fixed::default(); width],
            patterns: vec![Pattern::default(); width],
            ..Prefix::default()
        };
        let mut prefixes = vec![blank; inputs.len()];
        for (reach, sum) in prefixes[0].reach.chunks_mut(width).zip(sums) {
            reach.copy_from_slice(&words::from_fn(points, |_| sum >= vote.quota));
        }
        prefixes[0].fixed[0] = Fixed {
            points: part.fixed(),
            values: part.values,
        };
        (inputs, prefixes)
    }

    /// Scans for the units from `start` on that can come next. Returns their number.
    #[inline(always)]
    fn scan(&self, input: &Voter, pool: &Dictionary, start: usize, prefix: &mut Prefix) -> usize {
        let width = self.width();
        let ([none, only_this], [all_others, all]) =
            (input.sources[0], input.sources[input.sources.len() - 1]);
        for word in 0..width {
            let (reach, Fixed { points, values }) = (
                |place: usize| prefix.reach[place * width + word],
                prefix.fixed[word],
            );
            let (sure, possible) = (reach(none), reach(all));
            prefix.patterns[word] = Pattern {
                values: values | sure,
                always: values & !reach(all_others) | points & !values & reach(only_this),
                at_walls: points | sure | !possible,
            };
        }
        pool.matching(
            self.simd,
            &prefix.patterns[..width],
            start,
            &mut prefix.found,
        )
        .len()
    }

    #[inline(always)]
    fn choose(
        &self,
        input: &Voter,
        pool: &Dictionary,
        index: usize,
        prefix: &Prefix,
        next: &mut Prefix,
    ) {
        let width = self.width();
        for word in 0..width {
            let (unit, walls) = (pool.unit_word(index, word), pool.wall_word(index, word));
            for (place, [without, with]) in input.sources.iter().enumerate() {
                next.reach[place * width + word] =
                    prefix.reach[without * width + word] | prefix.reach[with * width + word] & unit;
            }
            next.fixed[word] = Fixed {
                points: prefix.fixed[word].points | walls,
                values: prefix.fixed[word].values | walls & unit,
            };
        }
    }

    #[inline(always)]
    fn finish(&mut self, input: &Voter, pool: &Dictionary, start: usize, prefix: &mut Prefix) {
        let (count, width) = (self.scan(input, pool, start, prefix), self.width());
        let indices = prefix.found[..count]
            .iter()
            .map(|&offset| start + offset as usize);
        let member = |index, word: usize| {
            prefix.reach[word] | prefix.reach[width + word] & pool.unit_word(index, word)
        };
        if SHORT {
            let (sure, open, units) = (prefix.reach[0], prefix.reach[1], pool.column(0));
            self.members
                .extend(indices.map(|index| sure | open & units[index]));
        } else {
            self.members
                .extend(indices.flat_map(|index| (0..width).map(move |word| member(index, word))));
        }
        self.scans += 1;
    }

    /// Tries the units of `pool` from `start` on for the first of `inputs`.
    fn descend(
        &mut self,
        inputs: &[Voter],
        pool: &Dictionary,
        start: usize,
        prefixes: &mut [Prefix],
        sink: &mut Sink,
    ) -> ControlFlow<()> {
        self.simd.enter(
            #[inline(always)]
            move || {
                let (prefix, deeper) = prefixes
                    .split_first_mut()
                    .expect("there is a prefix for each input");
                if inputs.len() == 1 {
                    self.finish(&inputs[0], pool, start, prefix);
                    return self.flush(sink);
                }
                let count = self.scan(&inputs[0], pool, start, prefix);
                pool.select(start, &prefix.found[..count], &mut prefix.selection);
                for place in 0..count {
                    let (next_pool, next_start) = if inputs[0].has_twin {
                        (&prefix.selection, place + 1)
                    } else {
                        (self.dictionary, 0)
                    };
                    self.choose(&inputs[0], &prefix.selection, place, prefix, &mut deeper[0]);
                    if inputs.len() > 2 {
                        self.descend(&inputs[1..], next_pool, next_start, deeper, sink)?;
                    } else {
                        self.finish(&inputs[1], next_pool, next_start, &mut deeper[0]);
                        if self.members.len().max(self.scans) >= BUFFER {
                            self.flush(sink)?;
                        }
                    }
                }
                ControlFlow::Continue(())
            },
        )
    }

    fn flush(&mut self, sink: &mut Sink) -> ControlFlow<()> {
        let flow = sink(&self.members);
        self.members.clear();
        self.scans = 0;
        flow
    }

    fn list(mut self, task: Tuples, sink: &mut Sink) -> ControlFlow<()> {
        for vote in task.votes {
            let (inputs, mut prefixes) = self.begin(vote, task.points, task.part);
            self.descend(&inputs, self.dictionary, 0, &mut prefixes, sink)?;
        }
        self.flush(sink)
    }
}

/// The tuples of units on which one of `votes` gives an output in `part`.
#[derive(Clone, Copy)]
pub struct Tuples<'a> {
    pub dictionary: &'a Dictionary,
    pub points: usize,
    pub votes: &'a [Vote],
    pub part: Part,
}

impl<'a> Tuples<'a> {
    fn walk<S: Simd, const SHORT: bool>(self, simd: S) -> Descent<'a, S, SHORT> {
        Descent {
            simd,
            dictionary: self.dictionary,
            members: Vec::new(),
            scans: 0,
        }
    }
}

pub struct ListTuples<'a, 'b, 'c>(pub Tuples<'a>, pub &'b mut Sink<'c>);

impl Job for ListTuples<'_, '_, '_> {
    type Output = ControlFlow<()>;

    fn run<S: Simd>(self, simd: S) -> Self::Output {
        let Self(task, sink) = self;
        if task.points <= 64 {
            task.walk::<S, true>(simd).list(task, sink)
        } else {
            task.walk::<S, false>(simd).list(task, sink)
        }
    }
}

/// The size of a walk.
#[derive(Clone, Copy, Default)]
pub struct Load {
    pub scans: f64,
    pub units_scanned: f64,
    /// Members, with repeats.
    pub tuples: f64,
}

/// Estimates a walk from one random descent for each vote, as in Knuth, *Estimating the
/// efficiency of backtrack programs*, and adds it to a load.
pub struct Probe<'a, 'b>(pub Tuples<'a>, pub &'b mut Stream, pub &'b mut Load);

impl Job for Probe<'_, '_> {
    type Output = ();

    fn run<S: Simd>(self, simd: S) {
        let Self(task, stream, load) = self;
        let walk = task.walk::<S, false>(simd);
        for vote in task.votes {
            let (inputs, mut prefixes) = walk.begin(vote, task.points, task.part);
            let (mut nodes, mut start) = (1.0, 0);
            for (depth, input) in inputs.iter().enumerate() {
                let (prefix, deeper) = prefixes[depth..]
                    .split_first_mut()
                    .expect("there is a prefix for each input");
                let count = simd.enter(
                    #[inline(always)]
                    || walk.scan(input, task.dictionary, start, prefix),
                );
                load.scans += nodes;
                load.units_scanned += nodes * (task.dictionary.len() - start) as f64;
                nodes *= count as f64;
                let Some(next) = deeper.first_mut().filter(|_| count > 0) else {
                    break;
                };
                let index = start + prefix.found[stream.below(count)] as usize;
                walk.choose(input, task.dictionary, index, prefix, next);
                start = if input.has_twin { index + 1 } else { 0 };
            }
            load.tuples += nodes;
        }
    }
}

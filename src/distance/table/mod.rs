//! Searches over a table of the dictionary: annealing for upper ends, branch and bound for proofs.

mod anneal;
mod branch;
mod clusters;
mod dominance;
mod proof;
mod rounds;

pub use proof::{Budget, prove};

use super::problem::Problem;
use crate::bits::{Job, Simd};
use crate::control::{Context, Stream};
use crate::dictionary::Dictionary;
use crate::gate;
use clusters::Clusters;
use dominance::{Candidates, Layout};

/// A network as (output weight, position in the dictionary) pairs, and its cost.
#[derive(Clone, Debug)]
pub struct Found {
    pub cost: u32,
    pub units: Vec<(u32, usize)>,
}

/// What branch and bound did with a budget.
pub struct Outcome {
    /// The best network seen below the cutoff.
    pub found: Option<Found>,
    /// Whether every network below the cutoff was considered.
    pub complete: bool,
    pub work: f64,
}

/// The searches for one target, whatever the length of its masks and the kernel.
pub trait Search: Send {
    /// A good network of `n` units, after about `work` or as soon as one costs at most `goal`.
    fn anneal(
        &self,
        n: usize,
        start: Option<&Found>,
        goal: u32,
        work: f64,
        stream: &mut Stream,
    ) -> Found;

    /// Looks for the best network of at most `n` units that costs less than `cutoff`.
    fn below(&mut self, n: usize, cutoff: u32, budget: f64) -> Outcome;

    /// Whether, by a sample of its subtasks, [`Search::below`] would end within `budget`.
    fn seems_to_fit(&mut self, n: usize, cutoff: u32, budget: f64) -> bool;
}

/// The longest masks that the searches are compiled for.
pub const MOST_WORDS: usize = 32;

/// The searches for `problem`, unless its masks would be longer than [`MOST_WORDS`].
pub fn search<'a>(
    dictionary: &Dictionary,
    problem: &Problem,
    context: &'a Context,
) -> Option<Box<dyn Search + 'a>> {
    context.kernel.run(Start {
        dictionary,
        problem,
        context,
    })
}

struct Start<'a, 'b> {
    dictionary: &'b Dictionary,
    problem: &'b Problem,
    context: &'a Context,
}

impl<'a> Start<'a, '_> {
    fn sized<S: Simd, const W: usize>(self, simd: S, layout: &Layout) -> Box<dyn Search + 'a> {
        let candidates = Candidates::<W>::new(simd, self.dictionary, self.problem, layout);
        Box::new(Searcher {
            simd,
            candidates,
            clusters: None,
            cleared: [0; gate::MOST_INPUTS],
            context: self.context,
        })
    }
}

impl<'a> Job for Start<'a, '_> {
    type Output = Option<Box<dyn Search + 'a>>;

    fn run<S: Simd>(self, simd: S) -> Self::Output {
        let layout = Layout::new(self.problem);
        Some(match layout.width() {
            ..=1 => self.sized::<S, 1>(simd, &layout),
            2 => self.sized::<S, 2>(simd, &layout),
            3..=4 => self.sized::<S, 4>(simd, &layout),
            5..=8 => self.sized::<S, 8>(simd, &layout),
            9..=16 => self.sized::<S, 16>(simd, &layout),
            17..=MOST_WORDS => self.sized::<S, MOST_WORDS>(simd, &layout),
            _ => return None,
        })
    }
}

struct Searcher<'a, S, const W: usize> {
    simd: S,
    candidates: Candidates<W>,
    /// Built for the first proof that needs them.
    clusters: Option<Clusters<W>>,
    /// No network whose gate needs k + 1 inputs costs less than `cleared[k]`.
    cleared: [u32; gate::MOST_INPUTS],
    context: &'a Context,
}

impl<S: Simd, const W: usize> Searcher<'_, S, W> {
    /// Branch and bound on every `stride`-th subtask of the gates that are not yet cleared.
    fn branch(&mut self, n: usize, cutoff: u32, budget: f64, stride: usize) -> Outcome {
        let single = self.candidates.best_single();
        let mut rounds = rounds::Rounds::new(single, cutoff, budget, self.context);
        for inputs in 2..=n {
            if self.cleared[inputs - 1] < rounds.cutoff() {
                let clusters = self.clusters.get_or_insert_with(|| {
                    Clusters::new(self.simd, &self.candidates, self.context)
                });
                let trees = gate::needing(inputs)
                    .iter()
                    .map(|gate| branch::Tree::new(self.simd, gate, &self.candidates, clusters));
                if !rounds.search(trees, stride) {
                    return rounds.outcome(false);
                }
                if stride == 1 {
                    self.cleared[inputs - 1] = rounds.cutoff();
                }
            }
        }
        rounds.outcome(true)
    }
}

impl<S: Simd, const W: usize> Search for Searcher<'_, S, W> {
    fn anneal(
        &self,
        n: usize,
        start: Option<&Found>,
        goal: u32,
        work: f64,
        stream: &mut Stream,
    ) -> Found {
        anneal::anneal(
            self.simd,
            &self.candidates,
            anneal::Task {
                n,
                start,
                goal,
                work,
            },
            stream,
            self.context,
        )
    }

    fn below(&mut self, n: usize, cutoff: u32, budget: f64) -> Outcome {
        self.branch(n, cutoff, budget, 1)
    }

    fn seems_to_fit(&mut self, n: usize, cutoff: u32, budget: f64) -> bool {
        const STRIDE: usize = 37;
        self.branch(n, cutoff, budget / STRIDE as f64, STRIDE)
            .complete
    }
}

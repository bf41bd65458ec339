//! Branch and bound, gate by gate, for plain networks of two or three units.
//!
//! For these it is faster than covering: by 20 times or more for two units, and 2 to 8 for three.
//! From four units on it is the slower.

mod branch;
mod candidates;
mod clusters;
mod rounds;

pub use branch::MOST_UNITS;
pub use rounds::Rounds;

use super::variables::Variables;
use crate::bits::{Job, Kernel, Simd};
use crate::control::Context;
use crate::gate;
use crate::network::Readout;
use candidates::{Candidates, Layout};
use clusters::Clusters;
use std::sync::Arc;

/// The search for one target, whatever the length of its masks and the kernel.
pub trait Gates: Send {
    /// Lowers the cutoff of `rounds` to the least cost of a network whose gate needs from two to
    /// `n` inputs. Returns false if its budget ended first.
    fn search(&mut self, n: usize, rounds: &mut Rounds) -> bool;
}

/// The search, if it serves this class and is compiled for masks of this length.
pub fn on(variables: &Arc<Variables>, context: &Context) -> Option<Box<dyn Gates>> {
    match variables.readout {
        Readout::Plain => Kernel::of(context).run(Preparation { variables, context }),
        Readout::Bias | Readout::Any => None,
    }
}

struct Preparation<'a> {
    variables: &'a Arc<Variables>,
    context: &'a Context,
}

impl Preparation<'_> {
    fn sized<S: Simd, const W: usize>(self, simd: S, layout: &Layout) -> Box<dyn Gates> {
        let candidates = Candidates::<W>::new(self.variables, layout);
        Box::new(Prepared {
            simd,
            clusters: Clusters::new(simd, &candidates, self.context),
            candidates,
            cleared: [0; MOST_UNITS + 1],
        })
    }
}

impl Job for Preparation<'_> {
    type Output = Option<Box<dyn Gates>>;

    fn run<S: Simd>(self, simd: S) -> Self::Output {
        let layout = Layout::new(&self.variables.costs);
        Some(match layout.width() {
            ..=1 => self.sized::<S, 1>(simd, &layout),
            2 => self.sized::<S, 2>(simd, &layout),
            3..=4 => self.sized::<S, 4>(simd, &layout),
            5..=8 => self.sized::<S, 8>(simd, &layout),
            9..=16 => self.sized::<S, 16>(simd, &layout),
            17..=32 => self.sized::<S, 32>(simd, &layout),
            _ => return None,
        })
    }
}

struct Prepared<S, const W: usize> {
    simd: S,
    candidates: Candidates<W>,
    clusters: Clusters<W>,
    /// No network whose gate needs k inputs costs less than `cleared[k]`.
    cleared: [u32; MOST_UNITS + 1],
}

impl<S: Simd, const W: usize> Gates for Prepared<S, W> {
    fn search(&mut self, n: usize, rounds: &mut Rounds) -> bool {
        for inputs in 2..=n {
            if self.cleared[inputs] >= rounds.cutoff {
                continue;
            }
            for gate in gate::needing(inputs) {
                let tree = branch::Tree::new(self.simd, gate, &self.candidates, &self.clusters);
                if !rounds.search(&tree) {
                    return false;
                }
            }
            self.cleared[inputs] = rounds.cutoff;
        }
        true
    }
}

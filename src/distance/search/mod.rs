//! One target's searches over a table of the dictionary: annealing for upper ends, and covering or
//! the gates for proofs. `ladder` decides what to try next.
//!
//! Work is counted in steps of about one processor cycle.

mod anneal;
mod cover;
mod found;
mod gates;
mod items;
mod ladder;
#[cfg(test)]
mod tests;

pub use found::Found;
pub use ladder::Narrowed;

use super::problem::Problem;
use crate::certificate::Proof;
use crate::control::{Context, Purpose, Stream};
use crate::dictionary::{Dictionary, Separator};
use crate::domain::Domain;
use crate::error::Result;
use crate::exact::Rational;
use crate::network::{Readout, SignumNetwork, SignumUnit};
use cover::Covering;
use dashu_int::IBig;
use items::Items;
use std::sync::Arc;

/// The work between two looks at the clock.
const POLL_WORK: usize = 4_000_000;

/// Whether the run is stopped, asked only once `work` has reached `next_poll`.
#[inline(always)]
fn polls_stop(work: usize, next_poll: &mut usize, context: &Context) -> bool {
    if work < *next_poll {
        return false;
    }
    *next_poll = work + POLL_WORK;
    context.stopped()
}

/// The shortcuts. None may change a distance, and the tests turn each off to see that.
#[derive(Clone, Copy, Debug)]
struct Rules {
    /// The weighted bound closes nodes.
    bound: bool,
    /// It refuses items.
    strike: bool,
    /// Small plain networks are searched gate by gate.
    gates: bool,
    annealing: bool,
}

impl Rules {
    const ALL: Self = Self {
        bound: true,
        strike: true,
        gates: true,
        annealing: true,
    };
}

pub struct Searcher<'a> {
    items: Arc<Items>,
    rules: Rules,
    context: &'a Context,
    covering: Covering<'a>,
    /// Prepared by the first proof that needs them.
    gates: Option<Box<dyn gates::Gates>>,
    /// The best network so far, where annealing starts.
    best: Found,
    unrefuted: Option<ladder::Unrefuted>,
    stream: Stream,
}

impl<'a> Searcher<'a> {
    pub fn new(
        dictionary: &Dictionary,
        problem: &Problem,
        readout: Readout,
        context: &'a Context,
    ) -> Self {
        let items = Items::new(dictionary, problem, readout, context);
        Self::among(items, Rules::ALL, context)
    }

    fn among(items: Items, rules: Rules, context: &'a Context) -> Self {
        let items = Arc::new(items);
        Self {
            covering: Covering::new(&items, rules, context),
            gates: None,
            unrefuted: None,
            best: Found::best_single(&items),
            stream: Stream::keyed(&items.positive, Purpose::Annealing, 0),
            items,
            rules,
            context,
        }
    }

    /// Refuses unless a search of this size fits the memory on every thread, beside the table.
    pub fn check_room(&self, dictionary: &Dictionary) -> Result<()> {
        let (points, unit_words) = (self.items.points(), self.items.unit_words());
        // Two copies of the units' bits, a third for the free ones, and three rows for each point.
        let each_thread = 48 * points * unit_words + 512 * unit_words;
        let table = 16 * dictionary.len() * dictionary.width();
        let bytes = table + rayon::current_num_threads() * each_thread;
        let remedy = "lower `threads` or `effort`";
        self.context
            .reserve(bytes as f64, "the search over the table", remedy)
    }

    /// `found` with a hyperplane for each unit. A unit that had none would be missing, and the
    /// checker would say so.
    pub fn network(
        &self,
        found: &Found,
        points: &Domain,
        separator: &Separator,
    ) -> Result<SignumNetwork> {
        let unit = |(weight, unit): &(IBig, usize)| {
            let SignumUnit { v, b, .. } = separator.unit(points, &self.items.values(*unit), 1)?;
            Some(SignumUnit::new(Rational(weight.clone().into()), v, b))
        };
        let units = found.units.iter().filter_map(unit).collect();
        Ok(match self.items.readout {
            Readout::Plain => SignumNetwork::new(units),
            Readout::Bias => SignumNetwork::with_bias(units, Rational(found.bias.clone().into())),
            Readout::Any => {
                let signs = found.signs(&self.items).into_iter().collect();
                SignumNetwork::with_best_patterns(units, points, &signs)?
            }
        })
    }

    /// A proof that no network of `n` units costs `cost` or less, or `None` if one does.
    #[cfg_attr(not(test), expect(dead_code, reason = "no command exports a proof"))]
    pub fn refute(&mut self, n: usize, cost: u32) -> Result<Option<Proof>> {
        self.covering.refute(n, cost)
    }
}

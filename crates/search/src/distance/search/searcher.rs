//! What one target's searches share, from one n to the next.

use super::cover::{Answer, Covering};
use super::gates;
use super::rules::Rules;
use super::solution::Solution;
use super::variables::Variables;
use crate::certificate::Proof;
use crate::control::{Context, Purpose, Stream};
use crate::dictionary::{Dictionary, Separation, Separator};
use crate::distance::problem::Problem;
use crate::domain::{Domain, Target};
use crate::error::Result;
use crate::exact::Rational;
use crate::network::{Readout, SignumNetwork, SignumUnit};

use std::sync::Arc;

/// A cost that a budget did not refute. With more units it would not either.
#[derive(Clone, Copy)]
pub struct Unrefuted {
    pub n: usize,
    pub cost: u32,
    pub budget: f64,
}

pub struct Searcher<'a> {
    pub(super) variables: Arc<Variables>,
    pub(super) rules: Rules,
    pub(super) context: &'a Context,
    pub(super) covering: Covering<'a>,
    /// Prepared by the first proof that needs them.
    pub(super) gates: Option<Box<dyn gates::Gates>>,
    /// The best network so far, where annealing starts.
    pub(super) best: Solution,
    pub(super) unrefuted: Option<Unrefuted>,
    pub(super) stream: Stream,
}

impl<'a> Searcher<'a> {
    pub fn new(
        dictionary: &Dictionary,
        problem: &Problem,
        readout: Readout,
        context: &'a Context,
    ) -> Self {
        let variables = Variables::new(dictionary, problem, readout, context);
        Self::among(variables, Rules::ALL, context)
    }

    /// A search of the networks on `units` alone. There must be one.
    pub fn on_units(
        units: &[Vec<u64>],
        problem: &Problem,
        readout: Readout,
        context: &'a Context,
    ) -> Self {
        let variables = Variables::of_units(units.iter().flatten().copied(), problem, readout);
        Self::among(variables, Rules::ALL, context)
    }

    pub(super) fn among(variables: Variables, rules: Rules, context: &'a Context) -> Self {
        let variables = Arc::new(variables);
        Self {
            covering: Covering::new(&variables, rules, context),
            gates: None,
            unrefuted: None,
            best: Solution::best_single(&variables),
            stream: Stream::keyed(&variables.positive, Purpose::Annealing, 0),
            variables,
            rules,
            context,
        }
    }

    /// Refuses unless a search of this size fits the memory on every thread, beside the dictionary.
    pub fn check_room(&self, dictionary: &Dictionary) -> Result<()> {
        let (points, unit_words) = (self.variables.points(), self.variables.unit_words());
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
        found: &Solution,
        points: &Domain,
        separator: &Separator,
    ) -> Result<SignumNetwork> {
        let mut units = Vec::new();
        for (weight, unit) in &found.units {
            if let Separation::Unit(unit) =
                separator.separate(points, &self.variables.values(*unit))?
            {
                units.push(SignumUnit::new(
                    Rational(weight.clone().into()),
                    unit.v,
                    unit.b,
                ));
            }
        }
        let positive = |layer: &SignumNetwork| {
            layer.best_patterns(points, &found.signs(&self.variables).into_iter().collect())
        };
        let bias = Rational(found.bias.clone().into());
        let network = SignumNetwork::of_class(self.variables.readout, units, bias, positive)?;
        network.with_small_weights(points)
    }

    /// The units that proofs speak of.
    pub fn units(&self) -> Vec<Target> {
        let unit = |unit| Target::from_words(self.variables.values(unit), self.variables.points());
        (0..self.variables.units).map(unit).collect()
    }

    /// Looks, within about `work`, for a proof that no network of `n` units costs `cost` or less.
    /// `sink` gets it part by part.
    pub fn refute(
        &mut self,
        n: usize,
        cost: u32,
        work: f64,
        sink: &mut dyn FnMut(Proof) -> Result<()>,
    ) -> Result<Answer> {
        self.covering.refute(n, cost, work, sink)
    }
}

//! The search over the ways to split the hidden units between two layers.

use super::product::Product;
use super::second_layer::FirstLayer;
use crate::control::{Purpose, Stream};
use crate::distance::{Bracket, Solver};
use crate::domain::Target;
use crate::error::Result;
use crate::limits;
use crate::network::{Layer, Readout, SignumLayers, SignumNetwork, SignumUnit};
use itertools::Itertools;
use std::collections::BTreeMap;

/// One target in one hidden layer and in two.
pub struct Comparison {
    /// The errors of `network`, or its hidden units where those are sought.
    pub upper: usize,
    /// The best network found with two hidden layers.
    pub network: SignumLayers,
    /// The bracket of one layer with a bias.
    pub shallow: Bracket,
    /// That of a first layer with any output, where it may show that depth cannot help.
    pub any: Option<Bracket>,
}

/// Compares the two depths on one domain.
pub struct DepthSolver {
    shallow: Solver,
    any: Solver,
}

/// A shallow network, with its output repeated as a second layer of one unit.
fn deepened(network: &SignumNetwork) -> SignumLayers {
    let mut layered = network.layered();
    let repeated = Layer::of_units([(vec![1.into()], 0.into())]);
    layered.layers.push(repeated);
    layered
}

impl DepthSolver {
    /// `solver` must have been made for the most units that will be asked for.
    pub fn new(solver: &Solver) -> Self {
        Self {
            shallow: solver.with_readout(Readout::Bias),
            any: solver.with_readout(Readout::Any),
        }
    }

    fn distances(solver: &Solver, target: &Target, ns: Vec<usize>) -> Result<Brackets> {
        let ns = ns.into_iter().filter(|&n| n > 0).sorted().dedup();
        let ns = ns.collect_vec();
        let brackets = solver.distances(target, &ns)?;
        Ok(ns.into_iter().zip(brackets).collect())
    }

    /// For each of `ns`, which must ascend, the errors with that many hidden units in all. One unit
    /// cannot be split, so for n = 1 the network is the shallow one.
    pub fn errors(&self, target: &Target, ns: &[usize]) -> Result<Vec<Comparison>> {
        let around = ns.iter().flat_map(|&n| [n - 1, n]).collect();
        let shallow = Self::distances(&self.shallow, target, around)?;
        let widest = ns.iter().map(|n| n.saturating_sub(2)).collect();
        let mut any = Self::distances(&self.any, target, widest)?;
        let (mut all, mut faultless) = (Vec::<Comparison>::new(), None);
        for &n in ns {
            let (upper, network) = match shallow.get(&(n - 1)) {
                Some(fewer) => (fewer.upper, deepened(&fewer.network)),
                None => (shallow[&n].upper, shallow[&n].network.layered()),
            };
            let mut best = Comparison {
                upper,
                network,
                shallow: shallow[&n].clone(),
                any: any.get(&n.saturating_sub(2)).cloned(),
            };
            if let Some(before) = all.last().filter(|before| before.upper < best.upper) {
                (best.upper, best.network) = (before.upper, before.network.clone());
            }
            self.try_splits(target, n, &mut any, &mut best)?;
            if let Some(least) = self.may_be_faultless(target, &best) {
                if faultless.is_none() {
                    faultless = Some(self.fitted(target, least, ns[ns.len() - 1] + 1)?.1);
                }
                let network = faultless.iter().flatten().find(|net| net.units() <= n);
                self.offer(target, network.cloned(), &mut best)?;
            }
            all.push(best);
        }
        Ok(all)
    }

    fn offer(
        &self,
        target: &Target,
        new: Option<SignumLayers>,
        best: &mut Comparison,
    ) -> Result<()> {
        if let Some(network) = new {
            let errors = network.errors(&self.any.prepared.rows, target)?;
            if errors < best.upper {
                (best.upper, best.network) = (errors, network);
            }
        }
        Ok(())
    }

    /// Gives the second layer 2, 3, 4, 6, 9, … units, for as long as the best first layer of the
    /// rest could win with any output.
    fn try_splits(
        &self,
        target: &Target,
        n: usize,
        any: &mut Brackets,
        best: &mut Comparison,
    ) -> Result<()> {
        let prepared = &self.any.prepared;
        let seconds = std::iter::successors(Some(2), |second| Some(second + second / 2));
        for second in seconds.take_while(|second| second + 2 <= n) {
            if !any.contains_key(&(n - second)) {
                any.extend(Self::distances(&self.any, target, vec![n - second])?);
            }
            let first = &any[&(n - second)];
            if first.upper >= best.upper || prepared.context.stopped() {
                break;
            }
            let layer = FirstLayer::new(first.network.units.clone(), &prepared.rows, target)?;
            let network = match layer.peeled(second, &prepared.context) {
                None => layer.searched(second, prepared.effort, &prepared.context)?,
                peeled => peeled,
            };
            self.offer(target, network, best)?;
        }
        Ok(())
    }

    /// The errors that no function avoids, if a first layer comes near enough to them for
    /// [`Self::fitted`] to have a chance: within an eighth of the points.
    fn may_be_faultless(&self, target: &Target, best: &Comparison) -> Option<usize> {
        let (first, m) = (best.any.as_ref()?, self.any.prepared.points.m());
        let least = self.any.majority(target).ok()?.1;
        let is_near = first.upper < best.upper && first.upper <= least + m / 8;
        (is_near && m <= limits::POINTS_FOR_UNTIL).then_some(least)
    }

    /// The hidden units that each depth needs to miss at most `errors` rows.
    pub fn units(&self, target: &Target, errors: usize) -> Result<Comparison> {
        let shallow = self.shallow.least_units(target, errors)?;
        let (width, found) = self.fitted(target, errors, shallow.upper + 1)?;
        let network = found.unwrap_or_else(|| deepened(&shallow.network));
        let may_be_unbeaten = shallow.upper > 3 && width + 2 >= shallow.upper;
        let any = may_be_unbeaten.then(|| self.any.least_units(target, errors));
        Ok(Comparison {
            upper: network.units(),
            network,
            any: any.transpose()?,
            shallow,
        })
    }

    /// The width of the narrowest first layer found for `errors`, and the smallest network found, if
    /// it has fewer than `units` hidden units.
    fn fitted(
        &self,
        target: &Target,
        errors: usize,
        units: usize,
    ) -> Result<(usize, Option<SignumLayers>)> {
        let prepared = &self.any.prepared;
        let mut smallest = Smallest {
            solver: &self.any,
            target,
            errors,
            units,
            network: None,
        };
        if let Some(product) = Product::of(&prepared.points) {
            if product.units() < units {
                let (majority, _) = self.any.majority(target)?;
                smallest.offer(Some(product.network(|point| majority.is_positive(point))))?;
            }
            smallest.complete(product.first_layer())?;
        }
        let mut first = self.any.few_units(target, errors)?.network.units;
        let width = first.len();
        smallest.complete(first.clone())?;
        // Peeling takes about m/2k units after k, so the sum is least near k = √(m/2).
        let balanced = (prepared.points.m() / 2).isqrt();
        if width < balanced && 2 * balanced < smallest.units {
            first.extend(self.random_units(target, balanced - width));
            smallest.complete(first)?;
        }
        Ok((width, smallest.network))
    }

    fn random_units(&self, target: &Target, count: usize) -> Vec<SignumUnit> {
        let prepared = &self.any.prepared;
        let cloud = prepared.cloud(&(0..prepared.points.m()).collect_vec());
        let stream = &mut Stream::keyed(target.words(), Purpose::Annealing, 3);
        let unit = |_| prepared.unit_near(&cloud.random_form(stream), 0);
        (0..count).map(unit).collect()
    }
}

/// By the number of units.
type Brackets = BTreeMap<usize, Bracket>;

/// The smallest two-layer network so far that misses at most `errors` rows.
struct Smallest<'a> {
    solver: &'a Solver,
    target: &'a Target,
    errors: usize,
    /// A network must have fewer hidden units than this.
    units: usize,
    network: Option<SignumLayers>,
}

impl Smallest<'_> {
    /// Whether the checker accepts `network` as a smaller one.
    fn offer(&mut self, network: Option<SignumLayers>) -> Result<bool> {
        let Some(network) = network.filter(|network| network.units() < self.units) else {
            return Ok(false);
        };
        let is_good = network.errors(&self.solver.prepared.rows, self.target)? <= self.errors;
        if is_good {
            (self.units, self.network) = (network.units(), Some(network));
        }
        Ok(is_good)
    }

    /// Peels a second layer for `first`, and searches for ever narrower ones. One of a single unit
    /// would make the network shallow.
    fn complete(&mut self, first: Vec<SignumUnit>) -> Result<()> {
        let (prepared, width) = (&self.solver.prepared, first.len());
        let room = |smallest: &Self| smallest.units.saturating_sub(width + 1);
        if room(self) < 2 || prepared.context.stopped() {
            return Ok(());
        }
        let layer = FirstLayer::new(first, &prepared.rows, self.target)?;
        self.offer(layer.peeled(room(self), &prepared.context))?;
        while room(self) >= 2
            && self.offer(layer.searched(room(self), prepared.effort, &prepared.context)?)?
        {
        }
        Ok(())
    }
}

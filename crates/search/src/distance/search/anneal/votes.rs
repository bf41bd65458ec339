//! The moves of a network whose output is the sign of a sum, with or without a bias.

use super::chain::{Chain, Stake, count_choices, saved};
use crate::bits::{Block, Simd, Weight, words};
use crate::control::Stream;
use crate::distance::schedule::heaviest_weight;
use crate::distance::search::solution::Solution;
use crate::distance::search::variables::Variables;

use dashu_base::Abs;
use dashu_int::IBig;

/// A margin of 0. The weights and the bias add up to less than this.
const LEVEL: i32 = 1 << 15;

pub struct Votes<'a> {
    variables: &'a Variables,
    costs: &'a [u16],
    /// The points that cost anything.
    priced: Vec<u64>,
    units: Vec<(i32, usize)>,
    bias: i32,
    heaviest: i32,
    /// For each point, [`LEVEL`] plus the units' sum times the label, less 1 for the label −1,
    /// which a tie gets wrong.
    margins: Vec<Block>,
    cost: u32,
    offers: [Offer; 2],
}

/// An output weight and a bias, and the units that may come with them.
#[derive(Default)]
struct Offer {
    weight: i32,
    bias: i32,
    /// The points that the new unit decides.
    decided: Vec<Stake>,
    /// The cost if it is wrong on all of those.
    worst: u32,
    choices: Vec<u64>,
}

impl<'a> Votes<'a> {
    pub fn new(
        simd: impl Simd,
        variables: &'a Variables,
        costs: &'a [u16],
        n: usize,
        start: Option<&Solution>,
        stream: &mut Stream,
    ) -> Self {
        let heaviest = (heaviest_weight(n) as i32).min((LEVEL - 2) / (2 * n as i32));
        let (mut units, bias) = start.map_or((Vec::new(), 0), |start| rounded(start, heaviest));
        units.truncate(n);
        while units.len() < n {
            let weight = match start {
                Some(_) => 1,
                None => (heaviest / 3 + stream.below(2) as i32).max(1),
            };
            units.push((weight, stream.below(variables.units)));
        }
        let level = |&labels: &u64| {
            std::array::from_fn(|bit| (LEVEL - 1) as u16 + (labels >> bit & 1) as u16)
        };
        let mut votes = Self {
            variables,
            costs,
            priced: words::from_fn(costs.len(), |point| costs[point] > 0),
            units: units.clone(),
            bias: 0,
            heaviest,
            margins: variables.positive.iter().map(level).collect(),
            cost: 0,
            offers: Default::default(),
        };
        votes.bias = bias.clamp(-votes.widest_bias(), votes.widest_bias());
        for (weight, unit) in units {
            votes.add(simd, weight, unit);
        }
        votes.cost = votes.price(simd, 0, 0, votes.bias);
        votes
    }

    fn widest_bias(&self) -> i32 {
        i32::from(self.variables.readout.has_bias()) * self.heaviest * (self.units.len() as i32 - 1)
    }

    #[inline(always)]
    fn add(&mut self, simd: impl Simd, weight: i32, unit: usize) {
        let twice = Weight::new((2 * weight) as u16);
        for (margins, wrong) in self.margins.iter_mut().zip(self.variables.wrong(unit)) {
            let taken_back = simd.loads(std::iter::once((wrong, &twice)));
            for (margin, taken_back) in margins.iter_mut().zip(taken_back) {
                *margin = margin.wrapping_add(weight as u16).wrapping_sub(taken_back);
            }
        }
    }

    /// The points of one word that are right if `gain` is added to every margin.
    #[inline(always)]
    fn right_with(&self, simd: impl Simd, word: usize, gain: i32, bias: i32) -> u64 {
        let reaching = |gain: i32| (LEVEL - gain) as u16;
        let if_positive = simd.at_least(&self.margins[word], reaching(gain + bias));
        if bias == 0 {
            return if_positive;
        }
        let if_negative = simd.at_least(&self.margins[word], reaching(gain - bias));
        let positive = self.variables.positive[word];
        if_positive & positive | if_negative & !positive
    }

    /// Sets up an offer but for its choices. Returns the cost with a unit that is always right.
    #[inline(always)]
    fn price(&mut self, simd: impl Simd, offer: usize, weight: i32, bias: i32) -> u32 {
        let (mut best, mut at_stake) = (0, 0);
        self.offers[offer].decided.clear();
        for (word, &priced) in self.priced.iter().enumerate() {
            let winnable = self.right_with(simd, word, weight, bias);
            let safe = self.right_with(simd, word, -weight, bias);
            let costs = &self.costs[64 * word..];
            if self.variables.has_equal_costs {
                best += (priced & !winnable).count_ones();
            } else {
                words::for_each_one(&[priced & !winnable], |bit| best += u32::from(costs[bit]));
            }
            words::for_each_one(&[priced & winnable & !safe], |bit| {
                self.offers[offer]
                    .decided
                    .push(((64 * word + bit) as u32, Weight::new(costs[bit])));
                at_stake += u32::from(costs[bit]);
            });
        }
        let offer = &mut self.offers[offer];
        (offer.weight, offer.bias, offer.worst) = (weight, bias, best + at_stake);
        best
    }

    /// Finds the units that cost at most `most` with this weight and bias. Returns their number and
    /// the work done.
    #[inline(always)]
    fn offer(
        &mut self,
        simd: impl Simd,
        offer: usize,
        weight: i32,
        bias: i32,
        most: u32,
    ) -> (usize, usize) {
        let set_up = 100 * self.margins.len();
        if self.price(simd, offer, weight, bias) > most {
            return (0, set_up);
        }
        let Offer {
            decided,
            worst,
            choices,
            ..
        } = &mut self.offers[offer];
        let needed = worst.saturating_sub(most) as u16;
        choices.resize(self.variables.unit_words(), 0);
        for (word, choices) in choices.iter_mut().enumerate() {
            *choices = simd.at_least(&saved(simd, self.variables, word, decided), needed);
        }
        let scan = choices.len() * (4 * decided.len() + 30);
        (count_choices(choices, self.variables), set_up + scan)
    }
}

impl Chain for Votes<'_> {
    #[inline(always)]
    fn step(&mut self, simd: impl Simd, slack: u32, stream: &mut Stream) -> (u32, usize) {
        let slot = stream.below(self.units.len());
        let (old_weight, old_unit) = self.units[slot];
        self.add(simd, -old_weight, old_unit);

        let most = self.cost + slack;
        let (as_before, mut work) = self.offer(simd, 0, old_weight, self.bias, most);
        let mut count = as_before;
        if stream.below(2) == 0 {
            let weight = 1 + stream.below(self.heaviest as usize) as i32;
            // A bias that follows the weight keeps the sum on one side of the unit.
            let shifts = [weight - old_weight, old_weight - weight, 1, -1];
            let bias = self.bias + shifts[stream.below(4)];
            let bias = bias.clamp(-self.widest_bias(), self.widest_bias());
            let (reweighed, more_work) = self.offer(simd, 1, weight, bias, most);
            (count, work) = (count + reweighed, work + more_work);
        }
        // The present unit is among the choices, so there is one.
        let pick = stream.below(count);
        let (offer, pick) = match pick.checked_sub(as_before) {
            None => (&self.offers[0], pick),
            Some(pick) => (&self.offers[1], pick),
        };
        let unit = words::nth_one(&offer.choices, pick);
        let right = self.variables.right(unit / 64);
        let saves = |&(point, cost): &Stake| {
            u32::from(cost.get()) * (right[point as usize] >> (unit % 64) & 1) as u32
        };
        self.cost = offer.worst - offer.decided.iter().map(saves).sum::<u32>();
        self.bias = offer.bias;
        self.units[slot] = (offer.weight, unit);
        self.add(simd, offer.weight, unit);
        (self.cost, work + 200 + 100 * self.margins.len())
    }

    fn network(&self) -> (Vec<(i32, usize)>, i32) {
        (self.units.clone(), self.bias)
    }
}

/// The units and the bias of `found`, scaled so that no weight is above `heaviest`.
fn rounded(found: &Solution, heaviest: i32) -> (Vec<(i32, usize)>, i32) {
    let weights = found.units.iter().map(|(weight, _)| weight.clone().abs());
    let largest = weights.fold(IBig::from(heaviest), IBig::max);
    let scaled = |weight: &IBig| i32::try_from(weight * heaviest / &largest).unwrap_or(0);
    let units = found
        .units
        .iter()
        .map(|(weight, unit)| (scaled(weight).max(1), *unit));
    (units.collect(), scaled(&found.bias))
}

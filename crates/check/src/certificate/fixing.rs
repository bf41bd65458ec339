//! Reduced-cost fixing: the covering problem on only the units that weights on pairs leave.
//!
//! Let the pairs weigh T, and let no unit cover more than L. The n units of a network that costs at
//! most t cover T − t between them, so each covers at least T − t − (n − 1)·L. Mending a dominated
//! unit loses it no pair, so that holds of the needed units too.

use super::checker::LowerClaim;
use super::formula::CoverFormula;
use super::reject;
use super::tally::Places;
use super::units::{PointSet, Units};
use super::weights::{WeightedPair, Weights};
use crate::domain::Target;
use crate::error::Result;
use crate::network::Readout;
use dashu_base::BitTest;

impl Weights {
    /// The formula for `claim` alone. The weights must have passed [`Self::check`] for this target and class.
    #[doc(hidden)]
    pub fn formula(
        &self,
        (places, all): (&Places, &Units),
        (target, readout): (&Target, Readout),
        claim: LowerClaim,
        units: Vec<Target>,
    ) -> Result<CoverFormula> {
        let [group] = self.groups.as_slice() else {
            reject!("fixing needs weights in one group");
        };
        let tally = places.tally(target);
        let cost = claim.lower as i128 - 1 - i128::from(tally.forced_errors());
        let weight = |pair: &WeightedPair| i128::from(pair.weight);
        let least = group.pairs.iter().map(weight).sum::<i128>()
            - cost * i128::from(self.scale)
            - (claim.n as i128 - 1) * i128::from(group.load);
        let covers_enough = |unit: &PointSet| {
            let covers = |pair: &&WeightedPair| {
                let [p, q] = [pair.positive, pair.negative]
                    .map(|row| unit.bit(places.of_rows[row as usize]));
                p != q && (p || readout.covers_pairs_either_way())
            };
            group.pairs.iter().filter(covers).map(weight).sum::<i128>() >= least
        };
        CoverFormula::among(all, tally, readout, units, &covers_enough)
    }
}

//! A network in rounded numbers.

use crate::distance::best_bounds::BestBounds;
use crate::distance::instance::Instance;
use crate::distance::tuning::local::MOST_SIMPLIFIED;
use crate::error::Result;
use crate::network::SignumNetwork;
use dashu_base::Gcd;

/// One hidden unit.
#[derive(Clone, Debug)]
pub struct FloatUnit {
    /// The output weight, which is positive.
    pub weight: i32,
    /// A factor for each column of the conditioned rows.
    pub form: Vec<f32>,
}

#[derive(Clone, Debug, Default)]
pub struct FloatNetwork {
    pub units: Vec<FloatUnit>,
    /// The output bias, which is 0 in the plain class.
    pub bias: i32,
}

impl FloatNetwork {
    /// A bias that gives the same outputs, and under which no sum is 0.
    pub fn bias_without_ties(&self) -> i32 {
        // All sums differ by multiples of twice this.
        let weights = || self.units.iter().map(|unit| unit.weight);
        let step = weights()
            .map(i32::unsigned_abs)
            .reduce(Gcd::gcd)
            .unwrap_or(1) as i32;
        let can_tie = (self.bias + weights().sum::<i32>()) % (2 * step) == 0;
        self.bias + if can_tie { step } else { 0 }
    }
}

/// A network and its cost in rounded arithmetic. The checker says what it really costs.
#[derive(Clone, Debug)]
pub struct Priced {
    pub cost: u32,
    pub float_network: FloatNetwork,
}

impl Priced {
    /// Hands an exact network close to this one to the checker, if it seems to improve the bracket
    /// of `n_index`. In the class `any`, each pattern takes the label of most of its rows.
    pub fn offer_to(
        &self,
        instance: Instance,
        bounds: &mut BestBounds,
        n_index: usize,
    ) -> Result<()> {
        if self.cost >= bounds.costs(n_index).end {
            return Ok(());
        }
        let rows = &instance.prepared.rows;
        let exact = |unit: &FloatUnit| {
            instance
                .prepared
                .coordinates()
                .unit(rows, &unit.form, unit.weight as u32)
        };
        let units = self.float_network.units.iter().map(exact).collect();
        let best = |layer: &SignumNetwork| layer.best_patterns(rows, instance.target);
        let bias = i64::from(self.float_network.bias).into();
        let network = SignumNetwork::of_class(instance.readout, units, bias, best)?;
        offer_exact(&network, instance, bounds, n_index)
    }
}

/// Hands a network to the checker, in small coefficients if that is cheap.
pub fn offer_exact(
    network: &SignumNetwork,
    instance: Instance,
    bounds: &mut BestBounds,
    n_index: usize,
) -> Result<()> {
    let rows = &instance.prepared.rows;
    if network.units.len() * rows.m() * rows.d() > MOST_SIMPLIFIED {
        return bounds.try_network(n_index, network);
    }
    bounds.try_network(n_index, &network.simplified(rows)?)
}

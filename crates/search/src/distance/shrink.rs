//! Hands one target to the heuristics of `fewest`, and makes an exact network of what they find.

use super::instance::Instance;
use super::prepared::PreparedDomain;
use super::tuning::until::MOST_SIMPLIFIED;
use crate::bits::words;
use crate::error::Result;
use crate::exact::Rational;
use crate::fewest::{Cloud, Request, boost, part};
use crate::network::{Readout, SignumNetwork, SignumUnit};
use dashu_base::Abs;
use dashu_int::IBig;
use dashu_ratio::RBig;
use itertools::Itertools;

impl PreparedDomain {
    /// Some of the points, in floats.
    pub fn cloud(&self, points: &[usize]) -> Cloud {
        let chosen = |column: &Vec<f32>| points.iter().map(|&p| f64::from(column[p])).collect();
        Cloud {
            columns: self.coordinates().columns.iter().map(chosen).collect(),
        }
    }

    /// An exact unit close to a form on such a cloud.
    pub fn unit_near(&self, form: &[f64], weight: i64) -> SignumUnit {
        let form = form.iter().map(|&factor| factor as f32).collect_vec();
        let mut unit = self.coordinates().unit(&self.points, &form, 1);
        unit.w = weight.into();
        unit
    }
}

impl Instance<'_> {
    /// A network of at most `most_units` units that should miss at most `errors` rows.
    pub fn shrunk(&self, errors: usize, most_units: usize) -> Result<Option<SignumNetwork>> {
        let (prepared, problem) = (self.prepared, self.problem);
        let points = problem.weights.iter().positions(|&price| price > 0);
        let points = points.collect_vec();
        let counted = problem.subset(&points);
        let request = Request {
            cloud: &prepared.cloud(&points),
            labels: &counted.positive,
            prices: &counted.weights,
            goal: (errors - problem.offset) as u32,
            most_units,
            effort: prepared.effort,
            context: &prepared.context,
        };
        let (units, bias) = match self.readout {
            Readout::Plain => boost(request, false),
            Readout::Bias => boost(request, true),
            Readout::Any => (part(request).into_iter().map(|form| (0, form)).collect(), 0),
        };
        let exact = |(weight, form): &(i64, Vec<f64>)| prepared.unit_near(form, *weight);
        let of_class = |units| {
            let positive = |layer: &SignumNetwork| layer.best_patterns(&prepared.rows, self.target);
            SignumNetwork::of_class(self.readout, units, bias.into(), positive)
        };
        let network = of_class(units.iter().map(exact).collect())?;
        let units = self.mended(&network, request.goal)?;
        if !(1..=most_units).contains(&units.len()) {
            return Ok(None);
        }
        let size = units.len() * prepared.rows.m() * prepared.rows.d();
        let network = match units.len() > network.units.len() {
            true => of_class(units)?,
            false => network,
        };
        Ok(Some(match size <= MOST_SIMPLIFIED {
            true => network.simplified(&prepared.points)?,
            false => network,
        }))
    }

    /// The units of `network`, and two more for each wrong point that `goal` has no room for. They
    /// make a slab that holds the point alone, and outvote the rest there. So a network is of use
    /// even where the work ended early, or floats cannot tell two points apart.
    fn mended(&self, network: &SignumNetwork, goal: u32) -> Result<Vec<SignumUnit>> {
        let (problem, projection) = (self.problem, self.prepared.projection());
        let signs = network.signs(&self.prepared.points)?;
        let weights = network
            .units
            .iter()
            .map(|unit| &unit.w)
            .chain(network.bias());
        let outvoting = weights.fold(RBig::ONE, |sum, weight| sum + weight.0.clone().abs());
        let (mut units, mut room) = (network.units.clone(), goal);
        for (&point, value) in projection.order.iter().zip(&projection.values) {
            if let Some(rest) = room.checked_sub(problem.cost(point, signs.is_positive(point))) {
                room = rest;
                continue;
            }
            let label = if words::get(&problem.positive, point) {
                1
            } else {
                -1
            };
            // The projection's values are distinct integers.
            units.extend([1, -1].map(|side: i8| {
                let bias = RBig::from_parts(IBig::from(side) - 2 * value, 2u8.into());
                let weight = Rational(&outvoting * IBig::from(side * label));
                SignumUnit::new(weight, projection.direction.clone(), Rational(bias))
            }));
        }
        Ok(units)
    }
}

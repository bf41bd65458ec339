//! Networks that fit labels along a projection, with a unit for each change of label.

use super::prepared::PreparedDomain;
use crate::construction::step;
use crate::domain::Projection;
use crate::error::Result;
use crate::exact::Rational;
use crate::network::{Readout, SignPattern, SignumNetwork, SignumUnit};
use itertools::Itertools;

/// The fewest units of a class that give some labels along a line.
pub struct Staircase {
    /// The place just after each change, and the label there as ±1.
    pub steps: Vec<(usize, i8)>,
    /// The sign of a constant unit, where one is needed.
    pub constant: Option<i8>,
    /// The output's bias, which is 0 in the plain class.
    pub bias: i8,
    readout: Readout,
}

impl Staircase {
    pub fn new(labels: &[bool], readout: Readout) -> Self {
        let sign = |place: usize| if labels[place] { 1 } else { -1 };
        let changes = (1..labels.len()).filter(|&place| labels[place] != labels[place - 1]);
        let steps = changes.map(|place| (place, sign(place))).collect_vec();
        let middle = (sign(0) + sign(labels.len() - 1)) / 2;
        // Between two ends of +1 the steps add up to 0 or −2, and a tie is +1 with no constant.
        let needs_constant = steps.is_empty() || !readout.is_closed_under_negation() && middle < 0;
        Self {
            steps,
            constant: needs_constant.then_some(middle),
            bias: if needs_constant || !readout.is_closed_under_negation() {
                0
            } else {
                middle
            },
            readout,
        }
    }

    pub fn units(&self) -> usize {
        self.steps.len() + usize::from(self.constant.is_some())
    }

    /// The network, where the labels were in the order of `projection`.
    pub fn network(&self, projection: &Projection) -> Result<SignumNetwork> {
        let exact = |number: i8| Rational::from(i64::from(number));
        let steps = self
            .steps
            .iter()
            .map(|&(place, rise)| step(projection, place, exact(rise)));
        let constant = |sign| SignumUnit::constant(projection.direction.len(), exact(sign));
        let units = steps.chain(self.constant.map(constant)).collect();
        let positive = |_: &_| Ok(self.positive_patterns());
        SignumNetwork::of_class(self.readout, units, exact(self.bias), positive)
    }

    /// [`Self::network`] along the prepared domain's projection, in small integers unless it is too large to read.
    pub(super) fn readable_network(&self, prepared: &PreparedDomain) -> Result<SignumNetwork> {
        const READABLE_UNITS: usize = 32;
        let projection = prepared.projection();
        let network = self.network(projection)?;
        if self.units() > READABLE_UNITS {
            return Ok(network);
        }
        if !prepared.is_on_a_line() {
            return network.simplified(&prepared.points);
        }
        // On a line, the two points beside a cut hold it in place.
        let beside = self.steps.iter().flat_map(|&(place, _)| [place - 1, place]);
        let places = [0].into_iter().chain(beside).dedup();
        let points = places.map(|place| projection.order[place]).collect_vec();
        network.simplified(&prepared.points.subset(&points))
    }

    /// After k changes, the first k units are +1.
    fn positive_patterns(&self) -> Vec<SignPattern> {
        let Some(&(_, first_rise)) = self.steps.first() else {
            return Vec::from_iter((self.constant == Some(1)).then(|| vec![true]));
        };
        let pattern = |passed| (0..self.steps.len()).map(|unit| unit < passed).collect();
        let positive_runs = (usize::from(first_rise > 0)..=self.steps.len()).step_by(2);
        positive_runs.map(pattern).collect()
    }
}

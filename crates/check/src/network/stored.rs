//! A signum network in JSON. Its fields tell its class: `bias`, or `positive` in place of each `w`.

use super::signum::{SignPattern, SignumNetwork, SignumUnit};
use crate::error::{Result, quoted, refuse};
use crate::exact::Rational;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a network with `units`")]
struct StoredNetwork {
    units: Vec<StoredUnit>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bias: Option<Rational>,
    #[serde(skip_serializing_if = "Option::is_none")]
    positive: Option<Vec<String>>,
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a unit with `v` and `b`")]
struct StoredUnit {
    #[serde(skip_serializing_if = "Option::is_none")]
    w: Option<Rational>,
    v: Vec<Rational>,
    b: Rational,
}

fn spelled(pattern: &SignPattern) -> String {
    let digit = |&side| if side { '1' } else { '0' };
    pattern.iter().map(digit).collect()
}

fn parsed(text: &str) -> Result<SignPattern> {
    if text.contains(|digit| digit != '0' && digit != '1') {
        refuse!(
            "{} is no pattern; write 1 for a unit that is +1 and 0 for one that is −1",
            quoted(text)
        );
    }
    Ok(text.chars().map(|digit| digit == '1').collect())
}

impl StoredNetwork {
    fn of(network: &SignumNetwork) -> Self {
        let weighted = network.readout().is_weighted_sum();
        let unit = |unit: &SignumUnit| StoredUnit {
            w: weighted.then(|| unit.w.clone()),
            v: unit.v.clone(),
            b: unit.b.clone(),
        };
        Self {
            units: network.units.iter().map(unit).collect(),
            bias: network.bias().cloned(),
            positive: network
                .positive()
                .map(|positive| positive.iter().map(spelled).collect()),
        }
    }

    fn network(self) -> Result<SignumNetwork> {
        let weights = self.units.iter().filter(|unit| unit.w.is_some()).count();
        let unit = |unit: StoredUnit| SignumUnit::new(unit.w.unwrap_or_default(), unit.v, unit.b);
        let units: Vec<_> = self.units.into_iter().map(unit).collect();
        match (self.bias, self.positive) {
            (_, None) if weights < units.len() => {
                refuse!("a unit has no \"w\"; give each one, or list the \"positive\" patterns")
            }
            (None, None) => Ok(SignumNetwork::new(units)),
            (Some(bias), None) => Ok(SignumNetwork::with_bias(units, bias)),
            (None, Some(positive)) if weights == 0 => {
                let patterns = positive.iter().map(|text| parsed(text));
                let network =
                    SignumNetwork::with_patterns(units, patterns.collect::<Result<Vec<_>>>()?);
                network.check_patterns()?;
                Ok(network)
            }
            (_, Some(_)) => refuse!(
                "the network has \"positive\" patterns and also \"w\" or \"bias\"; keep only one of the two"
            ),
        }
    }
}

impl Serialize for SignumNetwork {
    fn serialize<S: Serializer>(&self, out: S) -> std::result::Result<S::Ok, S::Error> {
        StoredNetwork::of(self).serialize(out)
    }
}

impl<'de> Deserialize<'de> for SignumNetwork {
    fn deserialize<D: Deserializer<'de>>(input: D) -> std::result::Result<Self, D::Error> {
        let stored = StoredNetwork::deserialize(input)?;
        stored.network().map_err(serde::de::Error::custom)
    }
}

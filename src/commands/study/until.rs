//! The question "how few units make at most so many errors?", and what its answer shares with the
//! distances at given n.

use crate::distance::Bracket;
use crate::domain::{Domain, Target};
use crate::error::{Error, Result, quoted, refuse};
use std::str::FromStr;

/// The errors that a network may make, where the least number of units is sought.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Until {
    /// This many.
    Errors(usize),
    /// This percentage of the points, rounded down.
    Percent(f64),
}

impl Until {
    pub(crate) fn percent(self) -> Option<f64> {
        match self {
            Self::Errors(_) => None,
            Self::Percent(share) => Some(share),
        }
    }

    pub(crate) fn errors(self, m: usize) -> Result<usize> {
        match self {
            Self::Errors(errors) => Ok(errors),
            // The margin keeps 29% of 100 from rounding down to 28.
            Self::Percent(share @ 0.0..=100.0) => Ok((share * m as f64 / 100.0 + 1e-7) as usize),
            Self::Percent(share) => refuse!("{share}% is no share; give `until` from 0% to 100%"),
        }
    }
}

impl From<usize> for Until {
    fn from(errors: usize) -> Self {
        Self::Errors(errors)
    }
}

impl FromStr for Until {
    type Err = Error;

    /// A count such as `3`, or a share such as `10%`.
    fn from_str(text: &str) -> Result<Self> {
        let parsed = match text.strip_suffix('%') {
            Some(share) => share.trim().parse().map(Self::Percent).ok(),
            None => text.parse().map(Self::Errors).ok(),
        };
        match parsed {
            Some(until) => Ok(until),
            None => refuse!(
                "{} is no number of errors; give a count as `until=0`, or a share of the points as `until=10%`",
                quoted(text)
            ),
        }
    }
}

fn take_lower(bracket: &mut Bracket, lower: usize, proof: &Bracket) {
    if lower > bracket.lower {
        bracket.lower = lower;
        bracket.reason = proof.reason;
        bracket.weights.clone_from(&proof.weights);
    }
}

/// Narrows a target's `distances` at `ns`, and its `least` n that makes at most `errors`, each by
/// what the other has shown. Both say whether D_n ≤ `errors`.
pub fn share_ends(
    ns: &[usize],
    distances: &mut [Bracket],
    errors: usize,
    least: &mut Bracket,
    domain: &Domain,
    target: &Target,
) -> Result<()> {
    for (&n, distance) in ns.iter().zip(&*distances) {
        if distance.lower > errors {
            take_lower(least, n + 1, distance);
        }
        let units = distance.network.units.len().max(1);
        if distance.upper <= errors && units < least.upper {
            least.upper = units;
            least.network.clone_from(&distance.network);
        }
    }
    let made = least.network.errors(domain, target)?;
    for (&n, distance) in ns.iter().zip(distances) {
        if n < least.lower {
            take_lower(distance, errors + 1, least);
        }
        if n >= least.upper && made < distance.upper {
            distance.upper = made;
            distance.network.clone_from(&least.network);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_is_rounded_down_and_no_further() {
        let errors = |text: &str, m| text.parse::<Until>().and_then(|until| until.errors(m)).ok();
        assert_eq!(errors("10%", 64), Some(6));
        assert_eq!(errors("29%", 100), Some(29));
        assert_eq!(errors("2.5 %", 80), Some(2));
        assert_eq!(errors("7", 3), Some(7));
        for bad in ["101%", "-1%", "NaN%", "0.1", "%", "-1"] {
            assert_eq!(errors(bad, 10), None, "{bad}");
        }
    }

    /// Parity on the 3-cube lies 2, 1 and 0 from one, two and three units.
    #[test]
    fn either_part_alone_settles_what_both_ask() {
        use crate::{Effort, Shape, Solver};
        let cube = Domain::generate(Shape::Cube, 3, 8, 0).unwrap();
        let (parity, ns) = ("01101001".parse().unwrap(), [1, 2, 3]);
        let solver = Solver::new(&cube, 3, Effort::EXACT).unwrap();
        let distances = solver.distances(&parity, &ns).unwrap();
        let least = solver.least_units(&parity, 0).unwrap();
        let ends = |bracket: &Bracket| (bracket.lower, bracket.upper);

        let mut open = least.clone();
        (open.lower, open.upper) = (1, 8);
        share_ends(&ns, &mut distances.clone(), 0, &mut open, &cube, &parity).unwrap();
        assert_eq!(
            (ends(&open), &open.network),
            ((3, 3), &distances[2].network)
        );

        let mut unknown = distances[0].clone();
        unknown.lower = 0;
        let mut open = ns.map(|_| unknown.clone());
        share_ends(&ns, &mut open, 0, &mut least.clone(), &cube, &parity).unwrap();
        assert_eq!(open.each_ref().map(ends), [(1, 2), (1, 2), (0, 0)]);
        assert_eq!(open[2].network, least.network);
    }
}

//! Statistics of a list of brackets. Each is a bracket too.

use crate::record::{Measured, Sample, Summary, TailPoint};
use crate::theory::{Case, Claim, Floors, confidence_limits};
use itertools::Itertools;

impl Measured {
    pub(super) fn new(samples: Vec<Sample>, confidence: f64) -> Self {
        let count = samples.len();
        let mean = |end: fn(&Sample) -> usize| {
            samples.iter().map(|sample| end(sample) as f64).sum::<f64>() / count as f64
        };
        // The margin keeps 0.95 × 200 from rounding up to 191.
        let reaching = ((confidence * count as f64 - 1e-7).ceil() as usize).max(1);
        let quantile = |end: fn(&Sample) -> usize| {
            samples
                .iter()
                .map(end)
                .sorted_unstable()
                .nth_back(reaching - 1)
        };
        let ends = quantile(|sample| sample.lower).zip(quantile(|sample| sample.upper));
        let summary = ends.map(|(quantile_lower, quantile_upper)| Summary {
            samples: count,
            proved: samples
                .iter()
                .filter(|sample| sample.lower == sample.upper)
                .count(),
            mean_lower: mean(|sample| sample.lower),
            mean_upper: mean(|sample| sample.upper),
            quantile_lower,
            quantile_upper,
        });
        Self { summary, samples }
    }
}

/// The chance that a random labelling is at most as hard as `sample`, by the usual rank test.
pub fn p_value(sample: &Sample, controls: &[Sample]) -> (f64, f64) {
    let share = |easier: usize| (easier + 1) as f64 / (controls.len() + 1) as f64;
    (
        share(
            controls
                .iter()
                .filter(|control| control.upper <= sample.lower)
                .count(),
        ),
        share(
            controls
                .iter()
                .filter(|control| control.lower <= sample.upper)
                .count(),
        ),
    )
}

/// At most `most` + 1 evenly spread values of `first..=last`, both ends among them.
fn spread(first: usize, last: usize, most: usize) -> impl Iterator<Item = usize> {
    (0..=most)
        .map(move |step| first + (last - first) * step / most)
        .dedup()
}

/// Pr(D ≥ t), from below the lowest floor to above the highest upper end.
pub fn tail(
    case: Case,
    ln_k: f64,
    floors: Floors,
    ends: &[(usize, usize)],
    histogram: Option<&[f64]>,
) -> Vec<TailPoint> {
    let (Some(least), Some(most)) = (
        ends.iter().map(|ends| ends.0).min(),
        ends.iter().map(|ends| ends.1).max(),
    ) else {
        return Vec::new();
    };
    let last = (most + 1).max(histogram.map_or(0, <[f64]>::len));
    let floors =
        [floors.theorem_3_3, floors.corollary_6_2, floors.counting].map(|floor| floor as usize);
    let lowest = floors
        .into_iter()
        .filter(|&floor| floor > 0)
        .chain([least])
        .min()
        .unwrap_or(least);
    let first = if last <= 12 {
        0
    } else {
        lowest.saturating_sub(2 + (last - lowest) / 10)
    };
    let near_floors = floors
        .into_iter()
        .filter(|&floor| floor > 0)
        .flat_map(|floor| [floor, floor + 1]);
    let point = |t: usize| {
        let sure = ends.iter().filter(|(lower, _)| *lower >= t).count();
        let possible = ends.iter().filter(|(_, upper)| *upper >= t).count();
        let promised = |claim: Claim| {
            0.0 - libm::expm1(claim.ln_failure_at(case, Some(ln_k), t as u64).min(0.0))
        };
        TailPoint {
            t,
            measured: (
                sure as f64 / ends.len() as f64,
                possible as f64 / ends.len() as f64,
            ),
            limits: confidence_limits(sure, possible, ends.len()),
            exact: histogram.map(|counts| {
                1.0 - counts.iter().take(t).sum::<f64>() / counts.iter().sum::<f64>()
            }),
            theorem_3_3: promised(Claim::THEOREM_3_3),
            corollary_6_2: if case.m > 1 {
                promised(Claim::COROLLARY_6_2)
            } else {
                0.0
            },
            counting: promised(Claim::COUNTING),
        }
    };
    spread(first, last, 64)
        .chain(spread(least, last, 48))
        .chain(near_floors)
        .sorted()
        .dedup()
        .map(point)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::network::SignumNetwork;

    fn sample(lower: usize, upper: usize) -> Sample {
        let network = SignumNetwork::default();
        Sample {
            index: 0,
            name: None,
            target: None,
            lower,
            upper,
            network,
            wrong_rows: None,
            p_value: None,
        }
    }

    #[test]
    fn the_quantile_is_the_largest_t_that_95_percent_reach() {
        let summary = Measured::new(
            (0..200).map(|end| sample(end, end + end % 2)).collect(),
            0.95,
        )
        .summary
        .unwrap();
        assert_eq!(
            (
                summary.quantile_lower,
                summary.quantile_upper,
                summary.proved
            ),
            (10, 10, 100)
        );
        assert_eq!((summary.mean_lower, summary.mean_upper), (99.5, 100.0));
        assert_eq!(
            Measured::new(vec![sample(3, 5)], 0.95)
                .summary
                .unwrap()
                .quantile_upper,
            5
        );
        assert_eq!(Measured::new(Vec::new(), 0.95).summary, None);
    }

    #[test]
    fn open_brackets_widen_the_p_value() {
        assert_eq!(
            p_value(&sample(4, 4), &[sample(4, 4), sample(3, 6), sample(5, 5)]),
            (0.5, 0.75)
        );
    }
}

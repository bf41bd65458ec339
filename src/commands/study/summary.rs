//! Statistics of a list of brackets. Each is a bracket too.

use super::sample::Sample;
use crate::render::{outwards, whole_percent};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use statrs::distribution::{Binomial, DiscreteCDF};

/// Samples with their statistics.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Measured {
    /// Absent if a stop left no sample.
    pub summary: Option<Summary>,
    /// One for each target, by index.
    pub samples: Vec<Sample>,
}

/// The statistics of a list of samples.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Summary {
    /// The number of samples.
    pub samples: usize,
    /// The number of those whose ends meet.
    pub proved: usize,
    /// The mean of the lower ends.
    pub mean_lower: f64,
    /// The mean of the upper ends.
    pub mean_upper: f64,
    /// The largest t that a share `confidence` of the lower ends reach.
    pub quantile_lower: usize,
    /// The same for the upper ends.
    pub quantile_upper: usize,
    /// The standard error of `mean_lower`. Absent for a single sample.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub standard_error_lower: Option<f64>,
    /// That of `mean_upper`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub standard_error_upper: Option<f64>,
    /// With 97.5% confidence, the quantile of all targets is at least this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub quantile_least: Option<usize>,
    /// With 97.5% confidence, it is at most this. Absent if the samples are too few to say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub quantile_most: Option<usize>,
}

impl Measured {
    pub(crate) fn new(samples: Vec<Sample>, confidence: f64) -> Self {
        Self {
            summary: Summary::of(&samples, confidence),
            samples,
        }
    }
}

fn mean(ends: &[usize]) -> f64 {
    ends.iter().map(|&end| end as f64).sum::<f64>() / ends.len() as f64
}

fn standard_error(ends: &[usize]) -> Option<f64> {
    let (count, mean) = (ends.len() as f64, mean(ends));
    let squares = ends
        .iter()
        .map(|&end| (end as f64 - mean) * (end as f64 - mean));
    (ends.len() > 1).then(|| (squares.sum::<f64>() / (count - 1.0) / count).sqrt())
}

/// The number of successes is below the first, or above the second, with a chance of at most 2.5%
/// each. Order statistics at those ranks bracket a quantile, whatever the distribution.
fn likely_counts(trials: usize, chance: f64) -> (usize, usize) {
    let law = Binomial::new(chance, trials as u64).expect("a confidence is between 0 and 1");
    let counts = (0..trials).collect_vec();
    let first_above = |level: f64| counts.partition_point(|&count| law.cdf(count as u64) <= level);
    (first_above(0.025), first_above(0.975))
}

impl Summary {
    fn of(samples: &[Sample], confidence: f64) -> Option<Self> {
        let count = samples.len();
        let lowers = samples
            .iter()
            .map(|sample| sample.lower)
            .sorted_unstable()
            .collect_vec();
        let uppers = samples
            .iter()
            .map(|sample| sample.upper)
            .sorted_unstable()
            .collect_vec();
        // The margin keeps 0.95 × 200 from rounding up to 191.
        let reaching = ((confidence * count as f64 - 1e-7).ceil() as usize).max(1);
        let place = count.checked_sub(reaching)?;
        let (first, last) = likely_counts(count, 1.0 - confidence);
        let proved = samples.iter().filter(|sample| sample.lower == sample.upper);
        Some(Self {
            samples: count,
            proved: proved.count(),
            mean_lower: mean(&lowers),
            mean_upper: mean(&uppers),
            quantile_lower: lowers[place],
            quantile_upper: uppers[place],
            standard_error_lower: standard_error(&lowers),
            standard_error_upper: standard_error(&uppers),
            quantile_least: Some(first.checked_sub(1).map_or(0, |place| lowers[place])),
            quantile_most: uppers.get(last).copied(),
        })
    }

    pub(crate) fn is_proved(&self) -> bool {
        self.proved == self.samples
    }

    /// An open bracket is rounded outwards, so that it still holds.
    pub(crate) fn mean_text(&self) -> String {
        let digits = if self.mean_upper < 1e4 { 2 } else { 0 };
        if self.is_proved() {
            return format!("{:.digits$}", self.mean_upper);
        }
        outwards(self.mean_lower, self.mean_upper, digits)
    }

    /// Whether the lower ends are too far below the upper ones to be worth a picture.
    pub(crate) fn is_wide(&self) -> bool {
        self.mean_upper - self.mean_lower > (0.1 * self.mean_upper).max(2.0)
    }

    /// The larger standard error of the two means.
    pub(crate) fn error_text(&self) -> String {
        let errors = self.standard_error_lower.zip(self.standard_error_upper);
        errors.map_or("-".into(), |(a, b)| format!("{:.2}", a.max(b)))
    }

    /// The 95% interval of the quantile.
    pub(crate) fn interval_text(&self) -> String {
        match self.quantile_least.zip(self.quantile_most) {
            Some((least, most)) => format!("[{least}, {most}]"),
            None => "-".into(),
        }
    }

    /// The two means at `x` in a figure, divided by `unit`.
    pub(crate) fn mean_bar(&self, x: f64, unit: f64) -> (f64, f64, f64) {
        (x, self.mean_lower / unit, self.mean_upper / unit)
    }

    /// Two standard errors around the upper mean, which a figure's line follows.
    pub(crate) fn error_bar(&self, x: f64, unit: f64) -> (f64, f64, f64) {
        let (mean, error) = (
            self.mean_upper,
            2.0 * self.standard_error_upper.unwrap_or(0.0),
        );
        (x, (mean - error).max(0.0) / unit, (mean + error) / unit)
    }

    pub(crate) fn proved_text(&self) -> String {
        whole_percent(self.proved, self.samples)
    }
}

/// The chance that a random labelling is at most as hard as `sample`, by the usual rank test.
pub fn p_value(sample: &Sample, controls: &[Sample]) -> (f64, f64) {
    let share = |easier: usize| (easier + 1) as f64 / (controls.len() + 1) as f64;
    let surely = controls
        .iter()
        .filter(|control| control.upper <= sample.lower);
    let possibly = controls
        .iter()
        .filter(|control| control.lower <= sample.upper);
    (share(surely.count()), share(possibly.count()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::network::SignumNetwork;
    use serde_json::json;

    fn sample(lower: usize, upper: usize) -> Sample {
        let bracket = json!({"lower": lower, "upper": upper, "network": SignumNetwork::default()});
        Sample::new(0, None, serde_json::from_value(bracket).unwrap())
    }

    #[test]
    fn the_quantile_is_the_largest_t_that_95_percent_reach() {
        let samples = (0..200).map(|end| sample(end, end + end % 2)).collect_vec();
        let summary = Summary::of(&samples, 0.95).unwrap();
        assert_eq!((summary.quantile_lower, summary.quantile_upper), (10, 10));
        assert_eq!((summary.mean_lower, summary.mean_upper), (99.5, 100.0));
        assert_eq!(summary.proved, 100);
        assert_eq!(
            Summary::of(&[sample(3, 5)], 0.95).unwrap().quantile_upper,
            5
        );
        assert_eq!(Summary::of(&[], 0.95), None);
    }

    /// Of 200 trials at 5%, 3 or fewer succeed with chance 0.009 and 4 or fewer with 0.026; 15 or
    /// fewer with 0.956 and 16 or fewer with 0.976.
    #[test]
    fn the_interval_stands_at_the_binomial_ranks() {
        let samples = (1..=200)
            .map(|rank| sample(rank, rank + 1000))
            .collect_vec();
        let summary = Summary::of(&samples, 0.95).unwrap();
        assert_eq!(summary.interval_text(), "[4, 1017]");
        assert_eq!(summary.error_text(), "4.09");
        let few = Summary::of(&samples[..3], 0.95).unwrap();
        assert_eq!(few.interval_text(), "[0, 1002]");
        assert_eq!(Summary::of(&samples[..1], 0.95).unwrap().error_text(), "-");
    }

    #[test]
    fn rounding_never_overstates() {
        let summary = Summary {
            samples: 300,
            proved: 299,
            mean_lower: 5.116,
            mean_upper: 5.121,
            ..Summary::of(&[sample(0, 0)], 0.95).unwrap()
        };
        assert_eq!(
            [summary.mean_text(), summary.proved_text()],
            ["5.11..5.13", "99%"]
        );
    }

    #[test]
    fn open_brackets_widen_the_p_value() {
        assert_eq!(
            p_value(&sample(4, 4), &[sample(4, 4), sample(3, 6), sample(5, 5)]),
            (0.5, 0.75)
        );
    }
}

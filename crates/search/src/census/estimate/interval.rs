//! An estimate as it is reported.

/// log₂ of an estimated size, with a 95% interval. It proves nothing.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The estimate.
    pub log2: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

impl Estimate {
    /// Rounded outwards to four places, and within the 2^m functions on `points` points.
    pub(super) fn new([low, log2, high]: [f64; 3], points: usize) -> Self {
        let rounded = |bits: f64, round: fn(f64) -> f64| round(bits.min(points as f64) * 1e4) / 1e4;
        Self {
            log2: rounded(log2, f64::round),
            low: rounded(low, f64::floor),
            high: rounded(high, f64::ceil),
        }
    }
}

//! Where an axis begins and ends, and its ticks.

use super::figure::Spacing;
use itertools::Itertools;
use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};
use std::ops::Range;

/// An axis fitted to its data.
#[derive(Clone)]
pub struct AxisScale {
    spacing: Spacing,
    /// After the logarithm, if there is one.
    span: Range<f64>,
    ticks: Vec<f64>,
    step: f64,
}

fn position(spacing: Spacing, value: f64) -> f64 {
    match spacing {
        Spacing::Log10 => libm::log10(value),
        Spacing::Log2 => libm::log2(value),
        _ => value,
    }
}

fn value(spacing: Spacing, position: f64) -> f64 {
    match spacing {
        Spacing::Log10 => libm::exp10(position),
        Spacing::Log2 => libm::exp2(position),
        _ => position,
    }
}

fn superscript(exponent: i64) -> String {
    let raised = |digit: char| {
        digit
            .to_digit(10)
            .and_then(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit as usize))
            .unwrap_or('⁻')
    };
    exponent.to_string().chars().map(raised).collect()
}

impl AxisScale {
    pub fn new(spacing: Spacing, values: impl Iterator<Item = f64>) -> Self {
        let positions = values
            .map(|value| position(spacing, value))
            .chain((spacing == Spacing::FromZero).then_some(0.0));
        let (mut low, mut high) = positions.minmax().into_option().unwrap_or((0.0, 1.0));
        if high - low <= 1e-9 * high.abs().max(1e-100) {
            let room = (high.abs() * 0.1).max(1.0);
            (low, high) = (
                if spacing == Spacing::FromZero {
                    low
                } else {
                    low - room
                },
                high + room,
            );
        }
        if matches!(spacing, Spacing::Log10 | Spacing::Log2) && high - low < 2.0 {
            (low, high) = (low.floor(), high.ceil());
        }
        let span = low - 0.04 * (high - low)..high + 0.04 * (high - low);
        let least = (high - low) / 8.0;
        let power = libm::exp10(libm::log10(least).floor());
        let step = [1.0, 2.0, 5.0]
            .into_iter()
            .map(|factor| factor * power)
            .find(|&step| step >= least)
            .unwrap_or(10.0 * power);
        let step = if matches!(spacing, Spacing::Linear | Spacing::FromZero) {
            step
        } else {
            step.max(1.0)
        };
        let ticks = (0..=16).map(|tick| ((span.start / step).ceil() + f64::from(tick)) * step);
        Self {
            spacing,
            step,
            ticks: ticks
                .filter(|tick| span.contains(tick))
                .map(|tick| value(spacing, tick) + 0.0)
                .collect(),
            span,
        }
    }
}

impl AxisScale {
    /// The most characters in a tick's label.
    pub fn longest_label(&self) -> usize {
        let lengths = self
            .ticks
            .iter()
            .map(|tick| self.format_ext(tick).chars().count());
        lengths.max().unwrap_or(1)
    }
}

impl Ranged for AxisScale {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (first, last): (i32, i32)) -> i32 {
        let share =
            (position(self.spacing, *value) - self.span.start) / (self.span.end - self.span.start);
        first + (share.clamp(0.0, 1.0) * f64::from(last - first)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, _: Hint) -> Vec<f64> {
        self.ticks.clone()
    }

    fn range(&self) -> Range<f64> {
        value(self.spacing, self.span.start)..value(self.spacing, self.span.end)
    }
}

impl ValueFormatter<f64> for AxisScale {
    fn format_ext(&self, tick: &f64) -> String {
        let exponent = position(self.spacing, *tick).round() as i64;
        match self.spacing {
            Spacing::Log10 => format!("10{}", superscript(exponent)),
            Spacing::Log2 if self.span.end < 17.0 && self.span.start > -1.0 => format!("{tick:.0}"),
            Spacing::Log2 => format!("2{}", superscript(exponent)),
            _ if *tick == 0.0 => "0".into(),
            _ if self.step >= 1e7 || self.step < 1e-4 => {
                let digits = libm::log10(tick.abs() * 1.000_001).floor()
                    - libm::log10(self.step * 1.000_001).floor();
                format!("{tick:.*e}", digits.clamp(0.0, 9.0) as usize)
            }
            _ => format!(
                "{tick:.*}",
                (-libm::log10(self.step * 1.000_001).floor()).max(0.0) as usize
            ),
        }
        .replace('-', "−")
    }
}

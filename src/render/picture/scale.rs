//! Where an axis begins and ends, and its ticks.

use crate::render::figure::Spacing;
use itertools::Itertools;
use std::ops::Range;

/// An axis fitted to its data.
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

    /// Adds this much at each end, and no tick.
    pub fn widen(&mut self, room: f64) {
        self.span = self.span.start - room..self.span.end + room;
    }

    pub fn length(&self) -> f32 {
        (self.span.end - self.span.start) as f32
    }

    /// How far along the axis a value lies, from 0 to 1.
    pub fn share(&self, value: f64) -> f32 {
        let Range { start, end } = self.span;
        ((position(self.spacing, value) - start) / (end - start)).clamp(0.0, 1.0) as f32
    }

    /// Each tick's value and label.
    pub fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        self.ticks.iter().map(|tick| (*tick, self.label(tick)))
    }

    fn label(&self, tick: &f64) -> String {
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

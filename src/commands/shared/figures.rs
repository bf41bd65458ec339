//! The axes, styles and curves that the figures of several commands share.

use crate::render::{BLUE, Figure, GREEN, GREY, Line, Marker, PURPLE, Spacing, Style, VERMILION};
use crate::theory::{Bound, Promises, SizeBounds};

pub const UNITS: (&str, Spacing) = ("units n", Spacing::Whole);
pub const POINTS: (&str, Spacing) = ("points m", Spacing::Log2);
pub const BITS: (&str, Spacing) = ("log₂ card Sₙ", Spacing::FromZero);
pub const BRACKETS: &str = "A bar runs from the proven lower end up to what a network achieves.";

pub const THEOREM: Style = Style(BLUE, Line::Long, Marker::Square);
pub const COROLLARY: Style = Style(VERMILION, Line::Dotted, Marker::Triangle);
pub const COUNTING: Style = Style(GREEN, Line::Short, Marker::Diamond);

const MAXIMUM: &str =
    "The bounds are on the largest size over all domains. No set has more than 2ᵐ members.";

impl Figure {
    /// Adds what each bound promises. Each item is an x, the promises there, and what to divide
    /// them by.
    pub(crate) fn floors(mut self, floors: &[(f64, Promises, f64)]) -> Self {
        let Some(level) = floors.first().map(|(_, promises, _)| promises.level) else {
            return self;
        };
        for bound in Bound::all(level) {
            let style = match bound {
                Bound::Counting => COUNTING,
                Bound::Theorem => THEOREM,
                Bound::TheoremWithPapersK | Bound::PrintedTheorem => {
                    Style(PURPLE, Line::Long, Marker::Ring)
                }
                Bound::Corollary | Bound::PrintedCorollary => COROLLARY,
            };
            let point =
                |(x, promises, unit): &(f64, Promises, f64)| Some((*x, promises.of(bound)? / unit));
            self = self.curve(bound.names(level).0, style, floors.iter().filter_map(point));
        }
        self
    }
}

fn plain(Style(colour, line, _): Style) -> Style {
    Style(colour, line, Marker::None)
}

/// Adds the bounds on card S_n. Each item is an x, the bounds there, and m.
pub fn with_size_bounds(figure: Figure, bounds: &[(f64, SizeBounds, usize)]) -> Figure {
    let of = |pick: fn(&SizeBounds) -> Option<f64>| {
        bounds
            .iter()
            .filter_map(move |(x, bounds, _)| Some((*x, pick(bounds)?)))
    };
    // Far above the bounds, m would flatten everything else.
    let top = of(|bounds| bounds.corollary_5_3.or(Some(bounds.counting)))
        .map(|(_, bits)| 1.5 * bits)
        .fold(0.0, f64::max);
    let all = bounds
        .iter()
        .map(|(x, _, m)| (*x, *m as f64))
        .filter(|(_, m)| *m <= top);
    let style = |style| {
        if bounds.len() > 1 {
            plain(style)
        } else {
            style
        }
    };
    figure
        .curve(
            "Corollary 5.3",
            style(COROLLARY),
            of(|bounds| bounds.corollary_5_3),
        )
        .curve(
            "Theorem 5.1",
            style(THEOREM),
            of(|bounds| bounds.theorem_5_1),
        )
        .curve(
            "counting bound R",
            style(COUNTING),
            of(|bounds| Some(bounds.counting)),
        )
        .curve(
            "m: all functions",
            style(Style(GREY, Line::Solid, Marker::Cross)),
            all,
        )
        .caption(MAXIMUM)
}

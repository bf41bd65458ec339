//! A figure as data, from which its pictures and its CSV are made.

use super::sheet::csv;
use super::style::Style;
use itertools::Itertools;
use serde_json::json;

/// A value, or with `low` below `high`, a range that is drawn as a bar.
#[derive(Clone, Copy)]
pub struct Point {
    pub x: f64,
    pub low: f64,
    pub high: f64,
}

impl From<(f64, f64)> for Point {
    fn from((x, y): (f64, f64)) -> Self {
        Self { x, low: y, high: y }
    }
}

impl From<(f64, f64, f64)> for Point {
    fn from((x, low, high): (f64, f64, f64)) -> Self {
        Self { x, low, high }
    }
}

/// Curves with one label share an entry in the legend.
pub struct Curve {
    pub label: String,
    pub style: Style,
    pub points: Vec<Point>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Spacing {
    Linear,
    /// Linear, with 0 in view.
    FromZero,
    /// Linear, with ticks at whole numbers only.
    Whole,
    Log10,
    Log2,
}

pub struct Axis {
    pub label: String,
    pub spacing: Spacing,
}

impl Axis {
    fn shows(&self, value: f64) -> bool {
        let is_logarithmic = matches!(self.spacing, Spacing::Log10 | Spacing::Log2);
        value.abs() < 1e300 && (value > 1e-300 || !is_logarithmic)
    }
}

/// One figure of a result.
pub struct Figure {
    name: String,
    pub(super) title: String,
    pub(super) caption: String,
    pub(super) x: Axis,
    pub(super) y: Axis,
    pub(super) curves: Vec<Curve>,
}

/// Users' text as XML can hold it.
fn printable(text: &str) -> String {
    let is_forbidden =
        |character: char| character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}');
    text.replace(is_forbidden, " ")
}

impl Figure {
    pub(crate) fn new(
        name: impl Into<String>,
        title: impl AsRef<str>,
        x: (&str, Spacing),
        y: (&str, Spacing),
    ) -> Self {
        let axis = |(label, spacing): (&str, Spacing)| Axis {
            label: printable(label),
            spacing,
        };
        Self {
            name: name.into(),
            title: printable(title.as_ref()),
            caption: String::new(),
            x: axis(x),
            y: axis(y),
            curves: Vec::new(),
        }
    }

    pub(crate) fn caption(self, caption: impl AsRef<str>) -> Self {
        Self {
            caption: printable(caption.as_ref()),
            ..self
        }
    }

    /// Adds a curve, without the points that the axes cannot show, unless none is left.
    pub(crate) fn curve(
        mut self,
        label: impl AsRef<str>,
        style: Style,
        points: impl IntoIterator<Item = impl Into<Point>>,
    ) -> Self {
        let is_shown = |point: &Point| {
            self.x.shows(point.x) && self.y.shows(point.low) && self.y.shows(point.high)
        };
        let points = points
            .into_iter()
            .map(Into::into)
            .filter(is_shown)
            .collect_vec();
        if !points.is_empty() {
            self.curves.push(Curve {
                label: printable(label.as_ref()),
                style,
                points,
            });
        }
        self
    }

    /// Says in the title that the run was stopped.
    pub(crate) fn partial(self) -> Self {
        Self {
            title: format!("PARTIAL (the run was stopped): {}", self.title),
            ..self
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.curves.is_empty()
    }

    /// The stem of its files, such as `distance`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The numbers that are drawn. A plain value has `y_low` equal to `y_high`.
    pub fn csv(&self) -> String {
        let mut rows = Vec::new();
        for Curve { label, points, .. } in &self.curves {
            for Point { x, low, high } in points {
                rows.push(json!({"curve": label, "x": x, "y_low": low, "y_high": high}));
            }
        }
        csv(&rows)
    }
}

//! A figure as data, from which its pictures and its CSV are made.

use super::sheet::csv;
use super::style::Style;
use super::words::printable;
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
#[derive(Clone)]
pub struct Curve {
    pub label: String,
    pub style: Style,
    pub points: Vec<Point>,
}

impl Curve {
    /// Whether it has a range that is drawn as a bar with a marker.
    pub fn has_bars(&self) -> bool {
        !self.style.2.is_shading() && self.points.iter().any(|point| point.low != point.high)
    }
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

#[derive(Clone)]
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
#[derive(Clone)]
pub struct Figure {
    name: String,
    title: String,
    caption: String,
    is_partial: bool,
    pub(super) is_labelled_directly: bool,
    pub(super) is_dodged: bool,
    pub(super) x: Axis,
    pub(super) y: Axis,
    pub(super) curves: Vec<Curve>,
}

const PARTIAL: &str = "PARTIAL (the run was stopped)";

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
            is_partial: false,
            is_labelled_directly: false,
            is_dodged: false,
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

    /// Writes each curve's label along it. The legend keeps those that find no room.
    pub(crate) fn labelled_directly(self) -> Self {
        Self {
            is_labelled_directly: true,
            ..self
        }
    }

    /// Says in the title that the run was stopped.
    pub(crate) fn partial(self) -> Self {
        Self {
            title: format!("{PARTIAL}: {}", self.title),
            is_partial: true,
            ..self
        }
    }

    /// The figure with no title and no caption, for a document that has its own. That of a stopped
    /// run still says so.
    pub fn bare(self) -> Self {
        Self {
            title: if self.is_partial { PARTIAL } else { "" }.into(),
            caption: String::new(),
            ..self
        }
    }

    /// What it shows, and on which points.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// How to read it. It may be empty.
    pub fn caption_text(&self) -> &str {
        &self.caption
    }

    /// Moves the curves that have bars a little to either side, so that no bar hides another.
    pub(crate) fn dodged(self) -> Self {
        Self {
            is_dodged: true,
            ..self
        }
    }

    pub(crate) fn has_bars(&self) -> bool {
        self.curves.iter().any(Curve::has_bars)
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

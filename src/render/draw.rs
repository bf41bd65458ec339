//! Lays a figure out as SVG. The font is built in; `LICENSE-FONT` has its notice.
//!
//! The width is one column of a paper, 3.4 inches, at which no letter is below 6 points.

use super::figure::{Curve, Figure, Point};
use super::marks::{self, Canvas, Drawn};
use super::page::fill;
use super::scale::AxisScale;
use super::style::{Line, Marker, Style};
use crate::error::{Error, Result};
use itertools::Itertools;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use std::sync::Once;

const FAMILY: &str = "DejaVu Sans, Verdana, sans-serif";
pub const WIDTH: i32 = 900;
/// The axes with their labels. The title stands above, and the legend and the caption below.
const CHART_HEIGHT: i32 = 590;
const LINE_HEIGHT: i32 = 32;
const MARGIN: i32 = 24;
const TITLE_SIZE: i32 = 32;
const TEXT_SIZE: i32 = 28;
/// The characters that fit a line of the title, of the caption, and of half the legend.
const TITLE_CHARACTERS: usize = 56;
const CAPTION_CHARACTERS: usize = 70;
const ENTRY_CHARACTERS: usize = 27;
const LEGEND_ENTRIES: usize = 24;

fn font(size: i32) -> TextStyle<'static> {
    TextStyle::from((FAMILY, size).into_font()).pos(Pos::new(HPos::Left, VPos::Center))
}

fn shortened(text: &str, most: usize) -> String {
    if text.chars().count() <= most {
        text.into()
    } else {
        text.chars().take(most - 1).chain(['…']).collect()
    }
}

fn wrapped(text: &str, characters: usize) -> Vec<String> {
    fill(text, characters.into())
        .lines()
        .map(String::from)
        .collect()
}

/// Draws an entry of the legend, from its left end.
fn entry(canvas: &Canvas, curve: &Curve, (x, y): (i32, i32)) -> Drawn {
    let Style(colour, line, marker) = curve.style;
    if matches!(marker, Marker::Band | Marker::Area) {
        let band = [(x, y + 10, y - 10), (x + 56, y + 10, y - 10)];
        marks::curve(canvas, Style(colour, line, Marker::Band), &band)?;
    } else {
        let has_ranges = curve.points.iter().any(|point| point.low != point.high);
        let (low, high) = if has_ranges { (y + 13, y - 6) } else { (y, y) };
        let ends = [(x, high, high), (x + 56, high, high)];
        marks::curve(canvas, Style(colour, line, Marker::None), &ends)?;
        marks::curve(
            canvas,
            Style(colour, Line::None, marker),
            &[(x + 28, low, high)],
        )?;
    }
    let label = shortened(&curve.label, 2 * ENTRY_CHARACTERS + 6);
    canvas.draw_text(&label, &font(TEXT_SIZE), (x + 68, y))
}

/// Draws lines of text from the row `top` down.
fn lines(canvas: &Canvas, lines: &[String], style: &TextStyle, (x, top): (i32, i32)) -> Drawn {
    let rows = (0..).map(|line| top + line * LINE_HEIGHT + LINE_HEIGHT / 2);
    lines
        .iter()
        .zip(rows)
        .try_for_each(|(text, y)| canvas.draw_text(text, style, (x, y)))
}

impl Figure {
    pub(super) fn failed(&self, cause: impl std::fmt::Display) -> Error {
        Error::Failed(format!("cannot draw {}: {cause}", self.name()))
    }

    fn chart(&self, canvas: &Canvas, top: i32) -> Drawn {
        let points = || self.curves.iter().flat_map(|curve| &curve.points);
        let x = AxisScale::new(self.x.spacing, points().map(|point| point.x));
        let heights = points().flat_map(|point| [point.low, point.high]);
        let y = AxisScale::new(self.y.spacing, heights);
        // Half of the last tick's label may stand past the axis.
        let right = (MARGIN + 10).max(7 * x.longest_label() as i32);
        let area = canvas.margin(top, 0, 12, right);
        let area = area.split_vertically(CHART_HEIGHT).0;
        let mut chart = ChartBuilder::on(&area)
            .x_label_area_size(75)
            .y_label_area_size(55 + 15 * y.longest_label() as i32)
            .build_cartesian_2d(x, y)?;
        chart
            .configure_mesh()
            .light_line_style(TRANSPARENT)
            .bold_line_style(RGBColor(228, 228, 228))
            .label_style((FAMILY, TEXT_SIZE))
            .axis_desc_style((FAMILY, 30))
            .x_desc(shortened(&self.x.label, 54))
            .y_desc(shortened(&self.y.label, 40))
            .draw()?;
        for Curve { style, points, .. } in &self.curves {
            let bar = |point: &Point| {
                let (x, low) = chart.backend_coord(&(point.x, point.low));
                (x, low, chart.backend_coord(&(point.x, point.high)).1)
            };
            marks::curve(canvas, *style, &points.iter().map(bar).collect_vec())?;
        }
        Ok(())
    }

    /// The figure as an SVG document.
    pub fn svg(&self) -> Result<String> {
        static FONT: Once = Once::new();
        FONT.call_once(|| {
            let registered =
                plotters::style::register_font(FAMILY, FontStyle::Normal, dejavu::sans::regular());
            assert!(registered.is_ok(), "the built-in font is valid");
        });
        let entries = self.curves.iter().unique_by(|curve| &curve.label);
        let entries = entries.take(LEGEND_ENTRIES).collect_vec();
        let longest = entries
            .iter()
            .map(|curve| curve.label.chars().count())
            .max();
        let columns = match longest.unwrap_or(0) {
            ..=9 => 4,
            10..=ENTRY_CHARACTERS => 2,
            _ => 1,
        };
        let title = shortened(&self.title, 3 * TITLE_CHARACTERS);
        let title = wrapped(&title, TITLE_CHARACTERS);
        let caption = wrapped(&self.caption, CAPTION_CHARACTERS);
        let chart_top = 12 + LINE_HEIGHT * title.len() as i32 + 14;
        let legend_top = chart_top + CHART_HEIGHT + 14;
        let caption_top = legend_top + LINE_HEIGHT * entries.len().div_ceil(columns) as i32 + 10;
        let height = caption_top + LINE_HEIGHT * caption.len() as i32 + 8;

        let mut svg = String::new();
        let mut draw = || {
            let canvas = SVGBackend::with_string(&mut svg, (WIDTH as u32, height as u32));
            let canvas = canvas.into_drawing_area();
            canvas.fill(&WHITE)?;
            let centred = font(TITLE_SIZE).pos(Pos::new(HPos::Center, VPos::Center));
            lines(&canvas, &title, &centred, (WIDTH / 2, 12))?;
            self.chart(&canvas, chart_top)?;
            for (index, curve) in entries.iter().enumerate() {
                let x = MARGIN + (index % columns) as i32 * (WIDTH - 2 * MARGIN) / columns as i32;
                let y = legend_top + (index / columns) as i32 * LINE_HEIGHT + LINE_HEIGHT / 2;
                entry(&canvas, curve, (x, y))?;
            }
            let grey = font(TEXT_SIZE).color(&RGBColor(70, 70, 70));
            lines(&canvas, &caption, &grey, (MARGIN, caption_top))?;
            canvas.present()
        };
        draw().map_err(|cause| self.failed(cause))?;
        Ok(svg)
    }
}

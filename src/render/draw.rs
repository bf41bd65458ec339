//! Lays a figure out as SVG, and renders that as PNG. The font is built in; `LICENSE-FONT` has its notice.

use super::figure::{Curve, Figure, Point};
use super::marks::{self, Canvas, Drawn};
use super::scale::AxisScale;
use super::style::{Line, Marker, Style};
use crate::error::{Error, Result};
use itertools::Itertools;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use resvg::{tiny_skia, usvg};
use std::sync::Once;

const FAMILY: &str = "DejaVu Sans, Verdana, sans-serif";
const WIDTH: i32 = 1400;
/// The title and the axes. The legend and the caption stand below, clear of the data.
const CHART_HEIGHT: i32 = 850;
const LINE_HEIGHT: i32 = 36;
const MARGIN: i32 = 60;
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

impl Figure {
    fn failed(&self, cause: impl std::fmt::Display) -> Error {
        Error::Failed(format!("cannot draw {}: {cause}", self.name()))
    }

    fn chart(&self, canvas: &Canvas) -> Drawn {
        let points = || self.curves.iter().flat_map(|curve| &curve.points);
        let x = AxisScale::new(self.x.spacing, points().map(|point| point.x));
        let y = AxisScale::new(
            self.y.spacing,
            points().flat_map(|point| [point.low, point.high]),
        );
        let centred = font(34).pos(Pos::new(HPos::Center, VPos::Center));
        canvas.draw_text(&shortened(&self.title, 88), &centred, (WIDTH / 2, 42))?;
        let area = canvas
            .margin(80, 0, 15, MARGIN)
            .split_vertically(CHART_HEIGHT - 95)
            .0;
        let mut chart = ChartBuilder::on(&area)
            .x_label_area_size(90)
            .y_label_area_size(145)
            .build_cartesian_2d(x, y)?;
        chart
            .configure_mesh()
            .light_line_style(TRANSPARENT)
            .bold_line_style(RGBColor(228, 228, 228))
            .label_style((FAMILY, 28))
            .axis_desc_style((FAMILY, 30))
            .x_desc(shortened(&self.x.label, 80))
            .y_desc(shortened(&self.y.label, 52))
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

    fn legend(canvas: &Canvas, entries: &[&Curve], columns: usize) -> Drawn {
        for (
            index,
            Curve {
                label,
                style,
                points,
            },
        ) in entries.iter().enumerate()
        {
            let x = MARGIN + (index % columns) as i32 * (WIDTH - 2 * MARGIN) / columns as i32;
            let y = CHART_HEIGHT + (index / columns) as i32 * LINE_HEIGHT + LINE_HEIGHT / 2;
            if matches!(style.2, Marker::Band | Marker::Area) {
                let band = Style(style.0, style.1, Marker::Band);
                marks::curve(
                    canvas,
                    band,
                    &[(x, y + 10, y - 10), (x + 64, y + 10, y - 10)],
                )?;
            } else {
                let bar = if points.iter().any(|point| point.low != point.high) {
                    (x + 32, y + 13, y - 6)
                } else {
                    (x + 32, y, y)
                };
                marks::curve(
                    canvas,
                    Style(style.0, style.1, Marker::None),
                    &[(x, bar.2, bar.2), (x + 64, bar.2, bar.2)],
                )?;
                marks::curve(canvas, Style(style.0, Line::None, style.2), &[bar])?;
            }
            canvas.draw_text(
                &shortened(label, if columns == 2 { 50 } else { 30 }),
                &font(26),
                (x + 78, y),
            )?;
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
        let entries = self
            .curves
            .iter()
            .unique_by(|curve| &curve.label)
            .take(LEGEND_ENTRIES)
            .collect_vec();
        let columns = if entries
            .iter()
            .all(|curve| curve.label.chars().count() <= 28)
        {
            3
        } else {
            2
        };
        let caption = textwrap::wrap(&self.caption, 120);
        let caption_top = CHART_HEIGHT + entries.len().div_ceil(columns) as i32 * LINE_HEIGHT + 30;
        let mut svg = String::new();
        let height = caption_top + 28 * caption.len() as i32 + 5;
        let mut draw = || {
            let canvas = SVGBackend::with_string(&mut svg, (WIDTH as u32, height as u32))
                .into_drawing_area();
            canvas.fill(&WHITE)?;
            self.chart(&canvas)?;
            Self::legend(&canvas, &entries, columns)?;
            for (line, text) in (0..).zip(&caption) {
                canvas.draw_text(
                    text,
                    &font(24).color(&RGBColor(70, 70, 70)),
                    (MARGIN, caption_top + 28 * line),
                )?;
            }
            canvas.present()
        };
        draw().map_err(|cause| self.failed(cause))?;
        Ok(svg)
    }

    /// The figure as a PNG image.
    pub fn png(&self) -> Result<Vec<u8>> {
        self.rasterise(&self.svg()?)
    }

    /// The contents of its picture files, by extension.
    pub(crate) fn pictures(&self) -> Result<Vec<(&'static str, Vec<u8>)>> {
        let svg = self.svg()?;
        Ok(vec![
            ("png", self.rasterise(&svg)?),
            ("svg", svg.into_bytes()),
        ])
    }

    fn rasterise(&self, svg: &str) -> Result<Vec<u8>> {
        let font = usvg::FontdbResolver::new(|| {
            let mut fonts = usvg::fontdb::Database::new();
            fonts.load_font_source(usvg::fontdb::Source::Binary(std::sync::Arc::new(
                dejavu::sans::regular(),
            )));
            fonts
        });
        let resolvers = usvg::Resolvers {
            font: &font,
            ..usvg::Resolvers::default()
        };
        let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers)
            .map_err(|cause| self.failed(cause))?;
        let size = tree.size().to_int_size();
        let mut pixels = tiny_skia::Pixmap::new(size.width(), size.height())
            .ok_or_else(|| self.failed("it has no area"))?;
        resvg::render(&tree, tiny_skia::Transform::default(), &mut pixels.as_mut());
        pixels.encode_png().map_err(|cause| self.failed(cause))
    }
}

//! A figure's SVG as PNG and as PDF.

use super::draw::WIDTH;
use super::figure::Figure;
use crate::error::Result;
use resvg::{tiny_skia, usvg};
use std::sync::Arc;

const COLUMN_INCHES: f32 = 3.4;

impl Figure {
    /// The figure as a PNG image.
    pub fn png(&self) -> Result<Vec<u8>> {
        self.png_of(&self.tree(&self.svg()?)?)
    }

    /// The figure as a vector PDF, one column of a paper wide.
    pub fn pdf(&self) -> Result<Vec<u8>> {
        self.pdf_of(&self.tree(&self.svg()?)?)
    }

    /// The contents of its picture files, by extension.
    pub(crate) fn pictures(&self) -> Result<Vec<(&'static str, Vec<u8>)>> {
        let svg = self.svg()?;
        let tree = self.tree(&svg)?;
        Ok(vec![
            ("png", self.png_of(&tree)?),
            ("pdf", self.pdf_of(&tree)?),
            ("svg", svg.into_bytes()),
        ])
    }

    fn tree(&self, svg: &str) -> Result<usvg::Tree> {
        let font = usvg::FontdbResolver::new(|| {
            let mut fonts = usvg::fontdb::Database::new();
            fonts.load_font_source(usvg::fontdb::Source::Binary(Arc::new(
                dejavu::sans::regular(),
            )));
            fonts
        });
        let resolvers = usvg::Resolvers {
            font: &font,
            ..usvg::Resolvers::default()
        };
        let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers);
        tree.map_err(|cause| self.failed(cause))
    }

    fn png_of(&self, tree: &usvg::Tree) -> Result<Vec<u8>> {
        let size = tree.size().to_int_size();
        let pixels = tiny_skia::Pixmap::new(size.width(), size.height());
        let mut pixels = pixels.ok_or_else(|| self.failed("it has no area"))?;
        resvg::render(tree, tiny_skia::Transform::default(), &mut pixels.as_mut());
        pixels.encode_png().map_err(|cause| self.failed(cause))
    }

    /// The converter has a parser of its own, which gets the letters as outlines and needs no font.
    fn pdf_of(&self, tree: &usvg::Tree) -> Result<Vec<u8>> {
        let rounded = usvg::WriteOptions {
            coordinates_precision: 2,
            ..Default::default()
        };
        let outlines =
            svg2pdf::usvg::Tree::from_str(&tree.to_string(&rounded), &Default::default());
        let outlines = outlines.map_err(|cause| self.failed(cause))?;
        let page = svg2pdf::PageOptions {
            dpi: WIDTH as f32 / COLUMN_INCHES,
        };
        svg2pdf::to_pdf(&outlines, Default::default(), page).map_err(|cause| self.failed(cause))
    }
}

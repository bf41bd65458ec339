//! The built-in font, DejaVu Sans. `LICENSE-FONT` has its notice.

use std::sync::LazyLock;
use tiny_skia::{Path, PathBuilder};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

pub const FAMILY: &str = "DejaVu Sans, Verdana, sans-serif";

static FACE: LazyLock<Face> =
    LazyLock::new(|| Face::parse(dejavu::sans::regular(), 0).expect("the built-in font is valid"));

/// The pixels in one of the font's own units, for letters of this size.
pub fn scale(size: f32) -> f32 {
    size / f32::from(FACE.units_per_em())
}

/// Each glyph of a text, with its width in the font's units.
pub fn glyphs(text: &str) -> impl Iterator<Item = (GlyphId, f32)> {
    text.chars().map(|character| {
        let glyph = FACE.glyph_index(character).unwrap_or_default();
        (glyph, FACE.glyph_hor_advance(glyph).map_or(0.0, f32::from))
    })
}

pub fn width(text: &str, size: f32) -> f32 {
    glyphs(text).map(|(_, width)| width).sum::<f32>() * scale(size)
}

struct Outline(PathBuilder);

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}

/// In the font's units, where y points up. A space has none.
pub fn outline(glyph: GlyphId) -> Option<Path> {
    let mut outline = Outline(PathBuilder::new());
    FACE.outline_glyph(glyph, &mut outline)?;
    outline.0.finish()
}

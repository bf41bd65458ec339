//! A scene as PNG.

use super::font;
use super::scene::{Ink, PALE, Scene, WIDTH};
use tiny_skia::{FillRule, IntSize, LineJoin, Paint, Pixmap, Stroke, StrokeDash, Transform};

fn paint(ink: Ink) -> Paint<'static> {
    let (red, green, blue) = ink.colour;
    let opacity = if ink.is_pale { PALE } else { 1.0 };
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, (255.0 * opacity) as u8);
    paint
}

impl Scene {
    fn pixels(&self) -> Pixmap {
        let size = IntSize::from_wh(WIDTH as u32, self.height as u32).expect("axes have an area");
        let white = vec![255; 4 * (size.width() * size.height()) as usize];
        let mut pixels = Pixmap::from_vec(white, size).expect("a pixel has four bytes");
        let unmoved = Transform::identity();
        for (shape, ink) in &self.shapes {
            let Some(path) = shape.path() else {
                continue;
            };
            let Some(width) = ink.stroke else {
                pixels.fill_path(&path, &paint(*ink), FillRule::Winding, unmoved, None);
                continue;
            };
            let stroke = Stroke {
                width,
                line_join: LineJoin::Round,
                dash: (ink.dashes).and_then(|lengths| StrokeDash::new(lengths.into(), 0.0)),
                ..Stroke::default()
            };
            pixels.stroke_path(&path, &paint(*ink), &stroke, unmoved, None);
        }
        for text in &self.texts {
            let paint = paint(Ink::fill(text.colour));
            for (glyph, placed) in text.glyphs() {
                if let Some(path) = font::outline(glyph) {
                    pixels.fill_path(&path, &paint, FillRule::Winding, placed, None);
                }
            }
        }
        pixels
    }

    pub fn png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let (pixels, mut file) = (self.pixels(), Vec::new());
        let mut encoder = png::Encoder::new(&mut file, pixels.width(), pixels.height());
        // The ground is opaque, so premultiplied colours are the true ones.
        encoder.set_color(png::ColorType::Rgba);
        // Stronger compression would take longer than all of the drawing.
        encoder.set_deflate_compression(png::DeflateCompression::Level(1));
        encoder.set_filter(png::Filter::NoFilter);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(pixels.data())?;
        writer.finish().map(|()| file)
    }
}

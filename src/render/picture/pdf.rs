//! A scene as PDF. Letters are outlines, each stored once, so that a journal finds no font to object
//! to. The file has no date and no identifier, and so is the same in every run.

use super::font;
use super::scene::{Ink, PALE, Scene, WIDTH, WIDTH_IN_POINTS};
use crate::render::style::Colour;
use miniz_oxide::deflate::compress_to_vec_zlib;
use pdf_writer::types::LineJoinStyle;
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, TextStr};
use std::collections::BTreeMap;
use tiny_skia::{Path, PathSegment, Point, Transform};

const PALE_INK: Name = Name(b"pale");

fn shares((red, green, blue): Colour) -> [f32; 3] {
    [red, green, blue].map(|part| f32::from(part) / 255.0)
}

fn trace(content: &mut Content, path: &Path) {
    // A hundredth of a pixel keeps the numbers short.
    let short = |value: f32| (value * 100.0).round() / 100.0;
    let curve = |content: &mut Content, points: [Point; 3]| {
        let [(x1, y1), (x2, y2), (x, y)] = points.map(|point| (short(point.x), short(point.y)));
        content.cubic_to(x1, y1, x2, y2, x, y);
    };
    let mut last = Point::zero();
    for segment in path.segments() {
        last = match segment {
            PathSegment::MoveTo(to) => {
                content.move_to(short(to.x), short(to.y));
                to
            }
            PathSegment::LineTo(to) => {
                content.line_to(short(to.x), short(to.y));
                to
            }
            // PDF has only cubic curves.
            PathSegment::QuadTo(control, to) => {
                let raised = |end: Point| {
                    Point::from_xy(
                        (end.x + 2.0 * control.x) / 3.0,
                        (end.y + 2.0 * control.y) / 3.0,
                    )
                };
                curve(content, [raised(last), raised(to), to]);
                to
            }
            PathSegment::CubicTo(first, second, to) => {
                curve(content, [first, second, to]);
                to
            }
            PathSegment::Close => {
                content.close_path();
                last
            }
        };
    }
}

fn paint(content: &mut Content, path: &Path, ink: Ink) {
    content.save_state();
    if ink.is_pale {
        content.set_parameters(PALE_INK);
    }
    if let Some(lengths) = ink.dashes {
        content.set_dash_pattern(lengths, 0.0);
    }
    let [red, green, blue] = shares(ink.colour);
    if let Some(width) = ink.stroke {
        trace(
            content
                .set_stroke_rgb(red, green, blue)
                .set_line_width(width),
            path,
        );
        content.stroke();
    } else {
        trace(content.set_fill_rgb(red, green, blue), path);
        content.fill_nonzero();
    }
    content.restore_state();
}

fn packed(content: Content) -> Vec<u8> {
    compress_to_vec_zlib(&content.finish(), 1)
}

impl Scene {
    pub fn pdf(&self) -> Vec<u8> {
        let scale = WIDTH_IN_POINTS / WIDTH;
        let mut content = Content::new();
        content
            .transform([scale, 0.0, 0.0, -scale, 0.0, scale * self.height])
            .set_line_join(LineJoinStyle::RoundJoin);
        for (shape, ink) in &self.shapes {
            if let Some(path) = shape.path() {
                paint(&mut content, &path, *ink);
            }
        }
        let mut outlines = BTreeMap::new();
        for text in &self.texts {
            let [red, green, blue] = shares(text.colour);
            content.set_fill_rgb(red, green, blue);
            for (
                glyph,
                Transform {
                    sx,
                    kx,
                    ky,
                    sy,
                    tx,
                    ty,
                },
            ) in text.glyphs()
            {
                let name = format!("g{}", glyph.0);
                if (outlines
                    .entry(name.clone())
                    .or_insert_with(|| font::outline(glyph)))
                .is_some()
                {
                    content
                        .save_state()
                        .transform([sx, ky, kx, sy, tx, ty])
                        .x_object(Name(name.as_bytes()))
                        .restore_state();
                }
            }
        }

        let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
        let [catalog, info, pages, page, drawing, pale] = [(); 6].map(|()| next.bump());
        let mut letters = Vec::new();
        for (name, outline) in &outlines {
            let Some(path) = outline else {
                continue;
            };
            let (id, bounds, mut letter) = (next.bump(), path.bounds(), Content::new());
            trace(&mut letter, path);
            letter.fill_nonzero();
            pdf.form_xobject(id, &packed(letter))
                .bbox(Rect::new(
                    bounds.left(),
                    bounds.top(),
                    bounds.right(),
                    bounds.bottom(),
                ))
                .filter(Filter::FlateDecode);
            letters.push((Name(name.as_bytes()), id));
        }
        pdf.document_info(info).producer(TextStr("lbexplore"));
        pdf.catalog(catalog).pages(pages);
        pdf.pages(pages).kids([page]).count(1);
        pdf.ext_graphics(pale)
            .stroking_alpha(PALE)
            .non_stroking_alpha(PALE);
        pdf.stream(drawing, &packed(content))
            .filter(Filter::FlateDecode);
        let mut sheet = pdf.page(page);
        sheet
            .parent(pages)
            .media_box(Rect::new(0.0, 0.0, WIDTH_IN_POINTS, scale * self.height))
            .contents(drawing);
        let mut resources = sheet.resources();
        resources.x_objects().pairs(letters);
        resources.ext_g_states().pair(PALE_INK, pale);
        resources.finish();
        sheet.finish();
        pdf.finish()
    }
}

//! Draws one curve, in pixels. The legend's samples are drawn the same way.

use super::style::{Line, Marker, Style};
use itertools::Itertools;
use plotters::coord::Shift;
use plotters::element::DashedPathElement;
use plotters::prelude::*;

pub type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

/// A point's column, and the rows of its two ends.
pub type Bar = (i32, i32, i32);

fn marker(
    canvas: &Canvas,
    marker: Marker,
    colour: RGBColor,
    (x, y): (i32, i32),
    size: i32,
) -> Drawn {
    let polygon = |corners: &[(i32, i32)]| {
        canvas.draw(&Polygon::new(
            corners
                .iter()
                .map(|(right, down)| (x + right, y + down))
                .collect_vec(),
            colour.filled(),
        ))
    };
    let wide = size + size / 4;
    let stroke = colour.stroke_width(if size > 4 { 3 } else { 1 });
    match marker {
        Marker::Disc => canvas.draw(&Circle::new((x, y), size, colour.filled())),
        Marker::Ring => {
            canvas.draw(&Circle::new((x, y), size, WHITE.filled()))?;
            canvas.draw(&Circle::new((x, y), size, stroke))
        }
        Marker::Halo => canvas.draw(&Circle::new((x, y), 2 * size, stroke)),
        Marker::Square => polygon(&[
            (1 - size, 1 - size),
            (size - 1, 1 - size),
            (size - 1, size - 1),
            (1 - size, size - 1),
        ]),
        Marker::Triangle => polygon(&[(0, -wide), (wide, size - 1), (-wide, size - 1)]),
        Marker::Diamond => polygon(&[(0, -wide), (wide, 0), (0, wide), (-wide, 0)]),
        Marker::Cross => canvas.draw(&Cross::new((x, y), size - 1, stroke)),
        Marker::None | Marker::Whisker | Marker::Band | Marker::Area => Ok(()),
    }
}

pub fn curve(canvas: &Canvas, Style((red, green, blue), line, mark): Style, bars: &[Bar]) -> Drawn {
    let colour = RGBColor(red, green, blue);
    let lows = bars.iter().map(|&(x, low, _)| (x, low));
    let highs = bars.iter().map(|&(x, _, high)| (x, high));
    match mark {
        Marker::Area => {
            return canvas.draw(&Polygon::new(lows.collect_vec(), colour.mix(0.3).filled()));
        }
        // A band through one point would have no area.
        Marker::Whisker | Marker::Band if mark == Marker::Whisker || bars.len() == 1 => {
            let pale = colour.mix(0.3).filled();
            let whisker =
                |&(x, low, high): &Bar| Rectangle::new([(x - 6, high - 2), (x + 6, low + 2)], pale);
            return bars.iter().try_for_each(|bar| canvas.draw(&whisker(bar)));
        }
        Marker::Band => {
            return canvas.draw(&Polygon::new(
                lows.chain(highs.rev()).collect_vec(),
                colour.mix(0.3).filled(),
            ));
        }
        _ => {}
    }
    // A range has no middle that we know of, so a line follows its upper ends, which networks achieve.
    let path = highs.dedup().collect_vec();
    let stroke = colour.stroke_width(3);
    match line {
        Line::None => {}
        Line::Solid => canvas.draw(&PathElement::new(path, stroke))?,
        Line::Broad => canvas.draw(&PathElement::new(path, colour.mix(0.35).stroke_width(14)))?,
        Line::Long => canvas.draw(&DashedPathElement::new(path, 22, 9, stroke))?,
        Line::Short => canvas.draw(&DashedPathElement::new(path, 10, 8, stroke))?,
        Line::Dotted => canvas.draw(&DashedPathElement::new(path, 4, 7, stroke))?,
    }
    let size = if bars.len() > 150 {
        3
    } else if bars.len() > 40 && line != Line::None {
        5
    } else {
        8
    };
    for &(x, low, high) in bars {
        if low != high {
            canvas.draw(&PathElement::new([(x, high), (x, low)], stroke))?;
            canvas.draw(&PathElement::new(
                [(x - size, low), (x + size, low)],
                stroke,
            ))?;
        }
        marker(canvas, mark, colour, (x, high), size)?;
    }
    Ok(())
}

//! The colours, dashes and markers that all figures share.

/// Okabe and Ito's colours, which survive colour blindness. Dashes and markers serve grey print.
pub type Colour = (u8, u8, u8);
pub const BLACK: Colour = (20, 20, 20);
pub const BLUE: Colour = (0, 114, 178);
pub const VERMILION: Colour = (213, 94, 0);
pub const GREEN: Colour = (0, 158, 115);
pub const PURPLE: Colour = (204, 121, 167);
pub const ORANGE: Colour = (230, 159, 0);
pub const SKY: Colour = (86, 180, 233);
pub const GREY: Colour = (125, 125, 125);

#[derive(Clone, Copy, PartialEq)]
pub enum Line {
    None,
    Solid,
    /// For the curve that a figure is about.
    Heavy,
    Long,
    Short,
    Dotted,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Marker {
    None,
    Disc,
    Ring,
    Square,
    Triangle,
    Diamond,
    Cross,
    /// A large ring, to go around another marker.
    Halo,
    /// No marker: each range is a block of a bar chart. With a line it is pale, and has a border.
    Column,
    /// No marker: the ranges are joined into a band.
    Band,
    /// No marker: the points are the corners of a shaded polygon.
    Area,
}

impl Marker {
    /// Whether it shades an area, and marks no point.
    pub(super) fn is_shading(self) -> bool {
        matches!(self, Self::Column | Self::Band | Self::Area)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Style(pub Colour, pub Line, pub Marker);

impl Style {
    /// For curves that have no style of their own.
    pub fn nth(index: usize) -> Self {
        const COLOURS: [Colour; 8] = [BLACK, BLUE, VERMILION, GREEN, PURPLE, ORANGE, SKY, GREY];
        const LINES: [Line; 4] = [Line::Solid, Line::Long, Line::Short, Line::Dotted];
        const MARKERS: [Marker; 6] = [
            Marker::Disc,
            Marker::Square,
            Marker::Triangle,
            Marker::Diamond,
            Marker::Ring,
            Marker::Cross,
        ];
        Self(
            COLOURS[index % COLOURS.len()],
            LINES[index % LINES.len()],
            MARKERS[index % MARKERS.len()],
        )
    }
}

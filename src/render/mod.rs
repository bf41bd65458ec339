//! Tables, sentences, CSV and figures from plain descriptions. Nothing here knows a command.

#[cfg(feature = "plot")]
mod draw;
#[cfg_attr(not(feature = "plot"), allow(dead_code))]
mod figure;
#[cfg(feature = "plot")]
mod marks;
mod numbers;
mod page;
#[cfg(feature = "plot")]
mod pictures;
#[cfg(feature = "plot")]
mod scale;
mod sheet;
mod style;

pub use figure::{Figure, Spacing};
pub use numbers::{
    bits, bits_if_any, bracket, large, percent, plural, probability, short, size, units,
};
pub use page::Page;
pub(crate) use page::cells;
pub use sheet::{csv, flat_row};
pub use style::{BLACK, BLUE, GREEN, GREY, Line, Marker, ORANGE, PURPLE, SKY, Style, VERMILION};

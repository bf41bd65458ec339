//! Tables, sentences, CSV and figures from plain descriptions. Nothing here knows a command.

#[cfg_attr(not(feature = "plot"), allow(dead_code))]
mod figure;
mod numbers;
mod page;
#[cfg(feature = "plot")]
mod picture;
mod sheet;
mod style;
mod table;
mod words;

pub use figure::{Figure, Spacing};
pub use numbers::{
    bits, bits_if_any, bracket, large, outwards, percent, plural, probability, short, size, units,
    whole_percent,
};
pub(crate) use page::cells;
pub use page::{Content, Page};
pub use sheet::{csv, flat_row};
pub use style::{BLACK, BLUE, GREEN, GREY, Line, Marker, ORANGE, PURPLE, SKY, Style, VERMILION};
pub use table::Table;

//! Tables, sentences, CSV and plots of a result. Nothing here searches or counts.

mod figures;
mod plot;
mod sheet;
mod summary;
mod text;

pub use figures::figures;
pub use summary::summary_csv;
pub use text::text;

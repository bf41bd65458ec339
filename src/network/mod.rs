//! Networks in exact numbers and their plain evaluation. This is the checker: it shares no code
//! with the searches and constructions whose results it confirms.

mod readout;
mod relu;
mod ridge;
mod signum;
mod stored;
#[cfg(test)]
mod tests;

pub use readout::Readout;
pub(crate) use readout::is_positive;
pub use relu::{Layer, ReluNetwork};
pub use signum::{Pattern, SignumNetwork, SignumUnit};

//! Networks in exact numbers and their plain evaluation. This is the checker: it shares no code
//! with the searches and constructions whose results it confirms.

mod affine;
mod layers;
mod readout;
mod relu;
mod ridge;
mod rounding;
mod signum;
mod stored;
#[cfg(test)]
mod tests;
mod text;

pub use affine::Layer;
pub use layers::SignumLayers;
pub use readout::Readout;
pub use readout::is_positive;
pub use relu::ReluNetwork;
pub use rounding::Rounder;
pub use signum::{SignPattern, SignumNetwork, SignumUnit};

//! Networks in exact numbers and their plain evaluation. This is the checker: it shares no code
//! with the searches and constructions whose results it confirms.

mod relu;
mod ridge;
mod signum;

pub use relu::{Layer, ReluNetwork};
pub use signum::{SignumNetwork, SignumUnit};

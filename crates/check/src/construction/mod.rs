//! The networks that the two papers write down in closed form. No checker uses them.

pub mod interpolate;
mod memorise;
mod steps;

pub use memorise::Size;
pub use steps::step;

//! How far are Boolean functions from what shallow networks of signum perceptrons compute?
//!
//! On a finite [`Domain`], networks of n units compute a set S_n of functions. The distance of a
//! [`Target`] to S_n is the fewest points on which a member differs from it. A [`Solver`] gives
//! that distance as a [`Bracket`]: a proven lower end, and an upper end with a network that
//! achieves it. [`FunctionSet`] lists S_n itself, [`Floors`] has what the published bounds promise,
//! and [`ReluNetwork`] has the two-layer constructions that stand in contrast.
//!
//! ```
//! use lbexplore::{Domain, Effort, Shape, Solver, Target};
//!
//! let square = Domain::generate(Shape::Cube, 2, 4, 0)?;
//! let xor: Target = "0110".parse()?;
//! let brackets = Solver::new(&square, 2, Effort::EXACT)?.distances(&xor, &[1, 2])?;
//! assert_eq!((brackets[0].lower, brackets[0].upper), (1, 1));
//! assert_eq!(brackets[1].network.errors(&square, &xor)?, 0);
//! # Ok::<(), lbexplore::Error>(())
//! ```
//!
//! Work is spread over the current `rayon` thread pool, and no result depends on its size.

mod bits;
mod census;
mod certificate;
mod control;
mod dictionary;
mod distance;
mod domain;
mod error;
mod exact;
mod gate;
mod input;
mod limits;
mod network;
#[allow(missing_docs)]
mod record;
mod relu;
#[allow(missing_docs)]
mod report;
mod setting;
#[allow(missing_docs)]
mod store;
#[allow(missing_docs)]
mod study;
mod theory;

pub use census::FunctionSet;
pub use control::Effort;
pub use distance::{Bracket, Reason, Solver};
pub use domain::{Domain, Shape, Target};
pub use error::{Error, Result};
pub use exact::Rational;
pub use network::{
    Layer, Readout, ReluNetwork, SignPattern, SignumLayers, SignumNetwork, SignumUnit,
};
pub use setting::{Setting, Wording, reword};
pub use theory::Floors;

/// What the binary, the benchmarks and the fuzz targets share with the library. It is not part of
/// the API, and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::bits::Kernel;
    pub use crate::control::{Context, Progress};
    pub use crate::domain::Named;
    pub use crate::input::{
        Dataset, Decimal, TableOptions, parse_targets, read_targets, read_text,
    };
    pub use crate::record::*;
    pub use crate::relu::{Holder, Protocol};
    pub use crate::report::{figures, summary_csv, text};
    pub use crate::store::{
        Folder, RESULT, SUMMARY, export_networks, read_result, write_atomically, write_bytes,
    };
    pub use crate::study::{Job, Plan, Verified, list_members, merge, statement_names, verify};
    pub use crate::theory::Level;

    pub mod limits {
        pub use crate::limits::*;
    }
}

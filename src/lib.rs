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
//! A [`Runner`] does all that the command does, from the settings in [`commands`]:
//!
//! ```
//! use lbexplore::commands::{Points, explore::Explore, study::Study};
//! use lbexplore::Runner;
//!
//! let mut explore = Explore::new(Points::uniform(2, 16), 1..=3);
//! explore.samples = 10;
//! let runner = Runner::new().threads(2);
//! let record = runner.run(&explore)?;
//! let study: &Study = record.results()[0];
//! assert_eq!(study.results[2].summary.unwrap().proved, 10);
//! assert_eq!(runner.verify(&record)?.networks, 30);
//! # Ok::<(), lbexplore::Error>(())
//! ```
//!
//! A runner has its own threads, and all else uses the current `rayon` pool. No result depends on
//! the number of threads.
//!
//! | cargo feature | adds |
//! |---|---|
//! | `cli` (default) | the command, and `plot` |
//! | `plot` | figures as pictures |
//! | `train` | [`commands::train`] |

pub mod commands;
mod input;
mod lists;
mod render;
mod runner;
mod store;

use lbexplore_check::{certificate, control, domain, error, exact, network, setting};
use lbexplore_search::{census, depth, distance, linear, relu, theory};

pub use census::{Estimate, FunctionSet};
pub use certificate::{PairGroup, WeightedPair, Weights};
pub use commands::shared::{Tally, Verified};
pub use control::{Effort, Progress};
pub use distance::{Bracket, Reason, Solver};
pub use domain::{Domain, Named, Shape, Target};
pub use error::{Error, Result};
pub use exact::Rational;
pub use input::*;
pub use lbexplore_check::limits;
pub use lbexplore_search::Kernel;
pub use lists::{format_list, parse_indices, parse_list};
pub use network::{
    Layer, Readout, ReluNetwork, SignPattern, SignumLayers, SignumNetwork, SignumUnit,
};
pub use relu::{Architecture, Cost, Errors, Holder, Protocol, Size};
pub use render::Figure;
pub use runner::{Cancellation, Command, Record, Request, Runner};
pub use setting::{Setting, Wording, reword};
pub use store::{Head, RunFacts};
pub use theory::{Claim, Floors, Form, Level, Promise, SizeBounds, Statement, UnitRanges, Verdict};

/// The parsers that the fuzzers call. They may change in any release.
#[cfg(feature = "fuzzing")]
pub mod fuzzing {
    pub use crate::input::parse_targets;
}

//! The dictionary P_d(X): the functions sgn(v · x + b) on distinct points X.
//!
//! Lift each point x to (1, x). A unit is then a chamber of the arrangement of the hyperplanes
//! normal to the lifted points. Every chamber touches a ray, which is a hyperplane spanned by
//! points of X, and near that ray it is a unit on the points of that hyperplane. So everything
//! here walks the spanned hyperplanes and recurses on the points that lie on them.

mod chambers;
mod cube;
mod filter;
mod frame;
mod geometry;
mod integer;
mod listing;
mod pencil;
mod separate;
mod simplex;
mod span;
#[cfg(test)]
mod tests;
mod walls;

pub use geometry::Geometry;
pub use listing::Dictionary;
pub use pencil::Pencil;
pub use separate::{Separation, Separator};
pub use simplex::{Farkas, solve_nonnegative};

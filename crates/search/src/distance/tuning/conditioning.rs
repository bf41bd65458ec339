//! The constants of Forster's transform.

/// Points from which an axis's median and typical size are taken. They only give the rounds a start.
pub const SAMPLE: usize = 256;
/// An axis with at most this many values among those is like a cube's.
pub const FEW_VALUES: usize = 8;
/// The rounds end when each direction had its share of the rows' squares, within this factor.
pub const EVEN: f64 = 1.6;
/// Where a flat holds too many points, the rounds never get there, and squeeze the other points
/// together. So after this many they go on only for a direction that is starved.
pub const USUAL_ROUNDS: usize = 4;
/// A direction is starved if it has less than this of its share.
pub const STARVED: f64 = 1.0 / 16.0;
/// Enough rounds to undo a shear that doubles can just resolve, behind a far row.
pub const MOST_ROUNDS: usize = 12;
/// Products in all rounds together, which take about five seconds. There is always one round.
pub const MOST_PRODUCTS: usize = 30_000_000_000;
/// A column of whose squares the earlier ones leave less than this share depends on them, as far as
/// doubles can tell.
pub const DEPENDENT: f64 = 1e-12;

//! The work that each technique gets for one target and one n, at effort 1.
//!
//! Searches over a table count steps, about 4·10^9 a second on one core. Geometry
//! counts rays sorted, about 5·10^7 a second.

/// Steps of a search in the time of sorting one ray.
pub const WORDS_PER_RAY: f64 = 80.0;

/// A table is built if it has at most this many mask words, and takes at most this many rays.
pub const TABLE_WORDS: f64 = 8e6;
pub const TABLE_RAYS: f64 = 4e8;
/// For one unit alone, a sweep for each target is preferred to a table of more words than this.
pub const SMALL_TABLE_WORDS: f64 = 3e5;

/// The exact sweep for one unit, in rays: 16,384 points in the plane.
pub const SWEEP_RAYS: f64 = 2.7e8;
/// Not even `--exact` starts a longer sweep: days of one core for each target.
pub const HOPELESS_RAYS: f64 = 1e13;
/// The sweeps for the bound from cut pairs, in rays.
pub const CUT_RAYS: f64 = 1.7e7;

/// The searches over a table, on masks of `width` words.
pub fn search(width: usize) -> f64 {
    2e9 * width.min(8) as f64
}

/// Annealing without a table, in points visited.
pub fn local(n: usize, points: usize) -> f64 {
    (4e3 * (n.min(8) * points) as f64).min(6e7)
}

/// The proofs on all the blocks of one size.
pub fn blocks(points: usize) -> f64 {
    1.2e7 * (points as f64).sqrt()
}

/// More blocks than this are not solved.
pub const BLOCKS: f64 = 1024.0;

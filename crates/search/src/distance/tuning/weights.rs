//! The constants of the lower ends that need no dictionary: weights on pairs, and blocks.

/// Pairs are matched within cells of this many points, since matching takes quadratic time.
pub const CELL: usize = 512;
/// A pair shorter than this is always kept, since few units part it. A square's chart is 4 wide.
pub const SHORT: f32 = 0.2;
/// The points that the boxes visit in the time that the sweep sorts one ray.
pub const BOXES_PER_RAY: f64 = 6.0;
/// The work of a box besides its points, in points visited.
pub const BOX_WORK: u64 = 12;
/// In more dimensions than this, the boxes are too many to be searched in each round.
pub const MOST_DIMENSIONS: usize = 7;
/// Primal-dual steps in a round, between two searches for heavy units.
pub const STEPS: usize = 80;
/// A pair without weight joins a round if it is covered by less than 1 plus this, as it may soon need one.
pub const TOLERANCE: f32 = 0.02;
/// A point may be paired with this many of its nearest. Farther pairs are parted too easily.
pub const NEIGHBOURS: usize = 12;
/// Units in the pool. Each step passes over all of them.
pub const MOST_SLOTS: usize = 4096;
/// The least work for each point, in points visited: six rounds, since fewer are of no use.
pub const LEAST_WORK: f64 = 6.0 * 1e3;
/// The numbers of points in a block, each tried if the one before was cheap enough.
pub const SIZES: [usize; 12] = [8, 12, 16, 20, 24, 32, 48, 64, 96, 128, 192, 256];
/// The next size costs about this many times more.
pub const GROWTH: f64 = 2.5;

/// Fixing is tried where it keeps only units within this share of the greatest load. In the plane that is
/// about a tenth of them. The share grows with the root of the effort.
pub const FIXING_SLACK: f64 = 0.2;
/// The most rays of the sweep that lists them: 2,400 points in the plane, which the checker can list too.
pub const FIXING_RAYS: f64 = 6e6;
/// The most words that the list may take, with the duplicates: 100 MB.
pub const FIXING_WORDS: usize = 12_000_000;
/// The steps of the search among them: a second or two.
pub const FIXING_WORK: f64 = 6e9;

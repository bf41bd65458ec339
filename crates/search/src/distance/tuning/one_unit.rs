//! The constants of the search for the best single unit. Work is in open points that a halving
//! visits, about 6·10^8 a second.

/// The work for one target at effort 1.
pub const WORK: f64 = 8e9;
/// Not even `--exact` begins a pass that is predicted to take more: days of one core.
pub const HOPELESS: f64 = 1e15;
/// The work of a halving besides its points.
pub const BOX_WORK: usize = 40;
/// The work that takes as long as a ray of the sweep.
pub const WORK_PER_RAY: f64 = 25.0;
/// A sweep of at most so many rays is quicker than setting up the boxes.
pub const QUICK_SWEEP_RAYS: f64 = 1e5;
/// The work of a linear programme, for each point and squared rank.
pub const PROGRAMME_WORK: usize = 150;
/// The centre of a box with at most so many open points is tried as a unit. Larger boxes are too
/// coarse to hold a best unit at their centre.
pub const CENTRE_POINTS: usize = 16;
/// After a halving of each axis that settles no point, a sweep of so many rays may close the box.
/// Each further one doubles that, as it may the boxes along a flat of many points.
pub const IDLE_RAYS: f64 = 2_000.0;
/// No one sweep takes more than this share of the budget, since every stack of a round may begin one.
pub const SWEEP_SHARE: f64 = 0.01;
/// The work of finding a set of points among those that were swept.
pub const LOOKUP_WORK: usize = 100;
/// The work of one stack in one round: a fraction of a millisecond.
pub const SLICE: usize = 400_000;
/// Stacks in a round: a few for each core of a large server.
pub const MOST_STACKS: usize = 256;
/// Each pass aims at this many times the work of the last. The passes before it then add a
/// fifth, and a pass that is cut short wastes little that could have been proved.
pub const GROWTH: f64 = 8.0;
/// If closing the bracket is predicted to take this many times the budget, it is out of sight.
pub const OUT_OF_SIGHT: f64 = 2.0;
/// Only this share of the usual work is then spent, since the lower end rises with its logarithm.
pub const SHARE_OUT_OF_SIGHT: f64 = 0.02;
/// Up to this rank the boxes prove far more than disjoint sets of points that no unit fits.
pub const PROMISING_RANK: usize = 8;
